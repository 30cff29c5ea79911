package reenact.system;

import android.content.Intent;
import android.os.Bundle;
import android.os.Parcel;
import android.os.Parcelable;
import android.os.TransactionTooLargeException;
import org.robolectric.util.Util;

/**
 * Sends values through a parcel, as a binder would. That finds the app's faults in writing and
 * reading them, and leaves the system holding none of the app's objects.
 */
final class Parcels {
  private static final int BINDER_BUFFER_BYTES = 1 << 20;

  private Parcels() {}

  static Intent copy(Intent intent) {
    return copy(intent, Intent.CREATOR);
  }

  static Bundle copy(Bundle bundle) {
    return copy(bundle, Bundle.CREATOR);
  }

  static <T extends Parcelable> T copy(T value, Parcelable.Creator<T> creator) {
    if (value == null) {
      return null;
    }
    Parcel parcel = Parcel.obtain();
    value.writeToParcel(parcel, 0);
    if (parcel.dataSize() > BINDER_BUFFER_BYTES) {
      String size = "data parcel size " + parcel.dataSize() + " bytes";
      throw Util.sneakyThrow(new TransactionTooLargeException(size));
    }
    parcel.setDataPosition(0);
    return creator.createFromParcel(parcel);
  }
}
