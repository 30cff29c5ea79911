package reenact.system;

import android.app.Activity;
import android.app.ActivityThread;
import android.content.ClipDescription;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.graphics.BitmapFactory;
import android.media.RingtoneManager;
import android.net.Uri;
import android.provider.ContactsContract;
import android.provider.MediaStore;
import android.provider.Settings;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import reenact.hooks.Disk;
import reenact.os.SampleFiles;
import reenact.providers.Documents;
import reenact.providers.Media;
import reenact.ui.Panel;

/** The screen of another app: a few rows that each return a result, and Cancel. */
@SuppressWarnings("deprecation")
final class StandInScreen {
  private final Phone phone;
  private final ActivityRecord activity;
  private final Intent intent;
  private final String type;
  private final Panel panel;

  StandInScreen(Phone phone, ActivityRecord activity, String type) {
    this.phone = phone;
    this.activity = activity;
    this.intent = activity.intent;
    this.type = Objects.toString(type, "*/*");
    this.panel = new Panel("other_app", activity.info.name, "android:id/title");
  }

  void show() {
    switch (activity.info.name) {
      case "Home" -> {
        phone.activities.cancel(activity);
        phone.launcher.goHome();
      }
      case "Files", "Gallery" -> offerFiles();
      case "Save" -> result("Save", this::createDocument);
      case "Folders" ->
          result("Use this folder", () -> data(Documents.treeOf(Disk.SHARED + "/Documents")));
      case "Camera" -> panel.button("Shutter", "android:id/button1", this::takePicture);
      case "Contacts" -> offerContact();
      case "Sounds" ->
          result(
              "Default",
              () ->
                  new Intent()
                      .putExtra(
                          RingtoneManager.EXTRA_RINGTONE_PICKED_URI,
                          Settings.System.DEFAULT_RINGTONE_URI));
      case "Chooser" -> offerTargets();
      case "Settings" -> offerSetting();
      default -> panel.text(Objects.toString(intent.getDataString(), ""));
    }
    Runnable cancel = () -> phone.activities.cancel(activity);
    activity.panel = panel.button("Cancel", "android:id/button2", cancel).onBack(cancel);
  }

  private void offerFiles() {
    String[] wanted =
        Objects.requireNonNullElse(
            intent.getStringArrayExtra(Intent.EXTRA_MIME_TYPES), new String[] {type});
    boolean gallery = activity.info.name.equals("Gallery");
    for (String file : Documents.allFiles()) {
      String kind = Documents.typeOf(file);
      if (Stream.of(wanted).anyMatch(pattern -> fits(kind, pattern))
          && (!gallery || Media.uriOf(file) != null)) {
        result(
            new File(file).getName(),
            () -> data(gallery ? Media.uriOf(file) : Documents.uriOf(file)));
      }
    }
  }

  /**
   * A pattern such as {@code vnd.android.cursor.dir/image} names a collection of the media store.
   */
  private static boolean fits(String type, String pattern) {
    return ClipDescription.compareMimeTypes(
        type, pattern.replaceFirst("vnd.android.cursor.dir/(.*)", "$1/*"));
  }

  private Intent createDocument() {
    String name = Objects.toString(intent.getStringExtra(Intent.EXTRA_TITLE), "document");
    return data(Documents.uriOf(Documents.create(Disk.SHARED + "/Download", name, type)));
  }

  private void offerContact() {
    boolean detail = !type.endsWith("/contact") && !type.endsWith("/person");
    Uri table = detail ? ContactsContract.Data.CONTENT_URI : ContactsContract.Contacts.CONTENT_URI;
    result(
        "Sample Contact",
        () -> {
          phone.permissions.grantPickedContact();
          return data(Uri.withAppendedPath(table, "1"));
        });
  }

  /**
   * The picture goes where the app asked, through its own provider if need be, or comes back small.
   */
  private void takePicture() {
    byte[] photo = SampleFiles.photo();
    Uri output = intent.getParcelableExtra(MediaStore.EXTRA_OUTPUT);
    Intent result = new Intent();
    if (output == null) {
      result.putExtra("data", BitmapFactory.decodeByteArray(photo, 0, photo.length));
    } else {
      phone.process.start();
      phone.process.post(() -> write(photo, output));
    }
    phone.activities.finish(activity, Activity.RESULT_OK, result);
  }

  private static void write(byte[] photo, Uri output) {
    try (OutputStream out =
        ActivityThread.currentApplication().getContentResolver().openOutputStream(output)) {
      out.write(photo);
    } catch (IOException | RuntimeException unwritable) {
      // That would be the camera's failure, not the app's.
    }
  }

  /** A chooser with one target goes straight to it. */
  private void offerTargets() {
    Intent target = intent.getParcelableExtra(Intent.EXTRA_INTENT);
    if (target == null) {
      return;
    }
    var targets =
        phone.packages.activitiesFor(target, target.getType(), PackageManager.MATCH_DEFAULT_ONLY);
    for (var found : targets) {
      boolean own = found.activityInfo.packageName.equals(phone.app.packageName());
      Runnable choose =
          () -> {
            Intent chosen =
                new Intent(target)
                    .setClassName(found.activityInfo.packageName, found.activityInfo.name);
            phone.activities.start(
                chosen.addFlags(Intent.FLAG_ACTIVITY_FORWARD_RESULT),
                target.getType(),
                activity,
                null);
            phone.activities.cancel(activity);
          };
      panel.button(
          own ? phone.launcher.appLabel() : found.activityInfo.name, "android:id/text1", choose);
      if (targets.size() == 1) {
        choose.run();
      }
    }
  }

  private void offerSetting() {
    if (String.valueOf(intent.getAction()).contains("ALL_FILES_ACCESS")) {
      panel.button(
          "Allow access to manage all files",
          "android:id/switch_widget",
          () -> {
            phone.permissions.grantAllFiles();
            phone.activities.cancel(activity);
          });
    }
  }

  private void result(String label, Supplier<Intent> result) {
    panel.button(
        label,
        "android:id/text1",
        () -> phone.activities.finish(activity, Activity.RESULT_OK, result.get()));
  }

  private static Intent data(Uri uri) {
    return new Intent()
        .setData(uri)
        .addFlags(
            Intent.FLAG_GRANT_READ_URI_PERMISSION
                | Intent.FLAG_GRANT_WRITE_URI_PERMISSION
                | Intent.FLAG_GRANT_PERSISTABLE_URI_PERMISSION);
  }
}
