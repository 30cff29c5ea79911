package reenact.system;

import android.content.ComponentName;
import android.content.Intent;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.ResolveInfo;
import android.os.Build;
import android.os.Process;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Table;

/** The apps around ours, listed in {@code other-apps.txt}: which intents they take. */
final class OtherApps {
  /**
   * One activity of another app.
   *
   * @param system part of Android itself, and so never absent
   * @param intents a pattern for an intent's action, scheme and type, with spaces between
   */
  private record StandIn(String packageName, String screen, boolean system, String intents) {}

  private static final List<StandIn> ALL =
      Table.rows("other-apps.txt").stream()
          .map(
              row ->
                  new StandIn(
                      row.get(0),
                      row.get(1),
                      row.get(2).equals("system"),
                      String.join(" ", row.subList(3, row.size()))))
          .toList();

  private final Phone phone;
  private final List<StandIn> installed;

  OtherApps(Phone phone) {
    this.phone = phone;
    this.installed = ALL.stream().filter(app -> app.system || phone.profile.otherApps()).toList();
  }

  List<String> packageNames() {
    return installed.stream().map(StandIn::packageName).distinct().toList();
  }

  List<ResolveInfo> activitiesFor(Intent intent, String type) {
    if (intent.getComponent() != null) {
      ActivityInfo named = activity(intent.getComponent());
      return named == null ? List.of() : List.of(Packages.resolved(named, null));
    }
    if (intent.hasCategory(Intent.CATEGORY_LAUNCHER)) {
      return launchable(intent.getPackage());
    }
    String action = Objects.toString(intent.getAction(), "-");
    if (intent.hasCategory(Intent.CATEGORY_HOME)) {
      action = "HOME";
    }
    String described =
        action
            + " "
            + Objects.toString(intent.getScheme(), "-")
            + " "
            + Objects.toString(type, "-");
    return installed.stream()
        .filter(app -> intent.getPackage() == null || intent.getPackage().equals(app.packageName))
        .filter(app -> described.matches("(.*\\.)?" + app.intents))
        .map(app -> Packages.resolved(info(app.packageName, app.screen), null))
        .toList();
  }

  /** The icons on the home screen, of one app or of all. */
  private List<ResolveInfo> launchable(String packageName) {
    return installed.stream()
        .filter(app -> !app.system || app.screen.equals("Settings"))
        .filter(app -> packageName == null || packageName.equals(app.packageName))
        .map(app -> Packages.resolved(info(app.packageName, app.screen), null))
        .toList();
  }

  @Answers
  Object getLauncherActivities(Call call) {
    List<ResolveInfo> icons = launchable(call.string(-1));
    return Build.VERSION.SDK_INT < 31
        ? icons
        : icons.stream().map(OtherApps::asLauncherEntry).toList();
  }

  private static Object asLauncherEntry(ResolveInfo icon) {
    ActivityInfo info = icon.activityInfo;
    return Mirror.blank(
        "android.content.pm.LauncherActivityInfoInternal",
        Map.of(
            "mActivityInfo",
            info,
            "mComponentName",
            info.getComponentName(),
            "mUser",
            Process.myUserHandle()));
  }

  /** The phone has one user. */
  @Answers
  Object getProfileIds(Call call) {
    return List.of(0);
  }

  /** Any screen of an installed app can be named. */
  ActivityInfo activity(ComponentName name) {
    boolean known = packageNames().contains(name.getPackageName());
    return known ? info(name.getPackageName(), name.getClassName()) : null;
  }

  PackageInfo packageInfo(String name) {
    if (!packageNames().contains(name)) {
      return null;
    }
    PackageInfo info = new PackageInfo();
    info.packageName = name;
    info.versionName = Build.VERSION.RELEASE;
    info.applicationInfo = application(name);
    return info;
  }

  /** Whether the app stays visible behind it. */
  boolean isDialog(ActivityInfo info) {
    return List.of("Permissions", "Chooser", "Confirmation").contains(info.name);
  }

  void open(ActivityRecord activity, String type) {
    if (activity.info.name.equals("Permissions")) {
      phone.permissions.ask(activity);
    } else {
      new StandInScreen(phone, activity, type).show();
    }
  }

  private static ActivityInfo info(String packageName, String screen) {
    ActivityInfo info = new ActivityInfo();
    info.packageName = packageName;
    info.name = screen;
    info.taskAffinity = packageName;
    info.nonLocalizedLabel = screen;
    info.exported = true;
    info.applicationInfo = application(packageName);
    return info;
  }

  private static ApplicationInfo application(String packageName) {
    ApplicationInfo info = new ApplicationInfo();
    info.packageName = packageName;
    info.nonLocalizedLabel = packageName.substring(packageName.lastIndexOf('.') + 1);
    info.flags = ApplicationInfo.FLAG_SYSTEM | ApplicationInfo.FLAG_INSTALLED;
    info.sourceDir = "/system/app/" + packageName + ".apk";
    info.publicSourceDir = info.sourceDir;
    info.targetSdkVersion = Build.VERSION.SDK_INT;
    return info;
  }
}
