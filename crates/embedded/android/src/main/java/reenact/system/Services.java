package reenact.system;

import android.app.ActivityManager;
import android.app.IServiceConnection;
import android.app.Notification;
import android.app.Service;
import android.app.ServiceStartArgs;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.content.pm.ParceledListSlice;
import android.content.pm.ResolveInfo;
import android.content.pm.ServiceInfo;
import android.content.res.CompatibilityInfo;
import android.os.Binder;
import android.os.Build;
import android.os.IBinder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import reenact.link.Call;
import reenact.link.Mirror;

/** Started, bound and foreground services. */
final class Services {
  /** One intent with which clients bind. The service is asked for its binder once. */
  private static final class Binding {
    final Map<Object, Consumer<IBinder>> clients = new LinkedHashMap<>();
    boolean requested;
    boolean published;
    IBinder binder;
  }

  /** The system's record of a service, and its token. */
  private static final class Running extends Binder {
    final ServiceInfo info;
    final Map<Intent.FilterComparison, Binding> bindings = new LinkedHashMap<>();
    boolean created;
    boolean started;
    int lastStartId;
    int notificationId;

    Running(ServiceInfo info) {
      this.info = info;
    }

    ComponentName name() {
      return new ComponentName(info.packageName, info.name);
    }
  }

  private final Phone phone;
  private final Map<String, Running> services = new LinkedHashMap<>();

  Services(Phone phone) {
    this.phone = phone;
  }

  ComponentName start(Intent intent, String type) {
    Running service = find(intent, type);
    if (service == null) {
      return null;
    }
    create(service);
    service.started = true;
    int id = ++service.lastStartId;
    if (Build.VERSION.SDK_INT >= 26) {
      List<ServiceStartArgs> starts = List.of(new ServiceStartArgs(false, id, 0, intent));
      send("ServiceArgs", service, new ParceledListSlice<>(starts));
    } else {
      send("ServiceArgs", service, id, intent);
    }
    return service.name();
  }

  /** Returns whether there is such a service. The client is given its binder when it has one. */
  boolean bind(Intent intent, String type, boolean create, Object key, Consumer<IBinder> client) {
    Running service = find(intent, type);
    if (service == null) {
      return false;
    }
    Binding binding =
        service.bindings.computeIfAbsent(
            new Intent.FilterComparison(intent), same -> new Binding());
    binding.clients.put(key, client);
    if (binding.published) {
      client.accept(binding.binder);
    } else if (create || service.created) {
      create(service);
    }
    return true;
  }

  void unbind(Object key) {
    for (Running service : List.copyOf(services.values())) {
      service.bindings.forEach(
          (intent, binding) -> {
            if (binding.clients.remove(key) != null
                && binding.clients.isEmpty()
                && binding.requested) {
              send("UnbindService", service, intent.getIntent());
            }
          });
      destroyIfUnused(service);
    }
  }

  void processDied() {
    services.values().forEach(this::removeNotification);
    services.clear();
  }

  @Answers
  Object startService(Call call) {
    return start(Parcels.copy(call.get(Intent.class)), call.string(0));
  }

  @Answers
  Object stopService(Call call) {
    Running service = find(call.get(Intent.class), call.string(0));
    return service != null && stop(service) ? 1 : 0;
  }

  @Answers
  Object stopServiceToken(Call call) {
    int id = call.integer(0);
    return call.get(IBinder.class) instanceof Running service
        && (id < 0 || id == service.lastStartId)
        && stop(service);
  }

  @Answers({"bindIsolatedService", "bindServiceInstance"})
  Object bindService(Call call) {
    Intent intent = Parcels.copy(call.get(Intent.class));
    IServiceConnection connection = call.get(IServiceConnection.class);
    Running service = find(intent, call.string(0));
    boolean create = (call.flags() & Context.BIND_AUTO_CREATE) != 0;
    Consumer<IBinder> client =
        binder -> Mirror.call(connection, "connected", service.name(), binder);
    return bind(intent, call.string(0), create, connection, client) ? 1 : 0;
  }

  @Answers
  Object unbindService(Call call) {
    unbind(call.get(IServiceConnection.class));
    return true;
  }

  @Answers
  void publishService(Call call) {
    Running service = (Running) call.get(IBinder.class);
    Binding binding = service.bindings.get(new Intent.FilterComparison(call.get(Intent.class)));
    if (binding != null) {
      binding.published = true;
      binding.binder = call.get(IBinder.class, 1);
      List.copyOf(binding.clients.values()).forEach(client -> client.accept(binding.binder));
    }
  }

  @Answers
  void setServiceForeground(Call call) {
    if (call.get(IBinder.class) instanceof Running service) {
      if (call.get(Notification.class) != null) {
        service.notificationId = call.integer(0);
        phone.notifications.post(null, service.notificationId, call.get(Notification.class));
      } else if ((call.integer(1) & Service.STOP_FOREGROUND_REMOVE) != 0) {
        removeNotification(service);
      }
    }
  }

  @Answers
  Object getServices(Call call) {
    List<ActivityManager.RunningServiceInfo> running = new ArrayList<>();
    for (Running service : services.values()) {
      if (service.created) {
        ActivityManager.RunningServiceInfo info = new ActivityManager.RunningServiceInfo();
        info.service = service.name();
        info.process = service.info.processName;
        info.started = service.started;
        info.foreground = service.notificationId != 0;
        running.add(info);
      }
    }
    return running;
  }

  private Running find(Intent intent, String type) {
    ResolveInfo found = Packages.first(phone.packages.servicesFor(intent, type));
    return found == null
        ? null
        : services.computeIfAbsent(found.serviceInfo.name, name -> new Running(found.serviceInfo));
  }

  /** Creates the service if need be, and asks it for the binders that clients are waiting for. */
  private void create(Running service) {
    if (!service.created) {
      service.created = true;
      send("CreateService", service, service.info, CompatibilityInfo.DEFAULT_COMPATIBILITY_INFO);
    }
    service.bindings.forEach(
        (intent, binding) -> {
          if (!binding.requested) {
            binding.requested = true;
            send("BindService", service, intent.getIntent());
          }
        });
  }

  private boolean stop(Running service) {
    boolean wasStarted = service.started;
    service.started = false;
    destroyIfUnused(service);
    return wasStarted;
  }

  private void destroyIfUnused(Running service) {
    boolean bound =
        service.bindings.values().stream().anyMatch(binding -> !binding.clients.isEmpty());
    if (!service.started
        && !bound
        && services.remove(service.info.name, service)
        && service.created) {
      removeNotification(service);
      send("StopService", service);
    }
  }

  private void removeNotification(Running service) {
    if (service.notificationId != 0) {
      phone.notifications.cancel(null, service.notificationId);
    }
    service.notificationId = 0;
  }

  private void send(String message, Object... values) {
    phone.process.send("schedule" + message, values);
  }
}
