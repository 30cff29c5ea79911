package reenact.system;

import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.net.Uri;

/** The ways into the app from outside it, and out to the home screen. */
public final class Launcher {
  /** Long enough for the activities that leave to be stopped and to save their state. */
  private static final int LEAVE_MILLIS = 500;

  private final Phone phone;

  Launcher(Phone phone) {
    this.phone = phone;
  }

  String appLabel() {
    return Themes.label(phone.app.applicationInfo());
  }

  public void tapIcon() {
    Intent intent = new Intent(Intent.ACTION_MAIN).addCategory(Intent.CATEGORY_LAUNCHER);
    enter(intent.addFlags(Intent.FLAG_ACTIVITY_RESET_TASK_IF_NEEDED), 0);
  }

  public void openActivity(String name) {
    enter(new Intent().setClassName(phone.app.packageName(), name), 0);
  }

  public void openLink(String url) {
    enter(new Intent(Intent.ACTION_VIEW, Uri.parse(url)), PackageManager.MATCH_DEFAULT_ONLY);
  }

  public void goHome() {
    phone.tasks.goHome();
  }

  /** Android kills only what is in the background. */
  public void killInBackground() {
    goHome();
    phone.scheduler.run(LEAVE_MILLIS);
    phone.clearAwayProcess(false);
  }

  /** Nothing happens if the app takes no such intent. */
  private void enter(Intent intent, int matching) {
    Intent query = new Intent(intent).setPackage(phone.app.packageName());
    ResolveInfo found =
        Packages.first(phone.packages.activitiesFor(query, intent.getType(), matching));
    if (found != null) {
      intent.setComponent(
          new ComponentName(found.activityInfo.packageName, found.activityInfo.name));
      phone.activities.start(intent.addFlags(Intent.FLAG_ACTIVITY_NEW_TASK), null, null, null);
    }
  }
}
