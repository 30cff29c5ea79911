package reenact.link;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The calls that go to the hooks instead of the JDK. */
public final class Redirects {
  static final String CLOCK = "reenact/hooks/Clock";
  static final String THREADS = "reenact/hooks/Threads";
  static final String KERNEL = "reenact/hooks/Kernel";

  private static final String CORE_LIBRARY = "reenact/hooks/CoreLibrary";
  private static final List<String> LISTS =
      List.of(
          "java/lang/Iterable", "java/util/Collection", "java/util/List", "java/util/ArrayList");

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

  /**
   * Makes a method of a thread's class wait for its turn first, if it is where the thread starts.
   */
  public static void threadStart(MethodNode method) {
    if (method.name.equals("run") && method.desc.equals("()V") && method.instructions.size() > 0) {
      method.instructions.insert(new MethodInsnNode(Opcodes.INVOKESTATIC, THREADS, "begin", "()V"));
    }
  }

  /** Whether a class of the platform is a thread's. */
  public static boolean isThread(String name) {
    return "java/lang/Thread".equals(name) || "android/os/HandlerThread".equals(name);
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

  /** Gives a call the answer that Android's own core library would. */
  public static void coreLibrary(MethodInsnNode call) {
    if (call.name.equals("getAvailableLocales")) {
      from("java/util/Locale", call, CORE_LIBRARY, call.name);
    } else if (call.name.equals("iterator")
        && call.getOpcode() != Opcodes.INVOKESPECIAL
        && LISTS.contains(call.owner)) {
      from(call.owner, call, CORE_LIBRARY, call.name);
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
