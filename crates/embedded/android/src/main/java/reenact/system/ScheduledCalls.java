package reenact.system;

import android.content.res.CompatibilityInfo;
import android.content.res.Configuration;
import android.os.Build;
import java.util.ArrayList;
import java.util.List;
import reenact.process.AppProcess;

/** Drives activities on Android 7 and 8, where each message is a call of its own. */
record ScheduledCalls(AppProcess process) implements Client {
  @Override
  public void launch(ActivityRecord activity, boolean resumed) {
    send(
        "LaunchActivity",
        Parcels.copy(activity.intent),
        activity,
        activity.info,
        new Configuration(activity.configuration),
        override(activity),
        CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO,
        Parcels.copy(activity.savedState),
        orEmpty(activity.results),
        orEmpty(activity.newIntents),
        !resumed);
  }

  @Override
  public void relaunch(ActivityRecord activity, int changes, boolean resumed) {
    send(
        "RelaunchActivity",
        activity,
        orEmpty(activity.results),
        orEmpty(activity.newIntents),
        changes,
        !resumed,
        new Configuration(activity.configuration),
        override(activity));
  }

  @Override
  public void reconfigure(ActivityRecord activity) {
    send("ActivityConfigurationChanged", activity, override(activity), true);
  }

  @Override
  public void resume(ActivityRecord activity) {
    if (!activity.results.isEmpty()) {
      answer(activity);
    }
    if (!activity.newIntents.isEmpty()) {
      send("NewIntent", activity, Client.take(activity.newIntents));
    }
    send("ResumeActivity", activity);
  }

  @Override
  public void reveal(ActivityRecord activity) {
    send("WindowVisibility", activity, true);
  }

  @Override
  public void pause(ActivityRecord activity, boolean userLeaving) {
    send("PauseActivity", activity, activity.finishing, userLeaving);
  }

  @Override
  public void stop(ActivityRecord activity) {
    send("StopActivity", activity);
  }

  @Override
  public void destroy(ActivityRecord activity) {
    send("DestroyActivity", activity, activity.finishing);
  }

  @Override
  public void configure(Configuration configuration) {
    send("ConfigurationChanged", new Configuration(configuration));
  }

  /** Both lists must be passed, since arguments of one type are told apart by their order. */
  private static <T> List<T> orEmpty(List<T> pending) {
    List<T> taken = Client.take(pending);
    return taken == null ? new ArrayList<>() : taken;
  }

  private void send(String message, Object... values) {
    process.send("schedule" + message, values);
  }

  @Override
  public void answer(ActivityRecord activity) {
    send("SendResult", activity, Client.take(activity.results));
  }

  /** Android 7 overrides nothing for a full-screen activity; Android 8 overrides everything. */
  private static Configuration override(ActivityRecord activity) {
    return Build.VERSION.SDK_INT >= 26
        ? new Configuration(activity.configuration)
        : new Configuration();
  }
}
