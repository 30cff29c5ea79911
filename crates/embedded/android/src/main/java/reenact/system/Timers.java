package reenact.system;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import reenact.hooks.Clock;

/** What the system has to do later, on the virtual clock. */
public final class Timers {
  private record Timer(Object key, long due, Runnable work) {}

  /** The key of work that is of no use once the process has ended. */
  private static final Object PROCESS = new Object();

  private final List<Timer> timers = new ArrayList<>();

  /** Sets a timer, in place of any with an equal key. */
  public synchronized void set(Object key, long delayMillis, Runnable work) {
    cancel(key);
    add(key, delayMillis, work);
  }

  /** Sets a timer that ends with the process. */
  public synchronized void whileAlive(long delayMillis, Runnable work) {
    add(PROCESS, delayMillis, work);
  }

  public synchronized void cancel(Object key) {
    timers.removeIf(timer -> timer.key.equals(key));
  }

  synchronized boolean has(Object key) {
    return timers.stream().anyMatch(timer -> timer.key.equals(key));
  }

  /** When the next one is due, in nanoseconds of uptime. */
  public synchronized long next() {
    return timers.isEmpty() ? Clock.NEVER : timers.get(0).due;
  }

  boolean step() {
    Timer due;
    synchronized (this) {
      if (next() > Clock.uptimeNanos()) {
        return false;
      }
      due = timers.remove(0);
    }
    due.work.run();
    return true;
  }

  void processDied() {
    cancel(PROCESS);
  }

  private void add(Object key, long delayMillis, Runnable work) {
    timers.add(new Timer(key, Clock.afterMillis(Math.max(delayMillis, 0)), work));
    timers.sort(Comparator.comparingLong(Timer::due));
  }
}
