//! The app as far as it is known: screens, and where each move has led.

use std::collections::{HashMap, VecDeque};

use reenact_device::{Screen, Surface};

use crate::moves::{Kind, Move, state};

pub type NodeId = usize;
pub type MoveId = usize;

/// Routes are sought among this many of the nearest screens, which bounds the cost of a decision.
const HORIZON: usize = 250;

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    by_state: HashMap<u64, NodeId>,
    records: Vec<Record>,
    by_key: HashMap<u64, MoveId>,
    kin_tries: HashMap<u64, u32>,
    /// Its tries and its duds, on all screens.
    menu_key: (u32, u32),
    walk: u32,
    /// The last screen of this walk that was an activity.
    base: Option<NodeId>,
}

struct Node {
    surface: Surface,
    activity: String,
    moves: Vec<MoveId>,
    edges: HashMap<MoveId, Edge>,
    /// Where Back is expected to lead until it has been tried.
    behind: Option<NodeId>,
}

#[derive(Default)]
struct Edge {
    /// The latest last. State that no screen shows can make them several.
    ends: Vec<NodeId>,
    walk: u32,
}

/// A move, and what has come of it on any screen.
pub struct Record {
    /// As first seen: its widget's index is of that screen.
    pub sample: Move,
    pub tries: u32,
    /// The tries that changed nothing.
    pub duds: u32,
    /// The tries that ended the app's process.
    pub deaths: u32,
    walk: u32,
    end: Option<NodeId>,
}

/// A screen that can be reached, and the first move of the shortest way to it.
#[derive(Clone, Copy)]
pub struct Reach {
    pub node: NodeId,
    pub distance: u32,
    pub first: Option<MoveId>,
}

impl Graph {
    pub fn begin_walk(&mut self) {
        self.walk += 1;
        self.base = None;
    }

    /// Keeps the ways and forgets the wear, so that another report's search starts unbiased.
    pub fn forget_tries(&mut self) {
        self.kin_tries.clear();
        for record in &mut self.records {
            let is_dud = record.tries > 0 && record.duds == record.tries;
            (record.tries, record.duds, record.deaths) = (is_dud.into(), is_dud.into(), 0);
            *self.kin_tries.entry(record.sample.kin).or_default() += record.tries;
        }
    }

    /// Notes a screen with its moves. New moves get the next ids.
    pub fn see(&mut self, screen: &Screen, moves: &[Move]) -> NodeId {
        let ids = moves.iter().map(|offered| self.intern(offered)).collect();
        let next = self.nodes.len();
        let node = *self.by_state.entry(state(screen)).or_insert(next);
        if node == next {
            let behind = self.base.and_then(|base| {
                let covers = screen.surface != Surface::Activity
                    || screen.activity != self.nodes[base].activity;
                if covers {
                    Some(base)
                } else {
                    self.nodes[base].behind
                }
            });
            self.nodes.push(Node {
                surface: screen.surface,
                activity: screen.activity.clone(),
                moves: Vec::new(),
                edges: HashMap::new(),
                behind,
            });
        }
        self.nodes[node].moves = ids;
        if screen.surface == Surface::Activity {
            self.base = Some(node);
        }
        node
    }

    fn intern(&mut self, offered: &Move) -> MoveId {
        *self.by_key.entry(offered.key).or_insert_with(|| {
            self.records.push(Record {
                sample: offered.clone(),
                tries: 0,
                duds: 0,
                deaths: 0,
                walk: 0,
                end: None,
            });
            self.records.len() - 1
        })
    }

    /// Counts a try, whatever comes of it.
    pub fn tried(&mut self, id: MoveId) {
        let record = &mut self.records[id];
        record.tries += 1;
        record.walk = self.walk;
        *self.kin_tries.entry(record.sample.kin).or_default() += 1;
    }

    pub fn led(&mut self, from: NodeId, id: MoveId, to: NodeId, changed: bool) {
        let edge = self.nodes[from].edges.entry(id).or_default();
        edge.ends.retain(|&end| end != to);
        edge.ends.push(to);
        edge.walk = self.walk;
        let record = &mut self.records[id];
        record.duds += u32::from(!changed);
        if record.sample.kind == Kind::Menu {
            self.menu_key = (self.menu_key.0 + 1, self.menu_key.1 + u32::from(!changed));
        }
        record.end = (to != from).then_some(to);
    }

    pub fn died(&mut self, from: NodeId, id: MoveId) {
        self.records[id].deaths += 1;
        self.nodes[from].edges.insert(id, Edge::default());
    }

    pub fn moves(&self, node: NodeId) -> &[MoveId] {
        &self.nodes[node].moves
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn kin_tries(&self, id: MoveId) -> u32 {
        let tries = self.kin_tries.get(&self.records[id].sample.kin);
        tries.copied().unwrap_or(0)
    }

    /// An app that has ignored the Menu key on its screens so far will ignore it on the next.
    pub fn menu_key_odds(&self) -> f32 {
        let (tries, duds) = self.menu_key;
        (1 + tries - duds) as f32 / (1 + tries) as f32
    }

    pub fn tried_in_this_walk(&self, id: MoveId) -> bool {
        self.records[id].walk == self.walk
    }

    pub fn tried_at(&self, node: NodeId, id: MoveId) -> bool {
        self.nodes[node].edges.contains_key(&id)
    }

    /// Where a move may lead. What it did earlier in this walk outweighs what it did in others.
    pub fn ends(&self, node: NodeId, id: MoveId) -> &[NodeId] {
        let (from, record) = (&self.nodes[node], &self.records[id]);
        match (from.edges.get(&id), &record.sample.kind) {
            (Some(edge), _) if edge.walk == self.walk => {
                &edge.ends[edge.ends.len().saturating_sub(1)..]
            }
            (Some(edge), _) => &edge.ends,
            (None, Kind::Back) if from.behind.is_some() => from.behind.as_slice(),
            (None, Kind::Type) => &[],
            (None, _) => record.end.as_slice(),
        }
    }

    /// The screens within reach, the nearest first.
    pub fn reach(&self, from: NodeId) -> Vec<Reach> {
        let mut seen = vec![false; self.nodes.len()];
        seen[from] = true;
        let mut found = Vec::new();
        let mut queue = VecDeque::from([Reach {
            node: from,
            distance: 0,
            first: None,
        }]);
        while let Some(here) = queue.pop_front().filter(|_| found.len() < HORIZON) {
            found.push(here);
            let moves = self.moves(here.node).iter();
            for &id in moves.filter(|&&id| self.records[id].sample.kind.travels()) {
                for &end in self.ends(here.node, id) {
                    let is_way = self.nodes[end].surface != Surface::Home;
                    if is_way && !std::mem::replace(&mut seen[end], true) {
                        queue.push_back(Reach {
                            node: end,
                            distance: here.distance + 1,
                            first: here.first.or(Some(id)),
                        });
                    }
                }
            }
        }
        found
    }
}
