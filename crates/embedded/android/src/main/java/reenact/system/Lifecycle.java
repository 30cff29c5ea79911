package reenact.system;

import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import java.util.ArrayList;
import java.util.List;
import reenact.hooks.Clock;
import reenact.system.ActivityRecord.State;

/**
 * Brings the app's activities into line with the tasks, one step at a time and in Android's order:
 * pause the one that leaves, resume the one that comes, and only then stop or destroy.
 */
final class Lifecycle {
  /** How long an activity takes to go idle after it resumes. The rest are stopped after that. */
  private static final int IDLE_MILLIS = 100;

  private final Phone phone;
  private final Tasks tasks;

  /** The activities that have an instance, finishing ones too. */
  private final List<ActivityRecord> running = new ArrayList<>();

  private long idleAt;

  Lifecycle(Phone phone) {
    this.phone = phone;
    this.tasks = phone.tasks;
  }

  boolean step() {
    ActivityRecord front = tasks.front();
    List<ActivityRecord> showing = tasks.showing();
    tasks.activities().forEach(activity -> activity.visible = showing.contains(activity));
    for (ActivityRecord activity : running) {
      if (activity.state == State.RESUMED && !activity.finishing && !activity.results.isEmpty()) {
        client().answer(activity);
        return true;
      }
      if (activity.state == State.RESUMED
          && (activity != front || !activity.newIntents.isEmpty())) {
        client().pause(activity, activity != front && !activity.finishing);
        return moved(activity, State.PAUSED);
      }
    }
    if (phone.display.follow(showing)) {
      if (phone.process.isRunning()) {
        client().configure(phone.display.configuration());
      }
      return true;
    }
    for (ActivityRecord activity : showing) {
      if (activity.own && show(activity, activity == front)) {
        return true;
      }
    }
    return Clock.uptimeNanos() >= idleAt && retire(showing);
  }

  private boolean show(ActivityRecord activity, boolean resumed) {
    State wanted = resumed ? State.RESUMED : State.PAUSED;
    Configuration now = phone.display.configuration();
    Configuration before = activity.configuration;
    activity.configuration = now;
    if (activity.state == State.ABSENT) {
      running.add(activity);
      client().launch(activity, resumed);
      return moved(activity, wanted);
    }
    int changes = before.diff(now) & Display.APP_VISIBLE_CHANGES;
    if (activity.recreate || (changes & ~activity.info.getRealConfigChanged()) != 0) {
      activity.recreate = false;
      client().relaunch(activity, changes, resumed);
      return moved(activity, wanted);
    }
    if (changes != 0) {
      client().reconfigure(activity);
      return true;
    }
    if (activity.state == wanted) {
      return false;
    }
    if (resumed) {
      client().resume(activity);
    } else {
      client().reveal(activity);
    }
    return moved(activity, wanted);
  }

  private boolean retire(List<ActivityRecord> showing) {
    for (ActivityRecord activity : running) {
      boolean unwanted =
          !phone.profile.keepsActivities()
              && activity.state == State.STOPPED
              && !showing.contains(activity);
      if (activity.finishing || unwanted) {
        client().destroy(activity);
        activity.visible = false;
        running.remove(activity);
        // Its windows stay valid until the app has run onDestroy.
        phone.timers.whileAlive(0, () -> activity.state = State.ABSENT);
        return true;
      }
      if (activity.state == State.PAUSED && !showing.contains(activity)) {
        if (keepsNoHistory(activity)) {
          phone.activities.cancel(activity);
        } else {
          client().stop(activity);
          activity.state = State.STOPPED;
        }
        return true;
      }
    }
    return false;
  }

  private static boolean keepsNoHistory(ActivityRecord activity) {
    return (activity.info.flags & ActivityInfo.FLAG_NO_HISTORY) != 0
        || (activity.intent.getFlags() & Intent.FLAG_ACTIVITY_NO_HISTORY) != 0;
  }

  private boolean moved(ActivityRecord activity, State state) {
    activity.state = state;
    idleAt = Clock.afterMillis(IDLE_MILLIS);
    phone.timers.set(this, IDLE_MILLIS, () -> {});
    phone.scheduler.quickenFrames();
    return true;
  }

  /** Only an activity that was stopped has saved its state, and can come back. */
  void processDied(boolean crashed) {
    for (ActivityRecord activity : running) {
      if (activity.state != State.STOPPED) {
        phone.activities.cancel(activity);
      }
      activity.state = State.ABSENT;
    }
    running.clear();
    if (crashed) {
      tasks.clear();
    }
  }

  private Client client() {
    return Client.of(phone);
  }
}
