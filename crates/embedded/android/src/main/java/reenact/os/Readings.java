package reenact.os;

import android.os.Handler;
import android.os.Looper;
import java.util.ArrayList;
import java.util.List;

/**
 * Readings of sensors and location on their way to a listener, which may leave before they come.
 */
final class Readings {
  private record Pending(Object listener, Handler handler) {}

  private static final List<Pending> PENDING = new ArrayList<>();

  private Readings() {}

  static synchronized void deliver(
      Object listener, Looper looper, int delayMillis, Runnable reading) {
    PENDING.removeIf(pending -> !pending.handler.getLooper().getThread().isAlive());
    Handler handler = new Handler(looper);
    PENDING.add(new Pending(listener, handler));
    handler.postDelayed(reading, delayMillis);
  }

  static synchronized void cancel(Object listener) {
    for (Pending pending : List.copyOf(PENDING)) {
      if (pending.listener == listener) {
        pending.handler.removeCallbacksAndMessages(null);
        PENDING.remove(pending);
      }
    }
  }
}
