use super::Fault;
use super::tree::{Node, Value};

/// The arguments of one command. Those that nobody takes are refused, never passed over.
pub struct Fields<'a> {
    /// How an error names their owner.
    owner: String,
    line: usize,
    left: Vec<(&'a str, &'a Node)>,
}

impl<'a> Fields<'a> {
    /// A single value stands for the argument named by `short`.
    pub fn of(owner: &str, node: &'a Node, short: Option<&'a str>) -> Result<Self, Fault> {
        let mut fields = Self::none(owner, node);
        if let (Value::Scalar(_), Some(key)) = (&node.value, short) {
            fields.left.push((key, node));
            return Ok(fields);
        }
        let entries = node.entries();
        for (key, value) in entries.map_err(|_| fields.fault("takes `key: value` pairs"))? {
            fields.left.push((key.scalar()?, value));
        }
        Ok(fields)
    }

    pub fn none(owner: &str, node: &Node) -> Self {
        Self {
            owner: owner.into(),
            line: node.line,
            left: Vec::new(),
        }
    }

    pub fn take(&mut self, key: &str) -> Option<&'a Node> {
        let position = self.left.iter().position(|(name, _)| *name == key)?;
        Some(self.left.remove(position).1)
    }

    pub fn need(&mut self, key: &str) -> Result<&'a Node, Fault> {
        let node = self.take(key);
        node.ok_or_else(|| self.fault(&format!("needs `{key}`")))
    }

    /// Drops arguments that only tune Maestro's own timing or output.
    pub fn ignore(&mut self, keys: &[&str]) {
        self.left.retain(|(name, _)| !keys.contains(name));
    }

    pub fn finish(self) -> Result<(), Fault> {
        self.stranger().map_or(Ok(()), Err)
    }

    /// Something needed is absent. An argument that nobody took is then the likely cause.
    pub fn lack(&self, what: &str) -> Fault {
        self.stranger().unwrap_or_else(|| self.fault(what))
    }

    fn stranger(&self) -> Option<Fault> {
        let (key, node) = self.left.first()?;
        Some(node.fault(format!(
            "{key:?} is repeated or not supported in {}",
            self.owner
        )))
    }

    pub fn fault(&self, what: &str) -> Fault {
        Fault {
            line: self.line,
            what: format!("{} {what}", self.owner),
        }
    }
}
