package org.example.conformance;

import android.os.Bundle;
import android.os.SystemClock;
import android.util.Log;
import android.view.View;
import android.view.ViewGroup;
import android.widget.FrameLayout;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Takes more than a device should give. */
public final class Excesses extends Panel {
  private static final int MANY = 100_000;

  private volatile int turns;

  @Override
  void fill(Bundle state) {
    button("Many widgets", this::addWidgets);
    button("Endless loop", this::loop);
    button("Flood the log", Excesses::flood);
    backgroundButton("Fill the disk", this::fillDisk);
    button("Endless threads", Excesses::startThreads);
  }

  private void addWidgets() {
    FrameLayout heap = new FrameLayout(this);
    for (int i = 0; i < MANY; i++) {
      heap.addView(new View(this), 10, 10);
    }
    this.<ViewGroup>findViewById(R.id.column).addView(heap);
    Journal.note("added");
  }

  private void loop() {
    while (true) {
      turns++;
    }
  }

  private static void flood() {
    for (int i = 0; i < MANY; i++) {
      Log.i("Excesses", "line " + i);
      System.out.println("{\"line\": " + i + "}");
    }
    Journal.note("flooded");
  }

  private void fillDisk() throws IOException {
    byte[] block = new byte[16 << 20];
    for (int i = 0; ; i++) {
      try (OutputStream file = new FileOutputStream(new File(getFilesDir(), "block" + i))) {
        file.write(block);
      }
    }
  }

  private static void startThreads() {
    while (true) {
      new Thread(() -> SystemClock.sleep(Long.MAX_VALUE / 2)).start();
    }
  }
}
