/// Why one part of a sum has its value.
pub(crate) struct Explanation {
    /// The rule or the method, in a sentence or two.
    pub(crate) text: String,
    /// The values that make up the part's, such as those of its heaps. None if it is all one.
    pub(crate) summands: Vec<Summand>,
    /// What their binary columns are counted modulo: 2, which is XOR, except in Moore's Nim.
    pub(crate) modulus: u64,
}

/// One row of binary columns.
pub(crate) struct Summand {
    /// What has the value, such as `heap 2`.
    pub(crate) label: String,
    /// Its value.
    pub(crate) value: u64,
}

impl Explanation {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), summands: Vec::new(), modulus: 2 }
    }

    /// With these heaps as the summands.
    pub(crate) fn of_heaps(text: impl Into<String>, heaps: &[u64]) -> Self {
        Self::of_summands(
            text,
            (1..).zip(heaps).map(|(heap, &size)| (format!("heap {heap}"), size)),
        )
    }

    /// With labelled values whose XOR is the part's value.
    pub(crate) fn of_summands(
        text: impl Into<String>,
        summands: impl IntoIterator<Item = (String, u64)>,
    ) -> Self {
        let summands = summands.into_iter().map(|(label, value)| Summand { label, value });
        Self { summands: summands.collect(), ..Self::new(text) }
    }
}
