package reenact.code;

import com.googlecode.d2j.node.DexClassNode;
import com.googlecode.d2j.node.DexFileNode;
import com.googlecode.d2j.reader.DexFileReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The classes in an app's dex files, read one at a time. Names are internal: {@code a/b/C}. */
final class DexFiles {
  private static final int LENIENT =
      DexFileReader.IGNORE_READ_EXCEPTION | DexFileReader.DONT_SANITIZE_NAMES;

  private record Place(DexFileReader dex, int index, int number) {}

  private final NavigableMap<String, Place> places = new TreeMap<>();
  private final Map<String, DexClassNode> outlines = new ConcurrentHashMap<>();

  DexFiles(List<Path> apks) throws IOException {
    for (Path apk : apks) {
      try (ZipFile zip = new ZipFile(apk.toFile())) {
        ZipEntry entry = zip.getEntry("classes.dex");
        for (int next = 2; entry != null; entry = zip.getEntry("classes" + next++ + ".dex")) {
          try (InputStream in = zip.getInputStream(entry)) {
            add(new DexFileReader(in.readAllBytes()));
          }
        }
      }
    }
  }

  private void add(DexFileReader dex) {
    List<String> descriptors = dex.getClassNames();
    for (int index = 0; index < descriptors.size(); index++) {
      places.putIfAbsent(name(descriptors.get(index)), new Place(dex, index, places.size()));
    }
  }

  static String name(String descriptor) {
    return descriptor.substring(1, descriptor.length() - 1);
  }

  boolean has(String name) {
    return places.containsKey(name);
  }

  /** A number that stands for the class in file names, where its own name may not be safe. */
  int number(String name) {
    return places.get(name).number;
  }

  Collection<String> startingWith(String prefix) {
    return places.subMap(prefix, prefix + Character.MAX_VALUE).keySet();
  }

  /** The outermost class of a name, and all that are nested in it. */
  List<String> family(String name) {
    int nesting = name.indexOf('$', name.lastIndexOf('/') + 2);
    String outermost = nesting < 0 ? name : name.substring(0, nesting);
    List<String> family = new ArrayList<>(startingWith(outermost + "$"));
    if (has(outermost)) {
      family.add(outermost);
    }
    return family;
  }

  DexClassNode whole(String name) {
    return read(name, LENIENT);
  }

  /** A class without its code. */
  DexClassNode outline(String name) {
    return outlines.computeIfAbsent(name, key -> read(key, LENIENT | DexFileReader.SKIP_CODE));
  }

  private DexClassNode read(String name, int options) {
    Place place = places.get(name);
    DexFileNode file = new DexFileNode();
    synchronized (place.dex) {
      place.dex.accept(file, place.index, options);
    }
    return file.clzs.get(0);
  }
}
