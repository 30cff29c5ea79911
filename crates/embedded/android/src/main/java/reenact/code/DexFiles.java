package reenact.code;

import com.googlecode.d2j.node.DexClassNode;
import com.googlecode.d2j.node.DexFileNode;
import com.googlecode.d2j.reader.DexFileReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The classes in an app's dex files, read one at a time. Names are internal: {@code a/b/C}. */
final class DexFiles {
  private static final int LENIENT =
      DexFileReader.IGNORE_READ_EXCEPTION | DexFileReader.DONT_SANITIZE_NAMES;

  private record Place(DexFileReader dex, int index, int number) {}

  private final Map<String, Place> places = new HashMap<>();
  private final List<String> names = new ArrayList<>();
  private final Map<String, List<String>> families = new HashMap<>();
  private final Map<String, Shape> shapes = new ConcurrentHashMap<>();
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
      String name = name(descriptors.get(index));
      if (places.putIfAbsent(name, new Place(dex, index, names.size())) == null) {
        names.add(name);
        families.computeIfAbsent(outermost(name), first -> new ArrayList<>(1)).add(name);
      }
    }
  }

  static String name(String descriptor) {
    return descriptor.substring(1, descriptor.length() - 1);
  }

  boolean has(String name) {
    return places.containsKey(name);
  }

  /** A number below {@link #count} that stands for the class. */
  int number(String name) {
    return places.get(name).number;
  }

  String nameOf(int number) {
    return names.get(number);
  }

  int count() {
    return names.size();
  }

  /** The outermost class of a name, and all that are nested in it. */
  List<String> family(String name) {
    return families.get(outermost(name));
  }

  private static String outermost(String name) {
    int nesting = name.indexOf('$', name.lastIndexOf('/') + 2);
    return nesting < 0 ? name : name.substring(0, nesting);
  }

  Shape shape(String name) {
    int bare = LENIENT | DexFileReader.SKIP_CODE | DexFileReader.SKIP_ANNOTATION;
    return shapes.computeIfAbsent(name, key -> Shape.of(read(key, bare)));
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
