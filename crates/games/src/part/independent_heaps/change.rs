/// What a move leaves of a heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaves {
    /// One heap, which may be empty.
    One(u64),
    /// Two heaps, neither empty, the smaller first.
    Two(u64, u64),
}

impl Leaves {
    pub(crate) fn heaps(self) -> impl Iterator<Item = u64> {
        let (first, second) = match self {
            Self::One(only) => (only, None),
            Self::Two(smaller, larger) => (smaller, Some(larger)),
        };
        [first].into_iter().chain(second)
    }

    /// The smaller first, with 0 for none.
    pub(super) fn pair(self) -> [u64; 2] {
        match self {
            Self::One(only) => [0, only],
            Self::Two(smaller, larger) => [smaller, larger],
        }
    }

    /// The move in words, for heap `number`, which had this `size`.
    pub(super) fn describe(self, number: usize, size: u64) -> String {
        match self {
            Self::One(left) if left > size => format!("add {} to heap {number}", left - size),
            Self::One(left) => format!("take {} from heap {number}", size - left),
            Self::Two(a, b) if a + b == size => format!("split heap {number} into {a} and {b}"),
            Self::Two(a, b) => {
                format!("take {} from heap {number}, leaving {a} and {b}", size - a - b)
            }
        }
    }
}
