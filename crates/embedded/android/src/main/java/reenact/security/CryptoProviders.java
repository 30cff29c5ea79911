package reenact.security;

import com.google.common.base.Suppliers;
import java.security.Provider;
import java.security.Security;
import java.util.List;
import java.util.function.Supplier;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/** The providers of cryptography that apps ask for by name. Each is made when first asked for. */
public final class CryptoProviders {
  private CryptoProviders() {}

  /** Must run before the JDK first looks at its list of providers. */
  public static void register() {
    int position = 1;
    while (Security.getProperty("security.provider." + position) != null) {
      position++;
    }
    for (Class<?> provider :
        List.of(AndroidKeyStore.class, OpenSsl.class, CipherWorkaround.class, Castle.class)) {
      Security.setProperty("security.provider." + position++, provider.getName());
    }
  }

  /** The Keystore and its generators. */
  public static final class AndroidKeyStore extends Provider {
    private static final long serialVersionUID = 1;

    public AndroidKeyStore() {
      super("AndroidKeyStore", "1", "Android Keystore");
      offer("KeyStore", getName(), Keystore::new);
      for (String algorithm :
          List.of("AES", "HmacSHA1", "HmacSHA256", "HmacSHA384", "HmacSHA512")) {
        offer("KeyGenerator", algorithm, () -> new SecretKeys(algorithm));
      }
      for (String algorithm : List.of("RSA", "EC")) {
        offer("KeyPairGenerator", algorithm, () -> new KeyPairs(algorithm));
      }
    }

    private void offer(String type, String algorithm, Supplier<Object> maker) {
      putService(
          new Service(this, type, algorithm, type, null, null) {
            @Override
            public Object newInstance(Object parameter) {
              return maker.get();
            }
          });
    }
  }

  /** A name of Android's for what Bouncy Castle can do. It comes after all the JDK's providers. */
  private abstract static class Alias extends Provider {
    private static final long serialVersionUID = 1;
    private static final Supplier<Provider> CASTLE = Suppliers.memoize(BouncyCastleProvider::new);

    Alias(String name) {
      super(name, "1", name);
    }

    @Override
    public Service getService(String type, String algorithm) {
      Service own =
          type.startsWith("SSL")
              ? Security.getProvider("SunJSSE").getService(type, algorithm)
              : null;
      return own == null ? CASTLE.get().getService(type, algorithm) : own;
    }
  }

  /** Android's main provider. */
  public static final class OpenSsl extends Alias {
    private static final long serialVersionUID = 1;

    public OpenSsl() {
      super("AndroidOpenSSL");
    }
  }

  /** The provider of ciphers for keys in the Keystore. */
  public static final class CipherWorkaround extends Alias {
    private static final long serialVersionUID = 1;

    public CipherWorkaround() {
      super("AndroidKeyStoreBCWorkaround");
    }
  }

  /** Bouncy Castle itself. */
  public static final class Castle extends Alias {
    private static final long serialVersionUID = 1;

    public Castle() {
      super("BC");
    }
  }
}
