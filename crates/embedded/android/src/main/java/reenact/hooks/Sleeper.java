package reenact.hooks;

/** One thread of the app, and what it waits for. */
public final class Sleeper {
  /** A thread that catches this many {@link ProcessEnded} errors is frozen instead. */
  private static final int UNWIND_ATTEMPTS = 20;

  public final Thread thread;

  /** When it wants to wake, on the virtual clock. */
  public volatile long deadline = Clock.NEVER;

  /** Its process has ended, and it should be unwinding. */
  public volatile boolean ended;

  private volatile boolean parked;
  private volatile boolean onMonitor;
  private boolean timedOut;
  private boolean permit;
  private int unwinds;

  Sleeper(Thread thread) {
    this.thread = thread;
  }

  /** Whether only another thread or the clock can make it run again. */
  public boolean isAsleep() {
    if (parked) {
      return !thread.isInterrupted();
    }
    return switch (thread.getState()) {
      case WAITING, TIMED_WAITING -> !thread.isInterrupted();
      case NEW, TERMINATED -> true;
      case RUNNABLE, BLOCKED -> false;
    };
  }

  /** Wakes it because its deadline has come. */
  public synchronized void ring() {
    deadline = Clock.NEVER;
    if (onMonitor) {
      // The monitor may be held by a sleeping thread, so it cannot be notified from here.
      timedOut = true;
      thread.interrupt();
    } else {
      unpark();
    }
  }

  synchronized void unpark() {
    permit = true;
    parked = false;
    Threads.stir();
    notifyAll();
  }

  synchronized void park(long until) {
    checkAlive();
    if (!permit && until > Clock.uptimeNanos()) {
      deadline = until;
      parked = true;
      Threads.dozeOff();
      try {
        while (!permit) {
          wait();
        }
      } catch (InterruptedException interrupted) {
        thread.interrupt();
      }
      parked = false;
      deadline = Clock.NEVER;
    }
    permit = false;
    checkAlive();
  }

  void waitOn(Object monitor, long until) throws InterruptedException {
    checkAlive();
    onMonitor = true;
    deadline = until;
    Threads.dozeOff();
    InterruptedException interruption = null;
    try {
      monitor.wait();
    } catch (InterruptedException interrupted) {
      interruption = interrupted;
    } finally {
      if (leaveMonitor()) {
        interruption = null;
      }
    }
    checkAlive();
    if (interruption != null) {
      throw interruption;
    }
  }

  /** Returns whether the interruption, if any, was the clock's. */
  private synchronized boolean leaveMonitor() {
    boolean rung = timedOut;
    timedOut = false;
    onMonitor = false;
    deadline = Clock.NEVER;
    Threads.stir();
    if (rung) {
      Thread.interrupted();
    }
    return rung;
  }

  synchronized void checkAlive() {
    while (ended && ++unwinds > UNWIND_ATTEMPTS) {
      try {
        wait();
      } catch (InterruptedException ignored) {
        // It stays frozen until the JVM is replaced.
      }
    }
    if (ended) {
      throw new ProcessEnded();
    }
  }
}
