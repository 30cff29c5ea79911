package org.example.planner;

import android.content.Intent;
import android.widget.TextView;
import android.widget.Toast;
import java.io.IOException;
import java.io.InputStream;

/**
 * Buttons that say too little or the wrong thing, work on after the screen is gone, or read too
 * much.
 */
public final class ToolsActivity extends Page {
  private TextView status;

  @Override
  void fill() {
    status = label("Ready");
    button(
        "Back up",
        () -> status.setText(Variant.FIXED ? getString(R.string.backup_complete) : "Working"));
    button("Today", () -> status.setText(Variant.FIXED ? "Wednesday" : status.getText()));
    String news = Variant.FIXED ? "Printed" : "Printer could not be found";
    button("Print", () -> Toast.makeText(this, news, Toast.LENGTH_SHORT).show());
    button("Sync", () -> new Thread(() -> runOnUiThread(this::synced)).start());
    Intent choose = new Intent(Intent.ACTION_OPEN_DOCUMENT).setType("*/*");
    button("Import", () -> startActivityForResult(choose, 0));
  }

  private void synced() {
    if (status != null || !Variant.FIXED) {
      status.setText("Synced");
    }
  }

  @Override
  protected void onActivityResult(int request, int result, Intent chosen) {
    if (result != RESULT_OK) {
      return;
    }
    try (InputStream file = getContentResolver().openInputStream(chosen.getData())) {
      byte[] buffer = new byte[Variant.FIXED ? 8192 : file.available()];
      status.setText("Imported " + file.read(buffer));
    } catch (IOException unreadable) {
      status.setText("Unreadable");
    }
  }

  @Override
  protected void onDestroy() {
    super.onDestroy();
    status = null;
  }
}
