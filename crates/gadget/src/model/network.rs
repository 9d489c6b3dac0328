use std::ops::Not;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Language;

/// A variable, counted from 0, or its negation, in a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Literal {
    /// Which variable.
    pub variable: u32,
    /// False for the negation.
    pub positive: bool,
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self { positive: !self.positive, ..self }
    }
}

/// What a constraint puts in one column of its relation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Argument {
    /// A variable, counted from 0.
    Variable(u32),
    /// The opposite of a variable.
    Negated(u32),
    /// 0 or 1.
    Constant(bool),
}

impl Argument {
    /// The variable, unless it is a constant.
    pub fn variable(self) -> Option<u32> {
        match self {
            Self::Variable(variable) | Self::Negated(variable) => Some(variable),
            Self::Constant(_) => None,
        }
    }

    /// As people write it, given the names of the variables: `x`, `!x`, `0` or `1`.
    pub fn spell(self, names: &[String]) -> String {
        match self {
            Self::Variable(variable) => names[variable as usize].clone(),
            Self::Negated(variable) => format!("!{}", names[variable as usize]),
            Self::Constant(value) => u8::from(value).to_string(),
        }
    }

    /// Its value in 64 assignments at once.
    pub(crate) fn evaluate(self, value_of: impl FnOnce(u32) -> u64) -> u64 {
        match self {
            Self::Variable(variable) => value_of(variable),
            Self::Negated(variable) => !value_of(variable),
            Self::Constant(value) => u64::from(value).wrapping_neg(),
        }
    }
}

impl Not for Argument {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Variable(variable) => Self::Negated(variable),
            Self::Negated(variable) => Self::Variable(variable),
            Self::Constant(value) => Self::Constant(!value),
        }
    }
}

/// One use of an allowed relation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraint {
    pub(crate) relation: usize,
    pub(crate) arguments: SmallVec<[Argument; 4]>,
}

impl Constraint {
    pub(crate) fn new(relation: usize, arguments: impl IntoIterator<Item = Argument>) -> Self {
        Self { relation, arguments: arguments.into_iter().collect() }
    }

    pub(crate) fn on_variables(relation: usize, variables: impl IntoIterator<Item = u32>) -> Self {
        Self::new(relation, variables.into_iter().map(Argument::Variable))
    }

    /// The position of its relation in the [`Language`].
    pub fn relation(&self) -> usize {
        self.relation
    }

    /// One for each column of the relation.
    pub fn arguments(&self) -> &[Argument] {
        &self.arguments
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = u32> + '_ {
        self.arguments.iter().filter_map(|argument| argument.variable())
    }

    /// With every variable replaced.
    pub(crate) fn substituted(&self, mut replace: impl FnMut(u32) -> Argument) -> Self {
        let arguments = self.arguments.iter().map(|&argument| match argument {
            Argument::Variable(variable) => replace(variable),
            Argument::Negated(variable) => !replace(variable),
            constant => constant,
        });
        Self::new(self.relation, arguments)
    }
}

/// Constraints over input variables, which are numbered first, and auxiliary ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    pub(crate) inputs: u32,
    pub(crate) variables: u32,
    pub(crate) constraints: Vec<Constraint>,
}

impl Network {
    /// No constraints yet.
    pub(crate) fn new(inputs: usize) -> Self {
        Self { inputs: inputs as u32, variables: inputs as u32, constraints: Vec::new() }
    }

    /// Of these constraints, with the auxiliaries renumbered as they appear.
    pub(crate) fn of(inputs: usize, constraints: &[Constraint]) -> Self {
        let mut network = Self::new(inputs);
        let mut numbers: FxHashMap<u32, u32> = (0..network.inputs).map(|at| (at, at)).collect();
        for constraint in constraints {
            let renumbered = constraint.substituted(|variable| {
                Argument::Variable(*numbers.entry(variable).or_insert_with(|| network.fresh()))
            });
            network.constraints.push(renumbered);
        }
        network
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.inputs as usize
    }

    /// The number of variables, inputs included.
    pub fn variables(&self) -> usize {
        self.variables as usize
    }

    /// Its constraints.
    pub fn constraints(&self) -> &[Constraint] {
        &self.constraints
    }

    /// A name for each variable: `inputs`, then `a1`, `a2` and so on, skipping any that is taken.
    pub fn names(&self, inputs: &[String]) -> Vec<String> {
        let taken: Vec<_> = inputs.iter().filter(|name| name.starts_with('a')).collect();
        let auxiliaries =
            (1u64..).map(|number| format!("a{number}")).filter(|name| !taken.contains(&name));
        inputs.iter().cloned().chain(auxiliaries).take(self.variables()).collect()
    }

    pub(crate) fn size(&self) -> usize {
        self.constraints.len()
    }

    /// A new auxiliary variable.
    pub(crate) fn fresh(&mut self) -> u32 {
        self.variables += 1;
        self.variables - 1
    }

    /// Adds a copy of `block` with these variables as its inputs, and auxiliaries of its own.
    pub(crate) fn embed(&mut self, block: &Self, inputs: &[u32]) {
        let inputs: SmallVec<[_; 4]> = inputs.iter().copied().map(Argument::Variable).collect();
        self.embed_on(block, &inputs);
    }

    /// Like [`embed`](Self::embed), for inputs that may be negated.
    pub(crate) fn embed_on(&mut self, block: &Self, inputs: &[Argument]) {
        let first_auxiliary = self.variables;
        self.variables += block.variables - block.inputs;
        let place = |variable: u32| match variable.checked_sub(block.inputs) {
            None => inputs[variable as usize],
            Some(auxiliary) => Argument::Variable(first_auxiliary + auxiliary),
        };
        self.constraints.extend(block.constraints.iter().map(|part| part.substituted(place)));
    }

    /// The same network, easier to read: renumbered, and sorted where order means nothing.
    pub(crate) fn tidied(&self, language: &Language) -> Self {
        let symmetric: Vec<_> = language.indexed().map(|(_, each)| each.is_symmetric()).collect();
        let mut network = Self::of(self.inputs(), &self.constraints);
        for constraint in network.constraints.iter_mut().filter(|each| symmetric[each.relation]) {
            constraint.arguments.sort_by_key(|argument| argument.variable().unwrap_or(u32::MAX));
        }
        network
    }
}
