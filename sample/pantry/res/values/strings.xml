<?xml version="1.0" encoding="utf-8"?>
<resources>
  <string name="app_name">Pantry</string>
  <string name="welcome_title">Welcome to Pantry</string>
  <string name="welcome_message">Keep track of what is on your shelves. Would you like a few examples to start with?</string>
  <string name="add_examples">Add examples</string>
  <string name="start_empty">Start empty</string>
  <string name="empty_pantry">Your pantry is empty</string>
  <string name="add_item">Add item</string>
  <string name="item">Item</string>
  <string name="name">Name</string>
  <string name="quantity">Quantity</string>
  <string name="choose_shelf">Choose shelf</string>
  <string name="shelves">Shelves</string>
  <string name="take_photo">Take photo</string>
  <string name="photo_taken">Photo attached</string>
  <string name="no_camera">No camera app is installed</string>
  <string name="save">Save</string>
  <string name="name_needed">Enter a name</string>
  <string name="name_taken">You already have this item</string>
  <string name="quantity_needed">Enter a quantity</string>
  <string name="use_one">Use one</string>
  <string name="rename">Rename</string>
  <string name="rename_title">Rename %1$s</string>
  <string name="delete">Delete</string>
  <string name="shopping_list">Shopping list</string>
  <string name="nothing_to_buy">Nothing is running low</string>
  <string name="send_to_contact">Send to a contact</string>
  <string name="contacts_needed">Pantry needs your contacts to send the list</string>
  <string name="no_contacts">You have no contacts</string>
  <string name="statistics">Statistics</string>
  <string name="counting">Counting…</string>
  <string name="statistics_summary">Items: %1$d. Average quantity: %2$d.</string>
  <string name="settings">Settings</string>
  <string name="sort_order">Sort order</string>
  <string name="include_last">Buy before it runs out</string>
  <string name="include_last_summary">List an item when only one is left</string>
  <string name="back_up">Back up now</string>
  <string name="back_up_summary">Keep a copy of your items on this phone</string>
  <string name="backed_up">Backup saved</string>
  <string name="backup_failed">The backup could not be saved</string>
  <string name="about">About</string>
  <string name="about_message">Pantry is the sample app of Reenact. Its bugs are planted.</string>
  <string-array name="example_names">
    <item>Coffee</item>
    <item>Olive oil</item>
    <item>Rice</item>
  </string-array>
  <string-array name="shelf_names">
    <item>Cupboard</item>
    <item>Fridge</item>
    <item>Freezer</item>
    <item>Cellar</item>
  </string-array>
  <string-array name="sort_labels">
    <item>By name</item>
    <item>By quantity</item>
  </string-array>
  <string-array name="sort_columns" translatable="false">
    <item>name</item>
    <item>quantity</item>
  </string-array>
</resources>
