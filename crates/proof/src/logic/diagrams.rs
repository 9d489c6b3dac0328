//! Ordered decision diagrams that give each row a set of outputs. Equal ones are one node.

use std::collections::{HashMap, HashSet};

use super::cube::{Bits, Cube};
use crate::{Rejection, Report, Watch};

/// An entry of a hash table, with its room to grow.
const BYTES_PER_ENTRY: usize = 96;
/// The work of making one.
const STEPS_PER_ENTRY: u64 = 50;
/// Memory is reported each time that so many more entries are held.
const ENTRIES_PER_REPORT: usize = 1 << 16;

/// Cubes are crowded only on up to so many inputs, those of an 8-bit S-box's table. Handing a cube
/// to both sides may visit each of its rows, which on more inputs would be too many.
const FEW_INPUTS: usize = 16;
/// They are crowded if there are fewer rows than this for each cube. Their union then has few nodes
/// for each cube too. Any number is sound.
const FEW_ROWS: usize = 16;

/// A node, by its place in `Diagrams::nodes`.
pub(super) type Function = usize;
/// No output on any row.
pub(super) const NOTHING: Function = 0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// These outputs on every row.
    Constant(Bits),
    /// Two different functions of the later inputs, for the values of the input at this level.
    Test(usize, [Function; 2]),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Operation {
    And,
    Or,
    Without,
}

pub(super) struct Diagrams<'a, 'w> {
    /// The input at each level.
    pub order: &'a [usize],
    pub watch: &'a mut Watch<'w>,
    pub nodes: Vec<Node>,
    places: HashMap<Node, Function>,
    results: HashMap<(Operation, Function, Function), Function>,
    entries: usize,
}

impl<'a, 'w> Diagrams<'a, 'w> {
    pub fn new(order: &'a [usize], watch: &'a mut Watch<'w>) -> Self {
        let nothing = Node::Constant(0);
        let places = HashMap::from([(nothing, NOTHING)]);
        Self { order, watch, nodes: vec![nothing], places, results: HashMap::new(), entries: 0 }
    }

    /// Counts the work and the memory of so many more entries.
    pub fn hold(&mut self, entries: usize) -> Result<(), Rejection> {
        let reports = self.entries / ENTRIES_PER_REPORT;
        self.entries += entries;
        if self.entries / ENTRIES_PER_REPORT > reports {
            self.watch.report(Report::Memory((self.entries * BYTES_PER_ENTRY) as u64))?;
        }
        self.watch.spend(STEPS_PER_ENTRY * entries as u64)
    }

    pub fn constant(&mut self, outputs: Bits) -> Result<Function, Rejection> {
        self.place(Node::Constant(outputs))
    }

    fn place(&mut self, node: Node) -> Result<Function, Rejection> {
        if let Node::Test(_, [zero, one]) = node
            && zero == one
        {
            return Ok(zero);
        }
        let place = *self.places.entry(node).or_insert(self.nodes.len());
        if place == self.nodes.len() {
            self.nodes.push(node);
            self.hold(1)?;
        }
        Ok(place)
    }

    /// Gives each row the outputs of the cubes that have it, heeding the inputs from `level` on.
    pub fn union_of(
        &mut self,
        cubes: Vec<(Cube, Bits)>,
        level: usize,
    ) -> Result<Function, Rejection> {
        self.watch.spend(cubes.len() as u64)?;
        if cubes.is_empty() {
            return Ok(NOTHING);
        }
        let Some(&input) = self.order.get(level) else {
            return self.constant(cubes.iter().fold(0, |all, (_, outputs)| all | outputs));
        };
        let inputs_left = self.order.len() - level;
        let are_crowded = inputs_left <= FEW_INPUTS && cubes.len() * FEW_ROWS > 1 << inputs_left;
        let mut parts = [Vec::new(), Vec::new(), Vec::new()];
        cubes.into_iter().for_each(|it| parts[it.0.value(input).unwrap_or(2)].push(it));
        let [mut zero, mut one, mut either] = parts;
        // A cube that leaves this input free counts on both sides. Among many cubes on few rows, to
        // hand it to both is quicker than to join diagrams, and leaves no nodes behind.
        if are_crowded {
            zero.extend(&either);
            one.append(&mut either);
        }
        let branches = [self.union_of(zero, level + 1)?, self.union_of(one, level + 1)?];
        let fixed = self.place(Node::Test(level, branches))?;
        let either = self.union_of(either, level + 1)?;
        self.apply(Operation::Or, fixed, either)
    }

