//! Writes the binary formats, for tests.

use std::io::{Cursor, Write};

use crate::chunk::Value;

pub struct Node(
    pub &'static str,
    pub Vec<(&'static str, Value)>,
    pub Vec<Node>,
);

/// A type's name, a language, and the entries' names and values.
pub type Resources = (&'static str, &'static str, Vec<(&'static str, Value)>);

const TYPES: [&str; 3] = ["string", "menu", "id"];

pub fn text(text: &str) -> Value {
    Value::Text(text.into())
}

pub fn reference(type_name: &str, index: u32) -> Value {
    Value::Reference(0x7f00_0000 | type_id(type_name) << 16 | index)
}

pub fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn xml(root: &Node) -> Vec<u8> {
    let mut pool = Pool::default();
    let body = element(root, &mut pool);
    chunk(0x0003, &[], &[pool.chunk(), body].concat())
}

pub fn table(resources: &[Resources]) -> Vec<u8> {
    let (mut strings, mut keys, mut types) = (Pool::default(), Pool::default(), Vec::new());
    for (type_name, language, entries) in resources {
        let count = entries.len() as u32;
        let locale = language
            .bytes()
            .rev()
            .fold(0, |all, byte| all << 8 | u32::from(byte));
        let mut body: Vec<u32> = (0..count).map(|index| 16 * index).collect();
        for (name, value) in entries {
            body.extend([8, keys.add(name)]);
            body.extend(strings.value(value));
        }
        let header = [type_id(type_name), count, 32 + 4 * count, 12, 0, locale];
        types.extend(chunk(0x0201, &header, &bytes(&body)));
    }
    let type_names = Pool(TYPES.map(String::from).to_vec()).chunk();
    let mut header = [0; 70];
    (header[0], header[65], header[67]) = (0x7f, 288, 288 + type_names.len() as u32);
    let package = chunk(0x0200, &header, &[type_names, keys.chunk(), types].concat());
    chunk(0x0002, &[1], &[strings.chunk(), package].concat())
}

fn type_id(name: &str) -> u32 {
    TYPES.iter().position(|known| *known == name).unwrap() as u32 + 1
}

fn element(Node(name, attributes, children): &Node, pool: &mut Pool) -> Vec<u8> {
    let name = pool.add(name);
    let mut start = vec![u32::MAX, name, 20 << 16 | 20, attributes.len() as u32, 0];
    for (name, value) in attributes {
        start.extend([u32::MAX, pool.add(name), u32::MAX]);
        start.extend(pool.value(value));
    }
    let mut all = chunk(0x0102, &[0, 0], &bytes(&start));
    all.extend(children.iter().flat_map(|child| element(child, pool)));
    all.extend(chunk(0x0103, &[0, 0], &bytes(&[u32::MAX, name])));
    all
}

fn bytes(numbers: &[u32]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect()
}

fn chunk(kind: u32, header: &[u32], body: &[u8]) -> Vec<u8> {
    let header_size = 8 + 4 * header.len() as u32;
    let start = [header_size << 16 | kind, header_size + body.len() as u32];
    [&bytes(&start), &bytes(header), body].concat()
}

#[derive(Default)]
struct Pool(Vec<String>);

impl Pool {
    fn add(&mut self, text: &str) -> u32 {
        self.0.push(text.into());
        self.0.len() as u32 - 1
    }

    fn value(&mut self, value: &Value) -> [u32; 2] {
        match value {
            Value::Reference(id) => [0x0100_0008, *id],
            Value::Text(text) => [0x0300_0008, self.add(text)],
            Value::Integer(number) => [0x1000_0008, *number],
        }
    }

    fn chunk(&self) -> Vec<u8> {
        let (mut offsets, mut data) = (Vec::new(), Vec::new());
        for text in &self.0 {
            offsets.push(data.len() as u32);
            data.extend([text.chars().count() as u8, text.len() as u8]);
            data.extend(text.bytes().chain([0]));
        }
        let count = offsets.len() as u32;
        chunk(
            0x0001,
            &[count, 0, 0x100, 28 + 4 * count, 0],
            &[bytes(&offsets), data].concat(),
        )
    }
}
