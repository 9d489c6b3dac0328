//! Expressions and clauses, whose variables have been resolved to numbered slots.

use super::lists::List;
use super::operators::{Binary, Unary};

/// Where something is written. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub line: u32,
    pub column: u32,
}

/// The parser bounds its depth, so whatever goes through one may recurse.
#[derive(Clone, Debug)]
pub(super) struct Expression {
    pub form: Form,
    pub place: Place,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Number(i64),
    Variable(usize),
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<[Expression; 2]>),
    /// A condition, the value if it holds, and the value if not.
    If(Box<[Expression; 3]>),
    Call(Function, Box<[Expression]>),
    /// An item for each turn of the clauses.
    Comprehension(Box<Expression>, Vec<Clause>),
    /// The code points of a string. Once types are known, it becomes a number or a constant.
    Text(Vec<i64>),
    /// One of a program's constant lists.
    Constant(List),
}

/// What takes or gives a list. The last four are not written, but put in by the compiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    /// `[a, b, c]`
    List,
    /// `xs[i]`
    Item,
    /// `xs[i:j]`
    Slice,
    /// `xs ++ ys`
    Join,
    /// `sum(xs)`, `min(xs)` and their like.
    Fold(Binary),
    Len,
    Count,
    Sorted,
    Reverse,
    Set,
    Divisors,
    /// Whether two lists are equal.
    Same,
    /// −1, 0 or 1, by the order of a dictionary.
    Compare,
    /// The character of a string that must have just one.
    Only,
    /// The items of a list that compare so with a number.
    Filter(Binary),
}

#[derive(Clone, Debug)]
pub(super) enum Clause {
    Range(Box<Range>),
    Set { slot: usize, items: Vec<Expression> },
    Each { slot: usize, list: Expression },
    Let { slot: usize, value: Expression },
    If(Expression),
}

/// `for slot in first..last step step`
#[derive(Clone, Debug)]
pub(super) struct Range {
    pub slot: usize,
    pub first: Expression,
    pub last: Expression,
    pub step: Option<Expression>,
    /// A number that the variable must divide, according to a condition that follows.
    pub dividend: Option<Expression>,
}

impl Expression {
    pub fn number(number: i64, place: Place) -> Self {
        Self { form: Form::Number(number), place }
    }

    pub fn unary(operator: Unary, operand: Self, place: Place) -> Self {
        Self { form: Form::Unary(operator, Box::new(operand)), place }
    }

    pub fn binary(operator: Binary, left: Self, right: Self, place: Place) -> Self {
        Self { form: Form::Binary(operator, Box::new([left, right])), place }
    }

    pub fn call(function: Function, operands: impl Into<Box<[Self]>>, place: Place) -> Self {
        Self { form: Form::Call(function, operands.into()), place }
    }

    /// Moves it out, to become a part of what takes its place.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::number(0, self.place))
    }

    pub fn depth(&self) -> usize {
        1 + self.operands().into_iter().map(Self::depth).max().unwrap_or(0)
    }

    pub fn is_variable(&self, slot: usize) -> bool {
        matches!(self.form, Form::Variable(own) if own == slot)
    }

    pub fn mentions(&self, slot: usize) -> bool {
        self.is_variable(slot) || self.operands().iter().any(|operand| operand.mentions(slot))
    }

    /// Whether it and all of its parts change by a fixed amount when this variable grows by 1.
    pub fn is_linear_in(&self, slot: usize) -> bool {
        let parts_are_linear = || self.operands().iter().all(|part| part.is_linear_in(slot));
        match &self.form {
            Form::Variable(_)
            | Form::Unary(Unary::Negate, _)
            | Form::Binary(Binary::Add | Binary::Subtract, _) => parts_are_linear(),
            Form::Binary(Binary::Multiply, factors) => {
                factors.iter().any(|factor| !factor.mentions(slot)) && parts_are_linear()
            }
            _ => !self.mentions(slot),
        }
    }

    /// Its value, if it is arithmetic on numbers alone.
    pub fn constant(&self) -> Option<i64> {
        match &self.form {
            Form::Number(number) => Some(*number),
            Form::Unary(operator, operand) => operator.apply(operand.constant()?).ok(),
            Form::Binary(operator, operands) => {
                operator.apply(operands[0].constant()?, operands[1].constant()?).ok()
            }
            _ => None,
        }
    }

    /// The expressions that stand directly within it.
    pub fn operands(&self) -> Vec<&Self> {
        match &self.form {
            Form::Number(_) | Form::Variable(_) | Form::Text(_) | Form::Constant(_) => Vec::new(),
            Form::Unary(_, operand) => vec![operand],
            Form::Binary(_, operands) => operands.iter().collect(),
            Form::If(operands) => operands.iter().collect(),
            Form::Call(_, operands) => operands.iter().collect(),
            Form::Comprehension(item, clauses) => {
                clauses.iter().flat_map(Clause::expressions).chain([&**item]).collect()
            }
        }
    }
}

impl Clause {
    /// The variable that it brings in.
    pub fn slot(&self) -> Option<usize> {
        match *self {
            Self::Range(ref range) => Some(range.slot),
            Self::Set { slot, .. } | Self::Each { slot, .. } | Self::Let { slot, .. } => Some(slot),
            Self::If(_) => None,
        }
    }

    pub fn condition(&self) -> Option<&Expression> {
        if let Self::If(condition) = self { Some(condition) } else { None }
    }

    /// The expressions that are written in it.
    pub fn expressions(&self) -> Vec<&Expression> {
        match self {
            Self::Range(range) => {
                [&range.first, &range.last].into_iter().chain(&range.step).collect()
            }
            Self::Set { items, .. } => items.iter().collect(),
            Self::Each { list: only, .. } | Self::Let { value: only, .. } | Self::If(only) => {
                vec![only]
            }
        }
    }
}
