package reenact.os;

import android.graphics.Typeface;
import android.text.Hyphenator;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.robolectric.nativeruntime.DefaultNativeRuntimeLoader;
import org.robolectric.pluginapi.NativeRuntimeLoader;
import reenact.Options;
import reenact.link.Mirror;
import reenact.link.Table;

/**
 * Robolectric's native graphics and SQLite. Its own loader unpacks them at every start; here set-up
 * unpacks them once.
 */
public final class NativeRuntime {
  /** From this Android on, the library and its data come in the framework's jar. */
  private static final int BUNDLED_FROM = 35;

  private static final Class<?> LOADER = DefaultNativeRuntimeLoader.class;

  private NativeRuntime() {}

  public static void unpack(Options options) throws IOException {
    JarURLConnection compatibility =
        (JarURLConnection) ClassLoader.getSystemResource("icu/icudt68l.dat").openConnection();
    String system = Mirror.call(LOADER, "osName") + "/" + Mirror.call(LOADER, "arch");
    try (ZipFile shared = compatibility.getJarFile();
        ZipFile android = new ZipFile(options.android().toFile())) {
      ZipFile source = options.api() >= BUNDLED_FROM ? android : shared;
      unpack(source, List.of("native/" + system + "/", "icu/", "hyphen-data/"), options.runtime());
      unpack(shared, Table.lines("fonts.txt"), options.runtime());
    }
  }

  private static void unpack(ZipFile jar, List<String> prefixes, Path into) throws IOException {
    for (ZipEntry entry : Collections.list(jar.entries())) {
      String name = entry.getName();
      if (!entry.isDirectory() && prefixes.stream().anyMatch(name::startsWith)) {
        Path folder = into.resolve(name.substring(0, name.indexOf('/')));
        try (InputStream in = jar.getInputStream(entry)) {
          Files.copy(in, Files.createDirectories(folder).resolve(Path.of(name).getFileName()));
        }
      }
    }
  }

  static void load(Options options) throws IOException {
    Path runtime = options.runtime();
    boolean bundled = options.api() >= BUNDLED_FROM;
    DefaultNativeRuntimeLoader loader = new DefaultNativeRuntimeLoader();
    Mirror.<AtomicBoolean>get(LOADER, "loaded").set(true);
    Mirror.<AtomicReference<NativeRuntimeLoader>>get(LOADER, "nativeRuntimeLoader").set(loader);

    String hyphenation = runtime.resolve("hyphen-data").toString();
    System.setProperty("robolectric.nativeruntime.fontdir", runtime.resolve("fonts") + "/");
    System.setProperty("icu.data.path", onlyFile(runtime.resolve("icu")));
    System.setProperty("icu.locale.default", "en-US");
    System.setProperty("hyphen.data.dir", hyphenation);
    if (bundled) {
      System.setProperty("use_base_native_hostruntime", "true");
      System.setProperty("core_native_classes", classes(loader, "getCoreClassNatives"));
      System.setProperty("graphics_native_classes", classes(loader, "getGraphicsNatives"));
      System.setProperty("method_binding_format", Mirror.get(LOADER, "METHOD_BINDING_FORMAT"));
    }
    System.load(onlyFile(runtime.resolve("native")));
    if (bundled) {
      Mirror.call(loader, "invokeDeferredStaticInitializers");
      Mirror.call(LOADER, "setNativeSystemProperty", "ro.hyphen.data.dir", hyphenation);
      Typeface.loadPreinstalledSystemFontMap();
    }
    if (options.api() >= 28) {
      Hyphenator.init();
    }
  }

  private static String classes(DefaultNativeRuntimeLoader loader, String getter) {
    return String.join(",", Mirror.<List<String>>call(loader, getter));
  }

  private static String onlyFile(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.findFirst().orElseThrow().toString();
    }
  }
}
