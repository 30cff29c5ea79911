package org.example.conformance;

import android.app.Activity;
import android.content.Intent;
import android.os.Bundle;

/** Activities of each launch mode. The heading numbers them in order of creation. */
public abstract class Launches extends Panel {
  public static final class Plain extends Launches {}

  public static final class Other extends Launches {}

  public static final class Top extends Launches {}

  public static final class Task extends Launches {}

  public static final class Lone extends Launches {}

  public static final class Fleeting extends Launches {}

  private static int created;
  private static int firstTask;

  @Override
  void fill(Bundle state) {
    if (++created == 1) {
      firstTask = getTaskId();
    }
    String place = isTaskRoot() ? " at the root" : getTaskId() == firstTask ? "" : " elsewhere";
    heading(getClass().getSimpleName() + " " + created + place);
    opener("Standard", Plain.class);
    opener("Another", Other.class);
    opener("Single top", Top.class);
    opener("Single task", Task.class);
    opener("Single instance", Lone.class);
    opener("No history", Fleeting.class);
    flagged("Clear top", Intent.FLAG_ACTIVITY_CLEAR_TOP);
    flagged("Clear and reuse", Intent.FLAG_ACTIVITY_CLEAR_TOP | Intent.FLAG_ACTIVITY_SINGLE_TOP);
    flagged("Reorder", Intent.FLAG_ACTIVITY_REORDER_TO_FRONT);
    flagged("Clear task", Intent.FLAG_ACTIVITY_CLEAR_TASK | Intent.FLAG_ACTIVITY_NEW_TASK);
    button("Finish affinity", this::finishAffinity);
    opener("Undeclared", Activity.class);
  }

  @Override
  protected void onNewIntent(Intent intent) {
    Journal.note("new intent");
  }

  private void flagged(String label, int flags) {
    button(label, () -> startActivity(new Intent(this, Plain.class).addFlags(flags)));
  }
}
