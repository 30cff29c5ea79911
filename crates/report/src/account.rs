//! Which sentences give the way to the bug. A report often tells it more than once.

use crate::grammar::Sentence;
use crate::lists::{cue, is};
use crate::text::{Item, Section};
use crate::{Step, Verb};

pub(crate) const MOST_STEPS: usize = 200;
const MOST_HINTS: usize = 30;

#[derive(Default)]
pub(crate) struct Account {
    pub steps: Vec<Step>,
    pub hints: Vec<Step>,
    pub avoided: Vec<Step>,
    /// The steps are from a list or from under a heading, and so are likely complete.
    pub is_listed: bool,
}

impl Account {
    /// Takes the first of these that does more than open the app: what is under a steps heading,
    /// any other list of actions, the description, and the title.
    pub fn of(sentences: &[Sentence]) -> Self {
        let in_sections = |sections: &[Section]| -> Vec<usize> {
            let all = 0..sentences.len();
            all.filter(|&at| sections.contains(&sentences[at].passage.section))
                .collect()
        };
        let prose = in_sections(&[Section::Description, Section::Actual]);
        let (title, mut story) = (in_sections(&[Section::Title]), story(sentences, &prose));
        // Prose with no gesture and no crash is only remarks on a title that has both.
        let title_tells = title
            .iter()
            .any(|&at| sentences[at].steps.iter().any(|step| step.before_crash));
        let tells = |sentence: &Sentence| {
            sentence.claims_crash
                || sentence.is_instruction
                || sentence.steps.iter().any(|step| step.action != Verb::Goal)
        };
        if title_tells && !story.iter().any(|&at| tells(&sentences[at])) {
            story.clone_from(&title);
        }
        let candidates = [
            (first_way(sentences, in_sections(&[Section::Steps])), true),
            (
                first_way(
                    sentences,
                    unheaded_list(
                        sentences,
                        &in_sections(&[Section::Description, Section::Actual, Section::Aside]),
                    ),
                ),
                true,
            ),
            (story, false),
            (title, false),
        ];
        let steps_of = |chosen: &[usize]| {
            chosen
                .iter()
                .flat_map(|&at| &sentences[at].steps)
                .collect::<Vec<_>>()
        };
        let acts = |chosen: &[usize]| {
            steps_of(chosen)
                .iter()
                .any(|step| step.action != Verb::Launch)
        };
        // A list that only opens the app is complete if the crash comes with that.
        let ends_at_launch = |chosen: &[usize]| {
            !steps_of(chosen).is_empty() && chosen.iter().any(|&at| sentences[at].claims_crash)
        };
        let best = candidates
            .iter()
            .find(|(chosen, is_listed)| acts(chosen) || *is_listed && ends_at_launch(chosen));
        let best = best.or_else(|| {
            candidates
                .iter()
                .find(|(chosen, _)| !steps_of(chosen).is_empty())
        });
        let (mut chosen, is_listed) = best.cloned().unwrap_or_default();
        chosen.splice(0..0, in_sections(&[Section::Preconditions]));
        let mut account = Self {
            is_listed,
            ..Self::default()
        };
        account.follow(chosen.iter().map(|&at| &sentences[at]));
        let others = (0..sentences.len())
            .filter(|at| !chosen.contains(at))
            .map(|at| &sentences[at]);
        for sentence in others.filter(|sentence| {
            sentence.passage.section != Section::Expected && !is_beside_the_point(sentence)
        }) {
            account.add_hints(&sentence.steps);
        }
        account
    }

    /// For when the app's name is unknown: a first step "Open Some Name" most likely opens the app.
    pub fn guess_launch(&mut self) {
        let opens_name = pattern!(r"^[Oo]pen (?:[A-Z][\w:-]* ?)+(?:$|[.(])");
        let names_screen = |step: &Step| {
            step.widget.is_some()
                || reenact_language::words(&step.text)
                    .iter()
                    .any(|word| is("destination", word))
        };
        if let Some(first) = self.steps.first_mut()
            && first.action == Verb::Tap
            && opens_name.is_match(&first.text)
            && !names_screen(first)
        {
            *first = Step {
                line: first.line,
                before_crash: first.before_crash,
                ..Step::new(&first.text, Verb::Launch)
            };
        }
    }

    pub fn add_hints(&mut self, steps: &[Step]) {
        for step in steps.iter().filter(|step| step.action != Verb::Launch) {
            let has_room = self.hints.len() < MOST_HINTS;
            let mut known = self.steps.iter_mut().rev().chain(&mut self.hints);
            match known.find(|known| is_same(known, step)) {
                Some(known) => known.before_crash |= step.before_crash,
                None => self.hints.extend(has_room.then(|| step.clone())),
            }
        }
    }

    /// Notes that the crash follows the last step so far.
    pub fn mark_crash(&mut self) {
        if let Some(last) = self.steps.last_mut() {
            last.before_crash = true;
        }
    }

