//! A token on a directed graph: any finite game, written out.

mod table;

use std::rc::Rc;

use hardnut_budget::Budget;
use hardnut_input::quoted;
use hardnut_proof::game as proof;

pub use table::GraphTable;

use crate::Error;
use crate::part::{
    Explanation, GameGraph, Part, PartMove, Picture, Piece, Statement, Touch, Visit, Walk, Words,
};
use crate::search::Outcome;

/// Move the token along an edge.
pub(crate) struct TokenOnGraph {
    graph: Rc<GraphTable>,
    vertex: u32,
}

impl TokenOnGraph {
    pub(crate) fn read(words: &Words<'_>) -> Result<Self, Error> {
        let (file, start) = words.file_and_suffix(words.only_argument("moves.txt@start")?);
        let graph = words.shelf.get(file, || GraphTable::read(file, words.files, words.budget))?;
        Ok(Self { vertex: graph.list.named_vertex(file, start, "start")?, graph })
    }

    fn go(&self, vertex: u32) -> PartMove {
        let name = self.graph.list.name(vertex);
        PartMove::new(
            format!("move to {name}"),
            vec![Touch::Vertex { name: name.to_owned() }],
            Rc::new(Self { graph: self.graph.clone(), vertex }),
        )
    }
}

impl Part for TokenOnGraph {
    fn arguments(&self) -> Vec<String> {
        vec!["graph".into(), format!("{}@{}", self.graph.file, self.graph.list.name(self.vertex))]
    }

    fn moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        self.graph.targets.of(self.vertex).iter().try_for_each(|&target| visit(self.go(target)))
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        Ok(vec![Piece::new(&self.graph, self.vertex)?])
    }

    fn value(&self, _: &Budget) -> Result<u64, Error> {
        Ok(self.graph.value(self.vertex as usize).expect("a cyclic part is not asked"))
    }

    fn is_cyclic(&self, _: &Budget) -> Result<bool, Error> {
        Ok(self.graph.value(self.vertex as usize).is_none())
    }

    fn shared_outcome(&self, budget: &Budget) -> Result<Option<Outcome>, Error> {
        Ok(Some(self.graph.outcomes(budget)?[self.vertex as usize]))
    }

    fn graph(&self) -> Option<GameGraph<'_>> {
        let list = &self.graph.list;
        Some(GameGraph { vertices: list.names.len(), edges: &list.edges, present: self.vertex })
    }

    fn picture(&self) -> Picture {
        let list = &self.graph.list;
        list.picture(&list.edges, true, self.vertex).unwrap_or_else(|| {
            let name = list.name(self.vertex);
            let edges = list.edges.len();
            Picture::Words { text: format!("a token on {name}, in a graph of {edges} edges") }
        })
    }

    fn statement(&self, budget: &Budget) -> Result<Statement, Error> {
        let GraphTable { list, targets, .. } = &*self.graph;
        let lease = list.lease_for_the_checker(budget)?;
        let targets = |vertex| targets.of(vertex).iter().map(|&target| target as usize).collect();
        let vertices =
            (0..).zip(&list.names).map(|(vertex, name)| (name.to_string(), targets(vertex)));
        let graph = proof::Graph { vertices: vertices.collect(), token: self.vertex as usize };
        Ok(Statement { lease, ..Statement::searched(proof::Position::Graph(graph)) })
    }

    fn read_move(&self, text: &str, _: &Budget) -> Result<PartMove, Error> {
        let list = &self.graph.list;
        let target = list.typed_vertex(text, &["move to", "go to", "move", "go", "to"])?;
        if self.graph.targets.of(self.vertex).contains(&target) {
            return Ok(self.go(target));
        }
        let [from, to] = [self.vertex, target].map(|vertex| quoted(list.name(vertex)));
        Err(Error::invalid(format!("no edge leads from {from} to {to}")))
    }

    fn explain(&self, _: &Budget) -> Result<Explanation, Error> {
        Ok(Explanation::new(
            "Working back from the vertices with no move, \
             each vertex is worth the least number that none of its targets is worth.",
        ))
    }

    fn notes(&self) -> Vec<String> {
        self.graph.list.notes.clone()
    }
}
