use crate::lists::is;

/// A quotation or bracket that is not closed within this many bytes is none.
const LONGEST_QUOTE: usize = 200;
const QUOTES: [(&str, &str); 8] = [
    ("\"“”„", "\"“”"),
    ("'‘’‚´", "'‘’´"),
    ("`", "`'"),
    ("«»", "»«"),
    ("「『", "」』"),
    ("【", "】"),
    ("[", "]"),
    ("《", "》"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// Quoted text, or words that are one of the app's labels.
    Quote,
    /// A remark in brackets.
    Aside,
    Comma,
    Arrow,
    /// The end of a sentence.
    Stop,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    /// Without quotation marks or brackets.
    pub text: String,
    /// Lower case for a word, and empty for all else, so that no rule mistakes a label for grammar.
    pub word: String,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn new(kind: Kind, text: &str, start: usize, end: usize) -> Self {
        let word = if kind == Kind::Word { text } else { "" };
        Self {
            kind,
            text: text.into(),
            word: word.to_lowercase().replace('’', "'"),
            start,
            end,
        }
    }

    /// Whether it is a word of a list in `words.txt`.
    pub fn is(&self, list: &str) -> bool {
        is(list, &self.word)
    }

    pub fn is_quote(&self) -> bool {
        self.kind == Kind::Quote
    }
}

/// The word at an index, or nothing.
pub(crate) fn word_at(tokens: &[Token], index: usize) -> &str {
    tokens.get(index).map_or("", |token| &token.word)
}

/// The words alone, in lower case.
pub(crate) fn unquoted(tokens: &[Token]) -> String {
    let words = tokens.iter().filter(|token| token.kind == Kind::Word);
    words
        .map(|token| &token.word[..])
        .collect::<Vec<_>>()
        .join(" ")
}

/// The part of the line that the tokens cover.
pub(crate) fn source<'a>(line: &'a str, tokens: &[Token]) -> &'a str {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => &line[first.start..last.end],
        _ => "",
    }
}

pub(crate) fn tokenize(line: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = line[at..].chars().next() {
        if first.is_whitespace() {
            at += first.len_utf8();
            continue;
        }
        let rest = &line[at..];
        if let Some(found) =
            pattern!(r"^(?:, *)?(?:[Ff]or (?:example|instance)|such as|e\.g\.)[,:]?").find(rest)
        {
            tokens.push(Token::new(Kind::Word, "e.g.", at, at + found.len()));
            at += found.len();
            continue;
        }
        let (kind, text, length) = arrow(rest)
            .or_else(|| quote(rest, first))
            .or_else(|| aside(rest))
            .or_else(|| punctuation(rest, first, tokens.last()))
            .unwrap_or_else(|| word(rest));
        if kind == Kind::Word && starts_sentence(text, tokens.last()) {
            tokens.push(Token::new(Kind::Stop, ".", at, at));
        }
        if kind == Kind::Quote {
            push_quote(text, at, at + length, &mut tokens);
        } else if !text.is_empty() {
            tokens.push(Token::new(kind, text, at, at + length));
        }
        at += length;
    }
    tokens
}

/// A review's title often runs into its body with only a capital to show it.
fn starts_sentence(word: &str, last: Option<&Token>) -> bool {
    let ends_phrase = |last: &Token| {
        last.text.starts_with(char::is_lowercase)
            && !takes_object(last)
            && !reenact_language::is_stop_word(&last.word)
    };
    is("sentence-start", word) && last.is_some_and(ends_phrase)
}

fn takes_object(token: &Token) -> bool {
    [
        "on", "the", "tap", "press", "click", "select", "choose", "type", "enter",
    ]
    .contains(&&*token.word)
}

/// The kind, the text, and the length in the line.
type Piece<'a> = (Kind, &'a str, usize);

fn arrow(rest: &str) -> Option<Piece<'_>> {
    let found = pattern!(r"^(?:[-=–—]*>+|[→⇒➡➔➜›▸]|» )").find(rest)?;
    Some((Kind::Arrow, found.as_str(), found.len()))
}

