//! YAML as a tree that knows its lines. Scalars stay text, so that `007` is typed as written.

use std::cell::Cell;
use std::collections::HashMap;

use saphyr_parser::{Event, Parser, ScalarStyle};

use super::Fault;

const DEEPEST: usize = 64;
/// What a node costs of the flow's allowance of text, so that aliases cannot multiply without end.
const NODE_BYTES: usize = 32;

#[derive(Clone)]
pub struct Node {
    pub line: usize,
    pub value: Value,
    bytes: usize,
    depth: usize,
}

#[derive(Clone)]
pub enum Value {
    Null,
    Scalar(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

impl Node {
    pub fn fault(&self, what: impl Into<String>) -> Fault {
        Fault {
            line: self.line,
            what: what.into(),
        }
    }

    /// Quotes the value as it is written, which shows no secret.
    pub fn refuse(&self, why: &str) -> Fault {
        self.fault(format!("{:?} {why}", self.scalar().unwrap_or_default()))
    }

    pub fn scalar(&self) -> Result<&str, Fault> {
        match &self.value {
            Value::Scalar(text) => Ok(text),
            _ => Err(self.fault("a single value belongs here")),
        }
    }

    pub fn items(&self) -> Result<&[Node], Fault> {
        match &self.value {
            Value::List(items) => Ok(items),
            _ => Err(self.fault("a list belongs here, each entry after a `-`")),
        }
    }

    pub fn entries(&self) -> Result<&[(Node, Node)], Fault> {
        match &self.value {
            Value::Map(entries) => Ok(entries),
            Value::Null => Ok(&[]),
            _ => Err(self.fault("`key: value` pairs belong here")),
        }
    }
}

/// A list or map whose end has not come yet.
struct Open {
    line: usize,
    anchor: usize,
    children: Vec<Node>,
}

/// The documents of a text that are not empty.
pub fn parse(yaml: &str, bytes_left: &Cell<usize>) -> Result<Vec<Node>, Fault> {
    let mut documents = Vec::new();
    let mut open: Vec<Open> = Vec::new();
    let mut anchors: HashMap<usize, Node> = HashMap::new();
    for event in Parser::new_from_str(yaml) {
        let (event, span) = event.map_err(|error| Fault {
            line: error.marker().line(),
            what: format!("this is not YAML: {}", error.info()),
        })?;
        let line = span.start.line();
        let fault = |what: &str| Fault {
            line,
            what: what.into(),
        };
        let (node, anchor, cost) = match event {
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                open.push(Open {
                    line,
                    anchor,
                    children: Vec::new(),
                });
                continue;
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let ended = open.pop().ok_or_else(|| fault("this is not YAML"))?;
                let anchor = ended.anchor;
                (close(ended, event == Event::MappingEnd), anchor, NODE_BYTES)
            }
            Event::Scalar(text, style, anchor, _) => {
                let node = leaf(line, &text, style);
                (node, anchor, NODE_BYTES + text.len())
            }
            Event::Alias(anchor) => {
                let node = anchors.get(&anchor);
                let node = node.ok_or_else(|| fault("an alias stands inside its own anchor"))?;
                (node.clone(), 0, node.bytes)
            }
            _ => continue,
        };
        if open.len() + node.depth > DEEPEST {
            return Err(fault(&format!("the flow nests more than {DEEPEST} deep")));
        }
        let kept = if anchor == 0 { 0 } else { node.bytes };
        let left = bytes_left.get().checked_sub(cost + kept);
        bytes_left.set(left.ok_or_else(|| fault("the flow, with all that it runs, is too long"))?);
        if anchor != 0 {
            anchors.insert(anchor, node.clone());
        }
        match open.last_mut() {
            Some(parent) => parent.children.push(node),
            None if matches!(node.value, Value::Null) => {}
            None => documents.push(node),
        }
    }
    Ok(documents)
}

fn leaf(line: usize, text: &str, style: ScalarStyle) -> Node {
    let value = match style == ScalarStyle::Plain && matches!(text, "" | "~" | "null") {
        true => Value::Null,
        false => Value::Scalar(text.into()),
    };
    Node {
        line,
        value,
        bytes: NODE_BYTES + text.len(),
        depth: 1,
    }
}

fn close(Open { line, children, .. }: Open, is_map: bool) -> Node {
    let bytes = NODE_BYTES + children.iter().map(|child| child.bytes).sum::<usize>();
    let depth = 1 + children.iter().map(|child| child.depth).max().unwrap_or(0);
    let value = if is_map {
        let mut children = children.into_iter();
        Value::Map(std::iter::from_fn(|| children.next().zip(children.next())).collect())
    } else {
        Value::List(children)
    };
    Node {
        line,
        value,
        bytes,
        depth,
    }
}
