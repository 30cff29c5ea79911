package reenact.hooks;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * The app's threads. Every way to wait, in the app, the framework and the JDK, is led here, so that
 * time-outs run on the virtual clock and the device knows when all is quiet.
 */
public final class Threads {
  /** Makes the JVM's own park return at once. */
  private static final long ALREADY_PARKED = -1;

  private static final int MAX_THREADS = 1000;

  private static final Map<Thread, Sleeper> SLEEPERS = new ConcurrentHashMap<>();
  private static final AtomicLong STIRS = new AtomicLong();

  private static volatile ThreadGroup group;
  private static volatile Thread watcher;

  private Threads() {}

  /** Names the app's threads, and the thread to wake whenever one of them starts to wait. */
  public static void watch(ThreadGroup appThreads, Thread newWatcher) {
    // Loads the class now: loading it from within a hook would re-enter that hook.
    new Sleeper(newWatcher).checkAlive();
    watcher = newWatcher;
    group = appThreads;
  }

  public static boolean isApp(Thread thread) {
    return group != null && group.parentOf(thread.getThreadGroup());
  }

  /** The living threads of the app, oldest first. */
  public static List<Sleeper> all() {
    Thread[] threads = new Thread[group.activeCount() + 16];
    int count = group.enumerate(threads);
    List<Sleeper> all = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      all.add(sleeper(threads[i]));
    }
    if (SLEEPERS.size() > 2 * count + 16) {
      SLEEPERS.keySet().removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    }
    return all;
  }

  /** Changes whenever a thread wakes or starts to wait. */
  public static long stirs() {
    return STIRS.get();
  }

  /** Makes a thread unwind when it next waits or calls the system. */
  public static void end(Sleeper sleeper) {
    sleeper.end();
  }

  /** Unwinds the calling thread if its process has ended. */
  public static void checkAlive() {
    Sleeper sleeper = current();
    if (sleeper != null && sleeper.ended) {
      sleeper.checkAlive();
    }
  }

  /** The calling thread, or null if it is not the app's. */
  public static Sleeper current() {
    Thread thread = Thread.currentThread();
    return isApp(thread) ? sleeper(thread) : null;
  }

  /** Stands at the start of every thread's {@code run}. */
  public static void begin() {
    Sleeper sleeper = current();
    if (sleeper != null) {
      sleeper.begin();
    }
  }

  /** Stands before a thread is started. A phone refuses in the same way, at a count of its own. */
  public static void checkRoom() {
    if (isApp(Thread.currentThread()) && group.activeCount() >= MAX_THREADS) {
      throw new OutOfMemoryError("the device runs at most " + MAX_THREADS + " threads of an app");
    }
  }

  /** Lets the work that the calling thread has handed to others be done before it goes on. */
  public static void stepAside() {
    Sleeper self = current();
    for (Sleeper other : all()) {
      if (other != self && other.wantsTurn()) {
        self.stepAside();
        return;
      }
    }
  }

  /** Stands before the JVM's park, and returns the time to pass on to it. */
  public static long park(long nanos) {
    Sleeper sleeper = current();
    if (sleeper == null) {
      return nanos;
    }
    sleeper.park(nanos == 0 ? Clock.NEVER : Clock.afterNanos(nanos));
    return ALREADY_PARKED;
  }

  public static long parkUntil(long wallMillis) {
    Sleeper sleeper = current();
    if (sleeper == null) {
      return wallMillis;
    }
    sleeper.park(Clock.afterMillis(wallMillis - Clock.wallMillis()));
    return ALREADY_PARKED;
  }

  public static Thread unpark(Thread thread) {
    if (isApp(thread)) {
      sleeper(thread).unpark();
    }
    return thread;
  }

  public static void sleep(long millis) throws InterruptedException {
    Sleeper sleeper = current();
    if (sleeper == null || millis < 0) {
      Thread.sleep(millis);
      return;
    }
    // Even a sleep of zero takes a moment, or a polling loop would stop the clock for ever.
    long until = Clock.afterMillis(Math.max(millis, 1));
    while (!Thread.interrupted()) {
      if (Clock.uptimeNanos() >= until) {
        return;
      }
      sleeper.park(until);
    }
    sleeper.checkAlive();
    throw new InterruptedException();
  }

  public static void sleep(long millis, int nanos) throws InterruptedException {
    sleep(millis);
  }

  public static void waitOn(Object monitor) throws InterruptedException {
    waitOn(monitor, 0);
  }

  public static void waitOn(Object monitor, long millis) throws InterruptedException {
    Sleeper sleeper = current();
    if (sleeper == null || millis < 0) {
      monitor.wait(millis);
    } else {
      sleeper.waitOn(monitor, millis == 0 ? Clock.NEVER : Clock.afterMillis(millis));
    }
  }

  public static void waitOn(Object monitor, long millis, int nanos) throws InterruptedException {
    waitOn(monitor, nanos > 0 && millis < Long.MAX_VALUE ? millis + 1 : millis);
  }

  /** Keeps a pool from replacing the workers of a process that has ended. */
  public static Thread newThread(ThreadFactory factory, Runnable work) {
    checkAlive();
    return factory.newThread(work);
  }

  static void stir() {
    STIRS.incrementAndGet();
  }

  static void dozeOff() {
    stir();
    LockSupport.unpark(watcher);
  }

  private static Sleeper sleeper(Thread thread) {
    Sleeper known = SLEEPERS.get(thread);
    if (known == null) {
      SLEEPERS.putIfAbsent(thread, new Sleeper(thread));
      known = SLEEPERS.getOrDefault(thread, new Sleeper(thread));
    }
    return known;
  }
}
