package reenact.system;

import android.app.UiModeManager;
import android.content.pm.ActivityInfo;
import android.content.res.Configuration;
import android.graphics.Rect;
import android.os.Build;
import android.os.LocaleList;
import android.view.DisplayInfo;
import android.view.Surface;
import java.util.List;
import reenact.link.Call;
import reenact.link.Mirror;

/** The display and the configuration that follows from it and from the user's settings. */
public final class Display {
  /** The changes that an activity must declare, or be recreated for. */
  static final int APP_VISIBLE_CHANGES =
      ActivityInfo.CONFIG_LOCALE
          | ActivityInfo.CONFIG_LAYOUT_DIRECTION
          | ActivityInfo.CONFIG_ORIENTATION
          | ActivityInfo.CONFIG_SCREEN_SIZE
          | ActivityInfo.CONFIG_UI_MODE
          | ActivityInfo.CONFIG_FONT_SCALE;

  private static final LocaleList LOCALES = LocaleList.forLanguageTags("en-US");
  private static final int SHORT_DP = 412;
  private static final int LONG_DP = 732;
  private static final int DPI = 240;
  private static final int SHORT_PIXELS = SHORT_DP * DPI / 160;
  private static final int LONG_PIXELS = LONG_DP * DPI / 160;

  private final Phone phone;
  private boolean heldSideways;
  private boolean landscape;
  private boolean dark;
  private LocaleList appLocales = LocaleList.getEmptyLocaleList();
  private volatile Configuration configuration = build(1);

  Display(Phone phone) {
    this.phone = phone;
  }

  /** Never changed once it has been returned. */
  public Configuration configuration() {
    return configuration;
  }

  public boolean isLandscape() {
    return landscape;
  }

  public Rect bounds() {
    return landscape
        ? new Rect(0, 0, LONG_PIXELS, SHORT_PIXELS)
        : new Rect(0, 0, SHORT_PIXELS, LONG_PIXELS);
  }

  public void hold(boolean sideways) {
    heldSideways = sideways;
  }

  public void setDarkMode(boolean on) {
    dark = on;
  }

  /** Turns as the phone is held, unless an activity insists. Returns whether anything changed. */
  boolean follow(List<ActivityRecord> showing) {
    landscape = heldSideways;
    for (int i = showing.size() - 1; i >= 0; i--) {
      landscape = isLandscapeFor(showing.get(i).orientation);
    }
    Configuration wanted = build(configuration.seq + 1);
    boolean changed = (configuration.diff(wanted) & APP_VISIBLE_CHANGES) != 0;
    if (changed) {
      configuration = wanted;
      phone.windows.displayChanged();
    }
    return changed;
  }

  private boolean isLandscapeFor(int requested) {
    return switch (requested) {
      case ActivityInfo.SCREEN_ORIENTATION_LOCKED ->
          configuration.orientation == Configuration.ORIENTATION_LANDSCAPE;
      case ActivityInfo.SCREEN_ORIENTATION_LANDSCAPE,
          ActivityInfo.SCREEN_ORIENTATION_SENSOR_LANDSCAPE,
          ActivityInfo.SCREEN_ORIENTATION_REVERSE_LANDSCAPE,
          ActivityInfo.SCREEN_ORIENTATION_USER_LANDSCAPE ->
          true;
      case ActivityInfo.SCREEN_ORIENTATION_PORTRAIT,
          ActivityInfo.SCREEN_ORIENTATION_SENSOR_PORTRAIT,
          ActivityInfo.SCREEN_ORIENTATION_REVERSE_PORTRAIT,
          ActivityInfo.SCREEN_ORIENTATION_USER_PORTRAIT,
          ActivityInfo.SCREEN_ORIENTATION_NOSENSOR ->
          false;
      default -> landscape;
    };
  }

