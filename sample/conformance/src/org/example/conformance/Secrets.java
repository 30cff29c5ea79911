package org.example.conformance;

import android.accounts.Account;
import android.accounts.AccountManager;
import android.os.Bundle;
import android.security.keystore.KeyGenParameterSpec;
import android.security.keystore.KeyProperties;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.Signature;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.spec.GCMParameterSpec;

/** Accounts and the Android Keystore. */
public final class Secrets extends Panel {
  private static final String KEYSTORE = "AndroidKeyStore";
  private static final byte[] MESSAGE = "plain words".getBytes(StandardCharsets.UTF_8);

  @Override
  void fill(Bundle state) {
    AccountManager accounts = AccountManager.get(this);
    Account ada = new Account("ada", getPackageName());
    button(
        "Add account",
        () -> Journal.note("added " + accounts.addAccountExplicitly(ada, "pw", null)));
    backgroundButton(
        "Get token", () -> Journal.note(accounts.blockingGetAuthToken(ada, "mail", false)));
    button("Encrypt", Secrets::encrypt);
    button("Sign", Secrets::sign);
    button(
        "List",
        () -> {
          for (Account account : accounts.getAccountsByType(ada.type)) {
            Journal.note(account.name + " with " + accounts.getPassword(account));
          }
          Journal.note(keystore().size() + " keys");
        });
  }

  private static void encrypt() throws GeneralSecurityException, IOException {
    int purposes = KeyProperties.PURPOSE_ENCRYPT | KeyProperties.PURPOSE_DECRYPT;
    KeyGenerator generator = KeyGenerator.getInstance(KeyProperties.KEY_ALGORITHM_AES, KEYSTORE);
    generator.init(
        new KeyGenParameterSpec.Builder("secret", purposes)
            .setBlockModes(KeyProperties.BLOCK_MODE_GCM)
            .setEncryptionPaddings(KeyProperties.ENCRYPTION_PADDING_NONE)
            .build());
    Cipher sealer = Cipher.getInstance("AES/GCM/NoPadding");
    sealer.init(Cipher.ENCRYPT_MODE, generator.generateKey());
    byte[] sealed = sealer.doFinal(MESSAGE);
    Cipher opener = Cipher.getInstance("AES/GCM/NoPadding");
    opener.init(
        Cipher.DECRYPT_MODE,
        keystore().getKey("secret", null),
        new GCMParameterSpec(128, sealer.getIV()));
    Journal.note("decrypted " + new String(opener.doFinal(sealed), StandardCharsets.UTF_8));
  }

  private static void sign() throws GeneralSecurityException, IOException {
    KeyPairGenerator generator =
        KeyPairGenerator.getInstance(KeyProperties.KEY_ALGORITHM_EC, KEYSTORE);
    generator.initialize(
        new KeyGenParameterSpec.Builder("pair", KeyProperties.PURPOSE_SIGN)
            .setDigests(KeyProperties.DIGEST_SHA256)
            .build());
    Signature signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(generator.generateKeyPair().getPrivate());
    signer.update(MESSAGE);
    Signature verifier = Signature.getInstance("SHA256withECDSA");
    verifier.initVerify(keystore().getCertificate("pair").getPublicKey());
    verifier.update(MESSAGE);
    Journal.note("verified " + verifier.verify(signer.sign()));
  }

  private static KeyStore keystore() throws GeneralSecurityException, IOException {
    KeyStore keystore = KeyStore.getInstance(KEYSTORE);
    keystore.load(null);
    return keystore;
  }
}
