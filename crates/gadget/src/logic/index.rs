//! A list of cubes, sliced by input, so that one word compares a row with 64 of them.

use super::cube::{Bits, Cube, first_bits, positions};
use crate::model::bits;

const BLOCK: usize = u64::BITS as usize;

pub(super) struct CubeIndex {
    inputs: usize,
    count: usize,
    /// For each block of cubes and each input, those in which it is 0 and those in which it is 1.
    literals: Vec<[u64; 2]>,
    /// For each block, the cubes that are there.
    present: Vec<u64>,
}

impl CubeIndex {
    pub fn new(inputs: usize, cubes: impl IntoIterator<Item = Cube>) -> Self {
        let mut index = Self { inputs, count: 0, literals: Vec::new(), present: Vec::new() };
        cubes.into_iter().for_each(|cube| index.push(cube));
        index
    }

    /// Cubes are numbered from 0, as they come.
    pub fn push(&mut self, cube: Cube) {
        let block = self.count / BLOCK;
        self.present.resize(block + 1, 0);
        self.literals.resize((block + 1) * self.inputs, [0; 2]);
        for literal in cube.literals() {
            let words = &mut self.literals[block * self.inputs + literal.variable as usize];
            words[usize::from(literal.positive)] |= 1 << (self.count % BLOCK);
        }
        self.toggle(self.count);
        self.count += 1;
    }

    /// Takes a cube out, or puts it back.
    pub fn toggle(&mut self, number: usize) {
        self.present[number / BLOCK] ^= 1 << (number % BLOCK);
    }

    /// About the work of one question.
    pub fn steps(&self) -> usize {
        self.inputs + self.literals.len()
    }

    /// Lists the cubes that have `row`, and returns the inputs whose change would bring in another.
    pub fn around(&self, row: Bits, holders: &mut Vec<usize>) -> Bits {
        let digit = |input: usize| (row >> input & 1) as u64;
        // For each input, all ones over the word of the opposite value.
        let masks =
            (0..self.inputs).map(|at| [digit(at).wrapping_neg(), digit(at).wrapping_sub(1)]);
        let masks = Vec::from_iter(masks);
        let clash =
            |(words, masks): (&[u64; 2], &[u64; 2])| words[0] & masks[0] | words[1] & masks[1];
        let mut neighbours_by_input = vec![0; self.inputs];
        for (first, present, literals) in self.blocks() {
            let clashes = literals.iter().zip(&masks).map(clash);
            let [once, twice] = once_and_twice(clashes.clone());
            holders.extend(bits::positions(present & !once).map(|place| first + place));
            let neighbours = present & once & !twice;
            if neighbours != 0 {
                neighbours_by_input
                    .iter_mut()
                    .zip(clashes)
                    .for_each(|(all, clash)| *all |= clash & neighbours);
            }
        }
        (0..self.inputs).filter(|&at| neighbours_by_input[at] != 0).map(|at| 1 << at).sum()
    }

    /// The cubes that agree with `known`, and fix at most one input besides.
    ///
    /// As clauses, those are the ones that `known` makes unit or false.
    pub fn units(&self, known: Cube) -> impl Iterator<Item = usize> {
        let open = first_bits(self.inputs) & !known.fixed;
        self.blocks().flat_map(move |(first, present, literals)| {
            let agree = |cubes: u64, input: usize| {
                let opposite = usize::from(known.ones >> input & 1 == 0);
                Some(cubes & !literals[input][opposite]).filter(|&cubes| cubes != 0)
            };
            let units = positions(known.fixed).try_fold(present, agree).map_or(0, |agreeing| {
                let fixing = positions(open).map(|input| literals[input][0] | literals[input][1]);
                agreeing & !once_and_twice(fixing)[1]
            });
            bits::positions(units).map(move |place| first + place)
        })
    }

    /// Each with the number of its first cube.
    fn blocks(&self) -> impl Iterator<Item = (usize, u64, &[[u64; 2]])> {
        let blocks = self.present.iter().zip(self.literals.chunks_exact(self.inputs));
        blocks.enumerate().map(|(block, (&present, literals))| (block * BLOCK, present, literals))
    }
}

/// The bits that are set in at least one of the words, and in at least two.
fn once_and_twice(words: impl Iterator<Item = u64>) -> [u64; 2] {
    words.fold([0; 2], |[once, twice], word| [once | word, twice | once & word])
}
