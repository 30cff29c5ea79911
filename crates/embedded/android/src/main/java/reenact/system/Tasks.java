package reenact.system;

import java.util.ArrayList;
import java.util.List;
import reenact.ui.Panel;

/** The stacks of activities, in the order in which they lie on the display. */
public final class Tasks {
  /** A back stack, with its root first. */
  static final class Task {
    final int id;
    final String affinity;
    final List<ActivityRecord> activities = new ArrayList<>();

    Task(int id, String affinity) {
      this.id = id;
      this.affinity = affinity;
    }

    ActivityRecord root() {
      return activities.get(0);
    }

    ActivityRecord top() {
      return activities.get(activities.size() - 1);
    }

    /** The activities that lie on top of one. */
    List<ActivityRecord> above(ActivityRecord activity) {
      return List.copyOf(activities.subList(activities.indexOf(activity) + 1, activities.size()));
    }
  }

  private final Task home = new Task(0, null);

  /** The front one first. */
  private final List<Task> tasks = new ArrayList<>(List.of(home));

  private int lastId;

  /** The notification shade or Recents, over everything else; or null. */
  Panel overlay;

  /** The screen of the system or of another app that is in front, or null. */
  public Panel frontPanel() {
    ActivityRecord front = front();
    return overlay != null || front == null ? overlay : front.panel;
  }

  public String frontActivityName() {
    ActivityRecord front = front();
    return front == null ? "" : front.component().getClassName();
  }

  /** The activity in front, or null on the home screen. */
  public ActivityRecord front() {
    return tasks.get(0) == home ? null : tasks.get(0).top();
  }

  /** How high an activity lies on the display. A window of no activity lies above them all. */
  public int height(ActivityRecord activity) {
    int depth = showing().indexOf(activity);
    return activity == null ? 1 : depth < 0 ? Integer.MIN_VALUE : -depth;
  }

  /** The activity in front, and those that show through it. */
  List<ActivityRecord> showing() {
    List<ActivityRecord> showing = new ArrayList<>();
    for (Task task : tasks.subList(0, tasks.indexOf(home))) {
      for (int i = task.activities.size() - 1; i >= 0; i--) {
        showing.add(task.activities.get(i));
        if (!task.activities.get(i).translucent) {
          return showing;
        }
      }
    }
    return showing;
  }

  /** The front one first. */
  List<Task> all() {
    return tasks.stream().filter(task -> task != home).toList();
  }

  List<ActivityRecord> activities() {
    return tasks.stream().flatMap(task -> task.activities.stream()).toList();
  }

  /** The task that holds an activity, or null once that has finished. */
  Task of(ActivityRecord activity) {
    return Packages.first(
        tasks.stream().filter(task -> task.activities.contains(activity)).toList());
  }

  Task create(String affinity) {
    return new Task(++lastId, affinity);
  }

  void bringToFront(Task task) {
    tasks.remove(task);
    tasks.add(0, task);
    overlay = null;
  }

  void goHome() {
    bringToFront(home);
  }

  void sendToBack(Task task) {
    tasks.remove(task);
    tasks.add(task);
  }

  void remove(ActivityRecord activity) {
    tasks.forEach(task -> task.activities.remove(activity));
    tasks.removeIf(task -> task != home && task.activities.isEmpty());
  }

  void clear() {
    activities().forEach(this::remove);
    overlay = null;
  }
}
