package reenact.os;

import android.os.Build;
import android.os.StrictMode;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;

/** StrictMode's two rules that kill an app by default. Its other checks only log, and are off. */
public final class ThreadPolicies {
  private static final ThreadLocal<Integer> MASK = ThreadLocal.withInitial(() -> 0);

  private ThreadPolicies() {}

  /** Sets what a new process of an app with this target starts with. */
  public static void applyDefaults(int targetSdk) {
    StrictMode.setVmPolicy(StrictMode.VmPolicy.LAX);
    if (targetSdk >= Build.VERSION_CODES.HONEYCOMB) {
      MASK.set(deathOnNetwork());
    }
    if (targetSdk >= Build.VERSION_CODES.N) {
      StrictMode.enableDeathOnFileUriExposure();
    }
  }

  static boolean forbidNetwork() {
    return (MASK.get() & deathOnNetwork()) == deathOnNetwork();
  }

  private static int deathOnNetwork() {
    StrictMode.ThreadPolicy.Builder rule = new StrictMode.ThreadPolicy.Builder();
    return Mirror.get(rule.detectNetwork().penaltyDeathOnNetwork(), "mMask");
  }

  @Replaces("android.os.StrictMode#setThreadPolicyMask")
  static void setMask(Call call) {
    MASK.set(call.integer(0));
  }

  @Replaces("android.os.StrictMode#getThreadPolicyMask")
  static Object getMask(Call call) {
    return MASK.get();
  }

  /** Old versions read and write the mask behind its accessors' backs. */
  @Replaces("android.os.StrictMode#allowThreadDiskReads allowThreadDiskWrites")
  static Object allowDisk(Call call) {
    return StrictMode.getThreadPolicy();
  }
}
