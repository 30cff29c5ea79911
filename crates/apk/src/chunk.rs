//! What binary XML and the resource table share, as AOSP's `ResourceTypes.h` defines it.
//! Every read is checked: what lies outside the data is `None`.

use std::ops::Range;

pub(crate) const STRING_POOL: u16 = 0x0001;
/// Longer strings are cut. No label is so long, and many entries may point at one string.
const MOST_UNITS: usize = 1000;

pub(crate) fn u8_at(bytes: &[u8], at: usize) -> Option<u8> {
    bytes.get(at).copied()
}

pub(crate) fn u16_at(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

pub(crate) fn u32_at(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

pub(crate) fn offset_at(bytes: &[u8], at: usize) -> Option<usize> {
    u32_at(bytes, at).map(|offset| offset as usize)
}

/// A place in a file, which starts with its kind, the size of its header and its own size.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chunk {
    pub kind: u16,
    pub header_size: usize,
    range: Range<usize>,
}

impl Chunk {
    pub fn at(file: &[u8], start: usize) -> Option<Self> {
        let header_size = usize::from(u16_at(file, start + 2)?);
        let size = offset_at(file, start + 4)?;
        let fits = (8..=size).contains(&header_size) && size <= file.len() - start;
        fits.then_some(Self {
            kind: u16_at(file, start)?,
            header_size,
            range: start..start + size,
        })
    }

    pub fn bytes<'a>(&self, file: &'a [u8]) -> &'a [u8] {
        &file[self.range.clone()]
    }

    /// The chunk at an offset from this one's start.
    pub fn child_at(&self, file: &[u8], offset: usize) -> Option<Self> {
        Self::at(&file[..self.range.end], self.range.start + offset)
    }

    pub fn children<'a>(&self, file: &'a [u8]) -> impl Iterator<Item = Self> + use<'a> {
        let first = self.child_at(file, self.header_size);
        let inside = &file[..self.range.end];
        std::iter::successors(first, move |last| Self::at(inside, last.range.end))
    }

    /// A string of this chunk, which is a string pool.
    pub fn string(&self, file: &[u8], index: u32) -> Option<String> {
        const UTF8: u32 = 0x100;
        let pool = self.bytes(file);
        if index >= u32_at(pool, 8)? {
            return None;
        }
        let offset = offset_at(pool, self.header_size + 4 * index as usize)?;
        let string = pool.get(offset_at(pool, 20)? + offset..)?;
        if u32_at(pool, 16)? & UTF8 != 0 {
            let (_characters, rest) = utf8_length(string)?;
            let (length, rest) = utf8_length(rest)?;
            return Some(String::from_utf8_lossy(rest.get(..length.min(MOST_UNITS))?).into());
        }
        let (length, start) = match usize::from(u16_at(string, 0)?) {
            0x8000.. => (MOST_UNITS, 4),
            length => (length.min(MOST_UNITS), 2),
        };
        let (units, _) = string.get(start..start + 2 * length)?.as_chunks();
        let units: Vec<_> = units.iter().map(|&unit| u16::from_le_bytes(unit)).collect();
        Some(String::from_utf16_lossy(&units))
    }
}

fn utf8_length(bytes: &[u8]) -> Option<(usize, &[u8])> {
    match bytes {
        [high @ 0x80..=0xff, low, rest @ ..] => {
            Some((usize::from(high & 0x7f) << 8 | usize::from(*low), rest))
        }
        [length, rest @ ..] => Some((usize::from(*length), rest)),
        [] => None,
    }
}

/// The value of an attribute or a resource.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Text(String),
    Reference(u32),
    /// Also a boolean, where 0 is false.
    Integer(u32),
}

impl Value {
    pub fn new(kind: u8, data: u32, string: impl Fn(u32) -> Option<String>) -> Option<Self> {
        match kind {
            0x01 | 0x07 => Some(Self::Reference(data)),
            0x03 => string(data).map(Self::Text),
            0x10..=0x12 => Some(Self::Integer(data)),
            _ => None,
        }
    }

    /// Reads a `Res_value`.
    pub fn at(bytes: &[u8], at: usize, string: impl Fn(u32) -> Option<String>) -> Option<Self> {
        Self::new(u8_at(bytes, at + 3)?, u32_at(bytes, at + 4)?, string)
    }
}
