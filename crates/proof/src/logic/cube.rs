//! Cubes, and the lines in which a certificate writes them.

/// A set of inputs or outputs: number `i` is bit `i`.
pub(super) type Bits = u128;

/// The rows on which the `fixed` inputs have given values. The `ones` are among those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cube {
    pub fixed: Bits,
    pub ones: Bits,
}

impl Cube {
    /// From `0`, `1` or `-` for each of at most 128 `inputs`.
    pub fn parse(text: &str, inputs: usize) -> Option<Self> {
        let is_valid = text.len() == inputs && text.chars().all(|digit| "01-".contains(digit));
        let ones = places_of('1', Some(text).filter(|_| is_valid)?);
        Some(Self { fixed: ones | places_of('0', text), ones })
    }

    pub fn spell(self, inputs: usize) -> String {
        let digit = |input| self.value(input).map_or('-', |value| ['0', '1'][value]);
        (0..inputs).map(digit).collect()
    }

    /// 0 or 1, if the input is fixed.
    pub fn value(self, input: usize) -> Option<usize> {
        (self.fixed >> input & 1 == 1).then_some((self.ones >> input & 1) as usize)
    }

    /// With one more input fixed.
    pub fn with(self, input: usize, value: usize) -> Self {
        Self { fixed: self.fixed | 1 << input, ones: self.ones | (value as Bits) << input }
    }

    /// With only those inputs fixed that are among `inputs`.
    pub fn within(self, inputs: Bits) -> Self {
        Self { fixed: self.fixed & inputs, ones: self.ones & inputs }
    }

    /// Whether the two share a row, and this one fixes at most one input that `known` does not.
    ///
    /// If `known` is one row, that is whether this cube has it. In general it is whether the clause
    /// that forbids this cube is unit or false, given the values of `known`.
    pub fn holds(self, known: Self) -> bool {
        let clashes = (self.ones ^ known.ones) & self.fixed & known.fixed;
        clashes == 0 && (self.fixed & !known.fixed).count_ones() <= 1
    }
}

/// A cube, with a digit for each output.
pub(super) struct Line {
    pub cube: Cube,
    /// The outputs that have `0`, `1` and `-`.
    outputs: [Bits; 3],
}

const DIGITS: [char; 3] = ['0', '1', '-'];

impl Line {
    /// Its outputs, of which there are at most 128, may have only the given `digits`.
    pub fn parse(text: &str, inputs: usize, outputs: usize, digits: &[char]) -> Option<Self> {
        let (cube, values) = text.split_once(' ')?;
        let is_valid = values.len() == outputs && values.chars().all(|it| digits.contains(&it));
        let cube = Cube::parse(cube, inputs).filter(|_| is_valid)?;
        Some(Self { cube, outputs: DIGITS.map(|digit| places_of(digit, values)) })
    }

    /// The cubes that give `digit` to some of the outputs in `among`, each with those outputs.
    pub fn cubes_with(lines: &[Self], digit: char, among: Bits) -> Vec<(Cube, Bits)> {
        let place = DIGITS.iter().position(|&it| it == digit).expect("it is a value");
        let cubes = lines.iter().map(|line| (line.cube, line.outputs[place] & among));
        cubes.filter(|&(_, outputs)| outputs != 0).collect()
    }
}

fn places_of(digit: char, text: &str) -> Bits {
    text.chars().rev().fold(0, |places, it| places << 1 | Bits::from(it == digit))
}
