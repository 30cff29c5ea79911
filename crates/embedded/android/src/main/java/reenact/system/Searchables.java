package reenact.system;

import android.app.ActivityThread;
import android.app.SearchableInfo;
import android.content.ComponentName;
import android.content.pm.ActivityInfo;
import android.os.Bundle;
import reenact.link.Call;

/** The search service: which activity searches on behalf of which, as the manifest says. */
final class Searchables {
  private final Phone phone;

  Searchables(Phone phone) {
    this.phone = phone;
  }

  @Answers
  Object getSearchableInfo(Call call) {
    ActivityInfo activity = phone.packages.activity(call.get(ComponentName.class));
    if (activity != null && !has(activity.metaData, "android.app.searchable")) {
      String key = "android.app.default_searchable";
      Bundle data =
          has(activity.metaData, key) ? activity.metaData : activity.applicationInfo.metaData;
      String name = has(data, key) ? data.getString(key) : null;
      activity =
          name == null
              ? null
              : phone.packages.activity(ComponentName.createRelative(activity.packageName, name));
    }
    return activity == null
        ? null
        : SearchableInfo.getActivityMetaData(ActivityThread.currentApplication(), activity, 0);
  }

  private static boolean has(Bundle metaData, String key) {
    return metaData != null && metaData.containsKey(key);
  }
}
