package reenact.security;

import java.io.InputStream;
import java.io.OutputStream;
import java.security.Key;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.KeyStoreSpi;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.util.Collections;
import java.util.Date;
import java.util.Enumeration;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import javax.crypto.SecretKey;

/** The Android Keystore. Its keys are the JDK's ordinary ones, and last until the next install. */
public final class Keystore extends KeyStoreSpi {
  private record Stored(Key key, Certificate[] chain, Date created) {}

  private static final Map<String, Stored> ENTRIES = new ConcurrentSkipListMap<>();

  public static void wipe() {
    ENTRIES.clear();
  }

  static void put(String alias, Key key, Certificate... chain) {
    ENTRIES.put(
        alias, new Stored(key, chain == null || chain.length == 0 ? null : chain, new Date()));
  }

  private static Stored get(String alias) {
    return ENTRIES.getOrDefault(alias, new Stored(null, null, null));
  }

  @Override
  public Key engineGetKey(String alias, char[] password) {
    return get(alias).key;
  }

  @Override
  public KeyStore.Entry engineGetEntry(String alias, KeyStore.ProtectionParameter protection) {
    Stored stored = get(alias);
    if (stored.key instanceof SecretKey secret) {
      return new KeyStore.SecretKeyEntry(secret);
    } else if (stored.key instanceof PrivateKey key) {
      return new KeyStore.PrivateKeyEntry(key, stored.chain);
    }
    return stored.chain == null ? null : new KeyStore.TrustedCertificateEntry(stored.chain[0]);
  }

  @Override
  public void engineSetEntry(
      String alias, KeyStore.Entry entry, KeyStore.ProtectionParameter protection) {
    if (entry instanceof KeyStore.SecretKeyEntry secret) {
      put(alias, secret.getSecretKey());
    } else if (entry instanceof KeyStore.PrivateKeyEntry pair) {
      put(alias, pair.getPrivateKey(), pair.getCertificateChain());
    } else if (entry instanceof KeyStore.TrustedCertificateEntry trusted) {
      put(alias, null, trusted.getTrustedCertificate());
    }
  }

  @Override
  public Certificate[] engineGetCertificateChain(String alias) {
    return get(alias).chain;
  }

  @Override
  public Certificate engineGetCertificate(String alias) {
    return get(alias).chain == null ? null : get(alias).chain[0];
  }

  @Override
  public Date engineGetCreationDate(String alias) {
    return get(alias).created;
  }

  @Override
  public void engineSetKeyEntry(String alias, Key key, char[] password, Certificate[] chain) {
    put(alias, key, chain);
  }

  @Override
  public void engineSetKeyEntry(String alias, byte[] key, Certificate[] chain)
      throws KeyStoreException {
    throw new KeyStoreException("Operation not supported because key encoding is unknown");
  }

  @Override
  public void engineSetCertificateEntry(String alias, Certificate certificate) {
    put(alias, null, certificate);
  }

  @Override
  public void engineDeleteEntry(String alias) {
    ENTRIES.remove(alias);
  }

  @Override
  public Enumeration<String> engineAliases() {
    return Collections.enumeration(ENTRIES.keySet());
  }

  @Override
  public boolean engineContainsAlias(String alias) {
    return ENTRIES.containsKey(alias);
  }

  @Override
  public int engineSize() {
    return ENTRIES.size();
  }

  @Override
  public boolean engineIsKeyEntry(String alias) {
    return get(alias).key != null;
  }

  @Override
  public boolean engineIsCertificateEntry(String alias) {
    return engineContainsAlias(alias) && !engineIsKeyEntry(alias);
  }

  @Override
  public String engineGetCertificateAlias(Certificate certificate) {
    return ENTRIES.keySet().stream()
        .filter(alias -> certificate.equals(engineGetCertificate(alias)))
        .findFirst()
        .orElse(null);
  }

  @Override
  public void engineStore(OutputStream stream, char[] password) {
    throw new UnsupportedOperationException("Can not serialize AndroidKeyStore to OutputStream");
  }

  @Override
  public void engineLoad(InputStream stream, char[] password) {}
}
