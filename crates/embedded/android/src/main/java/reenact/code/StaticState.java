package reenact.code;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import reenact.hooks.Initialisation;
import reenact.hooks.Threads;

/** Rewrites a class so that {@link Initialiser}, not the JVM, starts its static state. */
record StaticState(Classes classes) {
  /** What {@code <clinit>} becomes. */
  static final String START = "__staticInitializer__";

  /** Gives the static fields the values that they had when the class was loaded. */
  static final String FORGET = "__staticReset__";

  private static final String HOOKS = Type.getInternalName(Initialisation.class);
  private static final int ADDED = Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC;

  void rewrite(ClassNode type) {
    String own = classes.stateOf(type.name);
    for (MethodNode method : type.methods) {
      if (method.instructions.size() > 0) {
        guard(method, own);
      }
    }
    if (type.name.equals(own)) {
      MethodNode start = initialiserOf(type);
      start.name = START;
      start.access = ADDED;
      start.instructions.insert(hook("use", classes.stateOf(type.superName)));
      type.methods.add(forgetting(type));
    }
  }

  private void guard(MethodNode method, String own) {
    boolean isWayIn = (method.access & Opcodes.ACC_STATIC) != 0 || method.name.equals("<init>");
    String last = null;
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      String used = stateUsedBy(instruction);
      if (used != null && !used.equals(last) && !(isWayIn && used.equals(own))) {
        method.instructions.insertBefore(instruction, hook("use", used));
        last = used;
      } else if (instruction instanceof LabelNode) {
        last = null;
      } else if (instruction instanceof MethodInsnNode call) {
        guardSearch(call, method.instructions);
      }
    }
    if (isWayIn && !method.name.equals("<clinit>")) {
      method.instructions.insert(hook("enter", own));
    } else if (method.name.equals("finalize") && method.desc.equals("()V")) {
      method.instructions.insert(leaveUnlessApp());
    }
    method.maxStack++;
  }

  private String stateUsedBy(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC) {
      FieldInsnNode field = (FieldInsnNode) instruction;
      return classes.stateOf(classes.declarerOf(field.owner, field.name + field.desc));
    }
    return opcode == Opcodes.NEW ? classes.stateOf(((TypeInsnNode) instruction).desc) : null;
  }

  private static void guardSearch(MethodInsnNode call, InsnList code) {
    if (!call.name.equals("forName") || !call.owner.equals("java/lang/Class")) {
      return;
    }
    if (call.desc.startsWith("(Ljava/lang/String;Z")) {
      call.owner = HOOKS;
    } else {
      String passing = "(Ljava/lang/Class;)Ljava/lang/Class;";
      code.insert(call, new MethodInsnNode(Opcodes.INVOKESTATIC, HOOKS, "found", passing));
    }
  }

  /** The JVM would finalise the objects of an ended process amid the state of the next. */
  private static InsnList leaveUnlessApp() {
    InsnList code = new InsnList();
    LabelNode proceed = new LabelNode();
    String threads = Type.getInternalName(Threads.class);
    code.add(
        new MethodInsnNode(Opcodes.INVOKESTATIC, threads, "current", "()Lreenact/hooks/Sleeper;"));
    code.add(new JumpInsnNode(Opcodes.IFNONNULL, proceed));
    code.add(new InsnNode(Opcodes.RETURN));
    code.add(proceed);
    return code;
  }

  private InsnList hook(String name, String state) {
    InsnList code = new InsnList();
    if (state != null) {
      int number = classes.dex().number(state);
      code.add(
          number <= Short.MAX_VALUE
              ? new IntInsnNode(Opcodes.SIPUSH, number)
              : new LdcInsnNode(number));
      code.add(new MethodInsnNode(Opcodes.INVOKESTATIC, HOOKS, name, "(I)V"));
    }
    return code;
  }

  private static MethodNode initialiserOf(ClassNode type) {
    for (MethodNode method : type.methods) {
      if (method.name.equals("<clinit>")) {
        return method;
      }
    }
    MethodNode empty = new MethodNode(ADDED, START, "()V", null, null);
    empty.visitInsn(Opcodes.RETURN);
    empty.visitMaxs(1, 0);
    type.methods.add(empty);
    return empty;
  }

  private static MethodNode forgetting(ClassNode type) {
    MethodNode method = new MethodNode(ADDED, FORGET, "()V", null, null);
    for (FieldNode field : type.fields) {
      boolean constant = (field.access & Opcodes.ACC_FINAL) != 0 && field.value != null;
      if ((field.access & Opcodes.ACC_STATIC) == 0 || constant) {
        continue;
      }
      if (field.value == null) {
        method.visitInsn(zero(field.desc));
      } else {
        method.visitLdcInsn(field.value);
      }
      method.visitFieldInsn(Opcodes.PUTSTATIC, type.name, field.name, field.desc);
    }
    method.visitInsn(Opcodes.RETURN);
    method.visitMaxs(2, 0);
    return method;
  }

  private static int zero(String descriptor) {
    return switch (descriptor.charAt(0)) {
      case 'L', '[' -> Opcodes.ACONST_NULL;
      case 'J' -> Opcodes.LCONST_0;
      case 'F' -> Opcodes.FCONST_0;
      case 'D' -> Opcodes.DCONST_0;
      default -> Opcodes.ICONST_0;
    };
  }
}
