package reenact.system;

import android.content.ComponentName;
import android.content.Intent;
import android.content.IntentFilter;
import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.pm.ComponentInfo;
import android.content.pm.FeatureInfo;
import android.content.pm.PackageInfo;
import android.content.pm.PackageManager;
import android.content.pm.PackageParser;
import android.content.pm.ProviderInfo;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Table;

/** The package manager: the app's components, and which of them an intent means. */
@SuppressWarnings("deprecation")
public final class Packages {
  private static final List<String> FEATURES = Table.lines("features.txt");

  private final Phone phone;
  private final PackageParser.Package manifest;
  private final Map<ComponentName, Integer> enabledStates = new HashMap<>();

  Packages(Phone phone) {
    this.phone = phone;
    this.manifest = phone.app.manifest;
  }

  /** The app's providers, in the order in which they are created. */
  public List<ProviderInfo> providers() {
    List<ProviderInfo> providers = infos(manifest.providers, ProviderInfo.class, 0);
    providers.sort(Comparator.comparingInt(provider -> -provider.initOrder));
    return providers;
  }

  /** The app's activities for an intent, then other apps'. */
  List<ResolveInfo> activitiesFor(Intent intent, String type, long flags) {
    List<ResolveInfo> found = matches(manifest.activities, intent, type, flags);
    found.addAll(phone.otherApps.activitiesFor(intent, type));
    return found;
  }

  List<ResolveInfo> servicesFor(Intent intent, String type) {
    return matches(manifest.services, intent, type, 0);
  }

  List<ResolveInfo> receiversFor(Intent intent, String type) {
    return matches(manifest.receivers, intent, type, 0);
  }

  ActivityInfo activity(ComponentName name) {
    return named(manifest.activities, ActivityInfo.class, name, 0);
  }

  @Answers("getPackageInfoVersioned")
  Object getPackageInfo(Call call) {
    return packageInfo(call.string(0), call.flags());
  }

  @Answers
  Object getApplicationInfo(Call call) {
    PackageInfo info = packageInfo(call.string(0), 0);
    return info == null ? null : info.applicationInfo;
  }

  @Answers
  List<PackageInfo> getInstalledPackages(Call call) {
    List<String> names = new ArrayList<>(phone.otherApps.packageNames());
    names.add(manifest.packageName);
    return names.stream().map(name -> packageInfo(name, call.flags())).toList();
  }

  @Answers
  List<ApplicationInfo> getInstalledApplications(Call call) {
    return getInstalledPackages(call).stream().map(info -> info.applicationInfo).toList();
  }

  @Answers
  Object getActivityInfo(Call call) {
    ComponentName name = call.get(ComponentName.class);
    ActivityInfo own = named(manifest.activities, ActivityInfo.class, name, call.flags());
    return own == null ? phone.otherApps.activity(name) : own;
  }

  @Answers
  Object getReceiverInfo(Call call) {
    return named(
        manifest.receivers, ActivityInfo.class, call.get(ComponentName.class), call.flags());
  }

  @Answers
  Object getServiceInfo(Call call) {
    return named(manifest.services, ServiceInfo.class, call.get(ComponentName.class), call.flags());
  }

  @Answers
  Object getProviderInfo(Call call) {
    return named(
        manifest.providers, ProviderInfo.class, call.get(ComponentName.class), call.flags());
  }

  @Answers
  Object resolveContentProvider(Call call) {
    return providerOf(call.string(0));
  }

  /** The app's provider for an authority, or null. */
  public ProviderInfo providerOf(String authority) {
    return first(
        providers().stream()
            .filter(provider -> List.of(provider.authority.split(";")).contains(authority))
            .toList());
  }

  @Answers
  List<ResolveInfo> queryIntentActivities(Call call) {
    return activitiesFor(call.get(Intent.class), call.string(0), call.flags());
  }

  @Answers
  List<ResolveInfo> queryIntentActivityOptions(Call call) {
    List<ResolveInfo> options = queryIntentActivities(call);
    ComponentName caller = call.get(ComponentName.class);
    options.removeIf(
        option -> caller != null && option.activityInfo.name.equals(caller.getClassName()));
    return options;
  }

  @Answers
  Object resolveIntent(Call call) {
    return first(queryIntentActivities(call));
  }

  @Answers
  List<ResolveInfo> queryIntentServices(Call call) {
    return servicesFor(call.get(Intent.class), call.string(0));
  }

  @Answers
  Object resolveService(Call call) {
    return first(queryIntentServices(call));
  }

  @Answers
  Object queryIntentReceivers(Call call) {
    return receiversFor(call.get(Intent.class), call.string(0));
  }

  @Answers
  void setComponentEnabledSetting(Call call) {
    enabledStates.put(call.get(ComponentName.class), call.integer(0));
  }

  @Answers
  Object getComponentEnabledSetting(Call call) {
    return enabledStates.get(call.get(ComponentName.class));
  }

  @Answers
  Object hasSystemFeature(Call call) {
    return FEATURES.contains(String.valueOf(call.string(0)));
  }

  @Answers
  Object getSystemAvailableFeatures(Call call) {
    List<FeatureInfo> features = new ArrayList<>();
    for (String name : FEATURES) {
      features.add(new FeatureInfo());
      features.get(features.size() - 1).name = name;
    }
    return features;
  }

