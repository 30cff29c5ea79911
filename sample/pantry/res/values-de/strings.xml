<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="app_name">Vorrat</string>
  <string name="add_item">Artikel hinzufügen</string>
  <string name="quantity">Menge</string>
  <string name="choose_shelf">Regal wählen</string>
  <string name="save">Speichern</string>
  <string name="rename">Umbenennen</string>
  <string name="delete">Löschen</string>
  <string name="shopping_list">Einkaufsliste</string>
  <string name="statistics">Statistik</string>
  <string name="settings">Einstellungen</string>
</resources>
