package org.example.conformance;

import android.content.res.Configuration;
import android.database.Cursor;
import android.media.MediaPlayer;
import android.net.Uri;
import android.os.AsyncTask;
import android.os.Bundle;
import android.provider.MediaStore;
import android.webkit.MimeTypeMap;
import java.io.File;
import java.net.URL;

/** What the user's settings, the network and the rest of the phone look like from inside. */
@SuppressWarnings("deprecation")
public final class Surroundings extends Panel {
  @Override
  void fill(Bundle state) {
    Configuration now = getResources().getConfiguration();
    heading("Speaks " + now.getLocales().get(0).getLanguage() + " at scale " + now.fontScale);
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
