package reenact.os;

import android.media.audiofx.AudioEffect;
import android.media.audiofx.Equalizer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import reenact.link.Call;
import reenact.link.Replaces;
import reenact.process.Doubts;

/**
 * Audio effects keep their settings and change no sound. The equaliser has a phone's five bands.
 */
final class Effects {
  private static final int[] CENTRE_MILLIHERTZ = {60_000, 230_000, 910_000, 3_600_000, 14_000_000};
  private static final short MOST_MILLIBELS = 1500;
  private static final int PARAM_PROPERTIES = 9;
  private static final List<String> PRESETS =
      List.of("Normal,Classical,Dance,Flat,Folk,Heavy Metal,Hip Hop,Jazz,Pop,Rock".split(","));

  private static final Map<Object, Map<ByteBuffer, byte[]>> SETTINGS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private Effects() {}

  @Replaces("android.media.audiofx.AudioEffect#native_setParameter")
  static Object set(Call call) {
    settings(call).put(name(call), call.get(byte[].class, 1).clone());
    return AudioEffect.SUCCESS;
  }

  /** A setting that was never made is zero. */
  @Replaces("android.media.audiofx.AudioEffect#native_getParameter")
  static Object get(Call call) {
    ByteBuffer name = name(call);
    byte[] value = settings(call).get(name);
    if (value == null) {
      value = call.receiver() instanceof Equalizer ? equaliser(name) : new byte[0];
    }
    byte[] answer = call.get(byte[].class, 1);
    System.arraycopy(Arrays.copyOf(value, answer.length), 0, answer, 0, answer.length);
    return value.length == 0 ? answer.length : Math.min(value.length, answer.length);
  }

  @Replaces("android.media.audiofx.Visualizer#native_setup")
  static Object visualise(Call call) {
    Doubts.madeUp("android.media.audiofx.Visualizer", null);
    return call.proceed();
  }

  @Replaces("android.media.audiofx.Visualizer#getCaptureSizeRange")
  static Object captureSizes(Call call) {
    return new int[] {128, 1024};
  }

  private static byte[] equaliser(ByteBuffer name) {
    ByteBuffer value = ByteBuffer.allocate(32).order(ByteOrder.nativeOrder());
    short bands = (short) CENTRE_MILLIHERTZ.length;
    int argument = name.limit() > Integer.BYTES ? name.getInt(Integer.BYTES) : 0;
    int centre = CENTRE_MILLIHERTZ[Math.floorMod(argument, bands)];
    switch (name.getInt(0)) {
      case Equalizer.PARAM_NUM_BANDS -> value.putShort(bands);
      case Equalizer.PARAM_LEVEL_RANGE ->
          value.putShort((short) -MOST_MILLIBELS).putShort(MOST_MILLIBELS);
      case Equalizer.PARAM_CENTER_FREQ -> value.putInt(centre);
      case Equalizer.PARAM_BAND_FREQ_RANGE -> value.putInt(centre / 2).putInt(centre * 2);
      case Equalizer.PARAM_GET_BAND ->
          value.putShort(
              (short)
                  Arrays.stream(CENTRE_MILLIHERTZ, 0, bands - 1)
                      .filter(lower -> lower * 2 < argument)
                      .count());
      case Equalizer.PARAM_GET_NUM_OF_PRESETS -> value.putShort((short) PRESETS.size());
      case Equalizer.PARAM_GET_PRESET_NAME ->
          value.put(PRESETS.get(argument).getBytes(StandardCharsets.US_ASCII));
      case PARAM_PROPERTIES -> value.putShort((short) 0).putShort(bands);
      default -> {}
    }
    return Arrays.copyOf(value.array(), value.position());
  }

  private static ByteBuffer name(Call call) {
    return ByteBuffer.wrap(call.get(byte[].class).clone()).order(ByteOrder.nativeOrder());
  }

  private static Map<ByteBuffer, byte[]> settings(Call call) {
    return SETTINGS.computeIfAbsent(call.receiver(), effect -> new HashMap<>());
  }
}
