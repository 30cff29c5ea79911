package reenact.system;

import android.app.Activity;
import android.content.ComponentName;
import android.content.IIntentReceiver;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.content.pm.ResolveInfo;
import android.content.res.CompatibilityInfo;
import android.os.BatteryManager;
import android.os.Bundle;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import reenact.link.Call;
import reenact.link.Mirror;

/** Manifest and runtime receivers, and ordered and sticky broadcasts. */
final class Broadcasts {
  /** A runtime receiver, or else one from the manifest. */
  private record Receiver(IIntentReceiver runtime, ActivityInfo declared, IntentFilter filter) {
    int priority() {
      return filter == null ? 0 : filter.getPriority();
    }
  }

  /** What the receivers of an ordered broadcast pass along. */
  record Result(int code, String data, Bundle extras) {
    static final Result NONE = new Result(Activity.RESULT_OK, null, null);
  }

  /** A broadcast that goes to one receiver at a time, and last to {@code resultTo}. */
  private static final class Ordered {
    Intent intent;
    Deque<Receiver> receivers;
    IIntentReceiver resultTo;
    Result result;
  }

  private final Phone phone;
  private final List<Receiver> registered = new ArrayList<>();
  private final List<Intent> sticky = new ArrayList<>(List.of(battery()));
  private final Deque<Ordered> queue = new ArrayDeque<>();

  Broadcasts(Phone phone) {
    this.phone = phone;
  }

  void send(Intent intent, String type, boolean ordered, IIntentReceiver resultTo, Result result) {
    List<Receiver> receivers = receivers(intent, type);
    if (!ordered) {
      receivers.forEach(receiver -> deliver(receiver, intent, result, false));
      receivers.clear();
    }
    if (ordered || resultTo != null) {
      Ordered broadcast = new Ordered();
      broadcast.intent = intent;
      broadcast.receivers = new ArrayDeque<>(receivers);
      broadcast.resultTo = resultTo;
      broadcast.result = result;
      queue.add(broadcast);
      if (queue.size() == 1) {
        advance();
      }
    }
  }

  void processDied() {
    registered.clear();
    queue.clear();
  }

  @Answers("registerReceiverWithFeature")
  Object registerReceiver(Call call) {
    Receiver receiver =
        new Receiver(call.get(IIntentReceiver.class), null, call.get(IntentFilter.class));
    List<Intent> standing =
        sticky.stream().filter(intent -> Packages.accepts(receiver.filter, intent, null)).toList();
    if (receiver.runtime != null) {
      registered.add(receiver);
      standing.forEach(intent -> deliver(receiver, intent, Result.NONE, false));
    }
    return Parcels.copy(Packages.first(standing));
  }

  @Answers
  void unregisterReceiver(Call call) {
    registered.removeIf(receiver -> receiver.runtime == call.get(IIntentReceiver.class));
  }

  @Answers("broadcastIntentWithFeature")
  void broadcastIntent(Call call) {
    Intent intent = Parcels.copy(call.get(Intent.class));
    if (call.flag(1)) {
      sticky.removeIf(intent::filterEquals);
      sticky.add(intent);
    }
    Result first = new Result(call.integer(0), call.string(-1), call.get(Bundle.class));
    String type = call.stringAfter(Intent.class, 0);
    send(intent, type, call.flag(0), call.get(IIntentReceiver.class), first);
  }

  @Answers
  void finishReceiver(Call call) {
    Ordered broadcast = queue.peek();
    // Receivers from the manifest also report the end of broadcasts that are not ordered.
    if (broadcast != null && (call.integer(1) & Intent.FLAG_RECEIVER_BOOT_UPGRADE) != 0) {
      broadcast.result = new Result(call.integer(0), call.string(0), call.get(Bundle.class));
      if (call.flag(0)) {
        broadcast.receivers.clear();
      }
      advance();
    }
  }

  private void advance() {
    for (Ordered broadcast = queue.peek(); broadcast != null; broadcast = queue.peek()) {
      Receiver next = broadcast.receivers.poll();
      if (next != null) {
        // The flag is one that only the system may use, and it comes back in finishReceiver.
        Intent marked = new Intent(broadcast.intent).addFlags(Intent.FLAG_RECEIVER_BOOT_UPGRADE);
        deliver(next, marked, broadcast.result, true);
        return;
      }
      if (broadcast.resultTo != null) {
        deliver(
            new Receiver(broadcast.resultTo, null, null),
            broadcast.intent,
            broadcast.result,
            false);
      }
      queue.poll();
    }
  }

  private List<Receiver> receivers(Intent intent, String type) {
    List<Receiver> receivers = new ArrayList<>();
    for (Receiver receiver : registered) {
      boolean repeated = receivers.stream().anyMatch(other -> other.runtime == receiver.runtime);
      if (!repeated
          && intent.getComponent() == null
          && Packages.accepts(receiver.filter, intent, type)) {
        receivers.add(receiver);
      }
    }
    // From Android 8 on, an implicit broadcast does not reach the manifest's receivers.
    boolean limited = phone.app.followsRulesOf(26);
    if (!limited || intent.getComponent() != null || intent.getPackage() != null) {
      for (ResolveInfo found : phone.packages.receiversFor(intent, type)) {
        receivers.add(new Receiver(null, found.activityInfo, found.filter));
      }
    }
    receivers.sort(Comparator.comparingInt(receiver -> -receiver.priority()));
    return receivers;
  }

  private void deliver(Receiver receiver, Intent intent, Result result, boolean ordered) {
    Intent copy = Parcels.copy(intent);
    if (receiver.runtime != null) {
      Mirror.call(
          receiver.runtime,
          "performReceive",
          copy,
          result.code,
          result.data,
          result.extras,
          ordered);
      return;
    }
    copy.setComponent(new ComponentName(receiver.declared.packageName, receiver.declared.name));
    phone.process.send(
        "scheduleReceiver",
        copy,
        receiver.declared,
        CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO,
        result.code,
        result.data,
        result.extras,
        ordered);
  }

  private static Intent battery() {
    return new Intent(Intent.ACTION_BATTERY_CHANGED)
        .putExtra(BatteryManager.EXTRA_PRESENT, true)
        .putExtra(BatteryManager.EXTRA_LEVEL, 80)
        .putExtra(BatteryManager.EXTRA_SCALE, 100)
        .putExtra(BatteryManager.EXTRA_PLUGGED, 0)
        .putExtra(BatteryManager.EXTRA_HEALTH, BatteryManager.BATTERY_HEALTH_GOOD)
        .putExtra(BatteryManager.EXTRA_STATUS, BatteryManager.BATTERY_STATUS_DISCHARGING);
  }
}
