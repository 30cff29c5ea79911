//! Settings of the app that a report presupposes and gives no step for.

use crate::grammar::Sentence;
use crate::lists::cue;
use crate::text::Section;
use crate::{Step, Verb, WidgetKind};

const MOST_SETTINGS: usize = 2;

/// "With autosave enabled" and "when 'Sounds' is turned off", as steps that may be left out.
pub(crate) fn settings(sentences: &[Sentence]) -> Vec<Step> {
    let state = pattern!(
        r#"(?i)\b(?:with|when|if|while|make sure|ensure|have)(?: that)?(?: the)? ["'“]?((?:[\w-]+ ){0,5}?[\w-]+)["'”]?(?: (?:option|setting|mode))?(?: is| are)? (enabled|activated|turned on|disabled|turned off)\b"#
    );
    let mut settings: Vec<Step> = Vec::new();
    let told = sentences.iter().filter(|it| {
        !matches!(it.passage.section, Section::Expected | Section::Aside)
            && !cue("works").is_match(&it.lower)
    });
    for found in told.filter_map(|sentence| state.captures(sentence.text)) {
        let (name, state) = (&found[1], found[2].to_lowercase());
        let is_known = settings.iter().any(|it| {
            it.target
                .as_ref()
                .is_some_and(|it| it.eq_ignore_ascii_case(name))
        });
        if !is_known
            && settings.len() < MOST_SETTINGS
            && !cue("phone-switch").is_match(&name.to_lowercase())
        {
            settings.push(Step {
                checked: Some(state != "disabled" && state != "turned off"),
                widget: Some(WidgetKind::Toggle),
                optional: true,
                ..Step::new(&found[0], Verb::Tap).with_target(name)
            });
        }
    }
    settings
}

#[cfg(test)]
mod tests {
    use crate::{BugReport, Evidence};

    #[test]
    fn a_presupposed_setting_is_read_with_its_state() {
        let text = "With autosave enabled, tap Export. It only fails when \"Word wrap\" is turned off. \
                    I tried with wifi disabled.";
        let settings = BugReport::from_text(text, Evidence::default()).settings;
        let read: Vec<_> = settings
            .iter()
            .map(|it| (it.target.as_deref(), it.checked))
            .collect();
        assert_eq!(
            read,
            [
                (Some("autosave"), Some(true)),
                (Some("Word wrap"), Some(false))
            ]
        );
    }
}
