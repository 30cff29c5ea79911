//! Maestro runs `${...}` in any text as JavaScript, and reads `\${...}` as the plain text.

use std::collections::BTreeMap;

pub type Variables = BTreeMap<String, String>;

/// The length of the `${...}` with which `text` starts. Maestro's runs to the last brace before
/// the next dollar sign.
fn script_length(text: &str) -> Option<usize> {
    let body = text.strip_prefix("${")?.split('$').next()?;
    Some(body.rfind('}')? + "${}".len())
}

/// Text that Maestro will take as it stands.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (at, character) in text.char_indices() {
        if script_length(&text[at..]).is_some() {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Fills in variables, up to `limit` bytes. No other script is run: the error says why.
pub fn expand(text: &str, variables: &Variables, limit: usize) -> Result<String, String> {
    let mut expanded = String::new();
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        let escaped = rest.strip_prefix('\\').and_then(script_length);
        let taken = if let Some(length) = escaped {
            expanded.push_str(&rest[1..=length]);
            length + 1
        } else if let Some(length) = script_length(rest) {
            let script = &rest[..length];
            let value = variables.get(script[2..length - 1].trim()).ok_or_else(|| {
                format!("{script:?} is not a variable set under `env`, and JavaScript is not run")
            })?;
            expanded.push_str(value);
            length
        } else {
            expanded.push(character);
            character.len_utf8()
        };
        if expanded.len() > limit {
            return Err(format!("the flow's text grows past {limit} bytes"));
        }
        rest = &rest[taken..];
    }
    Ok(expanded)
}