fn quote(rest: &str, first: char) -> Option<Piece<'_>> {
    let (_, closers) = QUOTES.iter().find(|(openers, _)| openers.contains(first))?;
    let inside = &rest[first.len_utf8()..rest.floor_char_boundary(LONGEST_QUOTE)];
    let closer = |closers: &str| {
        inside.char_indices().find(|&(at, mark)| {
            let after = &inside[at + mark.len_utf8()..];
            let is_apostrophe =
                "'’´".contains(mark) && after.starts_with(|next: char| next.is_ascii_alphabetic());
            closers.contains(mark) && !is_apostrophe
        })
    };
    // People open with one kind of mark and close with another.
    let (at, mark) = closer(closers).or_else(|| closer("\"'”’"))?;
    Some((
        Kind::Quote,
        inside[..at].trim(),
        first.len_utf8() + at + mark.len_utf8(),
    ))
}

/// "Help > About" in one pair of marks is a path of two labels.
fn push_quote(text: &str, start: usize, end: usize, tokens: &mut Vec<Token>) {
    let labels: Vec<_> = pattern!(r"\s*(?:[-=]+>|→| > )\s*").split(text).collect();
    if !labels
        .iter()
        .all(|label| label.contains(char::is_alphabetic))
    {
        return tokens.push(Token::new(Kind::Quote, text, start, end));
    }
    for (index, label) in labels.into_iter().enumerate() {
        tokens.extend((index > 0).then(|| Token::new(Kind::Arrow, ">", start, end)));
        tokens.push(Token::new(Kind::Quote, label, start, end));
    }
}

fn aside(rest: &str) -> Option<Piece<'_>> {
    let inside = rest[..rest.floor_char_boundary(LONGEST_QUOTE)].strip_prefix('(')?;
    let mut depth = 1;
    let end = inside.find(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    })?;
    let text = inside[..end].trim();
    // "(+)" names a button, and "(2+3)*4" is a sum.
    match text.contains(char::is_alphabetic) {
        true => Some((Kind::Aside, text, end + 2)),
        false if text.chars().count() == 1 => Some((Kind::Quote, text, end + 2)),
        false => None,
    }
}

fn punctuation<'a>(rest: &'a str, first: char, last: Option<&Token>) -> Option<Piece<'a>> {
    let run = rest.len() - rest.trim_start_matches(['.', '!', '?']).len();
    // In "tap ..." and "type -" the sign is what is meant.
    let is_object = last.is_some_and(takes_object);
    let is_spaced = rest[first.len_utf8()..].starts_with(' ');
    match first {
        '.' | '!' | '?' if is_object && run == 3 => Some((Kind::Quote, &rest[..run], run)),
        '.' if run > 1 => Some((Kind::Comma, &rest[..run], run)),
        '.' if rest[1..]
            .starts_with(|next: char| next.is_ascii_lowercase() || next.is_ascii_digit()) =>
        {
            None
        }
        '.' | '!' | '?' => Some((Kind::Stop, &rest[..run], run)),
        '。' | '！' | '？' => Some((Kind::Stop, &rest[..3], 3)),
        ',' | ';' | ':' => Some((Kind::Comma, &rest[..1], 1)),
        '-' | '–' | '—' | '#' if is_spaced && !is_object => {
            Some((Kind::Comma, &rest[..first.len_utf8()], first.len_utf8()))
        }
        _ => None,
    }
}

fn word(rest: &str) -> Piece<'_> {
    let first = rest.chars().next().map_or(0, char::len_utf8);
    let border = pattern!(r#"\s|[-=–]*>|[→⇒“„«「『【。！？"]|,[^0-9]|[a-z]\.[A-Z][a-z]+  "#)
        .find_at(rest, first);
    let end = border.map_or(rest.len(), |border| match border.as_str().find('.') {
        Some(stop) if border.len() > 2 => border.start() + stop,
        _ => border.start(),
    });
    let whole = &rest[..end];
    let bare = whole.trim_end_matches(['.', ',', ';', ':', '!', '?', '…']);
    let is_abbreviation =
        is("abbreviation", &bare.to_lowercase()) && whole[bare.len()..].starts_with('.');
    let length = match bare.len() {
        0 => end,
        length => length + usize::from(is_abbreviation),
    };
    (
        Kind::Word,
        whole[..length].trim_matches(['"', '“', '”', '`']),
        length,
    )
}
