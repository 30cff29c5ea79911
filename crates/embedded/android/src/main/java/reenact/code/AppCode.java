package reenact.code;

import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The app's classes: each is translated when first needed, and kept in memory and on disk. */
public final class AppCode {
  /** The name of the app's class loaders, which marks its frames in a stack trace. */
  public static final String LOADER_NAME = "apk";

  private final DexFiles dex;
  private final Platform platform;
  private final Translator translator;
  private final Path cache;
  private final URLClassLoader resources;
  private final Map<String, byte[]> translated = new ConcurrentHashMap<>();

  public AppCode(List<Path> apks, Platform platform, Path cache) throws IOException {
    this.dex = new DexFiles(apks);
    this.platform = platform;
    this.translator = new Translator(dex, platform);
    this.cache = cache;
    this.resources = new URLClassLoader(urls(apks), null);
  }

  private static URL[] urls(List<Path> apks) throws MalformedURLException {
    URL[] urls = new URL[apks.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = apks.get(i).toUri().toURL();
    }
    return urls;
  }

  /** A loader for one process. A new one means fresh statics, as a new process has. */
  public ClassLoader newLoader() {
    return new Loader();
  }

  /** The internal names of the classes in a package and below it. */
  public Collection<String> classesUnder(String packageName) {
    return dex.startingWith(packageName.replace('.', '/') + "/");
  }

  /** The class file for an internal name. */
  public byte[] classFile(String name) {
    byte[] known = translated.get(name);
    if (known == null) {
      known = readOrTranslate(name);
      translated.put(name, known);
    }
    return known;
  }

  private byte[] readOrTranslate(String name) {
    Path file = cache.resolve(dex.number(name) + ".class");
    try {
      return Files.readAllBytes(file);
    } catch (IOException notCached) {
      byte[] code = translator.translate(name);
      store(code, file);
      return code;
    }
  }

  private static void store(byte[] code, Path file) {
    long writer = ProcessHandle.current().pid() ^ (long) Thread.currentThread().hashCode() << 32;
    Path draft = file.resolveSibling(writer + ".part");
    try {
      Files.write(draft, code);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException unwritable) {
      // The cache only saves time.
    }
  }

  private final class Loader extends ClassLoader {
    private static final int LOADER_FRAMES = 5;

    static {
      registerAsParallelCapable();
    }

    Loader() {
      super(LOADER_NAME, getPlatformClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      String internal = name.replace('.', '/');
      boolean own = dex.has(internal) && !platform.comesFirst(internal);
      if (!own
          && !platform.mayHave(internal)
          && !(isListingMembers() && platform.isLaterAndroid(internal))) {
        throw new ClassNotFoundException(name);
      }
      if (!own) {
        return Class.forName(name, false, AppCode.class.getClassLoader());
      }
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        return loaded == null ? define(name, internal) : loaded;
      }
    }

    /** To find one member, the JVM loads the types of all. ART loads only those of that one. */
    private static boolean isListingMembers() {
      return StackWalker.getInstance()
          .walk(
              frames ->
                  frames
                      .limit(LOADER_FRAMES)
                      .anyMatch(frame -> frame.getMethodName().matches("getDeclared\\w+0")));
    }

    private Class<?> define(String name, String internal) {
      // An interruption would close the cache's file in mid-read; it belongs to the app.
      boolean interrupted = Thread.interrupted();
      byte[] code;
      try {
        code = classFile(internal);
      } catch (RuntimeException untranslatable) {
        throw new ClassFormatError("cannot translate " + name + ": " + untranslatable);
      } finally {
        if (interrupted) {
          Thread.currentThread().interrupt();
        }
      }
      return defineClass(name, code, 0, code.length);
    }

    @Override
    protected URL findResource(String name) {
      return resources.findResource(name);
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
      return resources.findResources(name);
    }
  }
}
