package org.example.planner;

import android.app.AlertDialog;
import android.os.Bundle;
import android.widget.CheckBox;

/** Forgets a switch and a dialog, and has a dialog with nothing in it. */
public final class SettingsActivity extends Page {
  private AlertDialog order;

  @Override
  void fill() {
    addRestoredIfFixed(new CheckBox(this)).setText("Reminders");
    button("Sort order", this::chooseOrder);
    button(
        "About",
        () ->
            new AlertDialog.Builder(this)
                .setTitle("About")
                .setMessage(Variant.FIXED ? "A sample app." : "")
                .setPositiveButton("OK", null)
                .show());
  }

  private void chooseOrder() {
    order =
        new AlertDialog.Builder(this)
            .setTitle("Sort by")
            .setItems(new String[] {"Name", "Date"}, null)
            .show();
  }

  @Override
  protected void onSaveInstanceState(Bundle state) {
    super.onSaveInstanceState(state);
    state.putBoolean("ordering", order != null && order.isShowing());
  }

  @Override
  protected void onRestoreInstanceState(Bundle state) {
    super.onRestoreInstanceState(state);
    if (Variant.FIXED && state.getBoolean("ordering")) {
      chooseOrder();
    }
  }
}
