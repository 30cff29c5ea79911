package org.example.conformance;

import android.app.AlertDialog;
import android.database.Cursor;
import android.media.MediaPlayer;
import android.net.Uri;
import android.os.AsyncTask;
import android.os.Bundle;
import android.provider.MediaStore;
import android.webkit.MimeTypeMap;
import android.widget.EditText;
import android.widget.LinearLayout;
import java.io.File;
import java.net.URL;

/** What the user's settings, the network and the rest of the phone look like from inside. */
@SuppressWarnings("deprecation")
public final class Surroundings extends Panel {
  @Override
  void fill(Bundle state) {
    button("Plain dialog", this::showPlainDialog);
    backgroundButton("Fetch", () -> new URL("http://example.test/").openStream().close());
    button("Fetch here", () -> new URL("http://example.test/").openStream().close());
    button("Pooled work", () -> AsyncTask.execute(() -> Journal.note("worked")));
    button(
        "Media type",
        () -> Journal.note(MimeTypeMap.getSingleton().getMimeTypeFromExtension("png")));
    button("Closed folder", () -> Journal.note("listed " + new File("/data").list()));
    button("Play", this::play);
    button("All columns", this::readAllColumns);
    backgroundButton("Invalidate", this::invalidate);
  }

  /** A dialog that has no field when it is shown keeps the keyboard down. */
  private void showPlainDialog() {
    LinearLayout content = new LinearLayout(this);
    new AlertDialog.Builder(this).setView(content).show();
    EditText late = new EditText(this);
    late.setHint("Late field");
    content.addView(late);
    late.requestFocus();
  }

  private void play() {
    MediaPlayer player = MediaPlayer.create(this, Uri.parse("content://settings/system/ringtone"));
    player.start();
    Journal.note("playing " + player.isPlaying());
  }

  private void readAllColumns() {
    Uri songs = MediaStore.Audio.Media.EXTERNAL_CONTENT_URI;
    try (Cursor all = getContentResolver().query(songs, null, null, null, null)) {
      Journal.note("has composer " + (all.getColumnIndex(MediaStore.Audio.Media.COMPOSER) >= 0));
    }
  }

  /** A window drawn by the graphics processor does not check the thread. */
  private void invalidate() {
    findViewById(R.id.heading).invalidate();
    Journal.note("invalidated");
  }
}
