//! One walk: where it stands, and making moves so that the graph learns from each.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use reenact_device::{Pace, Screen, Surface};
use reenact_flow::{Command, Halt};

use super::{Guided, Style};
use crate::graph::{Graph, MoveId, NodeId};
use crate::moves::{Kind, Move, offered};
use crate::reading::{Appraisal, Reading, TaskId};
use crate::walker::Walker;

/// How many moves longer than planned a journey may turn out.
const DETOUR: u32 = 3;
const MOST_LINKS: usize = 5;

/// What lasts from walk to walk.
pub struct Knowledge {
    pub graph: Graph,
    /// For each of the graph's moves.
    pub appraisals: Vec<Rc<Appraisal>>,
}

/// A move on a screen that may lie some way off.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub node: NodeId,
    pub id: MoveId,
    pub distance: u32,
}

pub struct Pilot<'p, 'a, 'w> {
    pub guided: &'p mut Guided<'a>,
    pub walker: &'p mut Walker<'w>,
    pub style: Style,
    pub screen: Arc<Screen>,
    pub node: NodeId,
    pub moves: Vec<(MoveId, Move)>,
    /// The screen to which the last step led. The next step is likeliest there.
    pub anchor: NodeId,
    /// The fields and toggles changed since the last confirmation, by kin.
    pub edited: Vec<u64>,
    /// The tasks that have been performed, each with its move.
    pub stepped: Vec<(TaskId, Move)>,
    /// How often each field has been filled in this walk, by kin.
    pub fillings: HashMap<u64, usize>,
    /// The last move left the app in mid-work.
    pub is_hurried: bool,
    /// An introduction can come only now.
    pub is_before_first_step: bool,
    /// Moves that came to no command count too, so that every loop ends.
    moves_made: usize,
}

impl<'p, 'a, 'w> Pilot<'p, 'a, 'w> {
    pub fn new(guided: &'p mut Guided<'a>, walker: &'p mut Walker<'w>) -> Self {
        guided.knowledge.graph.begin_walk();
        let mut pilot = Self {
            guided,
            walker,
            style: Style::default(),
            screen: Arc::default(),
            node: 0,
            moves: Vec::new(),
            anchor: 0,
            edited: Vec::new(),
            stepped: Vec::new(),
            fillings: HashMap::new(),
            is_hurried: false,
            is_before_first_step: true,
            moves_made: 0,
        };
        pilot.look();
        pilot.anchor = pilot.node;
        pilot
    }

    pub fn reading(&self) -> &'a Reading<'a> {
        self.guided.reading
    }

    pub fn graph(&self) -> &Graph {
        &self.guided.knowledge.graph
    }

    pub fn appraisal(&self, id: MoveId) -> &Appraisal {
        &self.guided.knowledge.appraisals[id]
    }

    pub fn spent(&self) -> usize {
        self.walker.walk.strides.len().max(self.moves_made)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.guided.rng.f32() < probability
    }

    pub fn find(&self, test: impl Fn(&Move) -> bool) -> Option<MoveId> {
        let found = self.moves.iter().find(|(_, offered)| test(offered));
        found.map(|&(id, _)| id)
    }

    pub fn offer(&self, id: MoveId) -> Option<Move> {
        let found = self.moves.iter().find(|(own, _)| *own == id);
        found.map(|(_, offered)| offered.clone())
    }

    fn look(&mut self) {
        self.screen = self.walker.screen();
        let mut moves = offered(&self.screen);
        if self.screen.surface == Surface::Home {
            let place = moves[0].place.clone();
            let links = self.guided.app.manifest.deep_links.iter().take(MOST_LINKS);
            moves.extend(links.map(|link| Move::bare(Kind::Link(link.url.clone()), &place, 0)));
        }
        let reading = self.reading();
        let Knowledge { graph, appraisals } = &mut self.guided.knowledge;
        self.node = graph.see(&self.screen, &moves);
        let new = || {
            graph.records()[appraisals.len()..]
                .iter()
                .map(|it| &it.sample)
        };
        if new().next().is_some() {
            let touched = || new().filter(|it| it.widget.is_some() && it.kind != Kind::LongPress);
            crate::trace!(
                "  new: {:?}",
                Vec::from_iter(touched().map(|it| (it.shape, it.label())))
            );
        }
        reading.prepare(new());
        let new: Vec<_> = new().map(|sample| reading.appraise(sample)).collect();
        appraisals.extend(new);
        self.moves = graph.moves(self.node).iter().copied().zip(moves).collect();
    }

