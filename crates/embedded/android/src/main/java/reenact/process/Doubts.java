package reenact.process;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.json.JSONArray;
import org.json.JSONException;
import org.json.JSONObject;
import reenact.Options;

/** The answers that a phone would not have given, kept for the life of the process. */
public final class Doubts {
  /** Walking the stack is slow, so only the first few answers to each question are traced. */
  private static final int TRACES_PER_QUESTION = 8;

  /** With more framework frames than this in between, the framework asked for its own ends. */
  private static final int DIRECT_CALL_FRAMES = 6;

  /**
   * One answer.
   *
   * @param missing the class of the answer if it was null, or null if it was zero or empty
   * @param askers the framework's methods that asked, and the app's that called them directly
   */
  record Doubt(String question, String missing, List<String> askers) {
    JSONObject toJson() throws JSONException {
      return new JSONObject()
          .put("question", question)
          .put("missing", missing)
          .put("askers", new JSONArray(askers));
    }
  }

  private static final Map<String, Integer> ASKED = new HashMap<>();
  private static final Set<Doubt> DOUBTS = new LinkedHashSet<>();
  private static final Set<List<String>> GAPS = new LinkedHashSet<>();

  private Doubts() {}

  /** What a native method without an implementation calls. */
  public static void nativeCall(String method) {
    madeUp(method, null);
  }

  /** What the answers of a test double pass through. */
  public static Object ifNull(String method, Class<?> type, Object answer) {
    if (answer == null) {
      madeUp(method, type);
    }
    return answer;
  }

  /** Records an answer that was made up; {@code missing} is its type if it was null. */
  public static synchronized void madeUp(String question, Class<?> missing) {
    int times = ASKED.merge(question, 1, Integer::sum);
    if (times <= (missing == null ? 1 : TRACES_PER_QUESTION)) {
      Doubt doubt = new Doubt(question, missing == null ? null : missing.getName(), askers());
      if (DOUBTS.add(doubt) && Options.LOG) {
        System.err.println("reenact: made up " + doubt);
      }
    }
  }

  /** Records something that the app used and the device cannot do. */
  public static synchronized void gap(String kind, String what) {
    GAPS.add(List.of(kind, what));
  }

  public static synchronized List<JSONObject> takeGaps() throws JSONException {
    List<JSONObject> gaps = new ArrayList<>();
    for (List<String> gap : GAPS) {
      gaps.add(
          new JSONObject().put("kind", gap.get(0)).put("what", gap.get(1)).put("fatal", false));
    }
    GAPS.clear();
    return gaps;
  }

  static synchronized List<Doubt> all() {
    return List.copyOf(DOUBTS);
  }

  static synchronized void forget() {
    ASKED.clear();
    DOUBTS.clear();
  }

  private static List<String> askers() {
    List<String> askers = new ArrayList<>();
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String type = frame.getClassName();
      if (Crash.isDevice(frame) || type.startsWith("java.")) {
        continue;
      }
      boolean ownEnds = type.matches("android\\.(view\\.View|widget\\.|app\\.Activity$).*");
      if (ownEnds && !askers.isEmpty() || askers.size() > DIRECT_CALL_FRAMES) {
        break;
      }
      askers.add(type + "." + Crash.methodName(frame));
      if (Crash.isApp(frame)) {
        break;
      }
    }
    return askers;
  }
}
