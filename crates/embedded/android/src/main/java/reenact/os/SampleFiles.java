package reenact.os;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SPARSE;
import static java.nio.file.StandardOpenOption.WRITE;

import android.graphics.Bitmap;
import android.graphics.Color;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The few files that anyone's phone has: pictures, sounds and notes. */
public final class SampleFiles {
  private static final int SAMPLE_RATE = 8000;
  private static final int LARGE_BYTES = 700 << 20;
  private static final byte[] PHOTO = picture(Bitmap.CompressFormat.JPEG);
  private static final byte[] DRAWING = picture(Bitmap.CompressFormat.PNG);
  static final byte[] SOUND = sound();

  private SampleFiles() {}

  static void writeInto(Path shared) throws IOException {
    Files.write(shared.resolve("DCIM/Camera/photo.jpg"), PHOTO);
    Files.write(shared.resolve("Pictures/drawing.png"), DRAWING);
    Files.write(shared.resolve("Music/song.wav"), SOUND);
    Files.write(shared.resolve("Music/tune.wav"), SOUND);
    Files.writeString(shared.resolve("Documents/notes.txt"), "Milk\nBread\nTea\n");
    Files.writeString(shared.resolve("Download/readme.txt"), "A sample file.\n");
  }

  /** Larger than any phone's heap. It is sparse, and so takes no room on the disk. */
  static void writeLargeInto(Path shared) throws IOException {
    try (SeekableByteChannel file =
        Files.newByteChannel(shared.resolve("large-file.bin"), CREATE_NEW, WRITE, SPARSE)) {
      file.position(LARGE_BYTES).write(ByteBuffer.allocate(1));
    }
  }

  /** What the camera takes, as a JPEG file. */
  public static byte[] photo() {
    return PHOTO.clone();
  }

  private static byte[] picture(Bitmap.CompressFormat format) {
    Bitmap bitmap = Bitmap.createBitmap(320, 240, Bitmap.Config.ARGB_8888);
    bitmap.eraseColor(Color.rgb(70, 130, 180));
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    bitmap.compress(format, 80, file);
    return file.toByteArray();
  }

  /** A second of silence, as a WAV file of 16-bit mono samples. */
  private static byte[] sound() {
    int bytes = 2 * SAMPLE_RATE;
    ByteBuffer file = ByteBuffer.allocate(44 + bytes).order(ByteOrder.LITTLE_ENDIAN);
    file.put(ascii("RIFF")).putInt(36 + bytes).put(ascii("WAVEfmt ")).putInt(16);
    file.putShort((short) 1).putShort((short) 1).putInt(SAMPLE_RATE).putInt(bytes);
    file.putShort((short) 2).putShort((short) 16).put(ascii("data")).putInt(bytes);
    return file.array();
  }

  private static byte[] ascii(String text) {
    return text.getBytes(StandardCharsets.US_ASCII);
  }
}
