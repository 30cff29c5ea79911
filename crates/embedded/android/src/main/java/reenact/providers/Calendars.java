package reenact.providers;

import android.net.Uri;
import android.provider.CalendarContract;
import java.util.List;

/** The calendar provider, with one local calendar and no events. */
final class Calendars extends Tables {
  @Override
  List<Class<?>> contracts() {
    return List.of(CalendarContract.Instances.class, CalendarContract.Calendars.class);
  }

  @Override
  void seed() {
    var calendar = row("name", "Calendar", "calendar_displayName", "Calendar", "visible", 1);
    calendar.putAll(
        row("account_name", "Phone", "account_type", CalendarContract.ACCOUNT_TYPE_LOCAL));
    calendar.putAll(row("calendar_access_level", CalendarContract.Calendars.CAL_ACCESS_OWNER));
    calendar.putAll(row("ownerAccount", "Phone", "sync_events", 1, "calendar_timezone", "UTC"));
    add("calendars", calendar);
  }

  /** The numbers that end a URI of instances are times, not ids. */
  @Override
  String condition(Uri uri) {
    return table(uri).equals("instances") ? null : super.condition(uri);
  }
}
