package reenact.system;

import android.os.IBinder;
import android.os.IInterface;
import android.os.Parcel;
import android.os.ResultReceiver;
import android.os.ShellCallback;
import java.io.FileDescriptor;

/**
 * A binder that only names something. It is no {@code Binder}, which the framework would take for
 * its own process's.
 */
class Token implements IBinder {
  @Override
  public String getInterfaceDescriptor() {
    return "";
  }

  @Override
  public boolean pingBinder() {
    return true;
  }

  @Override
  public boolean isBinderAlive() {
    return true;
  }

  @Override
  public IInterface queryLocalInterface(String descriptor) {
    return null;
  }

  @Override
  public void dump(FileDescriptor out, String[] arguments) {}

  @Override
  public void dumpAsync(FileDescriptor out, String[] arguments) {}

  @Override
  public void shellCommand(
      FileDescriptor in,
      FileDescriptor out,
      FileDescriptor errors,
      String[] arguments,
      ShellCallback shell,
      ResultReceiver result) {}

  @Override
  public boolean transact(int code, Parcel data, Parcel reply, int flags) {
    return false;
  }

  @Override
  public void linkToDeath(DeathRecipient recipient, int flags) {}

  @Override
  public boolean unlinkToDeath(DeathRecipient recipient, int flags) {
    return true;
  }
}
