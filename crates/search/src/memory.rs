//! What the searches of one APK leave for the next.

use std::cell::RefCell;

use crate::catch::Catch;
use crate::graph::Graph;

/// The app's graph and its confirmed failures. It holds for one APK, setup flow and set of device
/// options: keep one for each, and pass it to every search in [`crate::Options::memory`].
#[derive(Default)]
pub struct Memory {
    graph: RefCell<Graph>,
    catches: RefCell<Vec<Catch>>,
}

impl Memory {
    pub(crate) fn take_graph(&self) -> Graph {
        let mut graph = self.graph.take();
        graph.forget_tries();
        graph
    }

    pub(crate) fn keep_graph(&self, graph: Graph) {
        self.graph.replace(graph);
    }

    pub(crate) fn catches(&self) -> Vec<Catch> {
        self.catches.borrow().clone()
    }

    /// One failure may have several ways to it, and each may be another report's.
    pub(crate) fn keep_catch(&self, catch: &Catch) {
        let mut known = self.catches.borrow_mut();
        let is_same = |it: &Catch| it.walk.commands() == catch.walk.commands();
        let is_same_failure = |it: &Catch| it.failure.signature() == catch.failure.signature();
        let is_news = catch.minimal || known.iter().all(|it| !is_same_failure(it));
        if is_news && !known.iter().any(is_same) {
            known.retain(|it| it.minimal || !is_same_failure(it));
            known.push(Catch {
                found_after: 0,
                ..catch.clone()
            });
        }
    }
}
