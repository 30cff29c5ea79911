package reenact.link;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;

/** The calls that go to the hooks instead of the JDK. */
public final class Redirects {
  static final String CLOCK = "reenact/hooks/Clock";
  static final String THREADS = "reenact/hooks/Threads";
  static final String KERNEL = "reenact/hooks/Kernel";

  private Redirects() {}

  /** Puts a call that reads the time or waits on the virtual clock. */
  public static void time(MethodInsnNode call) {
    switch (call.name) {
      case "nanoTime", "currentTimeMillis" -> from("java/lang/System", call, CLOCK, call.name);
      case "getNanoTimeAdjustment" -> from("jdk/internal/misc/VM", call, CLOCK, call.name);
      case "sleep" -> from("java/lang/Thread", call, THREADS, call.name);
      case "wait" -> {
        // Object.wait is final, so any class may be named as its owner.
        if (call.getOpcode() != Opcodes.INVOKESTATIC && call.desc.matches("\\((JI?)?\\)V")) {
          from(call.owner, call, THREADS, "waitOn");
        }
      }
      default -> {}
    }
  }

  /** Keeps a call from ending the JVM or loading native code into it. */
  public static void kernel(MethodInsnNode call) {
    if (call.owner.equals("java/lang/System") || call.owner.equals("java/lang/Runtime")) {
      switch (call.name) {
        case "exit", "halt" -> from(call.owner, call, KERNEL, "exit");
        case "load", "loadLibrary" -> from(call.owner, call, KERNEL, "loadLibrary");
        default -> {}
      }
    }
  }

  private static void from(String owner, MethodInsnNode call, String hooks, String name) {
    if (!call.owner.equals(owner)) {
      return;
    }
    if (call.getOpcode() != Opcodes.INVOKESTATIC) {
      call.desc = "(Ljava/lang/Object;" + call.desc.substring(1);
    }
    call.setOpcode(Opcodes.INVOKESTATIC);
    call.owner = hooks;
    call.name = name;
    call.itf = false;
  }
}
