-allowaccessmodification
-repackageclasses
-keepattributes LineNumberTable,SourceFile
-renamesourcefileattribute SourceFile

# Android makes a fragment anew by its name.
-keep,allowobfuscation class * extends android.app.Fragment { <init>(); }
