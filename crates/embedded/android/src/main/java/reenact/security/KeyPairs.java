package reenact.security;

import android.security.KeyPairGeneratorSpec;
import android.security.keystore.KeyGenParameterSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.InvalidAlgorithmParameterException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyPairGeneratorSpi;
import java.security.ProviderException;
import java.security.SecureRandom;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Date;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERSequence;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V3TBSCertificateGenerator;
import org.bouncycastle.asn1.x9.X9ObjectIdentifiers;

/** Makes RSA and EC key pairs in the Keystore. */
final class KeyPairs extends KeyPairGeneratorSpi {
  private final String algorithm;
  private String alias;

  KeyPairs(String algorithm) {
    this.algorithm = algorithm;
  }

  @Override
  @SuppressWarnings("deprecation")
  public void initialize(AlgorithmParameterSpec spec, SecureRandom random)
      throws InvalidAlgorithmParameterException {
    if (spec instanceof KeyGenParameterSpec modern) {
      alias = modern.getKeystoreAlias();
    } else if (spec instanceof KeyPairGeneratorSpec old) {
      alias = old.getKeystoreAlias();
    } else {
      throw new InvalidAlgorithmParameterException("Unsupported params class");
    }
  }

  @Override
  public void initialize(int size, SecureRandom random) {
    throw new IllegalArgumentException(
        "KeyGenParameterSpec required to initialize this KeyPairGenerator");
  }

  @Override
  public KeyPair generateKeyPair() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
      generator.initialize(algorithm.equals("EC") ? 256 : 2048);
      KeyPair pair = generator.generateKeyPair();
      Keystore.put(alias, pair.getPrivate(), certificate(pair));
      return pair;
    } catch (GeneralSecurityException | IOException failed) {
      throw new ProviderException(failed);
    }
  }

  /**
   * It carries the public key. Its signature is a dummy, as a phone's is for a key that cannot
   * sign.
   */
  private static Certificate certificate(KeyPair pair)
      throws GeneralSecurityException, IOException {
    AlgorithmIdentifier signing = new AlgorithmIdentifier(X9ObjectIdentifiers.ecdsa_with_SHA256);
    X500Name name = new X500Name("CN=Fake");
    V3TBSCertificateGenerator body = new V3TBSCertificateGenerator();
    body.setSerialNumber(new ASN1Integer(1));
    body.setSignature(signing);
    body.setIssuer(name);
    body.setSubject(name);
    body.setStartDate(new Time(new Date(0)));
    body.setEndDate(new Time(new Date(2_461_449_600_000L)));
    body.setSubjectPublicKeyInfo(SubjectPublicKeyInfo.getInstance(pair.getPublic().getEncoded()));
    ASN1Encodable[] parts = {body.generateTBSCertificate(), signing, new DERBitString(new byte[1])};
    byte[] encoded = new DERSequence(parts).getEncoded();
    return CertificateFactory.getInstance("X.509")
        .generateCertificate(new ByteArrayInputStream(encoded));
  }
}