  private Configuration build(int sequence) {
    Configuration built = new Configuration();
    built.seq = sequence;
    built.fontScale = 1;
    built.densityDpi = DPI;
    built.screenWidthDp = landscape ? LONG_DP : SHORT_DP;
    built.screenHeightDp = landscape ? SHORT_DP : LONG_DP;
    built.smallestScreenWidthDp = SHORT_DP;
    built.orientation =
        landscape ? Configuration.ORIENTATION_LANDSCAPE : Configuration.ORIENTATION_PORTRAIT;
    built.screenLayout =
        Configuration.SCREENLAYOUT_SIZE_NORMAL
            | Configuration.SCREENLAYOUT_LONG_YES
            | Configuration.SCREENLAYOUT_ROUND_NO;
    built.uiMode =
        Configuration.UI_MODE_TYPE_NORMAL
            | (dark ? Configuration.UI_MODE_NIGHT_YES : Configuration.UI_MODE_NIGHT_NO);
    built.touchscreen = Configuration.TOUCHSCREEN_FINGER;
    built.keyboard = Configuration.KEYBOARD_NOKEYS;
    built.keyboardHidden = Configuration.KEYBOARDHIDDEN_NO;
    built.hardKeyboardHidden = Configuration.HARDKEYBOARDHIDDEN_YES;
    built.navigation = Configuration.NAVIGATION_NONAV;
    built.navigationHidden = Configuration.NAVIGATIONHIDDEN_YES;
    built.setLocales(appLocales.isEmpty() ? LOCALES : appLocales);
    if (Build.VERSION.SDK_INT >= 28) {
      built.windowConfiguration.setBounds(bounds());
      built.windowConfiguration.setAppBounds(bounds());
      built.windowConfiguration.setWindowingMode(1);
      Mirror.set(built.windowConfiguration, "mRotation", rotation());
    }
    if (Build.VERSION.SDK_INT >= 31) {
      built.windowConfiguration.setMaxBounds(bounds());
      Mirror.set(built.windowConfiguration, "mDisplayRotation", rotation());
      built.fontWeightAdjustment = 0;
    }
    return built;
  }

  private int rotation() {
    return landscape ? Surface.ROTATION_90 : Surface.ROTATION_0;
  }

  @Answers
  Object getDisplayInfo(Call call) {
    if (call.integer(0) != android.view.Display.DEFAULT_DISPLAY) {
      return null;
    }
    DisplayInfo info = new DisplayInfo();
    info.name = "Built-in screen";
    info.type = 1;
    info.state = android.view.Display.STATE_ON;
    info.rotation = rotation();
    info.appWidth = bounds().width();
    info.appHeight = bounds().height();
    info.logicalWidth = info.appWidth;
    info.logicalHeight = info.appHeight;
    info.smallestNominalAppWidth = SHORT_PIXELS;
    info.smallestNominalAppHeight = SHORT_PIXELS;
    info.largestNominalAppWidth = LONG_PIXELS;
    info.largestNominalAppHeight = LONG_PIXELS;
    info.logicalDensityDpi = DPI;
    info.physicalXDpi = DPI;
    info.physicalYDpi = DPI;
    info.supportedModes =
        new android.view.Display.Mode[] {
          new android.view.Display.Mode(0, SHORT_PIXELS, LONG_PIXELS, 60)
        };
    Mirror.set(info, "appsSupportedModes", info.supportedModes);
    return info;
  }

  @Answers
  Object getDisplayIds(Call call) {
    return List.of(android.view.Display.DEFAULT_DISPLAY);
  }

  @Answers
  Object getNightMode(Call call) {
    return dark ? UiModeManager.MODE_NIGHT_YES : UiModeManager.MODE_NIGHT_NO;
  }

  @Answers
  Object getApplicationLocales(Call call) {
    return appLocales;
  }

  @Answers
  void setApplicationLocales(Call call) {
    appLocales = call.get(LocaleList.class);
  }

  @Answers
  Object getSystemLocales(Call call) {
    return LOCALES;
  }
}
