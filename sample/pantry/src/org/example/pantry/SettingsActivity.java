package org.example.pantry;

import android.os.Bundle;
import android.preference.Preference;
import android.preference.PreferenceActivity;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.concurrent.CountDownLatch;

/** The settings, and the backup. */
@SuppressWarnings("deprecation") // The platform's preferences need no library.
public final class SettingsActivity extends PreferenceActivity {
  @Override
  protected void onCreate(Bundle state) {
    super.onCreate(state);
    getPreferenceManager().setSharedPreferencesName(Preferences.FILE);
    addPreferencesFromResource(R.xml.settings);
    findPreference("back_up").setOnPreferenceClickListener(this::backUp);
  }

  private boolean backUp(Preference row) {
    CountDownLatch shown = new CountDownLatch(1);
    Runnable work =
        () -> {
          int outcome = writeBackup();
          runOnUiThread(
              () -> {
                row.setSummary(outcome);
                shown.countDown();
              });
        };
    new Thread(work, "backup").start();
    if (!Fixed.BACKUP_FREEZE) {
      try {
        shown.await();
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
      }
    }
    return true;
  }

  private int writeBackup() {
    try (Writer file =
        new OutputStreamWriter(openFileOutput("backup.tsv", MODE_PRIVATE), "UTF-8")) {
      for (Item item : Item.read(this, ItemProvider.ITEMS)) {
        file.write(item.name + "\t" + item.quantity + "\t" + item.shelf + "\n");
      }
      return R.string.backed_up;
    } catch (IOException failed) {
      return R.string.backup_failed;
    }
  }
}
