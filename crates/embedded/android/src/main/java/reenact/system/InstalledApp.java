package reenact.system;

import android.Manifest;
import android.app.ActivityThread;
import android.app.Application;
import android.content.pm.ApplicationInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageParser;
import android.content.pm.Signature;
import android.content.pm.SigningInfo;
import android.content.res.Resources;
import android.os.Build;
import android.permission.PermissionManager;
import com.google.common.base.Throwables;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.robolectric.shadows.ShadowPackageParser;
import reenact.hooks.Clock;
import reenact.link.Mirror;

/** The app's manifest, as the framework's own parser reads it. */
@SuppressWarnings("deprecation")
public final class InstalledApp {
  public static final int UID = 10_123;

  private static final Map<String, String> IMPLIED =
      new TreeMap<>(
          Map.of(
              Manifest.permission.WRITE_EXTERNAL_STORAGE,
              Manifest.permission.READ_EXTERNAL_STORAGE,
              Manifest.permission.ACCESS_FINE_LOCATION,
              Manifest.permission.ACCESS_COARSE_LOCATION));

  /** Android would not install this APK; the message is for the user. */
  public static final class Refused extends Exception {
    private static final long serialVersionUID = 1;

    Refused(String reason) {
      super(reason);
    }
  }

  final PackageParser.Package manifest;

  public InstalledApp(List<Path> apks) throws Refused {
    try {
      manifest = parse(apks.get(0));
    } catch (RuntimeException unparsable) {

      Throwable cause = Throwables.getRootCause(unparsable);
      throw new Refused(
          "Android "
              + Build.VERSION.RELEASE
              + " refuses to install this APK: "
              + cause.getMessage());
    }
    ApplicationInfo info = manifest.applicationInfo;
    info.uid = UID;
    info.flags |= ApplicationInfo.FLAG_INSTALLED;
    info.metaData = manifest.mAppMetaData;
    info.processName = info.processName == null ? packageName() : info.processName;
    info.sourceDir = apks.get(0).toString();
    info.publicSourceDir = info.sourceDir;
    if (apks.size() > 1) {
      info.splitSourceDirs = apks.stream().skip(1).map(Path::toString).toArray(String[]::new);
      info.splitPublicSourceDirs = info.splitSourceDirs;
    }
    info.dataDir = "/data/user/0/" + packageName();
    info.credentialProtectedDataDir = info.dataDir;
    info.deviceProtectedDataDir = "/data/user_de/0/" + packageName();
    info.nativeLibraryDir = "/data/app/" + packageName() + "/lib";
  }

  public String packageName() {
    return manifest.packageName;
  }

  public int targetSdk() {
    return manifest.applicationInfo.targetSdkVersion;
  }

  /** Whether a rule that came with this API level, for apps that target it, applies. */
  boolean followsRulesOf(int api) {
    return Math.min(Build.VERSION.SDK_INT, targetSdk()) >= api;
  }

  public ApplicationInfo applicationInfo() {
    return new ApplicationInfo(manifest.applicationInfo);
  }

  List<String> requestedPermissions() {
    List<String> requested = new ArrayList<>(manifest.requestedPermissions);
    IMPLIED.forEach(
        (asked, implied) -> {
          if (requested.contains(asked) && !requested.contains(implied)) {
            requested.add(implied);
          }
        });
    return requested;
  }

  /** The package without its components. Its signature is a stand-in. */
  PackageInfo packageInfo() {
    PackageInfo info = new PackageInfo();
    info.packageName = packageName();
    info.versionCode = manifest.mVersionCode;
    info.versionName = manifest.mVersionName;
    info.applicationInfo = applicationInfo();
    info.firstInstallTime = Clock.wallMillis() - Clock.uptimeMillis();
    info.lastUpdateTime = info.firstInstallTime;
    info.requestedPermissions = requestedPermissions().toArray(new String[0]);
    info.requestedPermissionsFlags = new int[info.requestedPermissions.length];
    info.signatures = new Signature[] {new Signature(new byte[] {1})};
    if (Build.VERSION.SDK_INT >= 28) {
      info.signingInfo = new SigningInfo();
      Class<?> type = Mirror.get(info.signingInfo, "mSigningDetails").getClass();
      Object details = Mirror.blank(type.getName(), Map.of());
      Mirror.set(details, "signatures", info.signatures);
      Mirror.set(details, "mSignatures", info.signatures);
      Mirror.set(info.signingInfo, "mSigningDetails", details);
    }
    return info;
  }

  private static PackageParser.Package parse(Path apk) {
    if (Build.VERSION.SDK_INT >= 31) {
      // From Android 12 on, the parser asks the running application for resources and permissions.
      Object permissions =
          Mirror.blank(
              PermissionManager.class.getName(), Map.of("mSplitPermissionInfos", List.of()));
      Application asked =
          new Application() {
            @Override
            public String getSystemServiceName(Class<?> service) {
              return service.getName();
            }

            @Override
            public Resources getResources() {
              return Resources.getSystem();
            }

            @Override
            public Object getSystemService(String name) {
              return permissions;
            }
          };
      Object thread =
          Mirror.blank(ActivityThread.class.getName(), Map.of("mInitialApplication", asked));
      Mirror.set(ActivityThread.class, "sCurrentActivityThread", thread);
    }
    return ShadowPackageParser.callParsePackage(apk);
  }
}
