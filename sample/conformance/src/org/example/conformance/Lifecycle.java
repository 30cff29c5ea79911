package org.example.conformance;

import android.app.AlertDialog;
import android.content.res.Configuration;
import android.os.Bundle;

/** Activities that note each call of their lifecycle. */
public abstract class Lifecycle extends Panel {
  public static final class A extends Lifecycle {}

  public static final class B extends Lifecycle {}

  /** Has a dialog's theme. */
  public static final class Floating extends Lifecycle {}

  /** Handles rotation itself. */
  public static final class Steady extends Lifecycle {}

  /** Finishes as it is created. */
  public static final class Brief extends Lifecycle {}

  @Override
  void fill(Bundle state) {
    note("create");
    if (this instanceof Brief) {
      finish();
    }
    opener("Open B", B.class);
    opener("Open floating", Floating.class);
    opener("Open steady", Steady.class);
    opener("Open brief", Brief.class);
    button("Recreate", this::recreate);
    button("Show dialog", () -> new AlertDialog.Builder(this).setMessage("A dialog").show());
  }

  @Override
  protected void onStart() {
    super.onStart();
    note("start");
  }

  @Override
  protected void onRestart() {
    super.onRestart();
    note("restart");
  }

  @Override
  protected void onResume() {
    super.onResume();
    note("resume");
  }

  @Override
  protected void onPause() {
    super.onPause();
    note("pause");
  }

  @Override
  protected void onStop() {
    super.onStop();
    note("stop");
  }

  @Override
  protected void onDestroy() {
    super.onDestroy();
    note("destroy");
  }

  @Override
  protected void onRestoreInstanceState(Bundle state) {
    super.onRestoreInstanceState(state);
    note("restore");
  }

  @Override
  public void onConfigurationChanged(Configuration changed) {
    super.onConfigurationChanged(changed);
    note("is now " + getString(R.string.shape));
  }

  private void note(String call) {
    Journal.note(getClass().getSimpleName() + " " + call);
  }
}
