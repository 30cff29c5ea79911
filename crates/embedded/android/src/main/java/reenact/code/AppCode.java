package reenact.code;

import java.io.IOException;
import java.lang.reflect.Field;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Enumeration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import reenact.link.Mirror;

/** The app's classes: each is translated when first needed, and kept on disk. */
public final class AppCode {
  /** The name of the app's class loaders, which marks its frames in a stack trace. */
  public static final String LOADER_NAME = "apk";

  /** What the JDK remembers of a class may hold enum constants, which each process makes anew. */
  private static final List<Field> MEMORIES =
      Stream.of(
              "enumConstants",
              "enumConstantDirectory",
              "annotationData",
              "annotationType",
              "reflectionData")
          .map(name -> Mirror.field(Class.class, name))
          .toList();

  private final DexFiles dex;
  private final Platform platform;
  private final Classes classes;
  private final Translator translator;
  private final Translations translations;
  private final URLClassLoader resources;
  private Loader loader;

  public AppCode(List<Path> apks, Platform platform, Path cache) throws IOException {
    this.dex = new DexFiles(apks);
    this.platform = platform;
    this.classes = new Classes(dex, platform);
    this.translator = new Translator(classes);
    this.translations = new Translations(cache);
    this.resources = new URLClassLoader(urls(apks), null);
    this.loader = new Loader();
  }

  private static URL[] urls(List<Path> apks) throws MalformedURLException {
    URL[] urls = new URL[apks.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = apks.get(i).toUri().toURL();
    }
    return urls;
  }

  public ClassLoader loader() {
    return loader;
  }

  /**
   * Gives the next process fresh statics. A thread that outlives its process may hold a class's
   * lock or write its fields, so then the classes are loaded anew.
   */
  public void processEnded(boolean leftThreads) {
    if (leftThreads) {
      loader = new Loader();
      return;
    }
    loader.initialiser.forget();
    for (Class<?> type : loader.defined) {
      MEMORIES.forEach(memory -> Mirror.write(memory, type, null));
    }
  }

  private byte[] classFile(String name) {
    byte[] code = translations.get(dex.number(name));
    if (code == null) {
      code = translator.translate(name);
      translations.put(dex.number(name), code);
    }
    return code;
  }

  private final class Loader extends ClassLoader {
    private static final int LOADER_FRAMES = 5;

    static {
      registerAsParallelCapable();
    }

    final Initialiser initialiser = new Initialiser(classes, this);
    final Queue<Class<?>> defined = new ConcurrentLinkedQueue<>();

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
      byte[] code;
      try {
        code = classFile(internal);
      } catch (RuntimeException untranslatable) {
        throw new ClassFormatError("cannot translate " + name + ": " + untranslatable);
      }
      Class<?> type = defineClass(name, code, 0, code.length);
      defined.add(type);
      return type;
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
