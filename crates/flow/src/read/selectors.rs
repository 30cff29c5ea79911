//! The arguments that say where: selectors, points, directions and conditions.

use reenact_device::Point;

use super::{Fault, Fields, Node, Scope};
use crate::{Condition, Direction, Pattern, Relation, Selector, Spot, Target};

const NEEDS_A_NAME: &str = "needs a `text` or an `id`";

impl Scope<'_> {
    pub(super) fn selector(&self, node: &Node) -> Result<Selector, Fault> {
        let mut fields = Fields::of("a selector", node, Some("text"))?;
        let selector = self.selector_in(&mut fields)?;
        // Only a command's own `optional` has a meaning.
        fields.ignore(&["label", "optional"]);
        fields.finish()?;
        Ok(selector)
    }

    /// Takes a selector's keys from among a command's own.
    pub(super) fn selector_in(&self, fields: &mut Fields) -> Result<Selector, Fault> {
        match self.target_in(fields)? {
            Target::Widget(selector) => Ok(selector),
            Target::Spot(_) => Err(fields.lack(NEEDS_A_NAME)),
        }
    }

    /// A `point` lies in the widget if there is one, and else on the display.
    pub(super) fn target_in(&self, fields: &mut Fields) -> Result<Target, Fault> {
        let pattern = |scope: &Self, node: &Node| Ok(Pattern::new(&scope.private_text(node)?));
        let mut selector = Selector {
            text: self.maybe(fields.take("text"), pattern)?,
            id: self.maybe(fields.take("id"), pattern)?,
            index: self.maybe(fields.take("index"), Self::number)?,
            enabled: self.maybe(fields.take("enabled"), Self::flag)?,
            checked: self.maybe(fields.take("checked"), Self::flag)?,
            selected: self.maybe(fields.take("selected"), Self::flag)?,
            focused: self.maybe(fields.take("focused"), Self::flag)?,
            ..Selector::default()
        };
        for (key, relation) in Relation::KEYS {
            if let Some(other) = fields.take(key) {
                selector.relations.push((relation, self.selector(other)?));
            }
        }
        for inner in (fields.take("containsDescendants")).map_or(Ok(&[][..]), Node::items)? {
            let inner = self.selector(inner)?;
            (selector.relations).push((Relation::ContainsDescendant, inner));
        }
        let point = self.maybe(fields.take("point"), Self::spot)?;
        match selector == Selector::default() {
            true => (point.map(Target::Spot)).ok_or_else(|| fields.lack(NEEDS_A_NAME)),
            false => Ok(Target::Widget(Selector { point, ..selector })),
        }
    }

    pub(super) fn spot(&self, node: &Node) -> Result<Spot, Fault> {
        let text = self.text(node)?;
        let percent = |part: &str| {
            let share = part.trim().strip_suffix('%')?.parse().ok();
            share.filter(|&share| share <= 100)
        };
        let spot = text.split_once(',').and_then(|(x, y)| {
            if let (Some(x), Some(y)) = (percent(x), percent(y)) {
                return Some(Spot::Percent(x, y));
            }
            let (x, y) = (x.trim().parse().ok()?, y.trim().parse().ok()?);
            Some(Spot::Pixels(Point { x, y }))
        });
        spot.ok_or_else(|| node.refuse("is no point like 50%,80% or 120,640"))
    }

    pub(super) fn direction(&self, node: &Node) -> Result<Direction, Fault> {
        let directions = [
            ("UP", Direction::Up),
            ("DOWN", Direction::Down),
            ("LEFT", Direction::Left),
            ("RIGHT", Direction::Right),
        ];
        self.choice(node, &directions)
    }

    pub(super) fn conditions_in(&self, fields: &mut Fields) -> Result<Vec<Condition>, Fault> {
        let visible = self.maybe(fields.take("visible"), Self::selector)?;
        let not_visible = self.maybe(fields.take("notVisible"), Self::selector)?;
        let both = [
            visible.map(Condition::Visible),
            not_visible.map(Condition::NotVisible),
        ];
        Ok(both.into_iter().flatten().collect())
    }

    /// The conditions of a `when` or `while`. `None` if they can never hold on Android.
    pub(super) fn guard(&self, node: Option<&Node>) -> Result<Option<Vec<Condition>>, Fault> {
        let Some(node) = node else {
            return Ok(Some(Vec::new()));
        };
        let mut fields = Fields::of("a condition", node, None)?;
        let conditions = self.conditions_in(&mut fields)?;
        let platforms = [("Android", true), ("iOS", false), ("Web", false)];
        let on_android = fields
            .take("platform")
            .map(|it| self.choice(it, &platforms));
        let stated = self.maybe(fields.take("true"), Self::is_true)?;
        fields.ignore(&["label"]);
        fields.finish()?;
        let possible = ![on_android.transpose()?, stated].contains(&Some(false));
        Ok(possible.then_some(conditions))
    }
}
