//! `resources.arsc`. Opening it only finds its chunks; entries are read on demand.

use std::collections::BTreeMap;

use crate::Problem;
use crate::archive::{Archive, TABLE_LIMIT, damaged};
use crate::chunk::{Chunk, STRING_POOL, Value, offset_at, u8_at, u16_at, u32_at};

const FILE: &str = "resources.arsc";
const PACKAGE: u16 = 0x0200;
const TYPE: u16 = 0x0201;
/// Flags of a type chunk.
const SPARSE: u8 = 0x01;
const SHORT_OFFSETS: u8 = 0x02;
/// Flags of an entry.
const COMPLEX: u16 = 0x01;
const COMPACT: u16 = 0x08;
/// References may form a loop.
const MOST_HOPS: usize = 10;
const LONGEST_ARRAY: usize = 200;

#[derive(Default)]
pub(crate) struct Table {
    file: Vec<u8>,
    strings: Chunk,
    /// By the upper half of their ids; those that an English phone prefers come first.
    types: BTreeMap<u32, Vec<Variant>>,
}

/// The resources of one type for one configuration.
pub(crate) struct Variant {
    chunk: Chunk,
    keys: Chunk,
    type_name: String,
    /// Such as `de` or `pt-BR`; empty for the default.
    pub language: String,
}

pub(crate) struct Entry<'a> {
    table: &'a Table,
    pub variant: &'a Variant,
    bytes: &'a [u8],
}

impl Table {
    /// Empty for an APK with no resources.
    pub fn of(apk: &Archive) -> Result<Self, Problem> {
        if !apk.has(FILE) {
            return Ok(Self::default());
        }
        Self::parse(apk.read(FILE, TABLE_LIMIT)?).ok_or(damaged(FILE, "it is malformed"))
    }

    pub fn parse(file: Vec<u8>) -> Option<Self> {
        let root = Chunk::at(&file, 0)?;
        let strings = root
            .children(&file)
            .find(|chunk| chunk.kind == STRING_POOL)?;
        let mut types: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for package in root.children(&file).filter(|chunk| chunk.kind == PACKAGE) {
            let header = &package.bytes(&file)[..package.header_size];
            let type_names = package.child_at(&file, offset_at(header, 268)?)?;
            let keys = package.child_at(&file, offset_at(header, 276)?)?;
            let first_type = u32_at(header, 284).unwrap_or(0).saturating_add(1);
            for chunk in package.children(&file).filter(|chunk| chunk.kind == TYPE) {
                let bytes = chunk.bytes(&file);
                let type_id = u32::from(u8_at(bytes, 8)?);
                let type_name = type_names.string(&file, type_id.wrapping_sub(first_type));
                let prefix = u32::from(u8_at(header, 8)?) << 8 | type_id;
                types.entry(prefix).or_default().push(Variant {
                    language: language_tag(bytes.get(28..32)?),
                    type_name: type_name.unwrap_or_default(),
                    keys: keys.clone(),
                    chunk,
                });
            }
        }
        for variants in types.values_mut() {
            variants.sort_by_key(|variant| distance_from_english(&variant.language));
        }
        Some(Self {
            file,
            strings,
            types,
        })
    }

    /// Every entry of a type, such as `string`, in every configuration.
    pub fn entries<'a>(&'a self, type_name: &'a str) -> impl Iterator<Item = Entry<'a>> {
        let variants = self.types.values().flatten();
        variants
            .filter(move |variant| variant.type_name == type_name)
            .flat_map(|variant| {
                let slots = 0..self.slot_count(variant);
                slots.filter_map(|slot| self.entry_in_slot(variant, slot))
            })
    }

