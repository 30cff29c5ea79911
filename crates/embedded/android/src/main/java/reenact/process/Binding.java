package reenact.process;

import android.animation.ValueAnimator;
import android.app.ActivityThread;
import android.app.Application;
import android.app.Instrumentation;
import android.app.LoadedApk;
import android.app.ResourcesManager;
import android.content.pm.ApplicationInfo;
import android.content.res.CompatibilityInfo;
import android.content.res.Configuration;
import android.graphics.Bitmap;
import android.os.AsyncTask;
import android.os.Build;
import android.os.Bundle;
import android.os.LocaleList;
import android.os.Message;
import android.provider.FontsContract;
import java.util.Map;
import org.robolectric.RuntimeEnvironment;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;
import reenact.os.ThreadPolicies;
import reenact.system.Phone;

/**
 * Creates the application in a new process, in a phone's order: attach, providers, onCreate. It
 * stands for {@code handleBindApplication}, most of which sets up ART.
 */
final class Binding {
  private static final int SDK = Build.VERSION.SDK_INT;

  private Binding() {}

  @SuppressWarnings("deprecation")
  static void bind(ActivityThread thread, Phone phone) {
    ApplicationInfo info = phone.app.applicationInfo();
    Object data =
        Mirror.blank(
            "android.app.ActivityThread$AppBindData",
            Map.of(
                "processName", info.processName,
                "appInfo", info,
                "compatInfo", CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO));
    Mirror.set(thread, "mBoundApplication", data);
    Mirror.set(thread, "mCoreSettings", new Bundle());
    Mirror.set(thread, "mProfiler", Mirror.blank("android.app.ActivityThread$Profiler", Map.of()));
    configure(thread, phone.display.configuration());
    applyTarget(info.targetSdkVersion);

    LoadedApk apk =
        thread.getPackageInfoNoCheck(info, CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO);
    Mirror.set(data, "info", apk);
    Instrumentation instrumentation = new Instrumentation();
    Mirror.set(instrumentation, "mThread", thread);
    Mirror.set(thread, "mInstrumentation", instrumentation);
    Application application =
        Mirror.call(apk, SDK >= 33 ? "makeApplicationInner" : "makeApplication", false);
    Mirror.set(thread, "mInitialApplication", application);
    RuntimeEnvironment.application = application;
    if (SDK >= 26) {
      FontsContract.setApplicationContextForResources(application);
    }
    Mirror.call(thread, "installContentProviders", application, phone.packages.providers());
    try {
      instrumentation.callApplicationOnCreate(application);
    } catch (RuntimeException thrown) {
      String name = application.getClass().getName();
      throw new RuntimeException("Unable to create application " + name + ": " + thrown, thrown);
    }
  }

  private static void configure(ActivityThread thread, Configuration configuration) {
    Object holder = SDK >= 31 ? Mirror.get(thread, "mConfigurationController") : thread;
    Mirror.set(holder, "mConfiguration", new Configuration(configuration));
    Mirror.set(holder, "mCompatConfiguration", new Configuration(configuration));
    Mirror.set(thread, "mCurDefaultDisplayDpi", configuration.densityDpi);
    LocaleList.setDefault(configuration.getLocales());
    Mirror.call(Bitmap.class, "setDefaultDensity", configuration.densityDpi);
    Mirror.call(
        ResourcesManager.getInstance(),
        SDK >= 31 ? "applyConfigurationToResources" : "applyConfigurationToResourcesLocked",
        configuration,
        CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO);
    // As on a test phone: an animation ends on its first frame.
    ValueAnimator.setDurationScale(0);
  }

  @SuppressWarnings("deprecation")
  private static void applyTarget(int targetSdk) {
    if (targetSdk <= Build.VERSION_CODES.HONEYCOMB_MR1) {
      AsyncTask.setDefaultExecutor(AsyncTask.THREAD_POOL_EXECUTOR);
    }
    Message.updateCheckRecycle(targetSdk);
    ThreadPolicies.applyDefaults(targetSdk);
  }

  @Replaces("android.app.LoadedApk#createOrUpdateClassLoaderLocked")
  static void giveClassLoader(Call call) {
    LoadedApk apk = (LoadedApk) call.receiver();
    ClassLoader loader = Phone.current().process.classLoader();
    Mirror.set(apk, "mClassLoader", loader);
    if (SDK >= 28) {
      Object factory = Mirror.call(apk, "createAppFactory", apk.getApplicationInfo(), loader);
      Mirror.set(apk, "mAppComponentFactory", factory);
    }
  }
}
