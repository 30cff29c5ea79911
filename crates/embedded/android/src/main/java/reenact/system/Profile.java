package reenact.system;

import java.util.Locale;
import org.json.JSONException;
import org.json.JSONObject;

/** The phone around the app. */
public record Profile(
    Network network,
    Grant permissions,
    boolean otherApps,
    boolean keepsActivities,
    boolean largeFile) {
  /** What the network does with a request. */
  public enum Network {
    OFF,
    SLOW,
    HOST
  }

  /**
   * The state of runtime permissions after the install. As under Maestro, an app that is denied one
   * may still ask.
   */
  public enum Grant {
    ASK,
    ALLOW,
    DENY
  }

  public static Profile from(JSONObject profile) throws JSONException {
    return new Profile(
        Network.valueOf(profile.getString("network").toUpperCase(Locale.ROOT)),
        Grant.valueOf(profile.getString("permissions").toUpperCase(Locale.ROOT)),
        profile.getString("other_apps").equals("present"),
        profile.getString("background").equals("kept"),
        profile.getString("storage").equals("large_file"));
  }
}
