package reenact.hooks;

import java.lang.reflect.Array;

/** Carries the contents of an array in a string constant, four characters to an element. */
public final class ArrayData {
  private static final int WIDTH = Long.SIZE / Character.SIZE;

  private ArrayData() {}

  public static String encode(Object data, int start, int end) {
    StringBuilder text = new StringBuilder();
    for (int i = start; i < end; i++) {
      for (int part = WIDTH - 1; part >= 0; part--) {
        text.append((char) (Array.getLong(data, i) >> part * Character.SIZE));
      }
    }
    return text.toString();
  }

  /** Dex gives only the bits; the array says what they are. */
  public static void fill(Object array, int start, String text) {
    for (int i = 0; i < text.length() / WIDTH; i++) {
      long bits = 0;
      for (int part = 0; part < WIDTH; part++) {
        bits = bits << Character.SIZE | text.charAt(i * WIDTH + part);
      }
      if (array instanceof int[] ints) {
        ints[start + i] = (int) bits;
      } else if (array instanceof byte[] bytes) {
        bytes[start + i] = (byte) bits;
      } else if (array instanceof char[] characters) {
        characters[start + i] = (char) bits;
      } else if (array instanceof short[] shorts) {
        shorts[start + i] = (short) bits;
      } else if (array instanceof boolean[] flags) {
        flags[start + i] = bits != 0;
      } else if (array instanceof float[] floats) {
        floats[start + i] = Float.intBitsToFloat((int) bits);
      } else if (array instanceof double[] doubles) {
        doubles[start + i] = Double.longBitsToDouble(bits);
      } else {
        ((long[]) array)[start + i] = bits;
      }
    }
  }
}
