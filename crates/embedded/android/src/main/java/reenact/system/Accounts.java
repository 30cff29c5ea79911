package reenact.system;

import android.accounts.Account;
import android.accounts.AccountManager;
import android.accounts.IAccountAuthenticator;
import android.accounts.IAccountAuthenticatorResponse;
import android.accounts.IAccountManagerResponse;
import android.content.Intent;
import android.os.Bundle;
import android.os.IBinder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import reenact.link.Call;
import reenact.link.Mirror;

/** The accounts that the app adds. The phone starts with none. */
final class Accounts {
  private static final class Secrets {
    String password;
    final Map<String, String> data = new HashMap<>();
    final Map<String, String> tokens = new HashMap<>();
  }

  /** A request that an authenticator is working on, and the binder on which it answers. */
  private static final class Session extends Remote {
    Call request;
  }

  private final Phone phone;
  private final Map<Account, Secrets> accounts = new LinkedHashMap<>();

  Accounts(Phone phone) {
    this.phone = phone;
  }

  @Answers({"getAccountsAsUser", "getAccountsByTypeForPackage"})
  List<Account> getAccounts(Call call) {
    String type = call.string(0);
    return accounts.keySet().stream()
        .filter(account -> type == null || account.type.equals(type))
        .toList();
  }

  @Answers
  void getAccountsByFeatures(Call call) {
    Bundle result = new Bundle();
    result.putParcelableArray(
        AccountManager.KEY_ACCOUNTS, getAccounts(call).toArray(new Account[0]));
    respond(call, "onResult", result);
  }

  @Answers("addAccountExplicitlyWithVisibility")
  Object addAccountExplicitly(Call call) {
    Secrets secrets = new Secrets();
    secrets.password = call.string(0);
    Bundle data = call.get(Bundle.class);
    if (data != null) {
      data.keySet().forEach(key -> secrets.data.put(key, data.getString(key)));
    }
    return accounts.putIfAbsent(call.get(Account.class), secrets) == null;
  }

  @Answers
  boolean removeAccountExplicitly(Call call) {
    return accounts.remove(call.get(Account.class)) != null;
  }

  @Answers("removeAccountAsUser")
  void removeAccount(Call call) {
    Bundle result = new Bundle();
    result.putBoolean(AccountManager.KEY_BOOLEAN_RESULT, removeAccountExplicitly(call));
    respond(call, "onResult", result);
  }

  @Answers
  Object getPassword(Call call) {
    return secrets(call).password;
  }

  @Answers("clearPassword")
  void setPassword(Call call) {
    secrets(call).password = call.string(0);
  }

  @Answers
  Object getUserData(Call call) {
    return secrets(call).data.get(call.string(0));
  }

  @Answers
  void setUserData(Call call) {
    secrets(call).data.put(call.string(0), call.string(1));
  }

  @Answers
  Object peekAuthToken(Call call) {
    return secrets(call).tokens.get(call.string(0));
  }

  @Answers
  void setAuthToken(Call call) {
    secrets(call).tokens.put(call.string(0), call.string(1));
  }

  @Answers
  void invalidateAuthToken(Call call) {
    accounts.values().forEach(secrets -> secrets.tokens.values().remove(call.string(1)));
  }

  @Answers
  void getAuthToken(Call call) {
    Account account = call.get(Account.class);
    String cached = secrets(call).tokens.get(call.string(0));
    if (cached == null) {
      askAuthenticator(call, account, call.string(0));
      return;
    }
    Bundle result = new Bundle();
    result.putString(AccountManager.KEY_AUTHTOKEN, cached);
    result.putString(AccountManager.KEY_ACCOUNT_NAME, account.name);
    result.putString(AccountManager.KEY_ACCOUNT_TYPE, account.type);
    respond(call, "onResult", result);
  }

  @Answers
  void addAccount(Call call) {
    askAuthenticator(call, call.string(0), call.string(1));
  }

  @Answers
  void onResult(Call call) {
    Session session = (Session) call.receiver();
    Bundle result = call.get(Bundle.class);
    if (result != null && result.containsKey(AccountManager.KEY_AUTHTOKEN)) {
      secrets(session.request)
          .tokens
          .put(session.request.string(0), result.getString(AccountManager.KEY_AUTHTOKEN));
    }
    phone.services.unbind(session);
    respond(session.request, "onResult", result);
  }

  @Answers
  void onError(Call call) {
    Session session = (Session) call.receiver();
    phone.services.unbind(session);
    respond(session.request, "onError", call.integer(0), call.string(0));
  }

  /** Passes a request on to the app's own authenticator, which is the only one on the phone. */
  private void askAuthenticator(Call request, Object subject, String tokenType) {
    Session session = new Session();
    session.request = request;
    Object[] values = {
      session.as(IAccountAuthenticatorResponse.class), subject, tokenType, request.get(Bundle.class)
    };
    Consumer<IBinder> ask =
        binder ->
            phone.process.postToBinderThread(
                () ->
                    Mirror.call(
                        IAccountAuthenticator.Stub.asInterface(binder), request.name(), values));
    if (!phone.services.bind(
        new Intent(AccountManager.ACTION_AUTHENTICATOR_INTENT), null, true, session, ask)) {
      respond(request, "onError", AccountManager.ERROR_CODE_REMOTE_EXCEPTION, "bind failure");
    }
  }

  private Secrets secrets(Call call) {
    return accounts.getOrDefault(call.get(Account.class), new Secrets());
  }

  private static void respond(Call call, String method, Object... values) {
    Mirror.call(call.get(IAccountManagerResponse.class), method, values);
  }
}
