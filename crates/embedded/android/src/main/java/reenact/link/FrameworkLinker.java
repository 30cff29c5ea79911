package reenact.link;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Binds a class of Robolectric's instrumented framework. There, every method is a trampoline that
 * looks for a shadow at run time. Here, only the classes whose shadows we keep stay so; the rest
 * get their own code back, and the methods that we replace call us.
 */
public final class FrameworkLinker {
  private static final String ROBOLECTRIC = "org/robolectric/internal/bytecode/";
  private static final String SHADOW_INIT = "$$robo$init";

  private static final List<String> SHADOW_PLUMBING =
      List.of(SHADOW_INIT, "$$robo$getData", "__constructor__");

  private static final List<String> HARMLESS_NATIVES = Table.lines("harmless-natives.txt");

  public byte[] link(byte[] code) {
    ClassNode type = new ClassNode();
    new ClassReader(code).accept(type, 0);
    boolean shadowed = Shadows.keeps(type.name);
    if (!shadowed) {
      restoreMethods(type);
    }
    for (MethodNode method : List.copyOf(type.methods)) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        AbstractInsnNode linked = linked(instruction, type, shadowed);
        if (linked != instruction) {
          method.instructions.set(instruction, linked);
        }
      }
      if (Redirects.isThread(type.superName)) {
        Redirects.threadStart(method);
      }
      if (Replacements.covers(type.name, method.name) && method.instructions.size() > 0) {
        type.methods.add(replace(type, method));
      }
    }
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    return writer.toByteArray();
  }

  /** Moves each method's code back from its {@code $$robo$$} twin. */
  private static void restoreMethods(ClassNode type) {
    Map<String, MethodNode> methods = new HashMap<>();
    for (MethodNode method : type.methods) {
      methods.put(method.name + method.desc, method);
    }
    List<MethodNode> spent = new ArrayList<>();
    for (MethodNode method : type.methods) {
      InvokeDynamicInsnNode trampoline = trampoline(method);
      if (SHADOW_PLUMBING.contains(method.name)) {
        spent.add(method);
      } else if (trampoline != null && !method.name.equals("<init>")) {
        Handle original = (Handle) trampoline.bsmArgs[0];
        MethodNode twin = methods.get(original.getName() + original.getDesc());
        method.access |= twin.access & Opcodes.ACC_SYNCHRONIZED;
        method.instructions = twin.instructions;
        method.tryCatchBlocks = twin.tryCatchBlocks;
        method.localVariables = twin.localVariables;
        method.maxStack = Math.max(twin.maxStack, 1);
        method.maxLocals = twin.maxLocals;
        spent.add(twin);
        if (trampoline.bsmArgs[1].equals(1)
            && !method.desc.endsWith("V")
            && !HARMLESS_NATIVES.contains(type.name)) {
          noteMissingNative(type, method);
        }
      }
    }
    type.methods.removeAll(spent);
    type.fields.removeIf(field -> field.name.equals("__robo_data__"));
    type.interfaces.remove(ROBOLECTRIC + "ShadowedObject");
  }

  /** A native method that nothing implements returns zero or null, which a phone's would not. */
  private static void noteMissingNative(ClassNode type, MethodNode method) {
    String doubts = "reenact/process/Doubts";
    method.instructions.insert(
        new MethodInsnNode(Opcodes.INVOKESTATIC, doubts, "nativeCall", "(Ljava/lang/String;)V"));
    method.instructions.insert(new LdcInsnNode(type.name.replace('/', '.') + "." + method.name));
  }

  private static InvokeDynamicInsnNode trampoline(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof InvokeDynamicInsnNode call && isTrampoline(call)) {
        return call;
      }
    }
    return null;
  }

  private static boolean isTrampoline(InvokeDynamicInsnNode call) {
    return call.bsm.getOwner().startsWith(ROBOLECTRIC) && call.bsmArgs.length == 2;
  }

  private static AbstractInsnNode linked(
      AbstractInsnNode instruction, ClassNode type, boolean shadowed) {
    if (instruction instanceof MethodInsnNode call) {
      if (!shadowed && call.name.equals(SHADOW_INIT)) {
        return new InsnNode(Opcodes.POP);
      }
      if (!shadowed && call.name.equals("classInitializing")) {
        // The class that it was to be given stays on the stack, which a return may leave behind.
        boolean isInterface = (type.access & Opcodes.ACC_INTERFACE) != 0;
        return new MethodInsnNode(
            Opcodes.INVOKESTATIC, type.name, "__staticInitializer__", "()V", isInterface);
      }
      Redirects.time(call);
    } else if (instruction instanceof InvokeDynamicInsnNode call) {
      if (isTrampoline(call)) {
        return shadowed ? Shadows.lookUpAtRunTime(call) : direct((Handle) call.bsmArgs[0]);
      }
      if (call.bsm.getName().equals("bootstrapIntrinsic")) {
        return intercepted(call);
      }
    }
    return instruction;
  }

  private static MethodInsnNode direct(Handle original) {
    int opcode =
        original.getTag() == Opcodes.H_INVOKESTATIC ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL;
    return new MethodInsnNode(
        opcode,
        original.getOwner(),
        original.getName(),
        original.getDesc(),
        original.isInterface());
  }

  /** Robolectric answers the calls that only Android's own JDK has; these are ours or the JDK's. */
  private static AbstractInsnNode intercepted(InvokeDynamicInsnNode call) {
    String system = "java/lang/System";
    return switch (call.name) {
      case "nanoTime" ->
          new MethodInsnNode(Opcodes.INVOKESTATIC, Redirects.CLOCK, "uptimeNanos", "()J");
      case "currentTimeMillis" ->
          new MethodInsnNode(Opcodes.INVOKESTATIC, Redirects.CLOCK, "wallMillis", "()J");
      case "arraycopy" ->
          new MethodInsnNode(
              Opcodes.INVOKESTATIC,
              system,
              call.name,
              "(Ljava/lang/Object;ILjava/lang/Object;II)V");
      default -> call;
    };
  }

  /** Renames the method, and returns one in its place that calls {@link Replacements#run}. */
  private static MethodNode replace(ClassNode type, MethodNode method) {
    MethodNode stub = new MethodNode(method.access, method.name, method.desc, null, null);
    stub.access &= ~Opcodes.ACC_SYNCHRONIZED;
    GeneratorAdapter code = new GeneratorAdapter(stub, stub.access, stub.name, stub.desc);
    code.push(Type.getObjectType(type.name));
    code.push(method.name + method.desc);
    if ((method.access & Opcodes.ACC_STATIC) == 0) {
      code.loadThis();
    } else {
      code.push((String) null);
    }
    code.loadArgArray();
    code.invokeStatic(
        Type.getType(Replacements.class),
        Method.getMethod("Object run(Class, String, Object, Object[])"));
    code.unbox(Type.getReturnType(method.desc));
    code.returnValue();
    stub.maxStack = 12;
    stub.maxLocals = Type.getArgumentsAndReturnSizes(method.desc) >> 2;
    method.name = Replacements.ORIGINAL + method.name;
    method.access &= ~(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED);
    method.access |= Opcodes.ACC_PRIVATE;
    return stub;
  }
}
