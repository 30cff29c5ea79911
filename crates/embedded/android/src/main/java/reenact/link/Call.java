package reenact.link;

import java.lang.reflect.Method;

/**
 * A call that the device answers. Arguments are found by type, because their number and order
 * change from one Android to the next.
 */
public final class Call {
  private final Method method;
  private final Object receiver;
  private final Object[] arguments;
  private final Class<?>[] types;

  public Call(Method method, Object receiver, Object[] arguments) {
    this.method = method;
    this.receiver = receiver;
    this.arguments = arguments == null ? new Object[0] : arguments;
    this.types = method.getParameterTypes();
  }

  public String name() {
    return method.getName().substring(method.getName().indexOf('$') + 1);
  }

  public Class<?> returnType() {
    return method.getReturnType();
  }

  public Object receiver() {
    return receiver;
  }

  /** The arguments themselves: a change here reaches {@link #proceed}. */
  public Object[] arguments() {
    return arguments;
  }

  /** The first argument declared with this type, or null. */
  public <T> T get(Class<T> type) {
    return get(type, 0);
  }

  /** The nth argument declared with this type, counted from the last if negative; or null. */
  public <T> T get(Class<T> type, int nth) {
    return type.cast(find(type, nth));
  }

  public String string(int nth) {
    return get(String.class, nth);
  }

  /** The nth {@code int}, or 0. */
  public int integer(int nth) {
    return find(int.class, nth) instanceof Integer value ? value : 0;
  }

  /** The nth {@code long}, or 0. */
  public long wide(int nth) {
    return find(long.class, nth) instanceof Long value ? value : 0;
  }

  /** The nth {@code boolean}, or false. */
  public boolean flag(int nth) {
    return find(boolean.class, nth) instanceof Boolean value && value;
  }

  /** Flags that were an {@code int} before they became a {@code long}. */
  public long flags() {
    return find(long.class, 0) == null ? integer(0) : wide(0);
  }

  /** The string that comes straight after the nth argument of this type. */
  public String stringAfter(Class<?> type, int nth) {
    return (String) arguments[position(type, nth) + 1];
  }

  /** Runs the framework's own method. */
  public Object proceed() {
    return Mirror.invoke(method, receiver, arguments);
  }

  private Object find(Class<?> type, int nth) {
    int position = position(type, nth);
    return position < 0 ? null : arguments[position];
  }

  private int position(Class<?> type, int nth) {
    int skip = nth < 0 ? -nth - 1 : nth;
    for (int i = 0; i < types.length; i++) {
      int position = nth < 0 ? types.length - 1 - i : i;
      if (types[position] == type && skip-- == 0) {
        return position;
      }
    }
    return -1;
  }
}
