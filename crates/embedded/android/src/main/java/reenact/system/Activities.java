package reenact.system;

import android.app.Activity;
import android.app.ActivityManager;
import android.app.ResultInfo;
import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.os.Build;
import android.os.Bundle;
import android.os.IBinder;
import com.android.internal.content.ReferrerIntent;
import java.util.List;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.system.ActivityRecord.Asker;
import reenact.system.Tasks.Task;

/** The activity manager's calls: starting and finishing. {@link Lifecycle} then tells the app. */
final class Activities {
  private final Phone phone;
  private final Tasks tasks;

  Activities(Phone phone) {
    this.phone = phone;
    this.tasks = phone.tasks;
  }

  /** Returns one of the activity manager's start codes. The intent becomes the system's. */
  int start(Intent intent, String type, ActivityRecord caller, Asker asker) {
    ResolveInfo found =
        Packages.first(
            phone.packages.activitiesFor(intent, type, PackageManager.MATCH_DEFAULT_ONLY));
    if (found == null) {
      // The codes were renumbered in Android 8, so the compiler must not copy them.
      boolean named = intent.getComponent() != null;
      return Mirror.get(
          ActivityManager.class, named ? "START_CLASS_NOT_FOUND" : "START_INTENT_NOT_RESOLVED");
    }
    ActivityInfo info = found.activityInfo;
    boolean own = info.packageName.equals(phone.app.packageName());
    intent.setComponent(new ComponentName(info.packageName, info.name));
    ActivityRecord activity = new ActivityRecord(info, intent, own);
    activity.asker = asker;
    if (caller != null && (intent.getFlags() & Intent.FLAG_ACTIVITY_FORWARD_RESULT) != 0) {
      activity.asker = caller.asker;
      caller.asker = null;
    }
    activity.translucent = own ? Themes.isTranslucent(info) : phone.otherApps.isDialog(info);
    // An activity that has just finished still starts others in what was its task.
    Task callerTask =
        caller == null || !caller.finishing ? tasks.of(caller) : Packages.first(tasks.all());
    if (new Placement(phone, activity, callerTask).place() && !own) {
      phone.otherApps.open(activity, type);
    }
    return ActivityManager.START_SUCCESS;
  }

  void finish(ActivityRecord activity, int resultCode, Intent data) {
    if (!activity.finishing) {
      activity.finishing = true;
      answer(activity, resultCode, data);
      tasks.remove(activity);
    }
  }

  void cancel(ActivityRecord activity) {
    finish(activity, Activity.RESULT_CANCELED, null);
  }

  void answer(ActivityRecord activity, int resultCode, Intent data) {
    Asker asker = activity.asker;
    if (asker != null) {
      asker
          .activity()
          .results
          .add(new ResultInfo(asker.who(), asker.requestCode(), resultCode, data));
    }
    activity.asker = null;
  }

  /** The caller of a start, if it wants a result. Its token is the nth binder of the call. */
  static Asker asker(Call call, int nth) {
    return call.get(IBinder.class, nth) instanceof ActivityRecord caller && call.integer(0) >= 0
        ? new Asker(caller, call.stringAfter(IBinder.class, nth), call.integer(0))
        : null;
  }

  @Answers({"startActivityAsUser", "startActivityAsCaller"})
  Object startActivity(Call call) {
    Intent intent = Parcels.copy(call.get(Intent.class));
    return start(intent, call.stringAfter(Intent.class, 0), activity(call), asker(call, 0));
  }

  @Answers
  Object startActivities(Call call) {
    Intent[] intents = call.get(Intent[].class);
    ActivityRecord caller = activity(call);
    for (int i = 0; i < intents.length; i++) {
      int code = start(Parcels.copy(intents[i]), call.get(String[].class)[i], caller, null);
      if (code != ActivityManager.START_SUCCESS) {
        return code;
      }
      caller = tasks.front();
    }
    return ActivityManager.START_SUCCESS;
  }

  @Answers
  Object finishActivity(Call call) {
    ActivityRecord activity = activity(call);
    Task task = tasks.of(activity);
    if (task != null) {
      boolean wholeTask =
          call.integer(1) == Activity.FINISH_TASK_WITH_ROOT_ACTIVITY && task.root() == activity;
      finish(activity, call.integer(0), Parcels.copy(call.get(Intent.class)));
      if (wholeTask) {
        List.copyOf(task.activities).forEach(this::cancel);
      }
    }
    return true;
  }

