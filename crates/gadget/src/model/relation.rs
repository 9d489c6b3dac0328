use std::fmt;

use smallvec::{SmallVec, smallvec};

use super::bits::{self, WORD_COLUMNS};

/// Values for the columns of a relation: column `c`, counted from 0, is bit `c`.
pub type Tuple = u32;

/// A set of allowed tuples of 0 and 1, held as a truth table of 2^arity bits.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Relation {
    arity: usize,
    table: SmallVec<[u64; 1]>,
}

impl Relation {
    /// The most columns that a relation can have.
    pub const MAX_ARITY: usize = 16;

    /// The tuples for which `allows` is true.
    ///
    /// # Panics
    /// If `arity` is above [`MAX_ARITY`](Self::MAX_ARITY).
    pub fn from_fn(arity: usize, mut allows: impl FnMut(Tuple) -> bool) -> Self {
        assert!(arity <= Self::MAX_ARITY, "a relation has at most {} columns", Self::MAX_ARITY);
        let mut table: SmallVec<[u64; 1]> = smallvec![0; bits::words(arity)];
        for tuple in (0..1 << arity).filter(|&tuple| allows(tuple)) {
            table[tuple as usize / 64] |= 1 << (tuple % 64);
        }
        for column in arity..WORD_COLUMNS {
            table[0] |= table[0] << (1 << column);
        }
        Self { arity, table }
    }

    /// From the words of a table, as [`bits`] lays them out.
    pub(crate) fn from_words(arity: usize, word: impl FnMut(usize) -> u64) -> Self {
        Self { arity, table: (0..bits::words(arity)).map(word).collect() }
    }

    /// The relation that allows a tuple according to how many ones it has.
    pub(crate) fn by_weight(arity: usize, allows: impl Fn(usize) -> bool) -> Self {
        Self::from_fn(arity, |tuple| allows(tuple.count_ones() as usize))
    }

    pub(crate) fn equality() -> Self {
        Self::by_weight(2, |ones| ones != 1)
    }

    pub(crate) fn exactly_one(arity: usize) -> Self {
        Self::by_weight(arity, |ones| ones == 1)
    }

    /// The number of columns.
    pub fn arity(&self) -> usize {
        self.arity
    }

    /// Whether it allows `tuple`.
    pub fn contains(&self, tuple: Tuple) -> bool {
        tuple >> self.arity == 0 && self.table[tuple as usize / 64] >> (tuple % 64) & 1 == 1
    }

    /// Whether it allows nothing.
    pub fn is_empty(&self) -> bool {
        self.table.iter().all(|&word| word == 0)
    }

    /// Whether it allows everything.
    pub fn is_full(&self) -> bool {
        self.table.iter().all(|&word| word == !0)
    }

    /// Whether the order of its columns does not matter.
    pub fn is_symmetric(&self) -> bool {
        (1..self.arity).all(|column| self.swapped(column - 1, column) == *self)
    }

    /// The allowed tuples, in the order of their spellings.
    pub fn tuples(&self) -> impl Iterator<Item = Tuple> + Clone + '_ {
        self.every_tuple().filter(|&tuple| self.contains(tuple))
    }

    /// The other tuples, in the order of their spellings.
    pub fn forbidden(&self) -> impl Iterator<Item = Tuple> + '_ {
        self.every_tuple().filter(|&tuple| !self.contains(tuple))
    }

    /// A tuple of this arity as people write it, first column first: `001`.
    pub fn spell(&self, tuple: Tuple) -> String {
        (0..self.arity).map(|column| if tuple >> column & 1 == 1 { '1' } else { '0' }).collect()
    }

    /// The allowed tuples, spelled.
    pub fn spelled(&self) -> Vec<String> {
        self.tuples().map(|tuple| self.spell(tuple)).collect()
    }

    pub(crate) fn every_tuple(&self) -> impl Iterator<Item = Tuple> + Clone + use<> {
        let unused = Tuple::BITS - self.arity as u32;
        (0..1 << self.arity).map(move |rank: Tuple| rank.reverse_bits().unbounded_shr(unused))
    }

    /// The tuple with 1 in every column.
    pub(crate) fn all_ones(&self) -> Tuple {
        (1 << self.arity) - 1
    }

    pub(crate) fn table(&self) -> &[u64] {
        &self.table
    }

    pub(crate) fn depends_on(&self, column: usize) -> bool {
        bits::depends_on(&self.table, column)
    }

    pub(crate) fn swapped(&self, first: usize, second: usize) -> Self {
        self.changed(|table| bits::swap(table, first, second))
    }

    pub(crate) fn flipped(&self, column: usize) -> Self {
        self.changed(|table| bits::flip(table, column))
    }

    /// The relation of the same arity that no longer cares about `column`.
    pub(crate) fn freed(&self, column: usize) -> Self {
        self.changed(|table| bits::free(table, column))
    }

    /// What the other columns may be when the last is `value`.
    pub(crate) fn with_last(&self, value: bool) -> Self {
        let last = self.arity - 1;
        Self::from_words(last, |word| match bits::ONES.get(last) {
            None => self.table[word + usize::from(value) * bits::words(last)],
            Some(&ones) => {
                let half = self.table[0] & if value { ones } else { !ones };
                half | bits::flipped(half, last)
            }
        })
    }

    /// What the other columns may be, for some value of the last.
    pub(crate) fn without_last(&self) -> Self {
        self.freed(self.arity - 1).with_last(false)
    }

    /// The first two columns that are equal in every tuple, without being constant.
    pub(crate) fn twin_columns(&self) -> Option<[usize; 2]> {
        let holds = |test: &dyn Fn(usize) -> u64| {
            self.table.iter().enumerate().all(|(word, &allowed)| allowed & !test(word) == 0)
        };
        let is_constant = |column| {
            holds(&|word| bits::ones(column, word)) || holds(&|word| !bits::ones(column, word))
        };
        let mut pairs = (0..self.arity).flat_map(|second| (0..second).map(move |at| [at, second]));
        pairs.find(|&[first, second]| {
            holds(&|word| !(bits::ones(first, word) ^ bits::ones(second, word)))
                && !is_constant(first)
        })
    }

    fn changed(&self, change: impl FnOnce(&mut [u64])) -> Self {
        let mut relation = self.clone();
        change(&mut relation.table);
        relation
    }
}

impl fmt::Debug for Relation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}} of arity {}", self.spelled().join(","), self.arity)
    }
}
