package reenact;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The command line.
 *
 * @param apks the base APK, then its splits
 * @param classes the cache of this app's translated classes
 * @param runtime what set-up unpacked for this Android, or is to unpack if {@code preparing}
 * @param files the user's files, to be put in shared storage
 */
public record Options(
    int api,
    Path android,
    List<Path> apks,
    Path classes,
    Path runtime,
    boolean preparing,
    List<Path> files) {

  /** Whether the app's log and the device's notes go to standard error. */
  public static final boolean LOG = Boolean.getBoolean("reenact.log");

  static Options parse(String[] arguments) {
    List<Path> prepare = paths(arguments, "--prepare");
    List<Path> classes = paths(arguments, "--classes");
    return new Options(
        Integer.parseInt(paths(arguments, "--api").get(0).toString()),
        paths(arguments, "--android").get(0),
        paths(arguments, "--apk"),
        classes.isEmpty() ? null : classes.get(0),
        (prepare.isEmpty() ? paths(arguments, "--runtime") : prepare).get(0),
        !prepare.isEmpty(),
        paths(arguments, "--file"));
  }

  private static List<Path> paths(String[] arguments, String option) {
    List<Path> values = new ArrayList<>();
    for (int i = 0; i + 1 < arguments.length; i += 2) {
      if (arguments[i].equals(option)) {
        values.add(Path.of(arguments[i + 1]));
      }
    }
    return values;
  }
}
