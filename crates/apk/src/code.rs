//! What one pass over the dex files tells.

use memchr::memmem;

use crate::Problem;
use crate::archive::{Archive, DEX_LIMIT, damaged};

/// Where a dex file's header has the file's length.
const LENGTH_AT: usize = 32;

#[derive(Default)]
pub(crate) struct Code {
    pub shows_web_pages: bool,
    /// The first file that is not whole, as the text of a [`Problem::Damaged`].
    pub damage: Option<String>,
}

impl Code {
    pub fn of(apk: &Archive) -> Self {
        let mut code = Self::default();
        for name in apk.dex_names() {
            let dex = apk.read(name, DEX_LIMIT);
            code.shows_web_pages |= dex.as_deref().is_ok_and(shows_web_pages);
            if let Err(Problem::Damaged(damage)) = dex.and_then(|dex| check_length(name, &dex)) {
                code.damage.get_or_insert(damage);
            }
        }
        code
    }
}

fn check_length(name: &str, dex: &[u8]) -> Result<(), Problem> {
    let length = dex.get(LENGTH_AT..).and_then(<[u8]>::first_chunk);
    match length.map(|&bytes| u32::from_le_bytes(bytes) as usize) {
        _ if !dex.starts_with(b"dex\n") => Err(damaged(name, "it is no dex file")),
        Some(length) if length <= dex.len() => Ok(()),
        _ => Err(damaged(name, "its end is missing")),
    }
}

/// Support libraries name the class without showing a page, so a loading method must be named too.
fn shows_web_pages(dex: &[u8]) -> bool {
    // In a dex file a string lies between its length and a zero.
    const LOADERS: [&str; 3] = [
        "\x07loadUrl\0",
        "\x08loadData\0",
        "\x13loadDataWithBaseURL\0",
    ];
    let has = |text: &str| memmem::find(dex, text.as_bytes()).is_some();
    has("Landroid/webkit/WebView;") && LOADERS.into_iter().any(has)
}