  @Answers
  Object getPackagesForUid(Call call) {
    return List.of(manifest.packageName);
  }

  @Answers
  Object getNameForUid(Call call) {
    return manifest.packageName;
  }

  @Answers
  Object getPackageUid(Call call) {
    return manifest.packageName.equals(call.string(0)) ? InstalledApp.UID : -1;
  }

  @Answers
  Object getTargetSdkVersion(Call call) {
    return phone.app.targetSdk();
  }

  private PackageInfo packageInfo(String name, long flags) {
    if (!manifest.packageName.equals(name)) {
      return phone.otherApps.packageInfo(name);
    }
    PackageInfo info = phone.app.packageInfo();
    if ((flags & PackageManager.GET_ACTIVITIES) != 0) {
      info.activities =
          infos(manifest.activities, ActivityInfo.class, flags).toArray(ActivityInfo[]::new);
    }
    if ((flags & PackageManager.GET_RECEIVERS) != 0) {
      info.receivers =
          infos(manifest.receivers, ActivityInfo.class, flags).toArray(ActivityInfo[]::new);
    }
    if ((flags & PackageManager.GET_SERVICES) != 0) {
      info.services =
          infos(manifest.services, ServiceInfo.class, flags).toArray(ServiceInfo[]::new);
    }
    if ((flags & PackageManager.GET_PROVIDERS) != 0) {
      info.providers = providers().toArray(ProviderInfo[]::new);
    }
    return info;
  }

  private List<ResolveInfo> matches(
      List<? extends PackageParser.Component<?>> components,
      Intent intent,
      String type,
      long flags) {
    List<ResolveInfo> found = new ArrayList<>();
    ComponentName wanted = intent.getComponent();
    boolean elsewhere =
        intent.getPackage() != null && !intent.getPackage().equals(manifest.packageName);
    for (PackageParser.Component<?> component : components) {
      IntentFilter filter =
          wanted != null || elsewhere ? null : filterFor(component, intent, type, flags);
      if ((filter != null || component.getComponentName().equals(wanted))
          && isEnabled(component, flags)) {
        found.add(resolved(info(component), filter));
      }
    }
    return found;
  }

  private static IntentFilter filterFor(
      PackageParser.Component<?> component, Intent intent, String type, long flags) {
    boolean defaultOnly = (flags & PackageManager.MATCH_DEFAULT_ONLY) != 0;
    for (IntentFilter filter : component.intents) {
      if (accepts(filter, intent, type)
          && (!defaultOnly || filter.hasCategory(Intent.CATEGORY_DEFAULT))) {
        return filter;
      }
    }
    return null;
  }

  static boolean accepts(IntentFilter filter, Intent intent, String type) {
    String action = intent.getAction();
    boolean saysSomething = action != null || type != null || intent.getData() != null;
    return saysSomething
        && filter.match(
                action, type, intent.getScheme(), intent.getData(), intent.getCategories(), "")
            >= 0;
  }

  static ResolveInfo resolved(ComponentInfo info, IntentFilter filter) {
    ResolveInfo resolved = new ResolveInfo();
    Mirror.set(resolved, info instanceof ServiceInfo ? "serviceInfo" : "activityInfo", info);
    resolved.filter = filter;
    if (filter instanceof PackageParser.IntentInfo declared) {
      resolved.labelRes = declared.labelRes;
      resolved.nonLocalizedLabel = declared.nonLocalizedLabel;
      resolved.isDefault = declared.hasDefault;
    }
    return resolved;
  }

  private <T extends ComponentInfo> T named(
      List<? extends PackageParser.Component<?>> components,
      Class<T> type,
      ComponentName name,
      long flags) {
    var same = components.stream().filter(component -> component.getComponentName().equals(name));
    return first(infos(same.toList(), type, flags));
  }

  private <T extends ComponentInfo> List<T> infos(
      List<? extends PackageParser.Component<?>> components, Class<T> type, long flags) {
    List<T> infos = new ArrayList<>();
    for (PackageParser.Component<?> component : components) {
      if (isEnabled(component, flags)) {
        infos.add(type.cast(info(component)));
      }
    }
    return infos;
  }

  /** A copy for the app to keep. Every component runs in the app's one process. */
  private ComponentInfo info(PackageParser.Component<?> component) {
    ComponentInfo declared = Mirror.get(component, "info");
    ComponentInfo info = Mirror.make(declared.getClass(), declared);
    info.metaData = component.metaData;
    info.applicationInfo = phone.app.applicationInfo();
    info.processName = info.applicationInfo.processName;
    return info;
  }

  private boolean isEnabled(PackageParser.Component<?> component, long flags) {
    int state = enabledStates.getOrDefault(component.getComponentName(), 0);
    return (flags & PackageManager.MATCH_DISABLED_COMPONENTS) != 0
        || state == PackageManager.COMPONENT_ENABLED_STATE_ENABLED
        || state == 0 && Mirror.<ComponentInfo>get(component, "info").enabled;
  }

  static <T> T first(List<T> candidates) {
    return candidates.isEmpty() ? null : candidates.get(0);
  }
}
