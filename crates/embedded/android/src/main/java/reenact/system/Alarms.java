package reenact.system;

import android.app.AlarmManager;
import android.app.IAlarmCompleteListener;
import android.app.IAlarmListener;
import android.app.PendingIntent;
import java.util.HashSet;
import java.util.Set;
import reenact.hooks.Clock;
import reenact.link.Call;
import reenact.link.Mirror;

/** Alarms, on the virtual clock. */
final class Alarms {
  /** Android lets no alarm ring sooner or repeat faster than these. */
  private static final long MIN_DELAY_MILLIS = 5000;

  private static final long MIN_INTERVAL_MILLIS = 60_000;

  private final Phone phone;
  private final Set<Object> keys = new HashSet<>();

  Alarms(Phone phone) {
    this.phone = phone;
  }

  void clear() {
    keys.forEach(phone.timers::cancel);
  }

  @Answers
  void set(Call call) {
    if (call.wide(1) == AlarmManager.WINDOW_EXACT
        && call.get(PendingIntent.class) != null
        && !canScheduleExactAlarms(call)) {
      throw new SecurityException(
          "Caller "
              + phone.app.packageName()
              + " needs to hold android.permission.SCHEDULE_EXACT_ALARM"
              + " or android.permission.USE_EXACT_ALARM to set exact alarms.");
    }
    long now = call.integer(0) <= AlarmManager.RTC ? Clock.wallMillis() : Clock.uptimeMillis();
    long delay = Math.max(call.wide(0) - now, MIN_DELAY_MILLIS);
    PendingIntent intent = call.get(PendingIntent.class);
    IAlarmListener listener = call.get(IAlarmListener.class);
    if (intent != null) {
      schedule(intent, delay, call.wide(2));
    } else {
      Object done = new Remote().as(IAlarmCompleteListener.class);
      keys.add(listener);
      phone.timers.set(listener, delay, () -> Mirror.call(listener, "doAlarm", done));
    }
  }

  @Answers
  void remove(Call call) {
    PendingIntent intent = call.get(PendingIntent.class);
    phone.timers.cancel(intent == null ? call.get(IAlarmListener.class) : intent);
  }

  @Answers
  boolean canScheduleExactAlarms(Call call) {
    return !phone.app.followsRulesOf(31)
        || phone.permissions.holdsAny("SCHEDULE_EXACT_ALARM", "USE_EXACT_ALARM");
  }

  private void schedule(PendingIntent intent, long delay, long interval) {
    keys.add(intent);
    phone.timers.set(
        intent,
        delay,
        () -> {
          if (interval > 0) {
            schedule(intent, Math.max(interval, MIN_INTERVAL_MILLIS), interval);
          }
          phone.pendingIntents.send(intent);
        });
  }
}
