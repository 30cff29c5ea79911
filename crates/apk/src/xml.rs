//! Android's binary XML.

use crate::chunk::{Chunk, STRING_POOL, Value, u16_at, u32_at};

const START_ELEMENT: u16 = 0x0102;
const END_ELEMENT: u16 = 0x0103;
const RESOURCE_MAP: u16 = 0x0180;
const ATTRIBUTE_SIZE: usize = 20;
/// Deeper elements are left out. Android itself overflows its stack long before.
const DEEPEST: usize = 200;

/// The framework knows its attributes by id, so obfuscators are free to strip their names.
const FRAMEWORK_ATTRIBUTES: [(u32, &str); 22] = [
    (0x0101_0001, "label"),
    (0x0101_0002, "icon"),
    (0x0101_0003, "name"),
    (0x0101_000e, "enabled"),
    (0x0101_0026, "mimeType"),
    (0x0101_0027, "scheme"),
    (0x0101_0028, "host"),
    (0x0101_002a, "path"),
    (0x0101_002b, "pathPrefix"),
    (0x0101_002c, "pathPattern"),
    (0x0101_00b2, "entries"),
    (0x0101_00d0, "id"),
    (0x0101_0119, "src"),
    (0x0101_014f, "text"),
    (0x0101_0150, "hint"),
    (0x0101_01e1, "title"),
    (0x0101_01e8, "key"),
    (0x0101_020c, "minSdkVersion"),
    (0x0101_021b, "versionCode"),
    (0x0101_021c, "versionName"),
    (0x0101_0270, "targetSdkVersion"),
    (0x0101_0273, "contentDescription"),
];

#[derive(Debug, Default)]
pub(crate) struct Element {
    pub name: String,
    attributes: Vec<(String, Value)>,
    pub children: Vec<Element>,
}

impl Element {
    /// The root element.
    pub fn parse(file: &[u8]) -> Option<Self> {
        let (mut pool, mut ids) = (None, &[][..]);
        let mut open: Vec<Self> = Vec::new();
        let mut skipped = 0;
        for chunk in Chunk::at(file, 0)?.children(file) {
            let body = &chunk.bytes(file)[chunk.header_size..];
            match chunk.kind {
                STRING_POOL => pool = Some(chunk),
                RESOURCE_MAP => ids = body,
                START_ELEMENT if open.len() == DEEPEST => skipped += 1,
                START_ELEMENT => {
                    let string = |index| pool.as_ref()?.string(file, index);
                    open.push(Self::start(body, ids, &string)?);
                }
                END_ELEMENT if skipped > 0 => skipped -= 1,
                END_ELEMENT => {
                    let finished = open.pop()?;
                    match open.last_mut() {
                        Some(parent) => parent.children.push(finished),
                        None => return Some(finished),
                    }
                }
                _ => {}
            }
        }
        None
    }

    fn start(body: &[u8], ids: &[u8], string: &dyn Fn(u32) -> Option<String>) -> Option<Self> {
        let field = |at| u16_at(body, at).map(usize::from);
        let (start, size, count) = (field(8)?, field(10)?, field(12)?);
        let attribute = |bytes: &[u8]| {
            let index = u32_at(bytes, 4)?;
            let id = u32_at(ids, 4 * index as usize);
            let name = match FRAMEWORK_ATTRIBUTES
                .iter()
                .find(|known| Some(known.0) == id)
            {
                Some((_, name)) => (*name).into(),
                None => string(index)?,
            };
            Some((name, Value::at(bytes, 12, string)?))
        };
        let attributes = body.get(start..)?.chunks(size.max(ATTRIBUTE_SIZE));
        Some(Self {
            name: string(u32_at(body, 4)?)?,
            attributes: attributes.take(count).filter_map(attribute).collect(),
            children: Vec::new(),
        })
    }

    /// An attribute, in whichever namespace.
    pub fn get(&self, name: &str) -> Option<&Value> {
        let mut attributes = self.attributes.iter();
        attributes.find_map(|(known, value)| (known == name).then_some(value))
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }
}
