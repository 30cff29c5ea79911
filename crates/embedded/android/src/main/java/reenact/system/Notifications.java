package reenact.system;

import android.app.Notification;
import android.app.NotificationChannel;
import android.app.PendingIntent;
import android.content.pm.ParceledListSlice;
import android.os.Process;
import android.service.notification.StatusBarNotification;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.ui.Panel;

/** The app's notifications and channels, and the shade that shows them. */
public final class Notifications {
  private record Key(String tag, int id) {}

  private final Phone phone;
  private final Map<Key, Notification> posted = new LinkedHashMap<>();
  private final Map<String, Object> channels = new LinkedHashMap<>();

  Notifications(Phone phone) {
    this.phone = phone;
  }

  public int count() {
    return posted.size();
  }

  public void openShade() {
    Panel shade =
        new Panel("system", "Notifications", "com.android.systemui:id/notification_panel");
    posted.forEach(
        (key, notification) -> {
          Runnable open =
              () -> {
                if ((notification.flags & Notification.FLAG_AUTO_CANCEL) != 0) {
                  posted.remove(key);
                }
                send(notification.contentIntent);
              };
          CharSequence title = notification.extras.getCharSequence(Notification.EXTRA_TITLE);
          CharSequence text = notification.extras.getCharSequence(Notification.EXTRA_TEXT);
          shade.button(
              Objects.toString(title, phone.launcher.appLabel()), "android:id/title", open);
          if (text != null) {
            shade.button(text.toString(), "android:id/text", open);
          }
          for (Notification.Action action :
              Objects.requireNonNullElse(notification.actions, new Notification.Action[0])) {
            shade.button(
                String.valueOf(action.title),
                "android:id/action0",
                () -> send(action.actionIntent));
          }
        });
    phone.tasks.overlay = shade.onBack(() -> send(null));
  }

  /** Closes the shade, and sends the intent if there is one. */
  private void send(PendingIntent intent) {
    phone.tasks.overlay = null;
    if (intent != null) {
      phone.pendingIntents.send(intent);
    }
  }

  /** A phone drops what has no channel or no permission, without telling the app. */
  void post(String tag, int id, Notification notification) {
    boolean needsChannel = phone.app.followsRulesOf(26);
    if (areNotificationsEnabled(null)
        && (!needsChannel || channels.containsKey(notification.getChannelId()))) {
      posted.put(new Key(tag, id), notification);
    }
  }

  void cancel(String tag, int id) {
    posted.remove(new Key(tag, id));
  }

  void clear() {
    posted.clear();
  }

  @Answers
  void enqueueNotificationWithTag(Call call) {
    post(call.string(-1), call.integer(0), call.get(Notification.class));
    if (call.get(int[].class) != null) {
      call.get(int[].class)[0] = call.integer(0);
    }
  }

  @Answers
  void cancelNotificationWithTag(Call call) {
    cancel(call.string(-1), call.integer(0));
  }

  @Answers
  void cancelAllNotifications(Call call) {
    clear();
  }

  @Answers
  boolean areNotificationsEnabled(Call call) {
    return !phone.app.followsRulesOf(33) || phone.permissions.holdsAny("POST_NOTIFICATIONS");
  }

  @Answers
  Object getAppActiveNotifications(Call call) {
    return posted.entrySet().stream()
        .map(entry -> status(entry.getKey(), entry.getValue()))
        .toList();
  }

  @Answers
  void createNotificationChannels(Call call) {
    for (Object channel : call.get(ParceledListSlice.class).getList()) {
      channels.putIfAbsent(((NotificationChannel) channel).getId(), channel);
    }
  }

  @Answers
  Object getNotificationChannel(Call call) {
    return channels.get(call.string(-1));
  }

  @Answers
  Object getNotificationChannels(Call call) {
    return List.copyOf(channels.values());
  }

  @Answers
  void deleteNotificationChannel(Call call) {
    channels.remove(call.string(-1));
  }

  private Object status(Key key, Notification notification) {
    Object status =
        Mirror.blank(
            StatusBarNotification.class.getName(),
            Map.of(
                "pkg",
                phone.app.packageName(),
                "id",
                key.id,
                "key",
                key.toString(),
                "notification",
                notification,
                "user",
                Process.myUserHandle()));
    Mirror.set(status, "tag", key.tag);
    return status;
  }
}
