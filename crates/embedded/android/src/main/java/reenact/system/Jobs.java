package reenact.system;

import android.app.job.IJobService;
import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobScheduler;
import android.app.job.JobWorkItem;
import android.content.Intent;
import android.content.pm.ParceledListSlice;
import android.os.Build;
import android.os.IBinder;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import reenact.link.Call;
import reenact.link.Mirror;

/** The job scheduler, on the virtual clock. The phone is neither charging nor idle. */
final class Jobs {
  /** A scheduled job, and the callback through which it reports. */
  private static final class Job extends Remote {
    JobInfo info;
    final Deque<Object> work = new ArrayDeque<>();
  }

  private final Phone phone;
  private final Map<Integer, Job> jobs = new LinkedHashMap<>();

  Jobs(Phone phone) {
    this.phone = phone;
  }

  void clear() {
    List.copyOf(jobs.values()).forEach(this::drop);
  }

  /** A job that was cut short is run again. */
  void processDied() {
    jobs.values().stream()
        .filter(job -> !phone.timers.has(job))
        .forEach(job -> plan(job, job.info.getInitialBackoffMillis()));
  }

  @Answers
  Object schedule(Call call) {
    JobInfo info = call.get(JobInfo.class);
    if (phone.packages.servicesFor(intentFor(info), null).isEmpty()) {
      throw new IllegalArgumentException("No such service " + info.getService());
    }
    drop(jobs.get(info.getId()));
    Job job = new Job();
    job.info = info;
    jobs.put(info.getId(), job);
    plan(job, info.getMinLatencyMillis());
    return JobScheduler.RESULT_SUCCESS;
  }

  @Answers
  Object enqueue(Call call) {
    int id = call.get(JobInfo.class).getId();
    if (!jobs.containsKey(id)) {
      schedule(call);
    }
    jobs.get(id).work.add(call.get(JobWorkItem.class));
    return JobScheduler.RESULT_SUCCESS;
  }

  @Answers
  void cancel(Call call) {
    drop(jobs.get(call.integer(0)));
  }

  @Answers("cancelAllInNamespace")
  void cancelAll(Call call) {
    clear();
  }

  @Answers("getAllPendingJobsInNamespace")
  Object getAllPendingJobs(Call call) {
    List<JobInfo> pending = jobs.values().stream().map(job -> job.info).toList();
    if (call.returnType() != Map.class) {
      return pending;
    }
    // From Android 14 on they come by namespace. The device keeps all jobs in the default one.
    return Collections.singletonMap(null, new ParceledListSlice<>(pending));
  }

  @Answers
  Object getPendingJob(Call call) {
    Job job = jobs.get(call.integer(0));
    return job == null ? null : job.info;
  }

  @Answers
  void acknowledgeStartMessage(Call call) {
    if (!call.flag(0)) {
      finish((Job) call.receiver(), false);
    }
  }

  @Answers
  void jobFinished(Call call) {
    finish((Job) call.receiver(), call.flag(0));
  }

  @Answers
  Object dequeueWork(Call call) {
    Job job = (Job) call.receiver();
    if (job.work.isEmpty()) {
      finish(job, false);
    }
    return job.work.poll();
  }

  @Answers
  Object completeWork(Call call) {
    return true;
  }

  private void plan(Job job, long delay) {
    JobInfo info = job.info;
    @SuppressWarnings("deprecation")
    boolean offline =
        info.getNetworkType() != JobInfo.NETWORK_TYPE_NONE
            && phone.profile.network() == Profile.Network.OFF;
    boolean unmet =
        offline
            || info.isRequireCharging()
            || info.isRequireDeviceIdle()
            || info.getTriggerContentUris() != null;
    long deadline =
        info.getMaxExecutionDelayMillis() > 0 ? info.getMaxExecutionDelayMillis() : Long.MAX_VALUE;
    phone.timers.set(
        job,
        unmet ? deadline : delay,
        () -> phone.services.bind(intentFor(info), null, true, job, binder -> start(job, binder)));
  }

  private static void start(Job job, IBinder service) {
    Object parameters =
        Mirror.blank(
            JobParameters.class.getName(),
            Map.of("jobId", job.info.getId(), "extras", job.info.getExtras(), "callback", job));
    if (Build.VERSION.SDK_INT >= 26) {
      Mirror.set(parameters, "transientExtras", job.info.getTransientExtras());
    }
    Mirror.call(IJobService.Stub.asInterface(service), "startJob", parameters);
  }

  private void finish(Job job, boolean retry) {
    phone.services.unbind(job);
    if (jobs.get(job.info.getId()) == job && (retry || job.info.isPeriodic())) {
      plan(job, retry ? job.info.getInitialBackoffMillis() : job.info.getIntervalMillis());
    } else {
      drop(job);
    }
  }

  private void drop(Job job) {
    if (job != null) {
      jobs.remove(job.info.getId(), job);
      phone.timers.cancel(job);
    }
  }

  private static Intent intentFor(JobInfo info) {
    return new Intent().setComponent(info.getService());
  }
}
