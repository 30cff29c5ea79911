package reenact.system;

import android.app.servertransaction.ClientTransaction;
import android.content.res.CompatibilityInfo;
import android.content.res.Configuration;
import android.os.Binder;
import android.os.Build;
import android.util.MergedConfiguration;
import android.window.ActivityWindowInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import reenact.link.Mirror;
import reenact.process.AppProcess;

/** Drives activities on Android 9 and later, with transactions of items. */
record Transactions(AppProcess process) implements Client {
  private static final int SDK = Build.VERSION.SDK_INT;

  @Override
  public void launch(ActivityRecord activity, boolean resumed) {
    Map<String, Object> fields = mail(activity);
    fields.put("mIntent", Parcels.copy(activity.intent));
    fields.put("mInfo", activity.info);
    fields.put("mCurConfig", new Configuration(activity.configuration));
    fields.put("mOverrideConfig", new Configuration(activity.configuration));
    fields.put("mCompatInfo", CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO);
    fields.put("mState", Parcels.copy(activity.savedState));
    fields.put("mAssistToken", new Binder());
    fields.put("mShareableActivityToken", new Binder());
    arrive(activity, List.of(item("LaunchActivity", fields)), resumed);
  }

  @Override
  public void relaunch(ActivityRecord activity, int changes, boolean resumed) {
    Map<String, Object> fields = mail(activity);
    fields.put("mConfigChanges", changes);
    fields.put("mConfig", new MergedConfiguration(activity.configuration, activity.configuration));
    arrive(activity, List.of(item("ActivityRelaunch", fields)), resumed);
  }

  @Override
  public void reconfigure(ActivityRecord activity) {
    send(
        activity,
        List.of(configuration("ActivityConfigurationChange", activity.configuration)),
        null);
  }

  @Override
  public void resume(ActivityRecord activity) {
    List<Object> items = new ArrayList<>();
    if (!activity.results.isEmpty()) {
      items.add(results(activity));
    }
    if (!activity.newIntents.isEmpty()) {
      items.add(
          item("NewIntent", Map.of("mIntents", Client.take(activity.newIntents), "mResume", true)));
    }
    arrive(activity, items, true);
  }

  @Override
  public void answer(ActivityRecord activity) {
    send(activity, List.of(results(activity)), null);
  }

  @Override
  public void reveal(ActivityRecord activity) {
    if (SDK >= 30) {
      send(activity, List.of(), item("StartActivity", Map.of()));
    } else {
      send(activity, List.of(item("WindowVisibility", Map.of("mShowWindow", true))), null);
    }
  }

  @Override
  public void pause(ActivityRecord activity, boolean userLeaving) {
    setTopResumed(activity, false);
    Map<String, ?> fields = Map.of("mFinished", activity.finishing, "mUserLeaving", userLeaving);
    send(activity, List.of(), item("PauseActivity", fields));
  }

  @Override
  public void stop(ActivityRecord activity) {
    send(activity, List.of(), item("StopActivity", Map.of()));
  }

  @Override
  public void destroy(ActivityRecord activity) {
    send(activity, List.of(), item("DestroyActivity", Map.of("mFinished", activity.finishing)));
  }

  @Override
  public void configure(Configuration configuration) {
    send(null, List.of(configuration("ConfigurationChange", configuration)), null);
  }

  private void arrive(ActivityRecord activity, List<Object> items, boolean resumed) {
    send(activity, items, item(resumed ? "ResumeActivity" : "PauseActivity", Map.of()));
    if (resumed && activity.state != ActivityRecord.State.RESUMED) {
      setTopResumed(activity, true);
    }
  }

  private void setTopResumed(ActivityRecord activity, boolean onTop) {
    if (SDK >= 29) {
      send(activity, List.of(item("TopResumedActivityChange", Map.of("mOnTop", onTop))), null);
    }
  }

  private static Map<String, Object> mail(ActivityRecord activity) {
    Map<String, Object> fields = new HashMap<>();
    fields.put("mPendingResults", Client.take(activity.results));
    fields.put("mPendingNewIntents", Client.take(activity.newIntents));
    return fields;
  }

  private static Object configuration(String kind, Configuration configuration) {
    return item(kind, Map.of("mConfiguration", new Configuration(configuration)));
  }

  private static Object item(String kind, Map<String, ?> fields) {
    Object item = Mirror.blank("android.app.servertransaction." + kind + "Item", fields);
    if (SDK >= 35) {
      Mirror.set(item, "mActivityWindowInfo", new ActivityWindowInfo());
    }
    return item;
  }

  /** Sends items, and then the state in which the activity is to end up, if any. */
  private void send(ActivityRecord activity, List<Object> items, Object finalState) {
    ClientTransaction transaction = Mirror.make(ClientTransaction.class);

    Mirror.set(transaction, "mActivityToken", activity);
    items.forEach(item -> add(transaction, activity, item, "addCallback"));
    if (finalState != null) {
      add(transaction, activity, finalState, "setLifecycleStateRequest");
    }
    process.send("scheduleTransaction", transaction);
  }

  private static void add(Object transaction, ActivityRecord activity, Object item, String adder) {
    Mirror.set(item, "mActivityToken", activity);
    Mirror.call(transaction, SDK >= 35 ? "addTransactionItem" : adder, item);
  }

  private static Object results(ActivityRecord activity) {
    return item("ActivityResult", Map.of("mResultInfoList", Client.take(activity.results)));
  }
}
