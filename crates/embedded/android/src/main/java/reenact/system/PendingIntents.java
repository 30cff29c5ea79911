package reenact.system;

import android.app.ActivityManager;
import android.app.PendingIntent;
import android.content.IIntentReceiver;
import android.content.IIntentSender;
import android.content.Intent;
import android.content.IntentSender;
import android.os.IBinder;
import java.util.HashMap;
import java.util.Map;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.system.ActivityRecord.Asker;

/** Intents that the app has left with the system, to be sent later. */
final class PendingIntents {
  private record Key(int kind, int requestCode, Intent.FilterComparison intent) {}

  private static final class Pending extends Remote {
    Key key;
    Intent[] intents;
    String type;
    int flags;
  }

  private final Phone phone;
  private final Map<Key, Pending> pending = new HashMap<>();

  PendingIntents(Phone phone) {
    this.phone = phone;
  }

  void send(PendingIntent intent) {
    send(pending(intent.getTarget()), null, null, null, null);
  }

  @Answers("getIntentSenderWithFeature")
  Object getIntentSender(Call call) {
    Intent[] intents = call.get(Intent[].class).clone();
    for (int i = 0; i < intents.length; i++) {
      intents[i] = Parcels.copy(intents[i]);
    }
    int last = intents.length - 1;
    int flags = call.integer(2);
    Key key = new Key(call.integer(0), call.integer(1), new Intent.FilterComparison(intents[last]));
    if ((flags & PendingIntent.FLAG_CANCEL_CURRENT) != 0) {
      pending.remove(key);
    }
    Pending known = pending.get(key);
    if (known == null && (flags & PendingIntent.FLAG_NO_CREATE) == 0) {
      known = new Pending();
      known.key = key;
      known.flags = flags;
      known.intents = intents;
      known.type = call.get(String[].class) == null ? null : call.get(String[].class)[last];
      pending.put(key, known);
    } else if (known != null && (flags & PendingIntent.FLAG_UPDATE_CURRENT) != 0) {
      known.intents = intents;
    }
    return known;
  }

  @Answers
  void cancelIntentSender(Call call) {
    Pending cancelled = pending(call.get(IIntentSender.class));
    pending.remove(cancelled.key, cancelled);
  }

  @Answers
  Object sendIntentSender(Call call) {
    Pending target = pending(call.get(IIntentSender.class));
    return send(target, call.get(Intent.class), call.get(IIntentReceiver.class), null, null);
  }

  @Answers
  Object startActivityIntentSender(Call call) {
    IIntentSender sender =
        call.arguments()[1] instanceof IntentSender wrapped
            ? wrapped.getTarget()
            : call.get(IIntentSender.class);
    ActivityRecord caller =
        call.get(IBinder.class, -1) instanceof ActivityRecord record ? record : null;
    return send(pending(sender), call.get(Intent.class), null, caller, Activities.asker(call, -1));
  }

  @Answers
  Object getPackageForIntentSender(Call call) {
    return phone.app.packageName();
  }

  @Answers
  Object getInfoForIntentSender(Call call) {
    Pending asked = pending(call.get(IIntentSender.class));
    boolean immutable = (asked.flags & PendingIntent.FLAG_IMMUTABLE) != 0;
    return Mirror.make(
        call.returnType(), phone.app.packageName(), InstalledApp.UID, immutable, asked.key.kind);
  }

  private static Pending pending(IIntentSender sender) {
    return (Pending) sender.asBinder();
  }

  private int send(
      Pending sent, Intent fill, IIntentReceiver whenDone, ActivityRecord caller, Asker asker) {
    if (pending.get(sent.key) != sent) {
      return Mirror.get(ActivityManager.class, "START_CANCELED");
    }
    if ((sent.flags & PendingIntent.FLAG_ONE_SHOT) != 0) {
      pending.remove(sent.key);
    }
    for (Intent stored : sent.intents) {
      Intent intent = Parcels.copy(stored);
      if (fill != null && (sent.flags & PendingIntent.FLAG_IMMUTABLE) == 0) {
        intent.fillIn(Parcels.copy(fill), sent.flags);
      }
      switch (sent.key.kind) {
        case ActivityManager.INTENT_SENDER_BROADCAST ->
            phone.broadcasts.send(intent, sent.type, false, whenDone, Broadcasts.Result.NONE);
        case ActivityManager.INTENT_SENDER_ACTIVITY -> {
          phone.activities.start(intent, sent.type, caller, asker);
          caller = phone.tasks.front();
        }
        default -> phone.services.start(intent, sent.type);
      }
    }
    return ActivityManager.START_SUCCESS;
  }
}
