package reenact.code;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;

/**
 * The class files that earlier runs made of one app, in one file that each run appends to. A record
 * is a length, a checksum, the class's number and its code. The file only saves time, so whatever
 * goes wrong with it is passed over.
 */
final class Translations {
  private static final int HEADER_BYTES = 12;
  private static final int CHECKED_FROM = 8;

  private final Map<Integer, Long> offsets = new HashMap<>();

  // Streams, because interrupting a thread of the app would close a channel.
  private OutputStream end;
  private RandomAccessFile file;

  Translations(Path folder) {
    try {
      end = new FileOutputStream(folder.resolve("classes.bin").toFile(), true);
      file = new RandomAccessFile(folder.resolve("classes.bin").toFile(), "rw");
      long offset = 0;
      for (byte[] record; (record = read(offset)) != null; offset += record.length) {
        offsets.put(ByteBuffer.wrap(record).getInt(CHECKED_FROM), offset);
      }
      file.setLength(offset);
    } catch (IOException unusable) {
      end = OutputStream.nullOutputStream();
    }
  }

  /** Null if there is none. */
  synchronized byte[] get(int number) {
    Long offset = offsets.get(number);
    try {
      byte[] record = offset == null ? null : read(offset);
      if (record == null || ByteBuffer.wrap(record).getInt(CHECKED_FROM) != number) {
        return null;
      }
      return Arrays.copyOfRange(record, HEADER_BYTES, record.length);
    } catch (IOException unreadable) {
      return null;
    }
  }

  synchronized boolean has(int number) {
    return offsets.containsKey(number);
  }

  void put(int number, byte[] code) {
    ByteBuffer record = ByteBuffer.allocate(HEADER_BYTES + code.length);
    record.putInt(record.capacity()).putInt(0).putInt(number).put(code);
    record.putInt(4, checksum(record.array()));
    try {
      end.write(record.array());
    } catch (IOException unwritable) {
      // The next run translates it again.
    }
  }

  /** Null if no whole record starts there. */
  private byte[] read(long offset) throws IOException {
    byte[] start = new byte[4];
    file.seek(offset);
    int length = file.read(start) == start.length ? ByteBuffer.wrap(start).getInt() : 0;
    if (length < HEADER_BYTES || length > file.length() - offset) {
      return null;
    }
    byte[] record = new byte[length];
    file.readFully(record, start.length, length - start.length);
    return ByteBuffer.wrap(record).getInt(4) == checksum(record) ? record : null;
  }

  private static int checksum(byte[] record) {
    CRC32 sum = new CRC32();
    sum.update(record, CHECKED_FROM, record.length - CHECKED_FROM);
    return (int) sum.getValue();
  }
}
