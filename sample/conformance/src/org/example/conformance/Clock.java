package org.example.conformance;

import android.app.AlarmManager;
import android.app.PendingIntent;
import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobScheduler;
import android.app.job.JobService;
import android.content.BroadcastReceiver;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.os.Bundle;
import android.os.SystemClock;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Schedules work in six ways, 30 seconds apart, and notes whether each waited for its time. */
public final class Clock extends Panel {
  private static final long STEP = 30_000;
  private static final int TIMED_JOB = 1;
  private static final int NETWORK_JOB = 2;

  private static long startUptime;
  private static long startWallTime;

  @Override
  void fill(Bundle state) {
    button("Schedule", this::schedule);
  }

  private void schedule() {
    startUptime = SystemClock.elapsedRealtime();
    startWallTime = System.currentTimeMillis();
    Journal.MAIN.postDelayed(() -> ring("handler", 1), STEP);
    TimerTask task =
        new TimerTask() {
          @Override
          public void run() {
            ring("timer", 2);
          }
        };
    new Timer().schedule(task, 2 * STEP);
    Trial sleep =
        () -> {
          Thread.sleep(3 * STEP);
          ring("sleeper", 3);
        };
    new Thread(() -> attempt(sleep)).start();
    Executors.newSingleThreadScheduledExecutor()
        .schedule(() -> ring("executor", 4), 4 * STEP, TimeUnit.MILLISECONDS);

    AlarmManager alarms = getSystemService(AlarmManager.class);
    alarms.setExact(AlarmManager.ELAPSED_REALTIME, startUptime + 5 * STEP, alarm("alarm"));
    alarms.setExact(AlarmManager.RTC, startWallTime + STEP, alarm("cancelled alarm"));
    alarms.cancel(alarm("cancelled alarm"));

    JobScheduler jobs = getSystemService(JobScheduler.class);
    jobs.schedule(job(TIMED_JOB).setMinimumLatency(6 * STEP).setOverrideDeadline(7 * STEP).build());
    jobs.schedule(job(NETWORK_JOB).setRequiredNetworkType(JobInfo.NETWORK_TYPE_ANY).build());
    Journal.note(jobs.getAllPendingJobs().size() + " jobs pending");
  }

  private PendingIntent alarm(String name) {
    Intent intent = new Intent(this, Alarm.class).setAction(name);
    return PendingIntent.getBroadcast(this, 0, intent, PendingIntent.FLAG_IMMUTABLE);
  }

  private JobInfo.Builder job(int id) {
    return new JobInfo.Builder(id, new ComponentName(this, Job.class));
  }

  private static void ring(String name, int steps) {
    long uptime = SystemClock.elapsedRealtime() - startUptime;
    long wallTime = System.currentTimeMillis() - startWallTime;
    // The two clocks round to milliseconds apart from each other.
    boolean waited = Math.min(uptime, wallTime) >= steps * STEP - 10;
    Journal.note(waited ? name : name + " early at " + uptime + " and " + wallTime);
  }

  public static final class Alarm extends BroadcastReceiver {
    @Override
    public void onReceive(Context context, Intent intent) {
      ring(intent.getAction(), 5);
    }
  }

  public static final class Job extends JobService {
    @Override
    public boolean onStartJob(JobParameters job) {
      ring(job.getJobId() == TIMED_JOB ? "job" : "network job", 6);
      return false;
    }

    @Override
    public boolean onStopJob(JobParameters job) {
      return false;
    }
  }
}