    fn follow<'a>(&mut self, sentences: impl Iterator<Item = &'a Sentence<'a>>) {
        let mut numbered: Vec<(u32, &Step)> = Vec::new();
        for sentence in sentences {
            let is_retelling = !self.is_listed && !sentence.lower.contains("again");
            let told = self.steps.len();
            for step in &sentence.steps {
                match self.steps[..told]
                    .iter_mut()
                    .find(|known| is_retelling && is_same(known, step))
                {
                    Some(known) => known.before_crash |= step.before_crash,
                    None => self.steps.push(step.clone()),
                }
                if let Some(Item::Numbered(number)) = sentence.passage.item {
                    numbered.push((number, step));
                }
            }
            if let Some(repetition) = sentence.repetition.filter(|_| self.is_listed) {
                let again: Vec<_> = match repetition.items {
                    Some((first, last)) => numbered
                        .iter()
                        .filter(|(number, _)| (first..=last).contains(number))
                        .map(|(_, step)| *step)
                        .cloned()
                        .collect(),
                    None => self
                        .steps
                        .iter()
                        .skip_while(|step| step.action == Verb::Launch)
                        .cloned()
                        .collect(),
                };
                let again = again
                    .iter()
                    .cycle()
                    .take(again.len() * repetition.times as usize);
                self.steps.extend(again.take(MOST_STEPS).map(|step| Step {
                    line: sentence.passage.line,
                    ..step.clone()
                }));
            }
            if sentence.claims_crash && sentence.steps.is_empty() {
                self.mark_crash();
            }
            self.avoided.extend_from_slice(&sentence.avoided);
            self.steps.truncate(MOST_STEPS);
        }
    }
}

fn is_same(one: &Step, other: &Step) -> bool {
    let target = |step: &Step| step.target.as_deref().map(reenact_language::terms);
    one.action == other.action && one.value == other.value && target(one) == target(other)
}

/// A wish, or a case that works.
fn is_beside_the_point(sentence: &Sentence) -> bool {
    !sentence.claims_crash
        && (cue("works").is_match(&sentence.lower) && !sentence.lower.contains(" but ")
            || cue("wish").is_match(&sentence.lower))
}

/// Up to where the numbers start again, another way is offered, or prose follows the list.
fn first_way(sentences: &[Sentence], chosen: Vec<usize>) -> Vec<usize> {
    let (mut way, mut last_number, mut last_item_line) = (Vec::new(), 0, None);
    for at in chosen {
        let (sentence, passage) = (&sentences[at], sentences[at].passage);
        let has_steps = way
            .iter()
            .any(|&at: &usize| !sentences[at].steps.is_empty());
        let is_new_line = last_item_line != Some(passage.line);
        let starts_again =
            passage.item == Some(Item::Numbered(1)) && last_number > 1 && is_new_line;
        if has_steps && (starts_again || cue("another-way").is_match(&sentence.lower)) {
            break;
        }
        if let Some(Item::Numbered(number)) = passage.item {
            last_number = number;
        }
        if !sentence.is_instruction && is_beside_the_point(sentence) {
            continue;
        }
        if passage.item.is_some() {
            // What comes before a list only introduces it.
            if last_item_line.is_none() {
                way.retain(|&at| sentences[at].is_instruction);
            }
            last_item_line = Some(passage.line);
        } else if last_item_line
            .is_some_and(|line| passage.line > line + 1 || !sentence.is_instruction)
        {
            continue;
        } else if last_item_line.is_some() {
            last_item_line = Some(passage.line);
        }
        way.push(at);
    }
    way
}

/// The items of lists in which at least half are actions.
fn unheaded_list(sentences: &[Sentence], chosen: &[usize]) -> Vec<usize> {
    let is_item = |at: usize| sentences[at].passage.item.is_some();
    let lists = chosen.chunk_by(|&one, &next| is_item(one) == is_item(next));
    let is_of_actions = |list: &&[usize]| {
        let is_numbered = matches!(sentences[list[0]].passage.item, Some(Item::Numbered(_)));
        let actions = list
            .iter()
            .filter(|&&at| !sentences[at].steps.is_empty())
            .count();
        let has_verbs = list.iter().any(|&at| {
            sentences[at]
                .steps
                .iter()
                .any(|step| step.target.as_ref() != Some(&step.text))
        });
        is_item(list[0])
            && list.len() > 1
            && 2 * actions >= list.len()
            && (is_numbered || has_verbs)
    };
    lists.filter(is_of_actions).flatten().copied().collect()
}

/// Prose up to the crash, or up to another way to it.
fn story(sentences: &[Sentence], prose: &[usize]) -> Vec<usize> {
    let (mut story, mut acts) = (Vec::new(), false);
    for &at in prose {
        let sentence = &sentences[at];
        if acts && cue("another-way").is_match(&sentence.lower) {
            break;
        }
        if is_beside_the_point(sentence) {
            continue;
        }
        story.push(at);
        if sentence.claims_crash && cue("at-launch").is_match(&sentence.lower) {
            break;
        }
        acts |= sentence
            .steps
            .iter()
            .any(|step| step.action != Verb::Launch);
        let goes_on =
            |next: &Sentence| next.is_instruction || cue("same-crash").is_match(&next.lower);
        if acts && sentence.claims_crash && !sentences.get(at + 1).is_some_and(goes_on) {
            break;
        }
    }
    story
}