    /// Combines the outputs of each row.
    pub fn apply(
        &mut self,
        operation: Operation,
        first: Function,
        second: Function,
    ) -> Result<Function, Rejection> {
        let level = match (operation, self.nodes[first], self.nodes[second]) {
            (Operation::And, ..) if first == NOTHING || second == NOTHING => return Ok(NOTHING),
            (Operation::Or, ..) if first == NOTHING => return Ok(second),
            (Operation::Without, ..) if first == second => return Ok(NOTHING),
            _ if first == NOTHING || second == NOTHING || first == second => return Ok(first),
            (Operation::And, Node::Constant(a), Node::Constant(b)) => return self.constant(a & b),
            (Operation::Or, Node::Constant(a), Node::Constant(b)) => return self.constant(a | b),
            (_, Node::Constant(a), Node::Constant(b)) => return self.constant(a & !b),
            (_, Node::Test(one, _), Node::Test(other, _)) => one.min(other),
            (_, Node::Test(level, _), _) | (_, _, Node::Test(level, _)) => level,
        };
        if let Some(&known) = self.results.get(&(operation, first, second)) {
            return Ok(known);
        }
        let [firsts, seconds] = [first, second].map(|function| match self.nodes[function] {
            Node::Test(own, branches) if own == level => branches,
            _ => [function; 2],
        });
        let zero = self.apply(operation, firsts[0], seconds[0])?;
        let one = self.apply(operation, firsts[1], seconds[1])?;
        let result = self.place(Node::Test(level, [zero, one]))?;
        self.results.insert((operation, first, second), result);
        self.hold(1)?;
        Ok(result)
    }

    /// A cube all of whose rows have an output, if any row has one.
    pub fn some_row(&self, function: Function) -> Option<Cube> {
        match self.nodes[function] {
            Node::Constant(outputs) => (outputs != 0).then(Cube::default),
            Node::Test(level, branches) => {
                let value = usize::from(branches[0] == NOTHING);
                Some(self.some_row(branches[value])?.with(self.order[level], value))
            }
        }
    }

    /// Whether every row of the cube has an output.
    pub fn covers(&mut self, function: Function, cube: Cube) -> Result<bool, Rejection> {
        let mut seen = HashSet::new();
        let mut waiting = vec![function];
        while let Some(function) = waiting.pop() {
            self.watch.spend(10)?;
            match self.nodes[function] {
                Node::Constant(0) => return Ok(false),
                Node::Constant(_) => {}
                Node::Test(level, branches) => match cube.value(self.order[level]) {
                    Some(value) => waiting.push(branches[value]),
                    None if seen.insert(function) => waiting.extend(branches),
                    None => {}
                },
            }
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_cubes_leave_only_the_nodes_of_their_union() {
        const INPUTS: usize = 12;
        const ALL: Bits = (1 << INPUTS) - 1;
        let scrambled = |seed: Bits| Cube { fixed: ALL, ones: (seed * 2_654_435_761) >> 9 & ALL };
        let cube = |seed: Bits| scrambled(seed).within(!(1 << (seed % 12) | 1 << (seed % 7)));
        let cubes: Vec<Cube> = (0..1000).map(cube).collect();

        let order = Vec::from_iter(0..INPUTS);
        let watch = &mut Watch::none();
        let mut diagrams = Diagrams::new(&order, watch);
        let union = diagrams.union_of(cubes.iter().map(|&it| (it, 1)).collect(), 0).unwrap();
        assert!(diagrams.nodes.len() < 1 << (INPUTS - 2), "{}", diagrams.nodes.len());
        for row in (0..=ALL).map(|ones| Cube { fixed: ALL, ones }) {
            let is_held = cubes.iter().any(|cube| cube.holds(row));
            assert_eq!(diagrams.covers(union, row).unwrap(), is_held);
        }
    }
}
