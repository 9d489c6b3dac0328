use std::cell::RefCell;
use std::rc::Rc;

use hardnut_budget::{Budget, Stop};
use hardnut_input::quoted;
use hardnut_proof::game as proof;

use super::component::MOST_VERTICES;
use super::game::{NodeKayles, Number};
use super::graph::Graph;
use crate::Error;
use crate::part::{
    Explanation, Part, PartMove, Picture, Piece, Statement, Touch, Visit, Walk, Words,
};
use crate::search::{Convention, Solver};
use crate::support::edge_list::EdgeList;

/// In the list of removed vertices, a name spells these as in a web address.
const ESCAPES: [(&str, &str); 3] = [("%", "%25"), (",", "%2C"), ("@", "%40")];

/// Reads `edges.txt`, or `edges.txt@a,b` for the graph without its vertices a and b.
pub(crate) fn read(words: &Words<'_>) -> Result<Rc<dyn Part>, Error> {
    let (file, suffix) = words.file_and_suffix(words.only_argument("edges.txt")?);
    let whole = words.shelf.get(file, || {
        Ok(WholeGraph::new(
            file,
            EdgeList::read(words.files.open(file)?, words.budget)?,
            words.budget,
        ))
    })?;
    let names = suffix.into_iter().flat_map(|suffix| suffix.split_terminator(','));
    let removed =
        names.map(|name| whole.list.vertex(&unescaped(name))).collect::<Result<_, _>>()?;
    let position = Position::new(whole, removed);
    if let Some((graph, _)) = position.components().find(|(part, _)| part.order() > MOST_VERTICES) {
        return Err(Error::invalid(format!(
            "{} has {} connected vertices, and node-kayles can search at most {MOST_VERTICES}",
            quoted(file),
            graph.order()
        )));
    }
    Ok(Rc::new(position))
}

fn escaped(name: &str) -> String {
    ESCAPES.iter().fold(name.to_owned(), |name, (plain, escape)| name.replace(plain, escape))
}

fn unescaped(name: &str) -> String {
    ESCAPES.iter().rfold(name.to_owned(), |name, (plain, escape)| name.replace(escape, plain))
}

/// What a graph has in common with all that can be left of it.
struct WholeGraph {
    file: String,
    /// Its edges are distinct, and none is a loop.
    list: EdgeList,
    graph: Graph,
    game: Rc<NodeKayles>,
    solver: RefCell<Solver<Rc<NodeKayles>>>,
}

impl WholeGraph {
    fn new(file: &str, mut list: EdgeList, budget: &Budget) -> Self {
        list.edges.retain(|[from, to]| from != to);
        list.edges.iter_mut().for_each(|ends| ends.sort_unstable());
        list.edges.sort_unstable();
        list.edges.dedup();
        let game = Rc::new(NodeKayles::new(budget));
        Self {
            file: file.to_owned(),
            graph: Graph::new(list.names.len(), list.edges.iter().copied()),
            list,
            solver: RefCell::new(Solver::new(game.clone(), Convention::Normal, budget)),
            game,
        }
    }

    fn value(&self, parts: &[Number]) -> Result<u64, Error> {
        Ok(self.solver.borrow_mut().grundy(parts)?.expect("a game of Node Kayles always ends"))
    }

    fn has_value(&self, parts: &[Number], value: u64) -> Result<bool, Error> {
        Ok(self.solver.borrow_mut().has_grundy(parts, value)? == Some(true))
    }
}

struct Position {
    shared: Rc<WholeGraph>,
    /// Ascending.
    removed: Vec<u32>,
}

impl Position {
    fn new(shared: Rc<WholeGraph>, mut removed: Vec<u32>) -> Self {
        removed.sort_unstable();
        removed.dedup();
        Self { shared, removed }
    }

    fn has(&self, vertex: u32) -> bool {
        self.removed.binary_search(&vertex).is_err()
    }

    fn vertices(&self) -> impl Iterator<Item = u32> {
        (0..self.shared.graph.order() as u32).filter(|&vertex| self.has(vertex))
    }

    fn components(&self) -> impl Iterator<Item = (Graph, Vec<u32>)> {
        self.shared.graph.components(self.removed.iter().copied())
    }