    /// The entry that an English phone would use.
    pub fn entry(&self, id: u32) -> Option<Entry<'_>> {
        self.types.get(&(id >> 16))?.iter().find_map(|variant| {
            let slot = self.slot_of(variant, id as u16)?;
            self.entry_in_slot(variant, slot)
        })
    }

    /// The value at the end of any references.
    pub fn resolve(&self, value: &Value) -> Option<Value> {
        let follow = |value: &Value| match value {
            Value::Reference(id) => self.entry(*id)?.values().into_iter().next(),
            _ => None,
        };
        std::iter::successors(Some(value.clone()), follow)
            .take(MOST_HOPS)
            .find(|value| !matches!(value, Value::Reference(_)))
    }

    pub fn text(&self, value: &Value) -> Option<String> {
        match self.resolve(value)? {
            Value::Text(text) => Some(text),
            Value::Integer(number) => Some(number.to_string()),
            Value::Reference(_) => None,
        }
    }

    /// The entry that a reference names.
    pub fn referenced(&self, value: &Value) -> Option<Entry<'_>> {
        match value {
            Value::Reference(id) => self.entry(*id),
            _ => None,
        }
    }

    fn slot_count(&self, variant: &Variant) -> usize {
        let bytes = variant.chunk.bytes(&self.file);
        offset_at(bytes, 12).unwrap_or(0).min(bytes.len() / 2)
    }

    fn slot_of(&self, variant: &Variant, index: u16) -> Option<usize> {
        let (bytes, count) = (variant.chunk.bytes(&self.file), self.slot_count(variant));
        if u8_at(bytes, 9)? & SPARSE == 0 {
            return Some(usize::from(index)).filter(|&slot| slot < count);
        }
        let (slots, _) = bytes[variant.chunk.header_size..].as_chunks::<4>();
        let index_in = |slot: &[u8; 4]| u16::from_le_bytes([slot[0], slot[1]]);
        slots
            .get(..count)?
            .binary_search_by_key(&index, index_in)
            .ok()
    }

    fn entry_in_slot<'a>(&'a self, variant: &'a Variant, slot: usize) -> Option<Entry<'a>> {
        let bytes = variant.chunk.bytes(&self.file);
        let (slots, flags) = (variant.chunk.header_size, u8_at(bytes, 9)?);
        let offset = if flags & SPARSE != 0 {
            4 * usize::from(u16_at(bytes, slots + 4 * slot + 2)?)
        } else if flags & SHORT_OFFSETS != 0 {
            4 * usize::from(u16_at(bytes, slots + 2 * slot).filter(|&at| at != u16::MAX)?)
        } else {
            u32_at(bytes, slots + 4 * slot).filter(|&at| at != u32::MAX)? as usize
        };
        Some(Entry {
            table: self,
            variant,
            bytes: bytes.get(offset_at(bytes, 16)? + offset..)?,
        })
    }
}

impl Entry<'_> {
    pub fn name(&self) -> Option<String> {
        let key = match u16_at(self.bytes, 2)? & COMPACT {
            0 => u32_at(self.bytes, 4)?,
            _ => u16_at(self.bytes, 0)?.into(),
        };
        self.variant.keys.string(&self.table.file, key)
    }

    /// Its one value, or the items of an array or of plurals.
    pub fn values(&self) -> Vec<Value> {
        let (bytes, table) = (self.bytes, self.table);
        let string = |index| table.strings.string(&table.file, index);
        let read = || {
            let (size, flags) = (usize::from(u16_at(bytes, 0)?), u16_at(bytes, 2)?);
            if flags & COMPACT != 0 {
                return Some(vec![Value::new(
                    u8_at(bytes, 3)?,
                    u32_at(bytes, 4)?,
                    string,
                )?]);
            }
            if flags & COMPLEX == 0 {
                return Some(vec![Value::at(bytes, size, string)?]);
            }
            let items = 0..offset_at(bytes, 12)?.min(LONGEST_ARRAY);
            Some(
                items
                    .filter_map(|item| Value::at(bytes, size + 12 * item + 4, string))
                    .collect(),
            )
        };
        read().unwrap_or_default()
    }

    pub fn texts(&self) -> Vec<String> {
        let values = self.values();
        values
            .iter()
            .filter_map(|value| self.table.text(value))
            .collect()
    }
}

/// Lower for the language that an American English phone would sooner use.
pub(crate) fn distance_from_english(language: &str) -> u8 {
    match language {
        "en-US" => 0,
        "en" => 1,
        "" => 2,
        other if other.starts_with("en-") => 3,
        _ => 4,
    }
}

fn language_tag(locale: &[u8]) -> String {
    // Three letters are packed into two bytes, five bits each.
    let unpack = |pair: &[u8], base: u8| -> String {
        let packed = u16::from_be_bytes([pair[0], pair[1]]);
        match packed {
            0 => String::new(),
            0x8000.. => [0, 5, 10]
                .iter()
                .map(|shift| char::from(base + (packed >> shift & 0x1f) as u8))
                .collect(),
            _ => String::from_utf8_lossy(pair).into(),
        }
    };
    match (unpack(&locale[..2], b'a'), unpack(&locale[2..], b'0')) {
        (language, region) if region.is_empty() => language,
        (language, region) => format!("{language}-{region}"),
    }
}
