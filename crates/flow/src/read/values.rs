//! Single values, with their scripts worked out.

use super::{Fault, Node, Scope};
use crate::script::{Context, Text, Unset};

impl Scope<'_> {
    fn expand(&self, node: &Node, unset: Unset) -> Result<Text, Fault> {
        let context = Context {
            variables: &self.variables,
            environment: self.environment,
            unset,
            limit: self.text_left.get(),
        };
        let text = context.expand(node.scalar()?);
        let text = text.map_err(|what| node.fault(what))?;
        self.text_left.set(context.limit - text.shown.len());
        Ok(text)
    }

    pub(super) fn masked_text(&self, node: &Node) -> Result<Text, Fault> {
        match self.environment.is_open() {
            true => self.expand(node, Unset::Awaited),
            false => self.expand(node, Unset::Refused),
        }
    }

    /// For people only.
    pub(super) fn shown_text(&self, node: &Node) -> Result<String, Fault> {
        Ok(self.masked_text(node)?.shown)
    }

    /// What is typed, opened or looked for. The command keeps the secrets that it needs for it.
    pub(super) fn private_text(&self, node: &Node) -> Result<String, Fault> {
        let text = self.masked_text(node)?;
        self.secrets.borrow_mut().add(&text.secrets);
        Ok(text.shown)
    }

    /// What shapes the flow, such as an app's id or a count, and so cannot be a secret.
    pub(super) fn text(&self, node: &Node) -> Result<String, Fault> {
        Ok(self.expand(node, Unset::Refused)?.revealed())
    }

    /// A list, or a single value for a list of one.
    pub(super) fn texts(&self, node: Option<&Node>) -> Result<Vec<String>, Fault> {
        let items = match node {
            Some(node) if node.scalar().is_ok() => std::slice::from_ref(node),
            Some(node) if node.entries().is_err() => node.items()?,
            _ => &[],
        };
        items.iter().map(|item| self.shown_text(item)).collect()
    }

    /// As Maestro reads the `true` of a condition.
    pub(super) fn is_true(&self, node: &Node) -> Result<bool, Fault> {
        let text = self.expand(node, Unset::Undefined)?.revealed();
        let text = text.trim().to_lowercase();
        Ok(!["", "false", "undefined", "null"].contains(&&*text) && text.parse() != Ok(0.0))
    }

    pub(super) fn number<T: std::str::FromStr>(&self, node: &Node) -> Result<T, Fault> {
        let number = self.text(node)?.trim().replace('_', "").parse();
        number.map_err(|_| node.refuse("is not a whole number in range"))
    }

    pub(super) fn flag(&self, node: &Node) -> Result<bool, Fault> {
        self.choice(node, &[("true", true), ("false", false)])
    }

    pub(super) fn choice<T: Copy>(&self, node: &Node, choices: &[(&str, T)]) -> Result<T, Fault> {
        let text = self.text(node)?;
        let mut all = choices.iter();
        let chosen = all.find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        chosen.map(|&(_, value)| value).ok_or_else(|| {
            let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
            node.refuse(&format!("is not one of: {}", names.join(", ")))
        })
    }

    pub(super) fn maybe<T>(
        &self,
        node: Option<&Node>,
        read: impl Fn(&Self, &Node) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        node.map(|node| read(self, node)).transpose()
    }
}
