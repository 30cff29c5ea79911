package reenact.system;

import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import reenact.code.AppCode;
import reenact.hooks.Clock;
import reenact.process.AppProcess;
import reenact.process.Scheduler;
import reenact.process.Statics;
import reenact.providers.Providers;
import reenact.ui.Toasts;
import reenact.ui.Windows;

/**
 * The system server for one install of the app. The app's threads call into it under its lock; it
 * acts by itself only when they are all quiet.
 */
public final class Phone {
  /** Every install starts at one moment, so that a flow sees the same screens on any day. */
  private static final Instant START = Instant.parse("2025-03-12T10:00:00Z");

  private static final String[] ACTIVITY_MANAGER = {
    "IActivityManager", "IActivityTaskManager", "IActivityClientController"
  };

  private static volatile Phone current;

  public final InstalledApp app;
  public final Profile profile;
  public final AppProcess process;
  public final Scheduler scheduler;
  public final Timers timers = new Timers();
  public final Tasks tasks = new Tasks();
  public final Toasts toasts = new Toasts();

  /** How often the app has reached for the network since the screen was last described. */
  public final AtomicInteger connections = new AtomicInteger();

  public final SettingsStore settings = new SettingsStore();
  public final Display display;
  public final Windows windows;
  public final Packages packages;
  public final Permissions permissions;
  public final Launcher launcher;
  public final Notifications notifications;
  final Switchboard switchboard = new Switchboard();
  final Activities activities;
  final Lifecycle lifecycle;
  final OtherApps otherApps;
  final Services services;
  final Broadcasts broadcasts;
  final PendingIntents pendingIntents;
  private final Providers providers;
  private final Alarms alarms;
  private final Jobs jobs;
  private final Clipboard clipboard;

  private Phone(InstalledApp app, AppCode code, Profile profile) {
    this.app = app;
    this.profile = profile;
    process = new AppProcess(this, code);
    scheduler = new Scheduler(this);
    lifecycle = new Lifecycle(this);
    launcher = new Launcher(this);
    otherApps = switchboard.connect(new OtherApps(this), "ILauncherApps", "IUserManager");
    display =
        switchboard.connect(
            new Display(this), "IDisplayManager", "IUiModeManager", "ILocaleManager");
    windows = switchboard.connect(new Windows(this), "IWindowSession");
    packages = switchboard.connect(new Packages(this), "IPackageManager");
    permissions =
        switchboard.connect(
            new Permissions(this), "IActivityManager", "IPackageManager", "IPermissionManager");
    activities = switchboard.connect(new Activities(this), ACTIVITY_MANAGER);
    services = switchboard.connect(new Services(this), ACTIVITY_MANAGER);
    broadcasts = switchboard.connect(new Broadcasts(this), ACTIVITY_MANAGER);
    pendingIntents = switchboard.connect(new PendingIntents(this), ACTIVITY_MANAGER);
    switchboard.connect(new ProcessFacts(this), ACTIVITY_MANAGER);
    providers = switchboard.connect(new Providers(this), "IActivityManager", "IContentService");
    notifications = switchboard.connect(new Notifications(this), "INotificationManager");
    alarms = switchboard.connect(new Alarms(this), "IAlarmManager");
    jobs = switchboard.connect(new Jobs(this), "IJobScheduler", "IJobCallback");
    switchboard.connect(new Accounts(this), "IAccountManager", "IAccountAuthenticatorResponse");
    clipboard = switchboard.connect(new Clipboard(), "IClipboard");
    switchboard.connect(new Connectivity(this), "IConnectivityManager", "IWifiManager");
    switchboard.connect(new MediaSessions(), "ISessionManager", "ISession", "ISessionController");
    switchboard.connect(new Searchables(this), "ISearchManager");
  }

  /** Makes a phone on which the app has just been installed. */
  public static Phone start(InstalledApp app, AppCode code, Profile profile) {
    if (current == null) {
      Statics.reset();
    }
    // Real servers' certificates are valid only around the real date.
    boolean online = profile.network() == Profile.Network.HOST;
    Clock.restart((online ? Instant.now() : START).toEpochMilli());
    current = new Phone(app, code, profile);
    return current;
  }

  public static Phone current() {
    return current;
  }

  /** Does one thing that is due, and returns whether there was any. */
  public synchronized boolean takeTurn() {
    return lifecycle.step() || windows.step() || timers.step();
  }

  /** Ends the process and forgets what died with it. A crash also takes its task away. */
  public void clearAwayProcess(boolean crashed) {
    process.end();
    lifecycle.processDied(crashed);
    windows.processDied();
    services.processDied();
    broadcasts.processDied();
    providers.processDied();
    jobs.processDied();
    clipboard.processDied();
    timers.processDied();
  }

  public void forceStop() {
    clearAwayProcess(false);
    tasks.clear();
    alarms.clear();
    jobs.clear();
    notifications.clear();
  }
}
