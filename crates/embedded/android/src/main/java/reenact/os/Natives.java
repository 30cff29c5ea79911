package reenact.os;

import android.system.StructStatVfs;
import android.util.Log;
import java.util.Arrays;
import reenact.Options;
import reenact.hooks.Kernel;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;
import reenact.system.InstalledApp;
import reenact.system.Phone;

/** Small parts of the framework that rest on the kernel or on Android's own runtime. */
final class Natives {
  private static final int PID = 4242;

  private Natives() {}

  @Replaces({
    "android.os.Process#myUid",
    "android.os.Binder#getCallingUid getCallingUidOrThrow",
    "android.system.Os#getuid geteuid"
  })
  static Object uid(Call call) {
    return InstalledApp.UID;
  }

  @Replaces({
    "android.os.Process#myPid myTid",
    "android.os.Binder#getCallingPid",
    "android.system.Os#getpid gettid"
  })
  static Object pid(Call call) {
    return PID;
  }

  @Replaces("android.os.Process#myProcessName")
  static Object processName(Call call) {
    return Phone.current().app.packageName();
  }

  @Replaces("android.os.Process#killProcess")
  static void kill(Call call) {
    if (call.integer(0) == PID) {
      Kernel.exit(0);
    }
  }

  @Replaces("android.util.Log#println_native")
  static void log(Call call) {
    if (Options.LOG) {
      System.err.println("  VDIWEA".charAt(call.integer(1) & 7) + "/" + describe(call));
    }
  }

  @Replaces({"android.util.Log#printlns wtf", "android.util.Slog#wtf wtfStack"})
  static void logWithTrace(Call call) {
    if (Options.LOG) {
      System.err.println(describe(call) + " " + Log.getStackTraceString(call.get(Throwable.class)));
    }
  }

  private static String describe(Call call) {
    return call.string(0) + ": " + call.string(1);
  }

  /** A disk of 64 GB, half full. */
  @Replaces("android.system.Os#statvfs")
  static Object diskSpace(Call call) {
    Object[] counts = new Object[11];
    Arrays.fill(counts, 8L << 20);
    counts[0] = 4096L;
    counts[1] = 4096L;
    counts[2] = 16L << 20;
    return Mirror.make(StructStatVfs.class, counts);
  }

  /** The device's disk need not survive a power cut. */
  @Replaces("android.os.FileUtils#sync")
  static Object sync(Call call) {
    return true;
  }

  /** Its answers are kept until the system server says otherwise, which ours never does. */
  @Replaces("android.app.PropertyInvalidatedCache#query")
  static Object uncached(Call call) {
    return Mirror.call(call.receiver(), "recompute", call.arguments()[0]);
  }

  @Replaces({
    "android.app.PropertyInvalidatedCache#invalidateCache",
    "android.os.Debug#__staticInitializer__",
    "android.app.ActivityThread#reportSizeConfigurations",
    "android.view.autofill.AutofillManager#notifyViewVisibilityChangedInternal",
    "android.os.StrictMode#initThreadDefaults initVmDefaults onVmPolicyViolation",
    "com.android.internal.os.BinderInternal#addGcWatcher forceGc",
    "android.os.FileObserver$ObserverThread#run"
  })
  static void nothing(Call call) {}

  @Replaces("android.content.res.AssetManager#isUpToDate")
  static Object isUpToDate(Call call) {
    return true;
  }

  @Replaces("android.os.Build#getSerial")
  static Object serial(Call call) {
    return "0123456789ABCDEF";
  }
}
