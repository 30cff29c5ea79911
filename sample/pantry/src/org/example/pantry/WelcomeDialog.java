package org.example.pantry;

import android.app.AlertDialog;
import android.app.Dialog;
import android.app.DialogFragment;
import android.os.Bundle;

/** Offers example items on the first run. */
@SuppressWarnings("deprecation")
public final class WelcomeDialog extends DialogFragment {
  @Override
  public Dialog onCreateDialog(Bundle state) {
    setCancelable(false);
    return new AlertDialog.Builder(getActivity())
        .setTitle(R.string.welcome_title)
        .setMessage(R.string.welcome_message)
        .setPositiveButton(R.string.add_examples, (dialog, button) -> addExamples())
        .setNegativeButton(R.string.start_empty, (dialog, button) -> finishWelcome())
        .create();
  }

  private void addExamples() {
    String shelf = getResources().getStringArray(R.array.shelf_names)[0];
    int quantity = 1;
    for (String name : getResources().getStringArray(R.array.example_names)) {
      Item item = new Item(name, quantity++, shelf);
      getActivity().getContentResolver().insert(ItemProvider.ITEMS, item.values());
    }
    finishWelcome();
  }

  private void finishWelcome() {
    new Preferences(getActivity()).setWelcomed();
  }
}
