package reenact.os;

import java.io.File;
import java.io.FileNotFoundException;
import org.robolectric.shadows.ShadowMediaPlayer;
import reenact.link.Call;
import reenact.link.Replaces;

/** Media players keep their states and callbacks. They decode nothing, so any source plays. */
final class Players {
  private static final int DURATION_MILLIS = 180_000;

  static {
    ShadowMediaPlayer.setMediaInfoProvider(
        source -> new ShadowMediaPlayer.MediaInfo(DURATION_MILLIS, 0));
  }

  private Players() {}

  @Replaces("android.media.MediaPlayer#setDataSource create")
  static Object open(Call call) throws FileNotFoundException {
    String path = call.string(0);
    if (path != null && path.startsWith("/") && !new File(path).isFile()) {
      throw new FileNotFoundException(path);
    }
    return call.proceed();
  }
}
