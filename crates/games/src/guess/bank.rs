//! The small expressions, in order of size, each with its values at a few points.
//!
//! An expression is dropped if a smaller one has the same values, or if it lacks one. So none that
//! is built on a dropped one is ever made, which is where most of the saving lies.

use std::ops::Range;

use hardnut_budget::{Budget, Lease, Meter, Stop, steps};
use rustc_hash::FxHashMap;

use super::formula::{Formula, lowered};
use super::table::{Point, Table};
use crate::rulesets::rule_file::{Binary, Unary};

/// The points at which expressions are told apart. With fewer, too many different ones agree.
pub(super) const LANES: usize = 24;

pub(super) type Lanes = [i64; LANES];

/// An expression with a larger value is of no use, and two such can be added without overflow.
const LARGEST_VALUE: u64 = 1 << 48;

/// Where there are few different expressions, as on a single point, a bank ends at this size.
const LARGEST_SIZE: usize = 9;

/// The greatest common divisor is slow and seldom meant, so it is taken only of two atoms, and then
/// counts as this large.
const SIZE_OF_A_GCD: usize = 5;

const UNARY: [Unary; 5] =
    [Unary::Popcount, Unary::BitLength, Unary::Isqrt, Unary::Abs, Unary::Negate];

/// Each with whether its operands may change places. Of equal expressions the first is kept, so the
/// plainest operators come first.
pub(super) const BINARY: [(Binary, bool); 12] = {
    use Binary::*;
    [
        (Subtract, false),
        (Add, true),
        (Multiply, true),
        (Divide, false),
        (Remainder, false),
        (Min, true),
        (Max, true),
        (Xor, true),
        (BitAnd, true),
        (BitOr, true),
        (ShiftLeft, false),
        (ShiftRight, false),
    ]
};

/// What expressions are made of.
#[derive(Clone)]
pub(super) struct Grammar<'a> {
    /// Each with the size that it counts as.
    pub atoms: Vec<(Formula, usize)>,
    /// The variables in which a formula may look back into the table.
    pub recurring: Vec<usize>,
    pub table: &'a Table,
}

#[derive(Clone, Copy)]
enum Node {
    Atom(usize),
    Unary(Unary, u32),
    Earlier(u8, u32),
    Binary(Binary, u32, u32),
}

pub(super) struct Bank<'a> {
    grammar: &'a Grammar<'a>,
    points: [Point; LANES],
    nodes: Vec<Node>,
    pub lanes: Vec<Lanes>,
    /// The expressions of each size. The last size may be incomplete.
    pub by_size: Vec<Range<usize>>,
    by_hash: FxHashMap<u64, u32>,
    /// By the hash of their differences from their first value.
    by_hash_of_steps: FxHashMap<u64, u32>,
    capacity: usize,
    _lease: Lease,
}

impl<'a> Bank<'a> {
    /// The `capacity` smallest expressions or as many as fit, in about a microsecond each.
    pub fn new(
        grammar: &'a Grammar<'a>,
        points: [Point; LANES],
        capacity: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        // Two tables that may be half empty hold 16 bytes for each.
        const BYTES: usize = size_of::<Lanes>() + size_of::<Node>() + 64;
        let fitting = usize::try_from(budget.memory_left() / 2).unwrap_or(usize::MAX) / BYTES;
        let capacity = capacity.min(fitting).max(grammar.atoms.len());
        let bytes = capacity * BYTES;
        let mut bank = Self {
            _lease: Lease::new(budget, bytes as u64)?,
            grammar,
            points,
            nodes: Vec::with_capacity(capacity),
            lanes: Vec::with_capacity(capacity),
            by_size: vec![Range::default()],
            by_hash: FxHashMap::with_capacity_and_hasher(capacity, Default::default()),
            by_hash_of_steps: FxHashMap::with_capacity_and_hasher(capacity, Default::default()),
            capacity,
        };
        let meter = &mut budget.meter();
        while !bank.is_full() && bank.by_size.len() <= LARGEST_SIZE {
            let first = bank.nodes.len();
            bank.add_size(bank.by_size.len(), meter)?;
            bank.by_size.push(first..bank.nodes.len());
        }
        Ok(bank)
    }

    pub fn size(&self, expression: usize) -> usize {
        self.by_size.partition_point(|range| range.end <= expression)
    }

    pub fn formula(&self, expression: usize) -> Formula {
        let part = |number: u32| self.formula(number as usize);
        match self.nodes[expression] {
            Node::Atom(atom) => self.grammar.atoms[atom].0.clone(),
            Node::Unary(operator, operand) => Formula::unary(operator, part(operand)),
            Node::Earlier(variable, operand) => {
                Formula::Earlier(variable.into(), Box::new(part(operand)))
            }
            Node::Binary(operator, left, right) => part(left).in_order_with(operator, part(right)),
        }
    }

    /// The expression that has these values.
    pub fn find(&self, lanes: &Lanes) -> Option<usize> {
        self.by_hash.get(&hash(lanes, 0)).map(|&it| it as usize)
    }

