package reenact.process;

import android.util.LruCache;
import android.util.SparseArray;
import java.net.Authenticator;
import java.net.CookieHandler;
import java.net.ResponseCache;
import java.net.URL;
import java.net.URLConnection;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.TimeZone;
import java.util.concurrent.atomic.AtomicLong;
import reenact.link.Mirror;
import reenact.link.Table;

/** The state of the framework and the JDK that a new process must not inherit from the last. */
public final class Statics {
  private static final List<List<String>> FIELDS = Table.rows("statics.txt");
  private static final Class<?> CRYPTOGRAPHY = Mirror.type("sun.security.jca.Providers");
  private static final Object UNSAFE =
      Mirror.get(Mirror.type("jdk.internal.misc.Unsafe"), "theUnsafe");
  private static final Object PROVIDERS = Mirror.call(CRYPTOGRAPHY, "getProviderList");
  private static final Properties PROPERTIES = (Properties) System.getProperties().clone();

  private Statics() {}

  /** Must first run before any code of the app, whose changes it undoes from then on. */
  public static void reset() {
    for (List<String> row : FIELDS) {
      if (isInitialised(row.get(0))) {
        row.subList(1, row.size()).forEach(field -> reset(Mirror.type(row.get(0)), field));
      }
    }
    forgetSystemServices();
    resetJdk();
  }

  /** A class that was never used has nothing to forget, and this Android may lack it. */
  private static boolean isInitialised(String name) {
    Class<?> type = Mirror.call(ClassLoader.getSystemClassLoader(), "findLoadedClass", name);
    return type != null && !Mirror.<Boolean>call(UNSAFE, "shouldBeInitialized", type);
  }

  private static void reset(Class<?> owner, String field) {
    if (field.equals("*")) {
      Mirror.call(owner, "__staticInitializer__");
      return;
    }
    if (!field.endsWith("[]")) {
      Mirror.set(owner, field, null);
      return;
    }
    Object held = Mirror.get(owner, field.substring(0, field.length() - 2));
    if (held instanceof Map<?, ?> map) {
      map.clear();
    } else if (held instanceof Collection<?> collection) {
      collection.clear();
    } else if (held instanceof SparseArray<?> array) {
      array.clear();
    } else if (held instanceof LruCache<?, ?> cache) {
      cache.evictAll();
    }
  }

  private static void forgetSystemServices() {
    String registry = "android.app.SystemServiceRegistry";
    if (isInitialised(registry)) {
      Map<String, ?> fetchers = Mirror.get(Mirror.type(registry), "SYSTEM_SERVICE_FETCHERS");
      fetchers.values().forEach(fetcher -> Mirror.set(fetcher, "mCachedInstance", null));
    }
  }

  private static void resetJdk() {
    System.setProperties((Properties) PROPERTIES.clone());
    Locale.setDefault(Locale.US);
    TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
    CookieHandler.setDefault(null);
    ResponseCache.setDefault(null);
    Authenticator.setDefault(null);
    Mirror.set(URL.class, "factory", null);
    Mirror.set(URLConnection.class, "factory", null);
    Mirror.call(CRYPTOGRAPHY, "setProviderList", PROVIDERS);
    // With the virtual clock, these make an unseeded generator repeat itself.
    Mirror.<AtomicLong>get(Random.class, "seedUniquifier").set(1);
    Class<?> math = Mirror.type("java.lang.Math$RandomNumberGeneratorHolder");
    Mirror.<Random>get(math, "randomNumberGenerator").setSeed(1);
  }
}
