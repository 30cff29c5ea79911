package reenact.hooks;

/** The phone's clock. It moves only when the device moves it; other threads see real time. */
public final class Clock {
  public static final long NEVER = Long.MAX_VALUE;
  public static final long NANOS_PER_MILLI = 1_000_000;

  private static final long UPTIME_AT_START = 3_600_000 * NANOS_PER_MILLI;

  private static volatile long uptime = UPTIME_AT_START;
  private static volatile long bootTime;

  private Clock() {}

  /** Starts over at the given date. No thread of the app may be alive. */
  public static void restart(long wallMillis) {
    uptime = UPTIME_AT_START;
    bootTime = wallMillis - uptimeMillis();
  }

  public static void advanceTo(long uptimeNanos) {
    uptime = Math.max(uptime, uptimeNanos);
  }

  public static long uptimeNanos() {
    return uptime;
  }

  public static long uptimeMillis() {
    return uptime / NANOS_PER_MILLI;
  }

  public static long wallMillis() {
    return bootTime + uptimeMillis();
  }

  /** The uptime after a delay, or {@link #NEVER} if that cannot be counted. */
  public static long afterNanos(long nanos) {
    return nanos > NEVER - uptime ? NEVER : uptime + nanos;
  }

  public static long afterMillis(long millis) {
    return millis > NEVER / NANOS_PER_MILLI ? NEVER : afterNanos(millis * NANOS_PER_MILLI);
  }

  public static long nanoTime() {
    return Threads.isApp(Thread.currentThread()) ? uptime : System.nanoTime();
  }

  public static long currentTimeMillis() {
    return Threads.isApp(Thread.currentThread()) ? wallMillis() : System.currentTimeMillis();
  }

  /** What {@code java.time} asks the JVM: nanoseconds since the given second. */
  public static long getNanoTimeAdjustment(long offsetSeconds) {
    return (currentTimeMillis() - offsetSeconds * 1000) * NANOS_PER_MILLI;
  }
}
