package org.example.conformance;

import android.accounts.AbstractAccountAuthenticator;
import android.accounts.Account;
import android.accounts.AccountAuthenticatorResponse;
import android.accounts.AccountManager;
import android.app.Service;
import android.content.Context;
import android.content.Intent;
import android.os.Bundle;
import android.os.IBinder;

/** Owns this app's type of account, and makes up tokens for it. */
public final class Authenticator extends Service {
  @Override
  public IBinder onBind(Intent intent) {
    return new Tokens(this).getIBinder();
  }

  private static final class Tokens extends AbstractAccountAuthenticator {
    Tokens(Context context) {
      super(context);
    }

    @Override
    public Bundle getAuthToken(
        AccountAuthenticatorResponse response, Account account, String type, Bundle options) {
      Bundle answer = new Bundle();
      answer.putString(AccountManager.KEY_ACCOUNT_NAME, account.name);
      answer.putString(AccountManager.KEY_ACCOUNT_TYPE, account.type);
      answer.putString(AccountManager.KEY_AUTHTOKEN, type + " token of " + account.name);
      return answer;
    }

    @Override
    public String getAuthTokenLabel(String type) {
      return type;
    }

    @Override
    public Bundle addAccount(
        AccountAuthenticatorResponse response,
        String type,
        String token,
        String[] features,
        Bundle options) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Bundle confirmCredentials(
        AccountAuthenticatorResponse response, Account account, Bundle options) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Bundle editProperties(AccountAuthenticatorResponse response, String type) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Bundle hasFeatures(
        AccountAuthenticatorResponse response, Account account, String[] features) {
      throw new UnsupportedOperationException();
    }

    @Override
    public Bundle updateCredentials(
        AccountAuthenticatorResponse response, Account account, String type, Bundle options) {
      throw new UnsupportedOperationException();
    }
  }
}
