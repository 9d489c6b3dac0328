//! S-boxes, and the relations by which cryptanalysts model them.

use crate::Error;
use crate::model::{NamedRelation, Relation, Tuple};

/// A lookup table from up to 8 bits to up to 8 bits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sbox {
    /// For each input. Their number is a power of two.
    outputs: Vec<u8>,
}

/// A table of an S-box S, with an entry for each pair (a, b) of an input and an output word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SboxTable {
    /// How many x have S(x) ⊕ S(x ⊕ a) = b.
    Differences,
    /// By how many the x with a·x = b·S(x) exceed half of all, or fall short of it.
    Approximations,
    /// 1 if S(a) = b, and 0 otherwise.
    Graph,
}

impl Sbox {
    /// From its 2, 4, 8, … or 256 outputs, for the inputs 0, 1, 2 and so on.
    pub fn new(outputs: Vec<u8>) -> Result<Self, Error> {
        match outputs.len() {
            count @ 2..=256 if count.is_power_of_two() => Ok(Self { outputs }),
            count => Err(Error::SboxSize(count)),
        }
    }

    /// The bits of an input.
    pub(crate) fn input_bits(&self) -> usize {
        self.outputs.len().ilog2() as usize
    }

    /// The bits of its largest output, and at least one.
    pub(crate) fn output_bits(&self) -> usize {
        self.outputs.iter().fold(1, |all, &output| all | output).ilog2() as usize + 1
    }

    pub(crate) fn is_a_permutation(&self) -> bool {
        (0..self.outputs.len()).all(|word| self.outputs.contains(&(word as u8)))
    }

    /// The pairs whose entry in `table` is `count`, or else is not zero.
    ///
    /// The columns are the bits of the input word and then of the output word, highest first. It
    /// takes O(8^bits) for linear approximations, and less for the others.
    pub fn relation(&self, table: SboxTable, count: Option<u32>) -> Result<NamedRelation, Error> {
        let [input_bits, output_bits] = [self.input_bits(), self.output_bits()];
        let entries = self.entries(table);
        if let Some(count) = count.filter(|count| !entries.contains(count)) {
            let mut counts = entries;
            counts.sort_unstable();
            counts.dedup();
            return Err(Error::NoSuchEntry { count, counts });
        }
        let arity = input_bits + output_bits;
        let relation = Relation::from_fn(arity, |tuple| {
            let entry = entries[(tuple.reverse_bits() >> (Tuple::BITS as usize - arity)) as usize];
            count.map_or(entry != 0, |count| entry == count)
        });
        let (name, [input, output]) = match table {
            SboxTable::Differences => ("DDT", ["a", "b"]),
            SboxTable::Approximations => ("LAT", ["a", "b"]),
            SboxTable::Graph => ("S", ["x", "y"]),
        };
        let bits =
            |word: &'static str, count| (0..count).rev().map(move |bit| format!("{word}{bit}"));
        let columns = bits(input, input_bits).chain(bits(output, output_bits)).collect();
        Ok(NamedRelation { name: name.into(), columns, relation })
    }

    /// Row by row.
    fn entries(&self, table: SboxTable) -> Vec<u32> {
        let output = |input: usize| usize::from(self.outputs[input]);
        let inputs = 0..self.outputs.len();
        let mut entries = vec![0; inputs.len() << self.output_bits()];
        for (a, row) in entries.chunks_exact_mut(1 << self.output_bits()).enumerate() {
            match table {
                SboxTable::Graph => row[output(a)] = 1,
                SboxTable::Differences => {
                    inputs.clone().for_each(|x| row[output(x) ^ output(x ^ a)] += 1)
                }
                SboxTable::Approximations => {
                    for (b, entry) in row.iter_mut().enumerate() {
                        let agrees =
                            |&x: &usize| (a & x ^ b & output(x)).count_ones().is_multiple_of(2);
                        *entry =
                            inputs.clone().filter(agrees).count().abs_diff(inputs.len() / 2) as u32;
                    }
                }
            }
        }
        entries
    }
}
