package reenact.code;

import com.googlecode.d2j.Method;
import com.googlecode.d2j.dex.DexExceptionHandler;
import com.googlecode.d2j.dex.ExDex2Asm;
import com.googlecode.d2j.node.DexClassNode;
import com.googlecode.d2j.node.DexFileNode;
import com.googlecode.d2j.node.DexMethodNode;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicVerifier;
import reenact.link.Redirects;

/** Turns one class of dex into a class file: dex2jar's work, and the repairs that it needs. */
final class Translator implements DexExceptionHandler {
  private static final int MAX_CODE_BYTES = 65_535;

  private final DexFiles dex;
  private final Platform platform;

  Translator(DexFiles dex, Platform platform) {
    this.dex = dex;
    this.platform = platform;
  }

  byte[] translate(String name) {
    DexClassNode source = dex.whole(name);
    InlinedConstructors.mark(source);
    List<String> family = dex.family(name);
    DexFileNode relatives = new DexFileNode();
    family.forEach(relative -> relatives.clzs.add(dex.outline(relative)));
    ClassNode type = new ClassNode();
    new ExDex2Asm(this).convertClass(source, ignored -> type, relatives);

    type.version = Opcodes.V1_8;
    type.sourceFile = source.source;
    keepNestingWithin(family, type);
    for (FieldNode field : type.fields) {
      if ((field.access & Opcodes.ACC_STATIC) == 0) {
        // R8 inlines constructors, so other classes assign final fields.
        field.access &= ~Opcodes.ACC_FINAL;
      }
    }
    for (MethodNode method : type.methods) {
      repair(type, method);
    }
    return write(type);
  }

  /** The JVM wants both classes to record a nesting, and only relatives are translated to agree. */
  private static void keepNestingWithin(List<String> family, ClassNode type) {
    if (type.outerClass != null && !family.contains(type.outerClass)) {
      type.outerClass = null;
      type.innerClasses.removeIf(inner -> inner.name.equals(type.name));
    }
    type.innerClasses.removeIf(
        inner ->
            !Stream.of(inner.name, inner.outerName)
                .allMatch(name -> name == null || family.contains(name)));
  }

  private void repair(ClassNode type, MethodNode method) {
    InlinedConstructors.unmark(method);
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call) {
        link(call);
      } else if (instruction instanceof LdcInsnNode constant) {
        constant.cst = widened(constant.cst);
      }
    }
    try {
      // The JVM's verifier is off, and without this check a bad method would kill the JVM.
      new Analyzer<>(new BasicVerifier()).analyzeAndComputeMaxs(type.name, method);
    } catch (AnalyzerException | RuntimeException invalid) {
      refuse(method, invalid.getMessage());
    }
  }

  /** dex2jar loads the elements of a small array as they are typed; the JVM has only ints. */
  private static Object widened(Object constant) {
    if (constant instanceof Character character) {
      return (int) character;
    } else if (constant instanceof Boolean flag) {
      return flag ? 1 : 0;
    }
    return constant instanceof Byte || constant instanceof Short
        ? (Object) ((Number) constant).intValue()
        : constant;
  }

  private void link(MethodInsnNode call) {
    int opcode = call.getOpcode();
    if (opcode == Opcodes.INVOKESTATIC && call.name.equals("sleep") && inheritsSleep(call.owner)) {
      call.owner = "java/lang/Thread";
    }
    if (opcode == Opcodes.INVOKESTATIC || opcode == Opcodes.INVOKESPECIAL) {
      // Dex does not say whether such a call names an interface; a class file must.
      call.itf = !call.name.equals("<init>") && isInterface(call.owner);
    }
    Redirects.time(call);
    Redirects.kernel(call);
  }

  private boolean isInterface(String name) {
    return dex.has(name)
        ? (dex.outline(name).access & Opcodes.ACC_INTERFACE) != 0
        : platform.isInterface(name);
  }

  private boolean inheritsSleep(String name) {
    if (!dex.has(name)) {
      return name.equals("java/lang/Thread") || name.equals("android/os/HandlerThread");
    }
    DexClassNode type = dex.outline(name);
    boolean declares =
        type.methods != null
            && type.methods.stream().anyMatch(method -> method.method.getName().equals("sleep"));
    return !declares && inheritsSleep(DexFiles.name(type.superClass));
  }

  private static byte[] write(ClassNode type) {
    while (true) {
      try {
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
      } catch (MethodTooLargeException tooLarge) {
        for (MethodNode method : type.methods) {
          if (method.name.equals(tooLarge.getMethodName())
              && method.desc.equals(tooLarge.getDescriptor())) {
            refuse(method, "over the JVM's limit of " + MAX_CODE_BYTES + " bytes");
          }
        }
      }
    }
  }

  /** Makes a method fail when it is called, so that the rest of its class still runs. */
  private static void refuse(MethodNode method, String reason) {
    method.instructions.clear();
    method.tryCatchBlocks.clear();
    method.localVariables = null;
    throwInstead(method, method.name + ": " + reason);
    method.maxStack = 3;
    method.maxLocals = Type.getArgumentsAndReturnSizes(method.desc) >> 2;
  }

  private static void throwInstead(MethodVisitor code, String reason) {
    String error = "java/lang/VerifyError";
    code.visitTypeInsn(Opcodes.NEW, error);
    code.visitInsn(Opcodes.DUP);
    code.visitLdcInsn("cannot translate " + reason);
    code.visitMethodInsn(Opcodes.INVOKESPECIAL, error, "<init>", "(Ljava/lang/String;)V", false);
    code.visitInsn(Opcodes.ATHROW);
  }

  @Override
  public void handleFileException(Exception cause) {
    throw new ClassFormatError(cause.toString());
  }

  @Override
  public void handleMethodTranslateException(
      Method method, DexMethodNode source, MethodVisitor code, Exception cause) {
    throwInstead(code, method.getName() + ": " + cause);
  }
}
