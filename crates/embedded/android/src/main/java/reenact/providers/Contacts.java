package reenact.providers;

import android.content.ContentUris;
import android.content.ContentValues;
import android.database.DatabaseUtils;
import android.net.Uri;
import android.provider.ContactsContract.CommonDataKinds.Email;
import android.provider.ContactsContract.CommonDataKinds.Phone;
import android.provider.ContactsContract.CommonDataKinds.StructuredName;
import android.provider.ContactsContract.CommonDataKinds.StructuredPostal;
import java.util.List;
import java.util.Map;

/** The address book, with one contact. A raw contact and its contact are one row. */
final class Contacts extends Tables {
  private static final String NAME = "Sample Contact";

  private static final Map<String, String> KINDS =
      Map.of(
          "phones", Phone.CONTENT_ITEM_TYPE,
          "emails", Email.CONTENT_ITEM_TYPE,
          "postals", StructuredPostal.CONTENT_ITEM_TYPE);

  @Override
  List<Class<?>> contracts() {
    return List.of(Phone.class);
  }

  @Override
  void seed() {
    add("contacts", person(1, row("has_phone_number", 1)));
    add(
        "data",
        person(
            1, row("mimetype", Phone.CONTENT_ITEM_TYPE, "data1", "+1 202 555 0100", "data2", 2)));
    add(
        "data",
        person(
            1,
            row("mimetype", Email.CONTENT_ITEM_TYPE, "data1", "sample@example.org", "data2", 1)));
    add("data", person(1, row("mimetype", StructuredName.CONTENT_ITEM_TYPE, "data1", NAME)));
  }

  @Override
  String table(Uri uri) {
    String last = String.valueOf(uri.getLastPathSegment());
    if (last.matches("data|entities|entity|photo") || super.table(uri).equals("phone_lookup")) {
      return "data";
    }
    return super.table(uri).matches("raw_contacts|people") ? "contacts" : super.table(uri);
  }

  @Override
  String condition(Uri uri) {
    String kind = uri.getPathSegments().size() < 2 ? null : KINDS.get(uri.getPathSegments().get(1));
    String row = super.table(uri).equals("phone_lookup") ? "0" : super.condition(uri);
    return DatabaseUtils.concatenateWhere(row, kind == null ? null : "mimetype = '" + kind + "'");
  }

  @Override
  public String getType(Uri uri) {
    String kind = uri.getPathSegments().size() < 2 ? null : KINDS.get(uri.getPathSegments().get(1));
    String item = kind == null ? "vnd.android.cursor.item/contact" : kind;
    return super.condition(uri) == null ? item.replace(".item/", ".dir/") : item;
  }

  /** Fills in what the real provider derives: ids that join the tables, and the name on both. */
  @Override
  public Uri insert(Uri uri, ContentValues given) {
    Uri added = super.insert(uri, given);
    Long owner = table(uri).equals("data") ? given.getAsLong("raw_contact_id") : null;
    long contact = owner == null ? ContentUris.parseId(added) : owner;
    update(
        added,
        row("contact_id", contact, "lookup", "key" + contact, "in_visible_group", 1),
        null,
        null);
    if (StructuredName.CONTENT_ITEM_TYPE.equals(given.get("mimetype"))) {
      ContentValues name = row("display_name", given.get("data1"));
      for (String table : new String[] {"contacts", "data"}) {
        update(uri.buildUpon().path(table).build(), name, "contact_id = " + contact, null);
      }
    }
    return added;
  }

  private static ContentValues person(int id, ContentValues row) {
    row.putAll(row("contact_id", id, "raw_contact_id", id, "lookup", "key" + id));
    row.putAll(
        row(
            "display_name",
            NAME,
            "display_name_alt",
            NAME,
            "sort_key",
            NAME,
            "in_visible_group",
            1));
    return row;
  }
}
