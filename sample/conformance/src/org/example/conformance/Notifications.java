package org.example.conformance;

import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.app.Service;
import android.content.Context;
import android.content.Intent;
import android.net.Uri;
import android.os.Build;
import android.os.Bundle;
import android.os.IBinder;

/** Posts a notification that opens {@link Entrance}, and runs a foreground service. */
public final class Notifications extends Panel {
  private static final String CHANNEL = "news";

  @Override
  void fill(Bundle state) {
    NotificationManager shade = getSystemService(NotificationManager.class);
    shade.createNotificationChannel(
        new NotificationChannel(CHANNEL, "News", NotificationManager.IMPORTANCE_LOW));
    Intent service = new Intent(this, Foreground.class);
    button("Notify", () -> shade.notify(1, notification(this, "Letter for you")));
    button("Cancel", () -> shade.cancel(1));
    button("Count", () -> Journal.note(shade.getActiveNotifications().length + " showing"));
    button("Start foreground", () -> startForegroundService(service));
    button("Stop foreground", () -> stopService(service));
  }

  private static Notification notification(Context context, String title) {
    Intent entrance = new Intent(context, Entrance.class).setData(Uri.parse("letter:1"));
    Notification.Builder builder =
        new Notification.Builder(context, CHANNEL)
            .setSmallIcon(android.R.drawable.ic_dialog_email)
            .setContentTitle(title)
            .setContentIntent(
                PendingIntent.getActivity(context, 0, entrance, PendingIntent.FLAG_IMMUTABLE))
            .setAutoCancel(true);
    if (Build.VERSION.SDK_INT >= 31) {
      builder.setForegroundServiceBehavior(Notification.FOREGROUND_SERVICE_IMMEDIATE);
    }
    return builder.build();
  }

  public static final class Foreground extends Service {
    @Override
    public int onStartCommand(Intent intent, int flags, int id) {
      startForeground(2, notification(this, "Busy"));
      Journal.note("in the foreground");
      return START_NOT_STICKY;
    }

    @Override
    public IBinder onBind(Intent intent) {
      return null;
    }
  }
}
