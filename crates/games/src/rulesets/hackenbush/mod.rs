//! Green Hackenbush.

mod bush;
mod cuts;
mod strings;

use std::cell::OnceCell;
use std::rc::Rc;

use hardnut_budget::Budget;
use hardnut_input::quoted;
use hardnut_proof::game as proof;

use crate::Error;
use crate::part::typed::after_verb;
use crate::part::{
    Explanation, Part, PartMove, Picture, Piece, Statement, Touch, Visit, Walk, Words,
};
use crate::search::{Game, Halt, Moves};
use crate::support::edge_list::{EdgeList, NO_COLOURS};
use bush::Bush;
use cuts::cuts_to;

/// Cut an edge; whatever is no longer joined to the ground falls.
pub(crate) struct Hackenbush {
    drawing: Rc<GroundedGraph>,
    /// The indices of the edges that were cut, ascending.
    cut: Vec<u32>,
    bush: OnceCell<Bush>,
}

struct GroundedGraph {
    file: String,
    list: EdgeList,
    ground: u32,
}

impl GroundedGraph {
    fn bush(&self, present: &[u32]) -> Bush {
        Bush::new(self.list.names.len(), &self.list.edges, present, self.ground)
    }

    fn ends(&self, edge: u32) -> [&str; 2] {
        self.list.edges[edge as usize].map(|end| self.list.name(end))
    }
}

impl Hackenbush {
    pub(crate) fn read(words: &Words<'_>) -> Result<Self, Error> {
        let (file, suffix) = words.file_and_suffix(words.only_argument("edges.txt@ground")?);
        let list = EdgeList::read(words.files.open(file)?, words.budget)?;
        if let Some(line) = list.coloured_line {
            let cause = format!("this edge has a colour, but {NO_COLOURS}");
            return Err(hardnut_input::Error::invalid(file, cause).at_line(line).into());
        }
        let with_cuts = suffix.filter(|name| list.find(name).is_none());
        let (ground, cuts) = match with_cuts.and_then(|suffix| suffix.rsplit_once('/')) {
            Some((ground, cuts)) => (Some(ground), cuts),
            None => (suffix, ""),
        };
        let ground = list.named_vertex(file, ground, "ground")?;
        let numbers = cuts.split(',').filter(|number| !number.is_empty());
        let cut = numbers.map(|number| edge_index(&list, number)).collect::<Result<_, _>>()?;
        Ok(Self::new(Rc::new(GroundedGraph { file: file.to_owned(), list, ground }), cut))
    }

    fn new(drawing: Rc<GroundedGraph>, mut cut: Vec<u32>) -> Self {
        cut.sort_unstable();
        Self { drawing, cut, bush: OnceCell::new() }
    }

    fn bush(&self) -> &Bush {
        self.bush.get_or_init(|| {
            let edges = 0..self.drawing.list.edges.len() as u32;
            let present: Vec<_> =
                edges.filter(|edge| self.cut.binary_search(edge).is_err()).collect();
            self.drawing.bush(&present)
        })
    }

    fn standing_edges(&self) -> Vec<[u32; 2]> {
        self.bush().standing.iter().map(|&edge| self.drawing.list.edges[edge as usize]).collect()
    }

    fn cut(&self, edge: u32) -> PartMove {
        let [a, b] = self.drawing.ends(edge);
        PartMove::new(
            format!("cut edge {}, from {a} to {b}", edge + 1),
            vec![Touch::Edge { ends: [a, b].map(str::to_owned) }],
            Rc::new(Self::new(self.drawing.clone(), [&self.cut[..], &[edge]].concat())),
        )
    }

    /// The standing edge that `text` names by its two ends.
    fn edge_between(&self, text: &str) -> Option<u32> {
        let joins = |a: &str, b: &str| {
            let between = text.strip_prefix(a).and_then(|rest| rest.strip_suffix(b));
            between.is_some_and(|between| {
                ["", "-", ",", "to"].contains(&between.trim()) && !between.is_empty()
            })
        };
        self.bush().standing.iter().copied().find(|&edge| {
            let [a, b] = self.drawing.ends(edge);
            joins(a, b) || joins(b, a)
        })
    }
}

/// The index of the edge that has this `number`, counting from 1 through the file.
fn edge_index(list: &EdgeList, number: &str) -> Result<u32, Error> {
    let number = Words::number(number, "an edge")?;
    let edges = list.edges.len();
    if (1..=edges as u64).contains(&number) {
        return Ok(number as u32 - 1);
    }
    Err(Error::invalid(format!("there is no edge {number}; they are numbered from 1 to {edges}")))
}

