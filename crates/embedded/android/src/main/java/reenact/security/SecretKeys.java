package reenact.security;

import android.security.keystore.KeyGenParameterSpec;
import java.security.InvalidAlgorithmParameterException;
import java.security.SecureRandom;
import java.security.spec.AlgorithmParameterSpec;
import javax.crypto.KeyGeneratorSpi;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;

/** Makes AES and HMAC keys in the Keystore. */
final class SecretKeys extends KeyGeneratorSpi {
  private static final String NEEDS_SPEC =
      "Cannot initialize without a KeyGenParameterSpec parameter";

  private final String algorithm;
  private KeyGenParameterSpec spec;

  SecretKeys(String algorithm) {
    this.algorithm = algorithm;
  }

  @Override
  protected void engineInit(AlgorithmParameterSpec given, SecureRandom random)
      throws InvalidAlgorithmParameterException {
    if (!(given instanceof KeyGenParameterSpec keyGen)) {
      throw new InvalidAlgorithmParameterException(NEEDS_SPEC);
    }
    spec = keyGen;
  }

  @Override
  protected void engineInit(SecureRandom random) {
    throw new UnsupportedOperationException(NEEDS_SPEC);
  }

  @Override
  protected void engineInit(int size, SecureRandom random) {
    engineInit(random);
  }

  @Override
  protected SecretKey engineGenerateKey() {
    byte[] bytes = new byte[(spec.getKeySize() > 0 ? spec.getKeySize() : 128) / 8];
    new SecureRandom().nextBytes(bytes);
    SecretKey key = new SecretKeySpec(bytes, algorithm);
    Keystore.put(spec.getKeystoreAlias(), key);
    return key;
  }
}
