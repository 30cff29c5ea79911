use reenact_apk::Strings;
use reenact_report::{BugReport, Evidence, WidgetKind};

use crate::{brief, read};

#[track_caller]
fn assert_steps(cases: &[(&str, &str)]) {
    for (text, steps) in cases {
        assert_eq!(brief(&read(text).steps), *steps, "{text}");
    }
}

#[test]
fn each_gesture_has_its_verb() {
    assert_steps(&[
        ("Tap on the Share button", "tap Share"),
        ("Press and hold a recipe", "long_press recipe"),
        ("Double-tap the photo", "double_tap photo"),
        ("Scroll to the bottom", "scroll Down"),
        ("Swipe a recipe from the right", "swipe recipe Left"),
        (
            "Turn the tablet from landscape to portrait",
            "rotate Portrait",
        ),
        ("Hit the hardware back key", "back"),
        ("Tap the three dots in the top right corner", "menu"),
        ("Press Enter", "enter"),
        ("Minimize the app and come back", "home; launch"),
        ("Restart the application", "stop; launch"),
        ("Wait for 2 minutes", "wait=120"),
        ("Create a recipe", "goal create recipe"),
        ("Open the settings of the app", "tap settings"),
    ]);
}

#[test]
fn values_are_told_from_fields() {
    assert_steps(&[
        ("Type \"leek\" into the Search field", "type Search=leek"),
        ("Enter 12.5 as the weight", "type weight=12.5"),
        ("Fill in the title with 'Soup'", "type title=Soup"),
        ("Enter a comma in the price", "type price=,"),
        (
            "Enter title, price and shop",
            "type title; type price; type shop",
        ),
        ("Leave the title blank", "type title="),
        ("Save it with an empty price", "type price=; goal save"),
        ("Change the unit from grams to ounces", "set unit=ounces"),
        ("Create a shelf named Spices", "goal create shelf=Spices"),
    ]);
}

#[track_caller]
fn assert_items(cases: &[(&str, &str)]) {
    for (item, steps) in cases {
        assert_steps(&[(
            &format!("Steps:\n1. Tap Tools\n2. {item}"),
            &format!("tap Tools; {steps}"),
        )]);
    }
}

#[test]
fn a_field_is_told_from_what_it_belongs_to() {
    assert_items(&[
        ("Enter a title for the shelf", "type title shelf"),
        ("Enter a comma for the weight", "type weight=,"),
        ("Enter the wrong weight in a recipe", "type weight"),
        ("Enter Ann Lee for the cook", "type cook"),
        ("Enter 4 in a row", "type row=4"),
        ("Enter the weight (I typed 40, not 4)", "type weight=40"),
        ("Enter your phone number", "type phone number"),
    ]);
}

#[test]
fn an_option_needs_no_verb_of_setting() {
    assert_items(&[
        ("Theme: Dark or Black", "set Theme=Dark"),
        ("language Dutch", "set language=Dutch"),
        ("Font Size", "tap Font Size"),
        ("Theme Settings", "tap Theme Settings"),
        ("Choose move to \"Cellar\"", "set move=Cellar"),
        ("Create a list with metric units", "goal create list"),
        ("Print with A4 layout", "goal print=A4"),
        ("Print with layout: Wide", "goal print=Wide"),
    ]);
}

#[test]
fn a_label_is_known_by_how_it_is_written() {
    assert_items(&[
        ("Create Shopping List", "tap Create Shopping List"),
        ("Sort shelves...", "tap Sort shelves"),
        ("Tick Lock when idle checkbox", "tap Lock when idle"),
        ("Tap Save after picking dark option", "tap dark; tap Save"),
        ("Search for Pea Soup", "goal search for Pea Soup"),
        ("Open with Gallery", "goal open with Gallery"),
        ("Open in browser", "goal open in browser"),
        ("Tap the round + button", "tap +"),
        (
            "Below there is a pencil icon to edit the shelf",
            "tap pencil",
        ),
    ]);
}

#[test]
fn remarks_and_examples_add_no_step_or_word() {
    assert_items(&[
        ("Add a third shelf - the one for tins", "goal add shelf"),
        ("Add two shelves, both with tins", "goal add shelves x2"),
        ("Pick any shelf. For example, pick Spices", "tap Spices"),
    ]);
}

#[test]
fn fixing_is_a_step_only_in_a_list() {
    assert_items(&[("Fix the weight", "goal fix weight")]);
    assert_steps(&[("It dies when I tap Undo. Fix the shelves", "tap Undo")]);
}

#[test]
fn a_slip_is_read_as_the_verb_that_was_meant() {
    assert_items(&[
        ("Tab on Export", "tap Export"),
        ("Tab on the left", "tap Tab"),
    ]);
    assert_steps(&[("Crashes when I try to renmae a shelf", "goal rename shelf")]);
}

#[test]
fn clauses_are_put_in_the_order_of_time() {
    assert_steps(&[
        ("Tools -> Export -> CSV", "tap Tools; tap Export; tap CSV"),
        ("Tap Save after choosing a shelf", "tap shelf; tap Save"),
        ("Before you tap Save, rotate the phone", "rotate; tap Save"),
        ("Rotate the phone before tapping Save", "rotate; tap Save"),
        (
            "It dies if I tap Undo while editing a recipe",
            "goal edit recipe; tap Undo",
        ),
        ("Keep it by tapping the star", "tap star"),
    ]);
}

