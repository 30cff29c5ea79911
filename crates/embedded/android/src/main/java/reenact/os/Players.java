package reenact.os;

import android.media.MediaMetadataRetriever;
import android.os.SystemClock;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.robolectric.shadows.ShadowMediaPlayer;
import reenact.link.Call;
import reenact.link.Replaces;
import reenact.process.Doubts;

/** Media players keep their states and callbacks. They decode nothing, so any source plays. */
final class Players {
  private static final int DURATION_MILLIS = 180_000;

  private static final int BUFFER_MILLIS = 100;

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

  /** Every source has the same length and tags. */
  @Replaces("android.media.MediaMetadataRetriever#extractMetadata")
  static Object tag(Call call) {
    return switch (call.integer(0)) {
      case MediaMetadataRetriever.METADATA_KEY_DURATION -> String.valueOf(DURATION_MILLIS);
      case MediaMetadataRetriever.METADATA_KEY_TITLE -> "Sample";
      case MediaMetadataRetriever.METADATA_KEY_ALBUM -> "Sample Album";
      case MediaMetadataRetriever.METADATA_KEY_ARTIST -> "Sample Artist";
      case MediaMetadataRetriever.METADATA_KEY_MIMETYPE -> "audio/x-wav";
      case MediaMetadataRetriever.METADATA_KEY_BITRATE -> "128000";
      case MediaMetadataRetriever.METADATA_KEY_HAS_AUDIO -> "yes";
      case MediaMetadataRetriever.METADATA_KEY_NUM_TRACKS -> "1";
      default -> call.proceed();
    };
  }

  /** A recording is a second of silence, which is there from the start. */
  @Replaces("android.media.MediaRecorder#setOutputFile")
  static Object record(Call call) {
    Object target = call.arguments()[0];
    if (target instanceof FileDescriptor) {
      return call.proceed();
    }
    try (OutputStream file = new FileOutputStream(String.valueOf(target))) {
      file.write(SampleFiles.SOUND);
    } catch (IOException unwritable) {
      // The app finds that out when it looks for the recording.
    }
    return call.proceed();
  }

  /** Apps expect some files to be of a format that the phone cannot read. Here all are. */
  @Replaces("android.media.MediaExtractor#setDataSource")
  static void extract(Call call) throws IOException {
    Doubts.gap("system", "audio and video are not decoded");
    Doubts.madeUp("android.media.MediaExtractor.setDataSource", null);
    throw new IOException("Failed to instantiate extractor.");
  }

  /** Sound takes time. Without this, a loop that records or plays would never wait. */
  @Replaces({"android.media.AudioRecord#read", "android.media.AudioTrack#write"})
  static Object stream(Call call) {
    SystemClock.sleep(BUFFER_MILLIS);
    return call.proceed();
  }
}