    /// The smallest expression that differs from these values by a constant.
    pub fn find_shifted(&self, lanes: &Lanes) -> Option<usize> {
        self.by_hash_of_steps.get(&hash(lanes, lanes[0])).map(|&it| it as usize)
    }

    pub fn recurs(&self, expression: usize) -> bool {
        match self.nodes[expression] {
            Node::Atom(_) => false,
            Node::Earlier(..) => true,
            Node::Unary(_, operand) => self.recurs(operand as usize),
            Node::Binary(_, left, right) => {
                self.recurs(left as usize) || self.recurs(right as usize)
            }
        }
    }

    /// The Grundy value at the point of a lane, with a `smaller` value for one variable.
    #[inline]
    pub fn earlier(&self, lane: usize, variable: usize, smaller: i64) -> Option<i64> {
        self.grammar.table.value(lowered(self.points[lane], variable, smaller)?)
    }

    fn is_full(&self) -> bool {
        self.nodes.len() == self.capacity
    }

    fn is_constant(&self, expression: usize) -> bool {
        let Node::Atom(atom) = self.nodes[expression] else { return false };
        matches!(self.grammar.atoms[atom].0, Formula::Number(_))
    }

    fn add_size(&mut self, size: usize, meter: &mut Meter) -> Result<(), Stop> {
        let Grammar { atoms, recurring, table } = self.grammar;
        for (number, (atom, _)) in atoms.iter().enumerate().filter(|(_, atom)| atom.1 == size) {
            self.add(Node::Atom(number), |bank, lane| {
                atom.value_in(bank.points[lane], table)?.try_into().ok()
            });
        }
        for operand in self.by_size[size - 1].clone() {
            if self.is_constant(operand) {
                continue;
            }
            meter.spend(steps::RECORD * UNARY.len() as u64)?;
            for operator in UNARY {
                self.add(Node::Unary(operator, operand as u32), |bank, lane| {
                    operator.apply(bank.lanes[operand][lane]).ok()
                });
            }
            for &variable in if self.recurs(operand) { &[][..] } else { recurring } {
                self.add(Node::Earlier(variable as u8, operand as u32), |bank, lane| {
                    bank.earlier(lane, variable, bank.lanes[operand][lane])
                });
            }
        }
        if size == SIZE_OF_A_GCD {
            self.add_pairs(Binary::Gcd, true, [1, 1], meter)?;
        }
        for (operator, commutes) in BINARY {
            for right_size in 1..size - 1 {
                let left_size = size - 1 - right_size;
                if !commutes || left_size >= right_size {
                    self.add_pairs(operator, commutes, [left_size, right_size], meter)?;
                }
            }
        }
        Ok(())
    }

    fn add_pairs(
        &mut self,
        operator: Binary,
        commutes: bool,
        sizes: [usize; 2],
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let [lefts, rights] = sizes.map(|size| self.by_size[size].clone());
        for left in lefts {
            if self.is_full() {
                break;
            }
            meter.spend(steps::RECORD * rights.len() as u64)?;
            for right in
                rights.clone().filter(|&right| !commutes || sizes[0] > sizes[1] || left <= right)
            {
                // `n + n` is left to `2 * n`.
                let is_doubled = operator == Binary::Add && left == right;
                if !(is_doubled || self.is_constant(left) && self.is_constant(right)) {
                    self.add(Node::Binary(operator, left as u32, right as u32), |bank, lane| {
                        operator.apply(bank.lanes[left][lane], bank.lanes[right][lane]).ok()
                    });
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, node: Node, value: impl Fn(&Self, usize) -> Option<i64>) {
        if self.is_full() {
            return;
        }
        let mut lanes = [0; LANES];
        for (lane, own) in lanes.iter_mut().enumerate() {
            match value(self, lane) {
                Some(value) if value.unsigned_abs() <= LARGEST_VALUE => *own = value,
                _ => return,
            }
        }
        let number = self.nodes.len() as u32;
        if *self.by_hash.entry(hash(&lanes, 0)).or_insert(number) == number {
            self.by_hash_of_steps.entry(hash(&lanes, lanes[0])).or_insert(number);
            self.nodes.push(node);
            self.lanes.push(lanes);
        }
    }
}

/// Of the values less `origin`. Two that collide cost at worst a formula, since each is verified.
#[inline]
fn hash(lanes: &Lanes, origin: i64) -> u64 {
    // 2^64 over the golden ratio: its powers are irregular odd weights.
    const WEIGHTS: [u64; LANES] = {
        let mut weights = [0x9e37_79b9_7f4a_7c15_u64; LANES];
        let mut lane = 1;
        while lane < LANES {
            weights[lane] = weights[lane - 1].wrapping_mul(weights[0]).rotate_left(17) | 1;
            lane += 1;
        }
        weights
    };
    let terms = lanes
        .iter()
        .zip(WEIGHTS)
        .map(|(value, weight)| (value.wrapping_sub(origin) as u64).wrapping_mul(weight));
    terms.fold(0, u64::wrapping_add)
}
