package reenact.code;

import com.googlecode.d2j.dex.Dex2Asm;
import com.googlecode.d2j.node.DexClassNode;
import com.googlecode.d2j.node.DexFileNode;
import com.googlecode.d2j.node.DexMethodNode;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import reenact.link.Redirects;

/** Turns one class of dex into a class file. dex2jar declares its members; the code is ours. */
final class Translator extends Dex2Asm {
  private final DexFiles dex;
  private final Classes classes;

  Translator(Classes classes) {
    this.dex = classes.dex();
    this.classes = classes;
  }

  byte[] translate(String name) {
    DexClassNode source = dex.whole(name);
    List<String> family = dex.family(name);
    DexFileNode relatives = new DexFileNode();
    for (String relative : family) {
      relatives.clzs.add(relative.equals(name) ? source : dex.outline(relative));
    }
    ClassNode type = new ClassNode();
    convertClass(source, ignored -> type, relatives);
    type.version = Opcodes.V1_8;
    type.sourceFile = source.source;
    keepNestingWithin(family, type);
    for (FieldNode field : type.fields) {
      if ((field.access & Opcodes.ACC_STATIC) == 0) {
        // R8 inlines constructors, so other classes assign final fields.
        field.access &= ~Opcodes.ACC_FINAL;
      }
    }
    new StaticState(classes).rewrite(type);
    return write(type);
  }

  @Override
  public void convertCode(DexMethodNode source, MethodVisitor visitor, ClzCtx context) {
    MethodNode method = (MethodNode) visitor;
    try {
      new MethodBody(source, classes).writeTo(method);
    } catch (IllegalArgumentException invalid) {
      refuse(method, invalid.getMessage());
    }
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call) {
        link(call);
      }
    }
    if (method.name.equals("run") && classes.isThread(DexFiles.name(source.method.getOwner()))) {
      Redirects.threadStart(method);
    }
  }

  /** The JVM wants both classes to record a nesting, and only relatives are translated to agree. */
  private static void keepNestingWithin(List<String> family, ClassNode type) {
    if (type.outerClass != null && !family.contains(type.outerClass)) {
      type.outerClass = null;
      type.innerClasses.removeIf(inner -> inner.name.equals(type.name));
    }
    type.innerClasses.removeIf(
        inner ->
            !family.contains(inner.name)
                || inner.outerName != null && !family.contains(inner.outerName));
  }

  private void link(MethodInsnNode call) {
    int opcode = call.getOpcode();
    if (opcode == Opcodes.INVOKESTATIC
        && call.name.equals("sleep")
        && classes.inheritsSleep(call.owner)) {
      call.owner = "java/lang/Thread";
    }
    if (opcode == Opcodes.INVOKESTATIC || opcode == Opcodes.INVOKESPECIAL) {
      // Dex does not say whether such a call names an interface; a class file must.
      call.itf = !call.name.equals("<init>") && classes.isInterface(call.owner);
    }
    Redirects.time(call);
    Redirects.kernel(call);
    Redirects.coreLibrary(call);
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
            refuse(method, "it is too long for the JVM");
          }
        }
      }
    }
  }

  /** Makes a method fail when it is called, so that the rest of its class still runs. */
  private static void refuse(MethodNode method, String reason) {
    String error = "java/lang/VerifyError";
    method.instructions.clear();
    method.tryCatchBlocks.clear();
    method.visitTypeInsn(Opcodes.NEW, error);
    method.visitInsn(Opcodes.DUP);
    method.visitLdcInsn("cannot translate " + method.name + ": " + reason);
    method.visitMethodInsn(Opcodes.INVOKESPECIAL, error, "<init>", "(Ljava/lang/String;)V", false);
    method.visitInsn(Opcodes.ATHROW);
    method.visitMaxs(3, Type.getArgumentsAndReturnSizes(method.desc) >> 2);
  }
}
