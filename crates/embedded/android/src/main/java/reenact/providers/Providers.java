package reenact.providers;

import android.app.ActivityThread;
import android.content.ContentProvider;
import android.content.ContentProviderClient;
import android.content.ContentResolver;
import android.content.pm.ApplicationInfo;
import android.content.pm.ProviderInfo;
import android.database.IContentObserver;
import android.net.Uri;
import java.util.ArrayList;
import java.util.List;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.link.Replaces;
import reenact.system.Answers;
import reenact.system.InstalledApp;
import reenact.system.Phone;

/** Finds content providers, and tells observers of changes. */
public final class Providers {
  private record Observer(IContentObserver observer, Uri uri, boolean descendants) {
    boolean watches(Uri changed) {
      List<String> own = uri.getPathSegments();
      List<String> other = changed.getPathSegments();
      int shared = Math.min(own.size(), other.size());
      return String.valueOf(uri.getAuthority()).equals(changed.getAuthority())
          && own.subList(0, shared).equals(other.subList(0, shared))
          && (descendants || other.size() <= own.size());
    }
  }

  private final Phone phone;
  private final List<Observer> observers = new ArrayList<>();

  public Providers(Phone phone) {
    this.phone = phone;
  }

  public void processDied() {
    observers.clear();
  }

  /** The app is told to create its own providers itself; the system's are made for it. */
  @Answers
  Object getContentProvider(Call call) {
    String authority = call.string(-1);
    ProviderInfo own = phone.packages.providerOf(authority);
    if (own != null) {
      return Mirror.make(call.returnType(), own);
    }
    ContentProvider provider = systemProvider(authority);
    if (provider == null) {
      return null;
    }
    ProviderInfo info = new ProviderInfo();
    info.authority = authority;
    info.name = authority;
    info.packageName = "android";
    info.exported = true;
    info.applicationInfo = new ApplicationInfo();
    info.applicationInfo.uid = InstalledApp.UID;
    provider.attachInfoForTesting(ActivityThread.currentActivityThread().getSystemContext(), info);
    Object holder = Mirror.make(call.returnType(), info);
    Mirror.set(holder, "provider", provider.getIContentProvider());
    Mirror.set(holder, "noReleaseNeeded", true);
    return holder;
  }

  private ContentProvider systemProvider(String authority) {
    return switch (authority) {
      case Documents.AUTHORITY -> new Documents();
      case "media" -> new Media();
      case "com.android.contacts", "contacts" ->
          phone.permissions.hasPickedContact()
              ? new Contacts()
              : guarded(new Contacts(), "READ_CONTACTS", "WRITE_CONTACTS");
      case "com.android.calendar" -> guarded(new Calendars(), "READ_CALENDAR", "WRITE_CALENDAR");
      case "call_log" -> guarded(new Tables(), "READ_CALL_LOG", "WRITE_CALL_LOG");
      case "sms", "mms", "mms-sms" -> guarded(new Tables(), "READ_SMS");
      case "downloads", "settings", "telephony", "user_dictionary" -> new Tables();
      default -> null;
    };
  }

  private ContentProvider guarded(ContentProvider provider, String... permissions) {
    if (!phone.permissions.holdsAny(permissions)) {
      throw new SecurityException(
          "Permission Denial: opening provider requires android.permission." + permissions[0]);
    }
    return provider;
  }

  @Answers
  void registerContentObserver(Call call) {
    observers.add(
        new Observer(call.get(IContentObserver.class), call.get(Uri.class), call.flag(0)));
  }

  @Answers
  void unregisterContentObserver(Call call) {
    observers.removeIf(known -> known.observer == call.get(IContentObserver.class));
  }

  @Answers
  void notifyChange(Call call) {
    Uri[] many = call.get(Uri[].class);
    for (Uri uri : many == null ? new Uri[] {call.get(Uri.class)} : many) {
      for (Observer known : observers) {
        boolean self = known.observer == call.get(IContentObserver.class);
        if (known.watches(uri) && (!self || call.flag(0))) {
          // An observer without a handler is called on a binder thread, never inside notifyChange.
          phone.process.postToBinderThread(
              () -> Mirror.call(known.observer, "onChange", self, uri));
        }
      }
    }
  }

  /** Every provider lives in the app's process, so it can be asked directly. */
  @Replaces("android.content.ContentResolver#getType")
  static Object typeOf(Call call) {
    Uri uri = call.get(Uri.class);
    ContentResolver resolver = (ContentResolver) call.receiver();
    try (ContentProviderClient client = resolver.acquireContentProviderClient(uri)) {
      return client == null ? null : client.getLocalContentProvider().getType(uri);
    } catch (SecurityException closed) {
      return (uri.getAuthority().endsWith("contacts") ? new Contacts() : new Tables()).getType(uri);
    } catch (RuntimeException failed) {
      // A phone logs it, and says that the type is unknown.
      return null;
    }
  }
}