    /// Makes a move of this screen. Says whether anything came of it.
    pub fn make(&mut self, id: MoveId, pace: Pace) -> Result<bool, Halt> {
        let Some(offered) = self.offer(id) else {
            return Ok(false);
        };
        if offered.confirms() || offered.kind == Kind::Back {
            self.edited.clear();
        }
        let commands = offered.commands(&self.screen).into_iter();
        let commands: Vec<Command> = commands.map(|command| command.paced(pace)).collect();
        self.record(id, |walker| walker.perform_all(&commands))
    }

    /// Acts, and notes in the graph where the move led.
    pub fn record(
        &mut self,
        id: MoveId,
        act: impl FnOnce(&mut Walker) -> Result<(), Halt>,
    ) -> Result<bool, Halt> {
        let (from, before) = (self.node, self.screen.clone());
        self.moves_made += 1;
        self.guided.knowledge.graph.tried(id);
        match act(self.walker) {
            Ok(()) | Err(Halt::Missing(_)) => {}
            Err(halt @ (Halt::Failure(_) | Halt::Gap(_))) => {
                self.guided.knowledge.graph.died(from, id);
                return Err(halt);
            }
            Err(halt) => return Err(halt),
        }
        self.look();
        let last = self.walker.walk.strides.last().map(|it| &it.command);
        self.is_hurried = matches!(
            last,
            Some(Command::Touch {
                pace: Pace::Hasty,
                ..
            })
        );
        let changed = self.screen.widgets != before.widgets || !self.screen.toasts.is_empty();
        if !self.is_hurried {
            self.guided
                .knowledge
                .graph
                .led(from, id, self.node, changed);
        }
        Ok(changed || self.is_hurried)
    }

    /// Lets the app come to rest after a hasty move.
    pub fn rest(&mut self) -> Result<(), Halt> {
        if std::mem::take(&mut self.is_hurried) {
            self.walker.perform(Command::Wait(0))?;
            self.look();
        }
        Ok(())
    }

    /// Goes back to the screen to which the last step led, if a way is known.
    pub fn return_to_anchor(&mut self) -> Result<(), Halt> {
        let reach = self.graph().reach(self.node);
        let way = reach.into_iter().find(|it| it.node == self.anchor);
        let bare = self
            .graph()
            .moves(self.anchor)
            .iter()
            .rfind(|&&id| self.graph().records()[id].sample.kind == Kind::Wait);
        if let Some((way, &id)) = way.zip(bare) {
            self.travel(Goal {
                node: way.node,
                id,
                distance: way.distance,
            })?;
        }
        Ok(())
    }

    /// Goes to where the goal's move is offered, planning anew after each move on the way.
    pub fn travel(&mut self, goal: Goal) -> Result<bool, Halt> {
        for _ in 0..goal.distance + DETOUR {
            let is_offered = self.offer(goal.id).is_some();
            let is_bare = self.graph().records()[goal.id].sample.widget.is_none();
            if is_offered && (self.node == goal.node || !is_bare) {
                return Ok(true);
            }
            let offers_it = |node| self.graph().moves(node).contains(&goal.id);
            let reach = self.graph().reach(self.node).into_iter();
            let mut ends =
                reach.filter(|it| it.node == goal.node || !is_bare && offers_it(it.node));
            let Some(next) = ends.next().and_then(|end| end.first) else {
                break;
            };
            match self
                .offer(next)
                .is_some_and(|offered| offered.kind == Kind::Type)
            {
                true => self.fill_blanks(false)?,
                false => drop(self.make(next, Pace::Settled)?),
            }
        }
        let arrived = self.offer(goal.id).is_some();
        if !arrived {
            self.moves_made += 1;
            self.guided.knowledge.graph.tried(goal.id);
        }
        Ok(arrived)
    }
}
