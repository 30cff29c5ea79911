package reenact.system;

import android.Manifest;
import android.app.Activity;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.PermissionInfo;
import android.os.Build;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import reenact.hooks.Disk;
import reenact.link.Call;
import reenact.link.Table;
import reenact.ui.Panel;

/** Runtime permissions, and the dialog that asks for them. */
public final class Permissions {
  private static final int SDK = Build.VERSION.SDK_INT;
  private static final String PREFIX = "android.permission.";

  /** For each runtime permission, what the dialog says that the app may do. It names the group. */
  private static final Map<String, String> GROUPS = new HashMap<>();

  static {
    for (String line : Table.lines("permissions.txt")) {
      String[] parts = line.split(": ");
      Stream.of(parts[1].split(" ")).forEach(name -> GROUPS.put(PREFIX + name, parts[0]));
    }
  }

  private final Phone phone;
  private final List<String> requested;
  private final Set<String> grantedGroups = new HashSet<>();
  private final Map<String, Integer> refusals = new HashMap<>();
  private boolean allFiles;
  private boolean pickedContact;

  Permissions(Phone phone) {
    this.phone = phone;
    this.requested = phone.app.requestedPermissions();
    Profile.Grant grant = phone.profile.permissions();
    // An app from before Android 6 is granted everything when it is installed.
    if (grant == Profile.Grant.ALLOW || phone.app.targetSdk() < Build.VERSION_CODES.M) {
      grantedGroups.addAll(GROUPS.values());
    }
    allFiles = grant == Profile.Grant.ALLOW;
    applyToDisk();
  }

  public boolean holds(String permission) {
    String group = GROUPS.get(permission);
    return requested.contains(permission) && (group == null || grantedGroups.contains(group));
  }

  /** Whether the app holds any of the permissions with these short names. */
  public boolean holdsAny(String... names) {
    return Stream.of(names).anyMatch(name -> holds(PREFIX + name));
  }

  public boolean managesAllFiles() {
    return allFiles && holds(Manifest.permission.MANAGE_EXTERNAL_STORAGE);
  }

  /** Picking a contact lets the app read it without the permission. */
  public boolean hasPickedContact() {
    return pickedContact;
  }

  void grantPickedContact() {
    pickedContact = true;
  }

  void grantAllFiles() {
    allFiles = true;
    applyToDisk();
  }

  @Answers({"checkPermissionForDevice", "checkUidPermission", "checkPermissionWithToken"})
  Object checkPermission(Call call) {
    // An authenticator checks that its caller is the system, which here has the app's own id.
    String permission = runtimeName(call);
    return Manifest.permission.ACCOUNT_MANAGER.equals(permission)
        ? PackageManager.PERMISSION_GRANTED
        : result(permission);
  }

  @Answers
  Object shouldShowRequestPermissionRationale(Call call) {
    String permission = runtimeName(call);
    String group = GROUPS.get(permission);
    return !holds(permission) && refusals.containsKey(group) && !isRefusedForGood(group);
  }

  @Answers
  @SuppressWarnings("deprecation")
  Object getPermissionInfo(Call call) {
    PermissionInfo info = new PermissionInfo();
    info.name = call.string(0);
    info.packageName = "android";
    info.nonLocalizedLabel = GROUPS.getOrDefault(info.name, info.name);
    return info;
  }

  /** The package's name comes before the permission's in some versions, and after it in others. */
  private String runtimeName(Call call) {
    return call.string(phone.app.packageName().equals(call.string(0)) ? 1 : 0);
  }

  private int result(String permission) {
    return holds(permission) ? PackageManager.PERMISSION_GRANTED : PackageManager.PERMISSION_DENIED;
  }

  private boolean isRefusedForGood(String group) {
    return SDK >= 30 && refusals.getOrDefault(group, 0) >= 2;
  }

  /** Asks about each group in turn, then answers the app. */
  void ask(ActivityRecord dialog) {
    String[] names =
        dialog.intent.getStringArrayExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES);
    List<String> groups =
        Stream.of(names)
            .filter(name -> requested.contains(name) && !holds(name))
            .map(GROUPS::get)
            .filter(group -> !isRefusedForGood(group))
            .distinct()
            .toList();
    ask(dialog, names, groups);
  }

  private void ask(ActivityRecord dialog, String[] names, List<String> groups) {
    if (groups.isEmpty()) {
      int[] results = Stream.of(names).mapToInt(this::result).toArray();
      Intent answer =
          new Intent(PackageManager.ACTION_REQUEST_PERMISSIONS)
              .putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_NAMES, names)
              .putExtra(PackageManager.EXTRA_REQUEST_PERMISSIONS_RESULTS, results);
      phone.activities.finish(dialog, Activity.RESULT_OK, answer);
      return;
    }
    String group = groups.get(0);
    List<String> rest = groups.subList(1, groups.size());
    Runnable allow =
        () -> {
          grantedGroups.add(group);
          applyToDisk();
          ask(dialog, names, rest);
        };
    Runnable deny =
        () -> {
          refusals.merge(group, 1, Integer::sum);
          ask(dialog, names, rest);
        };
    String ids = SDK >= 29 ? "com.android.permissioncontroller" : "com.android.packageinstaller";
    String question = "Allow " + phone.launcher.appLabel() + " to " + group + "?";
    dialog.panel =
        new Panel("system", question, ids + ":id/permission_message")
            .button("Allow", ids + ":id/permission_allow_button", allow)
            .button(SDK >= 31 ? "Don’t allow" : "Deny", ids + ":id/permission_deny_button", deny)
            // Before Android 11 the dialog ignores Back; from then on it counts as no answer.
            .onBack(SDK >= 30 ? () -> ask(dialog, names, List.of()) : () -> {});
  }

  /** From Android 11 on, an app may make its own files in shared storage without asking. */
  private void applyToDisk() {
    Disk.allowSharedStorage(
        SDK >= 30 && phone.app.targetSdk() >= 30
            || managesAllFiles()
            || holdsAny("READ_EXTERNAL_STORAGE", "WRITE_EXTERNAL_STORAGE"));
  }
}
