package org.example.pantry;

/**
 * One switch for each planted bug, named as its report and flow are. The build writes {@code
 * Variant}; as these are constants, the buggy APK holds none of the mending code.
 */
final class Fixed {
  static final boolean BACKUP_FREEZE = Variant.FIXED;
  static final boolean CONTACTS_DENIED = Variant.FIXED;
  static final boolean DUPLICATE_NAME = Variant.FIXED;
  static final boolean EMPTY_QUANTITY = Variant.FIXED;
  static final boolean EMPTY_STATISTICS = Variant.FIXED;
  static final boolean NO_CAMERA = Variant.FIXED;
  static final boolean RENAME_ROTATION = Variant.FIXED;
  static final boolean SHELF_BACK = Variant.FIXED;
  static final boolean SHOPPING_RETURN = Variant.FIXED;

  private Fixed() {}
}