    fn parts(&self) -> Result<Vec<Number>, Stop> {
        self.components().map(|(graph, _)| self.shared.game.number(&graph)).collect()
    }

    /// The names of the vertices that are left, and the edges between them as indices of names.
    fn what_is_left(&self) -> (Vec<String>, Vec<[usize; 2]>) {
        let list = &self.shared.list;
        let index = |vertex| vertex as usize - self.removed.partition_point(|&gone| gone < vertex);
        let edges = list.edges.iter().filter(|&&[from, to]| self.has(from) && self.has(to));
        let names = self.vertices().map(|vertex| list.name(vertex).to_owned());
        (names.collect(), edges.map(|ends| ends.map(index)).collect())
    }

    fn choose(&self, vertex: u32) -> PartMove {
        let name = self.shared.list.name(vertex);
        let removed = self.removed.iter().copied().chain(self.shared.graph.around(vertex));
        PartMove::new(
            format!("choose {name}"),
            vec![Touch::Vertex { name: name.to_owned() }],
            Rc::new(Self::new(self.shared.clone(), removed.collect())),
        )
    }
}

impl Part for Position {
    fn arguments(&self) -> Vec<String> {
        let WholeGraph { file, list, .. } = &*self.shared;
        let names: Vec<_> = self.removed.iter().map(|&vertex| escaped(list.name(vertex))).collect();
        let at = if names.is_empty() { "" } else { "@" };
        vec!["node-kayles".to_owned(), format!("{file}{at}{}", names.join(","))]
    }

    fn moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        self.vertices().try_for_each(|vertex| visit(self.choose(vertex)))
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        self.parts()?.into_iter().map(|part| Piece::new(&self.shared.game, part)).collect()
    }

    fn value(&self, _: &Budget) -> Result<u64, Error> {
        self.shared.value(&self.parts()?)
    }

    fn has_value(&self, value: u64, _: &Budget) -> Result<bool, Error> {
        self.shared.has_value(&self.parts()?, value)
    }

    /// Looks at one component at a time, so that a graph of many small ones takes linear time.
    fn moves_to(&self, value: u64, budget: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        let change = value ^ self.value(budget)?;
        for (graph, vertices) in self.components() {
            let wanted = change ^ self.shared.value(&[self.shared.game.number(&graph)?])?;
            let mut numbered: Vec<_> = vertices.into_iter().zip(0..).collect();
            numbered.sort_unstable();
            for (vertex, number) in numbered {
                budget.check()?;
                let left = self.shared.game.left_by(&graph, number)?;
                if self.shared.has_value(&left, wanted)? {
                    visit(self.choose(vertex))?;
                }
            }
        }
        Ok(())
    }

    fn picture(&self) -> Picture {
        let (vertices, edges) = self.what_is_left();
        if vertices.len().max(edges.len()) > Picture::MOST_EDGES {
            let text = format!("a graph of {} vertices and {} edges", vertices.len(), edges.len());
            return Picture::Words { text };
        }
        Picture::Graph { vertices, edges, directed: false, marked: None }
    }

    fn statement(&self, _: &Budget) -> Result<Statement, Error> {
        let (vertices, edges) = self.what_is_left();
        Ok(Statement::searched(proof::Position::NodeKayles(proof::NodeKayles::new(
            vertices, edges,
        ))))
    }

    fn read_move(&self, text: &str, _: &Budget) -> Result<PartMove, Error> {
        let list = &self.shared.list;
        let vertex = list.typed_vertex(text, &["choose", "remove", "take", "pick"])?;
        if !self.has(vertex) {
            return Err(Error::invalid(format!("{} is gone already", quoted(list.name(vertex)))));
        }
        Ok(self.choose(vertex))
    }

    fn explain(&self, _: &Budget) -> Result<Explanation, Error> {
        Ok(Explanation::new(match self.vertices().next() {
            None => "No vertex is left.",
            Some(_) => "The value comes from a search of the connected graphs that can be left.",
        }))
    }

    fn notes(&self) -> Vec<String> {
        self.shared.list.notes.clone()
    }
}
