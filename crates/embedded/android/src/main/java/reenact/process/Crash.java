package reenact.process;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import reenact.code.AppCode;
import reenact.code.Platform;
import reenact.hooks.CoreLibrary;
import reenact.hooks.Disk;
import reenact.hooks.Initialisation;
import reenact.hooks.Threads;
import reenact.link.Table;
import reenact.system.Phone;

/** The end of a process, with the facts from which Rust decides whose fault it was. */
public final class Crash {
  private static final int MAX_CAUSES = 16;
  private static final int MAX_FRAMES = 256;
  private static final int MAX_MESSAGE = 4000;

  /** How many processes have run out of memory. */
  static int exhaustions;

  private record Cause(String exception, String message, StackTraceElement[] frames) {}

  private final String kind;
  private final List<Cause> causes = new ArrayList<>();
  private final List<Doubts.Doubt> doubts = Doubts.all();

  private Crash(String kind) {
    this.kind = kind;
  }

  public static Crash of(Throwable thrown) {
    Crash crash = new Crash("crash");
    for (Throwable cause = thrown; cause != null && crash.causes.size() < MAX_CAUSES; ) {
      exhaustions += cause instanceof OutOfMemoryError ? 1 : 0;
      String name = cause.getClass().getName();
      crash.causes.add(new Cause(name, cause.getMessage(), cause.getStackTrace()));
      cause = cause.getCause();
    }
    return crash;
  }

  static Crash notResponding(Thread main) {
    Crash crash = new Crash("anr");
    String message = "the main thread did not respond for 5 seconds";
    crash.causes.add(new Cause("ANR", message, main.getStackTrace()));
    return crash;
  }

  public JSONObject toJson(Platform platform) throws JSONException {
    JSONArray chain = new JSONArray();
    for (Cause cause : causes) {
      chain.put(
          new JSONObject()
              .put("exception", cause.exception)
              .put("message", cause.message == null ? null : tidy(cause.message))
              .put("frames", frames(cause.frames)));
    }
    JSONArray answers = new JSONArray();
    for (Doubts.Doubt doubt : doubts) {
      answers.put(doubt.toJson());
    }
    Cause root = causes.get(causes.size() - 1);
    StackTraceElement thrower = deviceFrame(root.frames);
    return new JSONObject()
        .put("kind", kind)
        .put("trace", new JSONObject().put("causes", chain))
        .put(
            "thrown_by_device",
            thrower == null ? null : thrower.getClassName() + "." + thrower.getMethodName())
        .put("thrown_on_purpose", thrower != null && isOnPurpose(thrower, root.frames[0]))
        .put("missing_on_phones_too", isMissingOnPhonesToo(root, platform))
        .put("has_large_file", Phone.current().profile.largeFile())
        .put("doubts", answers);
  }

  private static String tidy(String message) {
    String shortened = message.substring(0, Math.min(message.length(), MAX_MESSAGE));
    // The JVM names the translator's and the hooks' own variables, which tell a reader nothing.
    return Disk.asOnPhone(shortened).replaceAll(" because \"(<\\w+>|elements)\" is null", "");
  }

  /** The method of ours or Robolectric's that threw, or null if the framework or the app did. */
  private static StackTraceElement deviceFrame(StackTraceElement[] frames) {
    for (StackTraceElement frame : frames) {
      if (isDevice(frame) && !frame.getClassName().startsWith("reenact.hooks.")) {
        return frame;
      }
      if (isApp(frame) || frame.getClassName().matches("(com\\.)?android\\..*")) {
        break;
      }
    }
    return null;
  }

  /** Whether it threw as a phone would, rather than failing in something that it called. */
  private static boolean isOnPurpose(StackTraceElement thrower, StackTraceElement top) {
    String name = thrower.getClassName();
    return name.startsWith("reenact.")
        ? thrower == top
        : Table.lines("faithful-shadows.txt").stream().anyMatch(name::startsWith);
  }

  /** Whether the app itself asked for a class or method that a phone of this version lacks too. */
  private boolean isMissingOnPhonesToo(Cause root, Platform platform) {
    for (Cause cause : causes) {
      boolean linking = cause.exception.matches("java.lang.(NoClassDefFound|NoSuchMethod)Error");
      if (linking && (cause.frames.length == 0 || !isApp(cause.frames[0]))) {
        return false;
      }
    }
    String message = String.valueOf(root.message);
    // A missing method's message names the return type, then the class and the method.
    return root.exception.equals(NoSuchMethodError.class.getName())
        ? message.matches("'\\S+ android\\..*")
        : root.exception.equals(ClassNotFoundException.class.getName())
            && platform.isAbsentFromPhones(message.replace('.', '/'));
  }

  /** The frames as a phone would show them, without the device's and Robolectric's plumbing. */
  private static JSONArray frames(StackTraceElement[] frames) throws JSONException {
    Deque<StackTraceElement> kept = new ArrayDeque<>();
    boolean inDevice = false;
    for (int i = frames.length - 1; i >= 0; i--) {
      StackTraceElement frame = frames[i];
      if (frame.getClassName().startsWith(CoreLibrary.class.getName())
          || isOnlyEntered(frames, i)) {
        continue;
      }
      // What the device calls in the JDK is its own affair.
      inDevice = isDevice(frame) || inDevice && frame.getModuleName() != null;
      boolean trampoline =
          frame.getLineNumber() == -1 && frame.getClassName().startsWith("android.");
      if (frame.getClassName().equals(Threads.class.getName())
          && frame.getMethodName().equals("sleep")) {
        kept.push(new StackTraceElement(Thread.class.getName(), "sleep", "Thread.java", -1));
      } else if (isApp(frame) || !inDevice && !trampoline) {
        kept.push(frame);
      }
    }
    JSONArray shown = new JSONArray();
    for (StackTraceElement frame : kept.stream().limit(MAX_FRAMES).toList()) {
      shown.put(
          new JSONObject()
              .put("class", frame.getClassName())
              .put("method", methodName(frame))
              .put("file", frame.getFileName())
              .put("line", frame.getLineNumber() < 0 ? null : frame.getLineNumber()));
    }
    return shown;
  }

  /** On a phone, a class is initialised before its method is entered. */
  private static boolean isOnlyEntered(StackTraceElement[] frames, int index) {
    return index > 0
        && frames[index - 1].getClassName().equals(Initialisation.class.getName())
        && frames[index - 1].getMethodName().equals("enter");
  }

  static String methodName(StackTraceElement frame) {
    return frame
        .getMethodName()
        .replaceFirst("^\\$\\$robo\\$\\$(\\w+)\\$nativeBinding$", "$1")
        .replaceFirst("^(\\$\\$robo\\$\\$[^$]*\\$|original\\$)", "")
        .replace("__constructor__", "<init>")
        .replace("__staticInitializer__", "<clinit>");
  }

  static boolean isApp(StackTraceElement frame) {
    return AppCode.LOADER_NAME.equals(frame.getClassLoaderName());
  }

  static boolean isDevice(StackTraceElement frame) {
    String name = frame.getClassName();
    return !isApp(frame)
        && (name.startsWith("reenact.")
            || name.startsWith("org.robolectric.")
            || name.startsWith("jdk.internal.reflect.")
            || name.contains("$$Lambda")
            || name.startsWith("java.lang.invoke.")
            || name.startsWith("jdk.proxy"));
  }
}
