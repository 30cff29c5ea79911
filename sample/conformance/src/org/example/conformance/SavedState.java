package org.example.conformance;

import android.os.Build;
import android.os.Bundle;
import android.text.InputType;
import java.util.Locale;

/** Counts taps in four places, each of which outlives something else. */
public final class SavedState extends Panel {
  private static int inProcess;

  private int inBundle;
  private int[] retained;
  private boolean stopped;

  @Override
  void fill(Bundle state) {
    Object kept = getLastNonConfigurationInstance();
    retained = kept == null ? new int[1] : (int[]) kept;
    inBundle = state == null ? 0 : state.getInt("count");
    if (state != null && state.getBoolean("misordered")) {
      Journal.note("saved out of order");
    }
    field("Draft", InputType.TYPE_CLASS_TEXT).setId(R.id.draft);
    button("Count", this::count);
    button(
        "Resources",
        () -> Journal.note(getString(R.string.shape) + " " + getString(R.string.light)));
    show();
  }

  private void count() {
    inProcess++;
    inBundle++;
    retained[0]++;
    getPreferences(MODE_PRIVATE).edit().putInt("count", onDisk() + 1).apply();
    show();
  }

  private int onDisk() {
    return getPreferences(MODE_PRIVATE).getInt("count", 0);
  }

  private void show() {
    String counts = "bundle %d, retained %d, process %d, disk %d";
    heading(String.format(Locale.ROOT, counts, inBundle, retained[0], inProcess, onDisk()));
  }

  @Override
  public Object onRetainNonConfigurationInstance() {
    return retained;
  }

  @Override
  protected void onStart() {
    super.onStart();
    stopped = false;
  }

  @Override
  protected void onStop() {
    super.onStop();
    stopped = true;
  }

  @Override
  protected void onSaveInstanceState(Bundle state) {
    super.onSaveInstanceState(state);
    state.putInt("count", inBundle);
    // State is saved after onStop from Android 9 on, and before it on earlier versions.
    state.putBoolean("misordered", stopped != Build.VERSION.SDK_INT >= 28);
  }
}
