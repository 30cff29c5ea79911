package org.example.conformance;

import android.app.usage.StorageStats;
import android.app.usage.StorageStatsManager;
import android.os.Bundle;
import android.os.Process;
import android.os.storage.StorageManager;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Ends the process: once by the app's own fault, and twice by what the embedded device lacks. */
public final class Faults extends Panel {
  @Override
  void fill(Bundle state) {
    fatalButton("Hidden crash", Faults::crashUnderOwnHandler);
    fatalButton("Native code", () -> Journal.note("sum " + add(1, 2)));
    fatalButton("Rare service", this::measureStorage);
  }

  private void fatalButton(String label, Runnable fault) {
    button(label, () -> Journal.MAIN.post(fault));
  }

  /** As crash reporters do, the handler ends the process without the system's dialog. */
  private static void crashUnderOwnHandler() {
    Thread.setDefaultUncaughtExceptionHandler((thread, thrown) -> System.exit(10));
    new Thread(Faults::fail).start();
  }

  private static void fail() {
    throw new IllegalStateException("planted");
  }

  /** Has no library behind it, so on a phone this would be the app's own crash. */
  private static native int add(int one, int other);

  /** A phone answers every app about itself, and never with null. */
  private void measureStorage() {
    try {
      StorageStats usage =
          getSystemService(StorageStatsManager.class)
              .queryStatsForUid(StorageManager.UUID_DEFAULT, Process.myUid());
      Journal.note("measured " + (usage.getAppBytes() > 0));
    } catch (IOException failed) {
      throw new UncheckedIOException(failed);
    }
  }
}
