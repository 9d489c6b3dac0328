//! The tree as it is searched, from which the records of a proof are written in preorder.
//!
//! A record made under one cutoff also holds under every lower one, and within any narrower ranges.
//! So the checker can hold the whole tree to the final bound, and the root can gain records late.

use std::rc::Rc;

use hardnut_budget::{Budget, Lease};
use hardnut_proof::plan::{Lemma, Multipliers, Record, Refutation};

use super::program::Program;
use crate::lists::NONE;

/// A node's place in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry(usize);

pub(super) const ROOT: Entry = Entry(0);

/// It stays empty unless a proof is wanted.
pub(super) struct ProofLog {
    nodes: Vec<Logged>,
    lease: Lease,
}

#[derive(Default)]
struct Logged {
    tightenings: Vec<Rc<Multipliers>>,
    end: End,
}

#[derive(Default)]
enum End {
    #[default]
    Open,
    Close(Rc<Multipliers>),
    /// The lower side is at `first_child`, and the upper one follows it.
    Branch {
        variable: u32,
        at: u32,
        first_child: usize,
    },
}

impl ProofLog {
    pub(super) fn new(is_wanted: bool, budget: &Budget) -> Self {
        let nodes = if is_wanted { vec![Logged::default()] } else { Vec::new() };
        Self { nodes, lease: Lease::empty(budget) }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.lease.bytes()
    }

    pub(super) fn tighten(&mut self, entry: Entry, multipliers: Rc<Multipliers>) {
        if !self.nodes.is_empty() {
            self.count(&multipliers);
            self.nodes[entry.0].tightenings.push(multipliers);
        }
    }

    pub(super) fn close(&mut self, entry: Entry, multipliers: Rc<Multipliers>) {
        if !self.nodes.is_empty() {
            self.count(&multipliers);
            self.nodes[entry.0].end = End::Close(multipliers);
        }
    }

    /// The root keeps its tightenings, and is open again.
    pub(super) fn keep_only_the_root(&mut self) {
        self.nodes.truncate(1);
        self.lease.record(0);
        let Some(root) = self.nodes.first_mut() else { return };
        root.end = End::Open;
        root.tightenings.clone().iter().for_each(|multipliers| self.count(multipliers));
    }

    /// Returns the entries of the lower side and of the upper.
    pub(super) fn branch(&mut self, entry: Entry, variable: u32, at: u32) -> [Entry; 2] {
        let first_child = self.nodes.len();
        if !self.nodes.is_empty() {
            self.nodes[entry.0].end = End::Branch { variable, at, first_child };
            self.nodes.extend([Logged::default(), Logged::default()]);
        }
        [Entry(first_child), Entry(first_child + 1)]
    }

    /// Each record ends up with multipliers of its own, and about a node and a branch go with it.
    fn count(&mut self, multipliers: &Multipliers) {
        let bytes = size_of_val(&multipliers[..]) + 4 * size_of::<Logged>();
        self.lease.record(self.lease.bytes() + bytes as u64);
    }

    /// Every node must have been closed or split.
    pub(super) fn into_refutation(mut self, program: &Program) -> Option<Refutation> {
        self.nodes.first()?;
        let mut tree = Vec::new();
        let mut pending = vec![ROOT.0];
        while let Some(node) = pending.pop() {
            let Logged { tightenings, end } = std::mem::take(&mut self.nodes[node]);
            tree.extend(tightenings.into_iter().map(Rc::unwrap_or_clone).map(Record::Tighten));
            match end {
                End::Open => unreachable!("a node of the proof is still open"),
                End::Close(multipliers) => {
                    tree.push(Record::Close(Rc::unwrap_or_clone(multipliers)))
                }
                End::Branch { variable, at, first_child } => {
                    tree.push(Record::Branch(variable, at));
                    pending.extend([first_child + 1, first_child]);
                }
            }
        }
        Some(with_its_lemmas(tree, program))
    }
}

/// The tree with only those lemmas that it rests on, renumbered.
fn with_its_lemmas(mut tree: Vec<Record>, program: &Program) -> Refutation {
    let given = program.given_count();
    let mut is_used = vec![false; program.rows.len()];
    is_used[..given].fill(true);
    for multipliers in tree.iter_mut().filter_map(sum_in_record) {
        multipliers.iter().for_each(|&(row, _)| is_used[row as usize] = true);
    }
    // A cut rests only on earlier rows.
    for (place, lemma) in program.lemmas.iter().enumerate().rev() {
        if let (true, Lemma::Cut(cut)) = (is_used[given + place], lemma) {
            cut.multipliers.iter().for_each(|&(row, _)| is_used[row as usize] = true);
        }
    }
    let mut numbers = vec![NONE; is_used.len()];
    let used = numbers.iter_mut().zip(&is_used).filter(|&(_, &is_used)| is_used);
    (0..).zip(used).for_each(|(new, (number, _))| *number = new);

    let lemmas = program.lemmas.iter().zip(&is_used[given..]).filter(|&(_, &is_used)| is_used);
    let mut lemmas: Vec<Lemma> = lemmas.map(|(lemma, _)| lemma.clone()).collect();
    let in_lemmas = lemmas.iter_mut().filter_map(|lemma| match lemma {
        Lemma::Cut(cut) => Some(&mut cut.multipliers),
        Lemma::Hall(_) => None,
    });
    for multipliers in in_lemmas.chain(tree.iter_mut().filter_map(sum_in_record)) {
        multipliers.iter_mut().for_each(|(row, _)| *row = numbers[*row as usize]);
    }
    Refutation { counters: Vec::new(), lemmas, tree }
}

fn sum_in_record(record: &mut Record) -> Option<&mut Multipliers> {
    match record {
        Record::Tighten(multipliers) | Record::Close(multipliers) => Some(multipliers),
        Record::Branch(..) => None,
    }
}