  @Answers
  void finishSubActivity(Call call) {
    Asker asker = new Asker(activity(call), call.string(0), call.integer(0));
    tasks.activities().stream().filter(other -> asker.equals(other.asker)).forEach(this::cancel);
  }

  @Answers
  Object finishActivityAffinity(Call call) {
    Task task = tasks.of(activity(call));
    if (task != null) {
      int end = task.activities.indexOf(activity(call)) + 1;
      List.copyOf(task.activities.subList(0, end)).forEach(this::cancel);
    }
    return true;
  }

  /** From Android 12 on, Back on an activity that the launcher started only sends its task away. */
  @Answers("onBackPressedOnTaskRoot")
  void onBackPressed(Call call) {
    ActivityRecord activity = activity(call);
    Task task = tasks.of(activity);
    if (Build.VERSION.SDK_INT >= 31
        && task != null
        && task.activities.equals(List.of(activity))
        && activity.intent.hasCategory(Intent.CATEGORY_LAUNCHER)) {
      tasks.sendToBack(task);
    } else {
      Mirror.call(call.arguments()[1], "requestFinish");
    }
  }

  @Answers
  Object navigateUpTo(Call call) {
    ActivityRecord activity = activity(call);
    Task task = tasks.of(activity);
    Intent up = Parcels.copy(call.get(Intent.class));
    if (task == null) {
      return false;
    }
    ActivityRecord parent =
        task.activities.subList(0, task.activities.indexOf(activity)).stream()
            .filter(below -> below.component().equals(up.getComponent()))
            .reduce(null, (lower, higher) -> higher);
    finish(activity, call.integer(0), Parcels.copy(call.get(Intent.class, 1)));
    if (parent != null) {
      task.above(parent).forEach(this::cancel);
      if (parent.info.launchMode != ActivityInfo.LAUNCH_MULTIPLE
          || (up.getFlags() & Intent.FLAG_ACTIVITY_CLEAR_TOP) != 0) {
        parent.newIntents.add(new ReferrerIntent(up, phone.app.packageName()));
      } else {
        start(up, null, parent, null);
        cancel(parent);
      }
    }
    return parent != null;
  }

  @Answers
  Object moveActivityTaskToBack(Call call) {
    Task task = tasks.of(activity(call));
    boolean moves = task != null && (call.flag(0) || task.root() == activity(call));
    if (moves) {
      tasks.sendToBack(task);
    }
    return moves;
  }

  @Answers
  Object getTaskForActivity(Call call) {
    Task task = tasks.of(activity(call));
    return task == null || call.flag(0) && task.root() != activity(call) ? -1 : task.id;
  }

  @Answers
  Object isTopOfTask(Call call) {
    Task task = tasks.of(activity(call));
    return task != null && task.top() == activity(call);
  }

  @Answers
  Object willActivityBeVisible(Call call) {
    return tasks.showing().contains(activity(call));
  }

  @Answers
  ComponentName getCallingActivity(Call call) {
    Asker asker = activity(call) == null ? null : activity(call).asker;
    return asker == null ? null : asker.activity().component();
  }

  @Answers
  Object getCallingPackage(Call call) {
    return getCallingActivity(call) == null ? null : phone.app.packageName();
  }

  /** Only Android 8 asks the system; the others recreate an activity within its process. */
  @Answers
  void requestActivityRelaunch(Call call) {
    activity(call).recreate = true;
  }

  @Answers
  void setRequestedOrientation(Call call) {
    if (activity(call) != null) {
      activity(call).orientation = call.integer(0);
    }
  }

  @Answers
  Object getRequestedOrientation(Call call) {
    return activity(call) == null ? -1 : activity(call).orientation;
  }

  @Answers
  void activityStopped(Call call) {
    if (activity(call) != null && call.get(Bundle.class) != null) {
      activity(call).savedState = Parcels.copy(call.get(Bundle.class));
    }
  }

  private static ActivityRecord activity(Call call) {
    return call.get(IBinder.class) instanceof ActivityRecord activity ? activity : null;
  }
}
