package reenact.code;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** The classes that a phone gives an app. The JVM holds many more, which the app must not see. */
public final class Platform {
  private static final List<String> JDK =
      List.of("java/", "javax/", "sun/", "jdk/", "org/w3c/dom/", "org/xml/sax/", "reenact/hooks/");

  private static final List<String> FRAMEWORK =
      List.of(
          "android/",
          "com/android/internal/",
          "dalvik/",
          "libcore/",
          "javax/",
          "org/apache/",
          "org/ccil/",
          "org/json/",
          "org/kxml2/",
          "org/xmlpull/");

  /** Libraries that apps bundle, of which some builds of the framework hold a few classes too. */
  private static final List<String> BUNDLED = List.of("android/support/", "android/arch/");

  /** Android's optional libraries, which yield to the app's own copy. */
  private static final List<String> OPTIONAL =
      List.of("org/apache/http/", "org/apache/commons/logging/", "org/apache/commons/codec/");

  /** Where the shared libraries of some phones live. */
  private static final List<String> VENDORS = List.of("com/android/", "com/google/android/maps/");

  private final ZipFile framework;
  private final Map<String, Boolean> interfaces = new ConcurrentHashMap<>();

  public Platform(Path androidJar) throws IOException {
    framework = new ZipFile(androidJar.toFile());
  }

  /** Whether the class came with a later Android, whose jar is on the class path too. */
  boolean isLaterAndroid(String name) {
    return name.startsWith("android/")
        && !isFramework(name)
        && ClassLoader.getSystemResource(name + ".class") != null;
  }

  /** For a class that neither the app nor this device has: whether a phone would lack it too. */
  public boolean isAbsentFromPhones(String name) {
    return isLaterAndroid(name)
        || !Stream.of(JDK, FRAMEWORK, VENDORS).anyMatch(prefixes -> startsWithAny(name, prefixes));
  }

  private boolean isFramework(String name) {
    return startsWithAny(name, FRAMEWORK)
        && !startsWithAny(name, BUNDLED)
        && framework.getEntry(name + ".class") != null;
  }

  /** Whether the platform's class is used even if the app has one of that name. */
  boolean comesFirst(String name) {
    return name.startsWith("java/") || isFramework(name) && !startsWithAny(name, OPTIONAL);
  }

  /** Whether the JVM may be asked for a class that the app lacks. */
  boolean mayHave(String name) {
    return startsWithAny(name, JDK) || startsWithAny(name, OPTIONAL) || isFramework(name);
  }

  boolean isInterface(String name) {
    return interfaces.computeIfAbsent(name, Platform::readIsInterface);
  }

  private static boolean readIsInterface(String name) {
    try (InputStream in = ClassLoader.getSystemResourceAsStream(name + ".class")) {
      return in != null && (new ClassReader(in).getAccess() & Opcodes.ACC_INTERFACE) != 0;
    } catch (IOException unreadable) {
      return false;
    }
  }

  private static boolean startsWithAny(String name, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (name.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
