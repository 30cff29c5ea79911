package org.example.conformance;

import android.Manifest;
import android.content.pm.PackageManager;
import android.location.LocationManager;
import android.os.Bundle;
import android.provider.ContactsContract;

/** Asks for a runtime permission, and uses what permissions guard. */
public final class Permissions extends Panel {
  private static final String CONTACTS = Manifest.permission.READ_CONTACTS;

  @Override
  void fill(Bundle state) {
    button("Request", () -> requestPermissions(new String[] {CONTACTS}, 5));
    button(
        "Request undeclared",
        () -> requestPermissions(new String[] {Manifest.permission.CAMERA}, 6));
    button(
        "Check",
        () -> {
          Journal.note("contacts " + outcome(checkSelfPermission(CONTACTS)));
          Journal.note("rationale " + shouldShowRequestPermissionRationale(CONTACTS));
          Journal.note("internet " + outcome(checkSelfPermission(Manifest.permission.INTERNET)));
        });
    button(
        "Use contacts",
        () -> {
          getContentResolver()
              .query(ContactsContract.Contacts.CONTENT_URI, null, null, null, null)
              .close();
          Journal.note("queried");
        });
    button(
        "Use location",
        () ->
            getSystemService(LocationManager.class)
                .getLastKnownLocation(LocationManager.GPS_PROVIDER));
  }

  @Override
  public void onRequestPermissionsResult(int request, String[] permissions, int[] results) {
    Journal.note("request " + request + " " + outcome(results[0]));
  }

  private static String outcome(int result) {
    return result == PackageManager.PERMISSION_GRANTED ? "granted" : "denied";
  }
}
