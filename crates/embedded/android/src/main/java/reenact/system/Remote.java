package reenact.system;

import android.os.Binder;
import android.os.IInterface;
import java.lang.reflect.Proxy;
import reenact.link.Mirror;

/** A binder of the system's. It takes the form of whichever interface the app asks it for. */
public class Remote extends Binder {
  private IInterface face;

  @Override
  public final synchronized IInterface queryLocalInterface(String descriptor) {
    if (face == null) {
      Class<?> type = Mirror.type(descriptor);
      face =
          (IInterface)
              Proxy.newProxyInstance(
                  type.getClassLoader(),
                  new Class<?>[] {type},
                  (proxy, method, arguments) ->
                      switch (method.getName()) {
                        case "asBinder" -> this;
                        case "equals" -> proxy == arguments[0];
                        case "hashCode" -> hashCode();
                        case "toString" -> descriptor;
                        default -> Switchboard.answer(this, method, arguments);
                      });
    }
    return face;
  }

  public final <T> T as(Class<T> type) {
    return type.cast(queryLocalInterface(type.getName()));
  }
}