#[test]
fn a_title_or_review_gives_its_best_steps() {
    assert_steps(&[
        ("Crash on rotation", "rotate"),
        ("Crash when a shelf is deleted", "goal delete shelf"),
        (
            "Love it but sharing a recipe crashes the app. Please add timers",
            "goal share recipe",
        ),
        ("Timer crash", "goal timer"),
        ("My favourite app, but it keeps crashing", ""),
        ("Crashes opening a recipe Would be five stars", "tap recipe"),
        ("Crashes on startup", "launch"),
        (
            "# Tools > Export > crash\n\nUsing an old tablet.",
            "tap Tools; tap Export",
        ),
    ]);
}

#[test]
fn repeats_and_references_are_followed() {
    assert_steps(&[
        ("Tap Undo three times", "tap Undo x3"),
        ("Add two shelves", "goal add shelves x2"),
        (
            "Add a shelf, then add another one",
            "goal add shelf; goal add shelf",
        ),
        (
            "Create a shelf and long press it",
            "goal create shelf; long_press shelf",
        ),
        (
            "1. Tap Edit\n2. Tap Undo\n3. Repeat step 2 twice",
            "tap Edit; tap Undo; tap Undo; tap Undo",
        ),
    ]);
}

#[test]
fn what_is_not_done_is_no_step() {
    let report = read("Don't pick a shelf. Tap Save without typing a title.");
    assert_eq!(brief(&report.steps), "tap Save");
    assert_eq!(brief(&report.avoided), "tap shelf; type title");
}

#[test]
fn lists_survive_slips_and_odd_numbering() {
    assert_steps(&[
        (
            "1.opne the app\n2) Clcik Tools\n3 - Export\n4. crash",
            "launch; tap Tools; tap Export",
        ),
        ("Steps: 1. Tap Tools 2. Tap Export", "tap Tools; tap Export"),
        (
            "1. Tap Tools\n2. Tap Export\n\nOr:\n1. Tap Help\n2. Tap Export",
            "tap Tools; tap Export",
        ),
    ]);
}

#[test]
fn template_expectations_and_details_are_no_steps() {
    let report = read(
        "# Export fails\n<!-- Tap Preview\nto check -->\n- [x] I have searched the issues\n\
         **To Reproduce**\n1. Go to '...'\n2. Tap Export\n3. See error\n\n\
         **Expected behavior**\nOpen the file picker.\n\n**Smartphone:**\n- Device: Move 3\n",
    );
    assert_eq!(brief(&report.steps), "tap Export");
    assert_eq!((&*report.title, report.steps[0].line), ("Export fails", 7));
}

#[test]
fn a_step_keeps_how_and_where() {
    let step = &read("Quickly untick the Sound or Vibration box in Alerts (optional)").steps[0];
    assert_eq!(
        (step.checked, step.hasty, step.optional),
        (Some(false), true, true)
    );
    assert_eq!(step.place.as_deref(), Some("Alerts"));
    assert_eq!(step.alternatives, ["Vibration"]);
    assert_eq!(
        read("Open the Shelves tab").steps[0].widget,
        Some(WidgetKind::Tab)
    );
}

#[test]
fn the_step_before_the_crash_is_marked() {
    let marks = |text| {
        read(text)
            .steps
            .iter()
            .map(|step| step.before_crash)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        marks("1. Tap Edit\n2. Tap Undo\n3. It crashes\n4. Open the app"),
        [false, true, false]
    );
    assert_eq!(
        marks("It crashes when I tap Undo after editing a recipe"),
        [false, true]
    );
    assert_eq!(marks("1. Tap Edit\n2. Tap Undo"), [false, false]);
}

#[test]
fn the_apps_strings_tell_labels_in_every_language() {
    let mut strings = Strings::default();
    strings.app_name = Some("Pantry".into());
    for (name, texts) in [
        ("tools", ["Tools", "Werkzeuge", "工具"]),
        (
            "sync",
            ["Back up and restore", "Sichern und laden", "备份与恢复"],
        ),
    ] {
        for (language, text) in ["", "de", "zh"].into_iter().zip(texts) {
            strings.add(name.into(), language, text.into());
        }
    }
    let evidence = Evidence {
        strings: Some(&strings),
        mapping: None,
    };
    for text in [
        "open pantry, go to tools and tap back up and restore",
        "Start the app, tap \"Werkzeuge\" and then \"Sichern und laden\"",
        "Ich öffne die App, tippe auf Werkzeuge und dann auf „Sichern und laden“. Sie stürzt ab.",
        "1. Start the app\n2. Werkzeuge -> \"Sichern und laden\"",
        "打开应用，点击工具，然后点击备份与恢复就闪退",
    ] {
        let steps = brief(&BugReport::from_text(text, evidence).steps).to_lowercase();
        assert_eq!(
            steps, "launch; tap tools; tap back up and restore",
            "{text}"
        );
    }
}

#[test]
fn a_sentence_goes_on_past_a_wrapped_line() {
    let text = "This morning in the shop I had my shelf list open, long pressed a shelf and then\nchose Rename.";
    assert_steps(&[(text, "tap shelf list; long_press shelf; tap Rename")]);
}

#[test]
fn outcomes_and_things_left_alone_are_no_steps() {
    let actions = |text| {
        let report = reenact_report::BugReport::from_text(text, Default::default());
        Vec::from_iter(report.steps.iter().map(|step| step.action))
    };
    use reenact_report::Verb::{Home, Launch, Rotate, Tap};
    assert_eq!(
        actions("I was out and the app died each time I opened Shelves."),
        [Tap]
    );
    assert_eq!(
        actions("I tapped Save before I had typed a name. Crash."),
        [Tap]
    );
    let list = "1. Leave the unit on grams\n2. Flip to landscape\n3. Switch to other apps\n4. Return to it from recents";
    assert_eq!(actions(list), [Rotate, Home, Launch]);
}
