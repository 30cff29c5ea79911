//! Anyone's text inside GitHub's or GitLab's Markdown.

use crate::words::{one_line, printable};

/// What starts markup anywhere in a line.
const MARKUP: &str = r"\`*_[]<>&|~!{}^";

/// One line that shows as it is, in a table's cell too. It mentions nobody and links to nothing.
pub fn text(text: &str) -> String {
    let mut safe = String::new();
    let line = one_line(text);
    let is_break = |character: char| " \"()[]<>\\`|".contains(character);
    for piece in line.split_inclusive(is_break) {
        let word = piece.strip_suffix(is_break).unwrap_or(piece);
        // The sites look for these after escapes are undone, but never in code.
        let (code, rest) = match is_live(word) {
            true => piece.split_at(word.len()),
            false => ("", piece),
        };
        if !code.is_empty() {
            safe += &format!("`{code}`");
        }
        rest.chars()
            .for_each(|character| push(&mut safe, character));
    }
    safe
}

/// A mention, a reference to an issue, a formula, an address or an emoji's name.
fn is_live(word: &str) -> bool {
    let word = word.to_lowercase();
    let is_numbered = |sign: &str| {
        let mut after = word.split(sign).skip(1);
        after.any(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
    };
    ["@", "#", "$", "://", "www."]
        .iter()
        .any(|it| word.contains(it))
        || ["!", "gh-"].into_iter().any(is_numbered)
        || word.matches(':').count() > 1
}

fn push(safe: &mut String, character: char) {
    let starts_block = match character {
        '.' | ')' => !safe.is_empty() && safe.bytes().all(|byte| byte.is_ascii_digit()),
        // GitLab takes a line that starts with a slash for a command.
        '-' | '+' | '=' | '/' => safe.is_empty(),
        _ => false,
    };
    match character {
        // Even an escaped one would lengthen the fence of the code next to it.
        '`' => *safe += "&#96;",
        _ if starts_block || MARKUP.contains(character) => safe.extend(['\\', character]),
        _ => safe.push(character),
    }
}

/// One line as code. Not for a table's cell.
pub fn code(text: &str) -> String {
    let line = one_line(text);
    let fence = fence(&line, 1);
    match fence.len() {
        _ if line.is_empty() => line,
        1 => format!("`{line}`"),
        _ => format!("{fence} {line} {fence}"),
    }
}

/// Lines as a block of code, with a line break at the end.
pub fn block(language: &str, text: &str) -> String {
    let fence = fence(text, 3);
    format!(
        "{fence}{language}\n{}\n{fence}\n",
        printable(text).trim_end()
    )
}

fn fence(text: &str, shortest: usize) -> String {
    let runs = text.split(|character| character != '`').map(str::len);
    "`".repeat(shortest.max(runs.max().unwrap_or(0) + 1))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

    use super::*;

    /// What a reader sees, and the part of that which is not code.
    fn shown(markdown: &str) -> (String, String) {
        let (mut all, mut prose) = (String::new(), String::new());
        for event in Parser::new_ext(markdown, Options::all()) {
            match event {
                Event::Text(text) => {
                    all += &text;
                    prose += &text;
                }
                Event::Code(text) => all += &text,
                Event::Start(Tag::Paragraph | Tag::CodeBlock(_))
                | Event::End(TagEnd::Paragraph | TagEnd::CodeBlock) => {}
                other => panic!("{other:?} in {markdown:?}"),
            }
        }
        (all, prose)
    }

    #[test]
    fn what_a_site_would_act_on_becomes_code() {
        assert_eq!(
            text("Ask \"@ann\" about #12, :tada: or http://a.example (*now*)!"),
            r#"Ask "`@ann`" about `#12,` `:tada:` or `http://a.example` (\*now\*)\!"#
        );
    }

    // Quotes, dots and dashes in a row are left out: this parser would typeset them.
    const HOSTILE: &str = r"([a1 \n\t@#$*_`~|<>&!:/+=^{}()\[\]\\🙂]|\.a|-a|<b>|```|&amp;){0,24}";

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

        #[test]
        fn any_text_shows_as_it_is(hostile in HOSTILE) {
            let (all, prose) = shown(&text(&hostile));
            prop_assert_eq!(all, one_line(&hostile));
            prop_assert!(!prose.contains(['@', '#', '$']));
            prop_assert_eq!(shown(&code(&hostile)), (one_line(&hostile), String::new()));
            prop_assert_eq!(shown(&block("text", &hostile)).0, format!("{}\n", hostile.trim_end()));
        }
    }
}
