package reenact.link;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static method of one {@link Call} that runs instead of the framework's methods, named as
 * {@code class#method method ...}. It replaces every overload, on every Android that has one. Its
 * class must be listed in {@code replacements.txt}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Replaces {
  String[] value();
}
