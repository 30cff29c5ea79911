//! Markdown and HTML, as issue trackers leave them.

use super::Item;

/// With plain line ends and spaces, and without the colour codes that a terminal leaves in a log.
pub(crate) fn tidy(text: &str) -> String {
    let text = pattern!(r"\x1b\[[\d;]*m|\x00").replace_all(text, "");
    let text = pattern!(r"\r*\n|\r").replace_all(&text, "\n");
    text.replace(['\u{a0}', '\u{202f}'], " ")
}

/// Line breaks stay, so that line numbers hold.
pub(super) fn without_comments(text: &str) -> String {
    let breaks = |found: &regex::Captures| "\n".repeat(found[0].matches('\n').count());
    pattern!(r"(?s)<!--.*?-->")
        .replace_all(text, breaks)
        .into_owned()
}

/// The line's list marker, and the text after it.
pub(super) fn list_item(line: &str) -> (Option<Item>, &str) {
    let line = line.trim_start_matches([' ', '\t', '>']);
    let numbered = pattern!(
        r"^(?:[-*+] )?(?:\*\*)?(?:(?:[Ss]tep|STEP) ?(\d{1,2})[.:) -]|[(#]?(\d{1,2}) ?(?:\\?[.)]-?|[:、．-]|/ ))(?:\*\*)?\s*"
    );
    if let Some(found) = numbered.captures(line) {
        let rest = &line[found[0].len()..];
        let number = found
            .get(1)
            .or(found.get(2))
            .and_then(|number| number.as_str().parse().ok());
        // "2.5 is the last good version" is no item.
        if found[0].ends_with(' ') || !rest.starts_with(|first: char| first.is_ascii_digit()) {
            return (number.map(Item::Numbered), rest);
        }
    }
    match pattern!(r"^(?:[-*+]\s+|[•·◦]\s*|<li>|[a-h]\) )").find(line) {
        Some(bullet) => (Some(Item::Bullet), &line[bullet.end()..]),
        None => (None, line),
    }
}

/// Without images, link addresses, tags, emphasis and control characters.
pub(super) fn plain(line: &str) -> String {
    let rules = [
        (
            pattern!(r"!\[[^\]]*\]\([^)]*\)|^\s*(?:#+\s|-{3,}|={3,}|```\w*|~~~)|```"),
            "",
        ),
        (pattern!(r"\[([^\]]*)\]\([^)]*\)"), "$1"),
        (pattern!(r"</?kbd>"), "`"),
        (
            pattern!(
                r"</?(?:a|b|i|p|br|hr|em|strong|img|video|div|span|pre|code|details|summary|sub|sup|ul|ol|li|h\d|table|tr|td)(?:\s[^>]*)?/?>"
            ),
            " ",
        ),
        (pattern!(r"\*\*|(^|\s)__|__($|[\s.,:])"), "$1$2"),
        (
            pattern!(r"(^|\s)[*_]([A-Za-z][^*_]*)[*_]($|[\s.,:!?)])"),
            "$1$2$3",
        ),
        (pattern!(r"\\([_*>#.\[\]()-])"), "$1"),
        // CSV doubles quotation marks, once for each export.
        (pattern!(r#""{2,}([^\s"),.])|([^\s"(])"{2,}"#), "$2\"$1"),
        (
            pattern!(r"[\s\x00-\x1f\x7f-\x9f\u{200b}\u{feff}\u{202a}-\u{202e}]+"),
            " ",
        ),
    ];
    let mut text = with_dropped_commas(line);
    for (pattern, replacement) in rules {
        text = pattern.replace_all(&text, replacement).into_owned();
    }
    let entities = [
        ("&gt;", ">"),
        ("&lt;", "<"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&nbsp;", " "),
        ("&amp;", "&"),
    ];
    for (entity, character) in entities {
        text = text.replace(entity, character);
    }
    if let Some(cells) = text.trim().strip_prefix('|') {
        text = cells.trim_end_matches('|').replacen('|', ":", 1);
    }
    text.trim().into()
}

pub(super) fn is_code(text: &str) -> bool {
    pattern!(r"(?:\);|[{}]|\(\)\.)$|^(?:import|package) [\w.]+;?$|^<\S+>$|^https?://\S+$")
        .is_match(text)
}

/// Whether a line goes on with the one before, which an editor or a mail program broke.
pub(super) fn wraps(before: &str, line: &str) -> bool {
    const SHORTEST_FULL_LINE: usize = 60;
    let before = before.trim_end();
    let last_word = before.rsplit(' ').next().unwrap_or_default();
    let is_open = last_word.ends_with(',') || reenact_language::is_stop_word(last_word);
    let goes_on = line.trim_start().starts_with(char::is_lowercase)
        && !before.ends_with(['.', '!', '?', ':']);
    before.len() >= SHORTEST_FULL_LINE && !before.starts_with('#') && (is_open || goes_on)
}

/// Some exports turn a review's commas into spaces. A double space after "on" is only a slip.
fn with_dropped_commas(line: &str) -> String {
    let restore = |found: &regex::Captures| match &found[1] {
        word if word != "it"
            && (reenact_language::is_stop_word(word)
                || ["on", "tap", "click", "press"].contains(&word)) =>
        {
            found[0].to_string()
        }
        word => format!("{word}, "),
    };
    let is_export = line.trim().matches("  ").count() > 1;
    if is_export {
        pattern!(r"\b([a-z]+)  \b")
            .replace_all(line, restore)
            .into()
    } else {
        line.into()
    }
}
