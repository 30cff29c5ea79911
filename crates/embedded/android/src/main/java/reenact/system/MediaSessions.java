package reenact.system;

import android.media.session.ISessionCallback;
import java.util.HashMap;
import java.util.Map;
import reenact.link.Call;
import reenact.link.Mirror;

/** The app's latest media session: what it says of itself comes back through its controller. */
final class MediaSessions {
  private final Map<String, Object> properties = new HashMap<>();
  private final Remote controller = new Remote();
  private Object callback;

  @Answers
  Object createSession(Call call) {
    callback = call.get(ISessionCallback.class);
    properties.clear();
    return new Remote();
  }

  @Answers
  Object getController(Call call) {
    return controller;
  }

  @Answers({"setPlaybackState", "setExtras", "setQueueTitle"})
  void setMetadata(Call call) {
    properties.put(call.name().substring("set".length()), call.arguments()[0]);
  }

  @Answers({"getPlaybackState", "getExtras", "getQueueTitle"})
  Object getMetadata(Call call) {
    return properties.get(call.name().substring("get".length()));
  }

  @Answers({"pause", "stop", "next", "previous", "seekTo", "fastForward", "rewind"})
  void play(Call call) {
    String event = "on" + Character.toUpperCase(call.name().charAt(0)) + call.name().substring(1);
    Mirror.call(callback, event, "android", call.wide(0));
  }
}