impl Part for Hackenbush {
    fn arguments(&self) -> Vec<String> {
        let GroundedGraph { file, list, ground } = &*self.drawing;
        let mut suffix = list.name(*ground).to_owned();
        if !self.cut.is_empty() {
            let numbers: Vec<_> = self.cut.iter().map(|edge| (edge + 1).to_string()).collect();
            suffix = format!("{suffix}/{}", numbers.join(","));
            // It must not be read as the name of a vertex.
            while list.find(&suffix).is_some() {
                suffix.push(',');
            }
        }
        vec!["hackenbush".into(), format!("{file}@{suffix}")]
    }

    fn moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        self.bush().standing.iter().try_for_each(|&edge| visit(self.cut(edge)))
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        Ok(vec![Piece::new(&self.drawing, self.bush().standing.clone())?])
    }

    fn value(&self, _: &Budget) -> Result<u64, Error> {
        Ok(self.bush().value())
    }

    fn picture(&self) -> Picture {
        let edges = self.standing_edges();
        let picture = self.drawing.list.picture(&edges, false, self.drawing.ground);
        picture.unwrap_or_else(|| Picture::Words { text: format!("{} edges stand", edges.len()) })
    }

    fn statement(&self, budget: &Budget) -> Result<Statement, Error> {
        let lease = self.drawing.list.lease_for_the_checker(budget)?;
        let position = proof::Hackenbush {
            vertices: self.drawing.list.names.iter().map(|name| name.to_string()).collect(),
            edges: self.standing_edges().iter().map(|edge| edge.map(|end| end as usize)).collect(),
            ground: self.drawing.ground as usize,
        };
        let position = proof::Position::Hackenbush(position);
        Ok(Statement { lease, ..Statement::by_theorem(position, "fusion") })
    }

    fn moves_to(&self, value: u64, budget: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        let cuts = cuts_to(self.bush(), &self.drawing.list.edges, value, budget)?;
        cuts.into_iter().try_for_each(|edge| visit(self.cut(edge)))
    }

    fn read_move(&self, text: &str, _: &Budget) -> Result<PartMove, Error> {
        let named = after_verb(text, &["cut", "remove"]);
        if let Some(edge) = self.edge_between(named) {
            return Ok(self.cut(edge));
        }
        let number = match named.strip_prefix("edge ") {
            Some(rest) => rest.split(',').next().unwrap_or(rest),
            None if named.parse::<u64>().is_ok() => named,
            None => {
                let named = quoted(named);
                let cause =
                    format!("{named} is no standing edge; name its two ends, or its number");
                return Err(Error::invalid(cause));
            }
        };
        let edge = edge_index(&self.drawing.list, number)?;
        if self.bush().standing.contains(&edge) {
            Ok(self.cut(edge))
        } else {
            Err(Error::invalid(format!("edge {number} has been cut, or has fallen")))
        }
    }

    fn explain(&self, _: &Budget) -> Result<Explanation, Error> {
        Ok(Explanation::new(
            "Each cycle shrinks to a point, and its edges become loops worth 1 each. Any other \
             edge is worth 1 more than all that stands on it, and what meets at a point adds by XOR.",
        ))
    }

    fn notes(&self) -> Vec<String> {
        let list = &self.drawing.list;
        let floating = list.edges.len() - self.bush().standing.len();
        let note = format!("Edges that are not joined to the ground have fallen: {floating}.");
        list.notes
            .iter()
            .cloned()
            .chain((self.cut.is_empty() && floating > 0).then_some(note))
            .collect()
    }
}

impl Game for GroundedGraph {
    /// The edges that stand.
    type Position = Vec<u32>;
    type Error = Error;

    fn moves(&self, edges: &Vec<u32>, moves: &mut Moves<'_, Self>) -> Result<(), Halt<Error>> {
        (0..edges.len()).try_for_each(|cut| {
            moves.spend((self.list.names.len() + edges.len()) as u64)?;
            moves.to(self.bush(&[&edges[..cut], &edges[cut + 1..]].concat()).standing)
        })
    }

    fn heap_bytes(&self, edges: &Vec<u32>) -> usize {
        edges.capacity() * size_of::<u32>()
    }

    fn difficulty(&self, edges: &Vec<u32>) -> u32 {
        edges.len() as u32
    }
}
