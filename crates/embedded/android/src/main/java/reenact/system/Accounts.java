package reenact.system;

import android.accounts.Account;
import android.accounts.AccountManager;
import android.accounts.IAccountManagerResponse;
import android.os.Bundle;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import reenact.link.Call;
import reenact.link.Mirror;
import reenact.process.Doubts;

/** The accounts that the app adds. The phone starts with none. */
final class Accounts {
  private static final class Secrets {
    String password;
    final Map<String, String> data = new HashMap<>();
    final Map<String, String> tokens = new HashMap<>();
  }

  private final Map<Account, Secrets> accounts = new LinkedHashMap<>();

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

  /** These go through an authenticator's own screens, and end as if the user had left them. */
  @Answers({"getAuthToken", "updateCredentials", "confirmCredentialsAsUser"})
  void addAccount(Call call) {
    Doubts.gap("system", "account authenticators are not run");
    respond(call, "onError", AccountManager.ERROR_CODE_CANCELED, "canceled");
  }

  private Secrets secrets(Call call) {
    return accounts.getOrDefault(call.get(Account.class), new Secrets());
  }

  private static void respond(Call call, String method, Object... values) {
    Mirror.call(call.get(IAccountManagerResponse.class), method, values);
  }
}
