package reenact.os;

import android.app.ActivityThread;
import android.os.Build;
import android.os.SystemProperties;
import java.util.List;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.util.TempDirectory;
import reenact.Options;
import reenact.hooks.Kernel;
import reenact.link.Mirror;
import reenact.link.Shadows;
import reenact.link.Table;

/** What the zygote does once, before any app starts. */
public final class Boot {
  private Boot() {}

  public static Storage boot(Options options) throws Exception {
    Kernel.answerWith(new SystemCalls());
    Storage storage = new Storage(options);
    Shadows.announce(options.api());
    RuntimeEnvironment.setAndroidFrameworkJarPath(options.android());
    RuntimeEnvironment.setCompileTimeSystemResources(options::android);
    RuntimeEnvironment.setTempDirectory(new TempDirectory("pipes"));
    for (List<String> property : Table.rows("properties.txt")) {
      SystemProperties.set(property.get(0), property.get(1));
    }
    // The multidex library reads this to learn that the runtime loads every dex file itself.
    System.setProperty("java.vm.version", "2.1.0");
    System.setProperty("http.agent", "Dalvik/2.1.0 (Linux; U; Android)");
    NativeRuntime.load(options);
    if (Build.VERSION.SDK_INT >= 30) {
      Mirror.call(ActivityThread.class, "initializeMainlineModules");
    }
    return storage;
  }
}
