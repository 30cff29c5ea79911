package org.example.planner;

import android.widget.EditText;

/** Forgets its text, and cannot be destroyed in the background. */
public final class NotesActivity extends Page {
  @Override
  void fill() {
    addRestoredIfFixed(new EditText(this)).setHint("Your notes");
  }

  @Override
  protected void onDestroy() {
    super.onDestroy();
    if (!Variant.FIXED && !isFinishing() && !isChangingConfigurations()) {
      throw new IllegalStateException("the draft is still open");
    }
  }
}
