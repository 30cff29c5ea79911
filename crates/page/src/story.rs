//! The reporter's steps beside the actions that they became.

use std::ops::Range;

use reenact_search::{ActionResult, StepResult};

#[derive(Debug, PartialEq, Eq)]
pub struct Row {
    /// The index of the step. Actions with none were inferred.
    pub step: Option<usize>,
    /// Indices of actions. A step may have none.
    pub actions: Range<usize>,
}

/// Every action in its order, and every step at least once.
pub fn rows(steps: &[StepResult], actions: &[ActionResult]) -> Vec<Row> {
    let is_idle = |step: &usize| actions.iter().all(|action| action.step != Some(*step));
    let mut idle = (0..steps.len()).filter(is_idle).peekable();
    let (mut rows, mut start) = (Vec::new(), 0);
    let idle_row = |step, at| Row {
        step: Some(step),
        actions: at..at,
    };
    for run in actions.chunk_by(|one, next| one.step == next.step) {
        // Inferred actions lead up to the next step, so idle steps before that one come first.
        let next = actions[start..].iter().find_map(|action| action.step);
        let is_due = |&step: &usize| next.map_or(steps[step].matched, |next| step < next);
        while let Some(step) = idle.next_if(is_due) {
            rows.push(idle_row(step, start));
        }
        rows.push(Row {
            step: run[0].step.filter(|&step| step < steps.len()),
            actions: start..start + run.len(),
        });
        start += run.len();
    }
    rows.extend(idle.map(|step| idle_row(step, start)));
    rows
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use reenact_report::Verb;

    use super::*;

    fn rows_of(matched: &[bool], origins: &[Option<usize>]) -> Vec<Row> {
        let step = |&matched| StepResult {
            text: String::new(),
            action: Verb::Tap,
            target: None,
            value: None,
            matched,
        };
        let action = |&step| ActionResult {
            text: String::new(),
            step,
        };
        let steps: Vec<_> = matched.iter().map(step).collect();
        rows(&steps, &origins.iter().map(action).collect::<Vec<_>>())
    }

    #[test]
    fn a_step_with_no_action_keeps_its_place() {
        let rows = rows_of(&[true, true, false], &[None, Some(1), Some(1), None]);
        let rows: Vec<_> = rows.into_iter().map(|it| (it.step, it.actions)).collect();
        let expected = [
            (Some(0), 0..0),
            (None, 0..1),
            (Some(1), 1..3),
            (None, 3..4),
            (Some(2), 4..4),
        ];
        assert_eq!(rows, expected);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn nothing_is_lost(
            matched in prop::collection::vec(any::<bool>(), 0..5),
            origins in prop::collection::vec(prop::option::of(0..6_usize), 0..8),
        ) {
            let rows = rows_of(&matched, &origins);
            prop_assert!(rows.iter().flat_map(|row| row.actions.clone()).eq(0..origins.len()));
            for step in 0..matched.len() {
                prop_assert!(rows.iter().any(|row| row.step == Some(step)));
            }
        }
    }
}
