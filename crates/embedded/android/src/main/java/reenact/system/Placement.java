package reenact.system;

import android.app.Activity;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import com.android.internal.content.ReferrerIntent;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import reenact.system.Tasks.Task;

/** Where one start of an activity goes, by its launch mode and its intent's flags. */
final class Placement {
  private final Phone phone;
  private final Tasks tasks;
  private final ActivityRecord started;
  private final Task callerTask;
  private final int mode;

  Placement(Phone phone, ActivityRecord started, Task callerTask) {
    this.phone = phone;
    this.tasks = phone.tasks;
    this.started = started;
    this.callerTask = callerTask;
    this.mode = started.info.launchMode;
  }

  /** Returns whether the activity was added, and not just an old instance or task brought back. */
  boolean place() {
    if (has(Intent.FLAG_ACTIVITY_NEW_TASK) && started.asker != null) {
      // A result cannot cross into another task.
      phone.activities.answer(started, Activity.RESULT_CANCELED, null);
    }
    boolean ownTask =
        has(Intent.FLAG_ACTIVITY_NEW_TASK)
            || isSingle()
            || callerTask == null
            || isSolitary(callerTask);
    Task task = ownTask && started.asker == null ? existingTask() : callerTask;
    if (task == null) {
      task = tasks.create(started.info.taskAffinity);
    }
    List<ActivityRecord> cleared =
        has(Intent.FLAG_ACTIVITY_NEW_TASK) && has(Intent.FLAG_ACTIVITY_CLEAR_TASK)
            ? List.copyOf(task.activities)
            : List.of();
    boolean added = !cleared.isEmpty() || task.activities.isEmpty() || !reuse(task, ownTask);
    if (added) {
      task.activities.add(started);
    }
    tasks.bringToFront(task);
    cleared.forEach(phone.activities::cancel);
    return added;
  }

  private Task existingTask() {
    if (has(Intent.FLAG_ACTIVITY_MULTIPLE_TASK) && !isSingle()) {
      return null;
    }
    Predicate<Task> fits =
        task ->
            mode == ActivityInfo.LAUNCH_SINGLE_INSTANCE || isSolitary(task)
                ? isSame(task.root())
                : isSame(task.root())
                    || task.affinity != null
                        && Objects.equals(task.affinity, started.info.taskAffinity);
    return Packages.first(tasks.all().stream().filter(fits).toList());
  }

  /** Gives the intent to an instance that the task already has, if the rules say so. */
  private boolean reuse(Task task, boolean ownTask) {
    boolean singleTop =
        mode != ActivityInfo.LAUNCH_MULTIPLE || has(Intent.FLAG_ACTIVITY_SINGLE_TOP);
    ActivityRecord instance =
        task.activities.stream().filter(this::isSame).reduce(null, (a, b) -> b);
    if (instance == null || started.asker != null && isSingle()) {
      return false;
    }
    if (isSingle() || has(Intent.FLAG_ACTIVITY_CLEAR_TOP)) {
      task.above(instance).forEach(phone.activities::cancel);
      if (!singleTop) {
        phone.activities.cancel(instance);
        return false;
      }
    } else if (has(Intent.FLAG_ACTIVITY_REORDER_TO_FRONT)) {
      task.activities.remove(instance);
      task.activities.add(instance);
    } else if (!singleTop || instance != task.top()) {
      // Starting a task again with the intent that began it only brings it back.
      return ownTask && task.root().intent.filterEquals(started.intent);
    }
    instance.newIntents.add(new ReferrerIntent(started.intent, phone.app.packageName()));
    return true;
  }

  private boolean isSame(ActivityRecord other) {
    return other.component().equals(started.component());
  }

  private boolean isSingle() {
    return mode >= ActivityInfo.LAUNCH_SINGLE_TASK;
  }

  private static boolean isSolitary(Task task) {
    return task.root().info.launchMode == ActivityInfo.LAUNCH_SINGLE_INSTANCE;
  }

  private boolean has(int flag) {
    return (started.intent.getFlags() & flag) != 0;
  }
}
