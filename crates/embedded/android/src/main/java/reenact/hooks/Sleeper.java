package reenact.hooks;

/**
 * One thread of the app, and what it waits for. A thread that is woken does not run: it becomes
 * ready, and runs when the device gives it its turn. So the threads run one at a time, in the same
 * order every time.
 */
public final class Sleeper {
  /** A thread that catches this many {@link ProcessEnded} errors is frozen instead. */
  private static final int UNWIND_ATTEMPTS = 20;

  public final Thread thread;

  /** When it wants to wake, on the virtual clock. */
  public volatile long deadline = Clock.NEVER;

  /** Its process has ended, and it should be unwinding. */
  public volatile boolean ended;

  /** It is ready, but goes after the others. */
  public volatile boolean polite;

  private boolean begun;
  private boolean parked;
  private boolean ready;
  private boolean permit;
  private boolean onMonitor;
  private boolean timedOut;
  private int unwinds;

  Sleeper(Thread thread) {
    this.thread = thread;
  }

  /** Whether only another thread or the device can make it run again. */
  public synchronized boolean isAsleep() {
    if (thread.isInterrupted() && thread.isAlive()) {
      return false;
    }
    Thread.State state = thread.getState();
    return parked || state != Thread.State.RUNNABLE && state != Thread.State.BLOCKED;
  }

  /** Lets it run if it is ready, and returns whether it was. */
  public synchronized boolean giveTurn() {
    if (!parked || !ready) {
      return false;
    }
    parked = false;
    Threads.stir();
    notifyAll();
    return true;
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

  synchronized void end() {
    ended = true;
    ready = true;
    giveTurn();
    thread.interrupt();
  }

  /** A new thread lets the one that started it go on first, as it nearly always does on a phone. */
  synchronized void begin() {
    if (!begun) {
      // Even in a process that has ended it goes on, or its pool would count it as a worker for
      // ever.
      awaitTurn(true);
    }
  }

  /** Whether it waits for nothing but its turn, or is on its way to waiting for it. */
  synchronized boolean wantsTurn() {
    return !ended && (parked ? ready : !isAsleep());
  }

  /** Lets the others that are ready go first. */
  synchronized void stepAside() {
    polite = true;
    awaitTurn(true);
    polite = false;
    checkAlive();
  }

  synchronized void unpark() {
    permit = true;
    ready = true;
    Threads.stir();
  }

  synchronized void park(long until) {
    checkAlive();
    if (!permit && !thread.isInterrupted() && until > Clock.uptimeNanos()) {
      deadline = until;
      awaitTurn(false);
      deadline = Clock.NEVER;
    }
    permit = false;
    checkAlive();
  }

  void waitOn(Object monitor, long until) throws InterruptedException {
    enterMonitor(until);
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

  private synchronized void enterMonitor(long until) {
    checkAlive();
    onMonitor = true;
    deadline = until;
    Threads.dozeOff();
  }

  /** Returns whether the interruption, if any, was the clock's. */
  private synchronized boolean leaveMonitor() {
    boolean rung = timedOut;
    timedOut = false;
    onMonitor = false;
    deadline = Clock.NEVER;
    if (rung) {
      Thread.interrupted();
    }
    awaitTurn(true);
    return rung;
  }

  private void awaitTurn(boolean readyNow) {
    begun = true;
    ready = readyNow;
    parked = !ended;
    Threads.dozeOff();
    boolean interrupted = false;
    while (parked) {
      try {
        wait();
      } catch (InterruptedException interruption) {
        interrupted = true;
        ready = true;
        Threads.dozeOff();
      }
    }
    if (interrupted) {
      thread.interrupt();
    }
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
