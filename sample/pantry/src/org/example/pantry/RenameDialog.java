package org.example.pantry;

import android.app.AlertDialog;
import android.app.Dialog;
import android.app.DialogFragment;
import android.content.Context;
import android.net.Uri;
import android.os.Bundle;
import android.widget.EditText;
import android.widget.Toast;

/** Asks for an item's new name. */
@SuppressWarnings("deprecation")
public final class RenameDialog extends DialogFragment {
  private static final String ADDRESS = "address";

  private Item item;

  static RenameDialog of(Context context, Uri address) {
    Bundle arguments = new Bundle();
    arguments.putString(ADDRESS, address.toString());
    RenameDialog dialog = new RenameDialog();
    dialog.setArguments(arguments);
    dialog.item = Item.read(context, address).get(0);
    return dialog;
  }

  @Override
  public Dialog onCreateDialog(Bundle state) {
    if (Fixed.RENAME_ROTATION) {
      item = Item.read(getActivity(), address()).get(0);
    }
    EditText field = new EditText(getActivity());
    field.setId(R.id.name);
    field.setHint(R.string.name);
    field.setSingleLine();
    field.setText(item.name);
    return new AlertDialog.Builder(getActivity())
        .setTitle(getString(R.string.rename_title, item.name))
        .setView(field)
        .setPositiveButton(android.R.string.ok, (dialog, button) -> rename(field))
        .setNegativeButton(android.R.string.cancel, null)
        .create();
  }

  private void rename(EditText field) {
    String name = field.getText().toString().trim();
    if (name.isEmpty() || Item.isNameTaken(getActivity(), name, item)) {
      int complaint = name.isEmpty() ? R.string.name_needed : R.string.name_taken;
      Toast.makeText(getActivity(), complaint, Toast.LENGTH_SHORT).show();
      return;
    }
    Item renamed = new Item(name, item.quantity, item.shelf);
    getActivity().getContentResolver().update(address(), renamed.values(), null, null);
  }

  private Uri address() {
    return Uri.parse(getArguments().getString(ADDRESS));
  }
}
