package reenact.system;

import android.content.pm.ActivityInfo;
import android.content.pm.ApplicationInfo;
import android.content.res.AssetManager;
import android.content.res.Configuration;
import android.content.res.Resources;
import android.content.res.TypedArray;
import android.util.DisplayMetrics;
import java.util.HashMap;
import java.util.Map;
import reenact.link.Mirror;

/** What the system reads from the app's resources, whether or not its process runs. */
final class Themes {
  private static final int[] SEE_THROUGH = {
    android.R.attr.windowIsFloating, android.R.attr.windowIsTranslucent
  };

  private static final Map<Integer, Boolean> TRANSLUCENT = new HashMap<>();
  private static Resources resources;

  private Themes() {}

  /** Whether the activity beneath stays visible. */
  static boolean isTranslucent(ActivityInfo info) {
    return TRANSLUCENT.computeIfAbsent(
        info.getThemeResource(),
        style -> {
          if (style == 0) {
            return false;
          }
          Resources.Theme theme = resources(info.applicationInfo).newTheme();
          theme.applyStyle(style, true);
          TypedArray values = theme.obtainStyledAttributes(SEE_THROUGH);
          return values.getBoolean(0, false) || values.getBoolean(1, false);
        });
  }

  static String label(ApplicationInfo app) {
    return app.labelRes == 0
        ? String.valueOf(app.nonLocalizedLabel == null ? app.packageName : app.nonLocalizedLabel)
        : resources(app).getString(app.labelRes);
  }

  @SuppressWarnings("deprecation")
  private static Resources resources(ApplicationInfo app) {
    if (resources == null) {
      AssetManager assets = Mirror.make(AssetManager.class);
      assets.addAssetPath(app.sourceDir);
      DisplayMetrics metrics = new DisplayMetrics();
      metrics.setToDefaults();
      resources = new Resources(assets, metrics, new Configuration());
    }
    return resources;
  }
}
