package reenact.system;

import android.app.ActivityManager;
import android.app.ActivityManager.RunningAppProcessInfo;
import android.content.pm.ConfigurationInfo;
import android.content.res.Configuration;
import android.os.Process;
import java.util.ArrayList;
import java.util.List;
import reenact.link.Call;

/** What the activity manager tells an app about itself and the phone. */
final class ProcessFacts {
  private static final long MEMORY_BYTES = 4L << 30;

  private final Phone phone;

  ProcessFacts(Phone phone) {
    this.phone = phone;
  }

  @Answers
  Object getRunningAppProcesses(Call call) {
    return List.of(describe(new RunningAppProcessInfo()));
  }

  @Answers
  void getMyMemoryState(Call call) {
    describe(call.get(RunningAppProcessInfo.class));
  }

  @Answers
  void getMemoryInfo(Call call) {
    ActivityManager.MemoryInfo memory = call.get(ActivityManager.MemoryInfo.class);
    memory.totalMem = MEMORY_BYTES;
    memory.availMem = MEMORY_BYTES / 2;
  }

  @Answers
  Object getConfiguration(Call call) {
    return new Configuration(phone.display.configuration());
  }

  @Answers
  Object getDeviceConfigurationInfo(Call call) {
    ConfigurationInfo info = new ConfigurationInfo();
    info.reqGlEsVersion = 0x30000;
    return info;
  }

  @Answers
  Object getTasks(Call call) {
    List<ActivityManager.RunningTaskInfo> running = new ArrayList<>();
    for (Tasks.Task task : phone.tasks.all()) {
      ActivityManager.RunningTaskInfo info = new ActivityManager.RunningTaskInfo();
      info.baseActivity = task.root().component();
      info.topActivity = task.top().component();
      info.numActivities = task.activities.size();
      running.add(info);
    }
    return running;
  }

  private RunningAppProcessInfo describe(RunningAppProcessInfo info) {
    info.processName = phone.app.packageName();
    info.pkgList = new String[] {info.processName};
    info.pid = Process.myPid();
    info.uid = InstalledApp.UID;
    info.importance =
        phone.tasks.front() == null
            ? RunningAppProcessInfo.IMPORTANCE_CACHED
            : RunningAppProcessInfo.IMPORTANCE_FOREGROUND;
    return info;
  }
}
