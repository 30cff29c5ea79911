package org.example.pantry;

import android.Manifest;
import android.app.Activity;
import android.app.AlertDialog;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.database.Cursor;
import android.net.Uri;
import android.os.Bundle;
import android.provider.ContactsContract;
import android.text.TextUtils;
import android.widget.TextView;
import android.widget.Toast;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The items that are running low. */
public final class ShoppingListActivity extends Activity {
  private ExecutorService worker = Executors.newSingleThreadExecutor();
  private TextView toBuy;

  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    setContentView(R.layout.shopping_list);
    toBuy = findViewById(R.id.to_buy);
    String[] contacts = {Manifest.permission.READ_CONTACTS};
    findViewById(R.id.send_to_contact)
        .setOnClickListener(button -> requestPermissions(contacts, 0));
  }

  @Override
  protected void onStart() {
    super.onStart();
    if (Fixed.SHOPPING_RETURN && worker.isShutdown()) {
      worker = Executors.newSingleThreadExecutor();
    }
    worker.execute(this::load);
  }

  @Override
  protected void onStop() {
    worker.shutdown();
    super.onStop();
  }

  private void load() {
    int lowStock = new Preferences(this).lowStock();
    List<String> names = new ArrayList<>();
    for (Item item : Item.read(this, ItemProvider.ITEMS)) {
      if (item.quantity <= lowStock) {
        names.add(item.name);
      }
    }
    String text =
        names.isEmpty() ? getString(R.string.nothing_to_buy) : TextUtils.join("\n", names);
    runOnUiThread(() -> toBuy.setText(text));
  }

  @Override
  public void onRequestPermissionsResult(int request, String[] permissions, int[] results) {
    boolean granted = results.length > 0 && results[0] == PackageManager.PERMISSION_GRANTED;
    if (Fixed.CONTACTS_DENIED && !granted) {
      Toast.makeText(this, R.string.contacts_needed, Toast.LENGTH_SHORT).show();
      return;
    }
    String[] contacts = contactNames();
    new AlertDialog.Builder(this)
        .setTitle(contacts.length == 0 ? R.string.no_contacts : R.string.send_to_contact)
        .setItems(contacts, (dialog, chosen) -> send(contacts[chosen]))
        .setNegativeButton(android.R.string.cancel, null)
        .show();
  }

  private String[] contactNames() {
    List<String> names = new ArrayList<>();
    Uri contacts = ContactsContract.Contacts.CONTENT_URI;
    String[] columns = {ContactsContract.Contacts.DISPLAY_NAME};
    try (Cursor rows = getContentResolver().query(contacts, columns, null, null, null)) {
      while (rows.moveToNext()) {
        names.add(rows.getString(0));
      }
    }
    return names.toArray(new String[0]);
  }

  private void send(String contact) {
    Intent message = new Intent(Intent.ACTION_SEND).setType("text/plain");
    message.putExtra(Intent.EXTRA_TEXT, contact + ":\n" + toBuy.getText());
    startActivity(Intent.createChooser(message, null));
  }
}
