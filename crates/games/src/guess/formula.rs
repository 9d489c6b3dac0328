//! Formulas, and what they give.

use rustc_hash::FxHashMap;

use super::table::{Point, Table};
use crate::rulesets::rule_file::{Binary, Unary};
use crate::support::divisors;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Formula {
    Number(i64),
    Variable(usize),
    Unary(Unary, Box<Formula>),
    Binary(Binary, Box<[Formula; 2]>),
    /// A condition, the value if it holds, and the value if not.
    If(Box<[Formula; 3]>),
    /// The Grundy value of the position in which this variable is smaller, and is that instead.
    Earlier(usize, Box<Formula>),
    /// `[3, 1, 4][index]`
    Item(Vec<i64>, Box<Formula>),
    /// `number in [3, 1, 4]`
    Among(Box<Formula>, Vec<i64>),
    /// `divisors(n)[1]`, of a variable.
    LeastPrime(usize),
    /// `len(divisors(n))`, of a variable.
    DivisorCount(usize),
}

use Formula::{Number, Variable};

impl Formula {
    pub fn unary(operator: Unary, operand: Self) -> Self {
        Self::Unary(operator, Box::new(operand))
    }

    pub fn with(self, operator: Binary, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    /// Like [`with`](Self::with), in the order that is usual: `2 * n`, but `n + 1` and `n == 0`.
    pub fn in_order_with(self, operator: Binary, right: Self) -> Self {
        use Binary::*;
        match (&self, operator, &right) {
            (_, Multiply, Number(_)) | (Number(_), Add | Equal | Unequal, _) => {
                right.with(operator, self)
            }
            (Number(_), Less, _) => right.with(Greater, self),
            (Number(_), AtMost, _) => right.with(AtLeast, self),
            _ => self.with(operator, right),
        }
    }

    pub fn plus(self, number: i64) -> Self {
        match number {
            0 => self,
            ..0 => self.with(Binary::Subtract, Number(-number)),
            _ => self.with(Binary::Add, Number(number)),
        }
    }

    /// `== 3`, or `in [1, 3]`.
    pub fn among(self, numbers: Vec<i64>) -> Self {
        match numbers[..] {
            [] => Number(0),
            [only] => self.with(Binary::Equal, Number(only)),
            _ => Self::Among(Box::new(self), numbers),
        }
    }

    /// `if self then … else …`. Where those are truths, it is put with `and` and `or` if it can be.
    pub fn choose(self, if_true: Self, if_false: Self, are_truths: bool) -> Self {
        match (are_truths, if_true, if_false) {
            (_, if_true, if_false) if if_true == if_false => if_true,
            (true, Number(1), Number(0)) => self,
            (true, Number(0), Number(1)) => self.negated(),
            (true, Number(1), other) => self.with(Binary::Or, other),
            (true, Number(0), other) => self.negated().with(Binary::And, other),
            (true, other, Number(0)) => self.with(Binary::And, other),
            (_, if_true, if_false) => Self::If(Box::new([self, if_true, if_false])),
        }
    }

    fn negated(self) -> Self {
        match self {
            Self::Binary(Binary::Equal, sides) => Self::Binary(Binary::Unequal, sides),
            Self::Binary(Binary::Less, sides) => Self::Binary(Binary::AtLeast, sides),
            other => Self::unary(Unary::Not, other),
        }
    }

    /// With `replacement` in the place of the first variable.
    pub fn substituted(mut self, replacement: &Self) -> Option<Self> {
        let mut waiting = vec![&mut self];
        while let Some(part) = waiting.pop() {
            match part {
                Variable(_) => *part = replacement.clone(),
                Number(_) => {}
                Self::Unary(_, operand) | Self::Item(_, operand) | Self::Among(operand, _) => {
                    waiting.push(operand);
                }
                Self::Binary(_, operands) => waiting.extend(operands.iter_mut()),
                Self::If(operands) => waiting.extend(operands.iter_mut()),
                Self::Earlier(..) | Self::LeastPrime(_) | Self::DivisorCount(_) => return None,
            }
        }
        Some(self)
    }

    /// How hard it is to read: about the number of its signs, numbers and variables.
    ///
    /// The condition of a case comes from a short list, so only its numbers count. Counting bits
    /// and a bound by a constant count for more, since they can pass for a table of a few values.
    pub fn size(&self) -> usize {
        match self {
            Number(_) | Variable(_) => 1,
            Self::LeastPrime(_) | Self::DivisorCount(_) => 3,
            Self::Unary(Unary::Popcount | Unary::IsPrime, operand) => 3 + operand.size(),
            Self::Unary(_, operand) | Self::Earlier(_, operand) => 1 + operand.size(),
            // These join a case to the rest.
            Self::Binary(Binary::Or | Binary::And, operands) => {
                operands[0].size().min(2) + operands[1].size()
            }
            Self::Binary(operator, operands) => {
                let has_number = operands.iter().any(|operand| matches!(operand, Number(_)));
                let is_a_trick =
                    has_number && matches!(operator, Binary::Min | Binary::Max | Binary::Gcd);
                1 + 2 * usize::from(is_a_trick) + operands[0].size() + operands[1].size()
            }
            Self::If(parts) => {
                let numbers = if let Self::Among(_, items) = &parts[0] { items.len() } else { 1 };
                numbers + parts[1].size() + parts[2].size()
            }
            Self::Item(items, operand) | Self::Among(operand, items) => {
                items.len() + operand.size()
            }
        }
    }

    pub fn recurs(&self) -> bool {
        self.has_part(&|part| matches!(part, Self::Earlier(..)))
    }

    /// Whether it recurs as `g(n - 3)` does, which cannot be followed down from 10^18.
    pub fn crawls(&self) -> bool {
        self.has_part(&|part| {
            let Self::Earlier(_, smaller) = part else { return false };
            let Self::Binary(Binary::Subtract, operands) = &**smaller else { return false };
            matches!(**operands, [Variable(_), Number(_)])
        })
    }

    fn has_part(&self, is_wanted: &dyn Fn(&Self) -> bool) -> bool {
        let operands = match self {
            Self::Unary(_, only)
            | Self::Earlier(_, only)
            | Self::Item(_, only)
            | Self::Among(only, _) => std::slice::from_ref(&**only),
            Self::Binary(_, operands) => &operands[..],
            Self::If(operands) => &operands[..],
            Number(_) | Variable(_) | Self::LeastPrime(_) | Self::DivisorCount(_) => &[],
        };
        is_wanted(self) || operands.iter().any(|operand| operand.has_part(is_wanted))
    }

    /// Its value at a point, given those of `earlier` ones. `None` is undefined.
    pub fn value(
        &self,
        point: Point,
        earlier: &mut impl FnMut(Point) -> Option<i128>,
    ) -> Option<i128> {
        match self {
            Number(number) => Some((*number).into()),
            Variable(variable) => Some(point[*variable].into()),
            Self::Unary(operator, operand) => {
                apply_unary(*operator, operand.value(point, earlier)?)
            }
            Self::Binary(operator, operands) => {
                match (operator, operands[0].value(point, earlier)?) {
                    (Binary::And, 0) => Some(0),
                    (Binary::Or, 1) => Some(1),
                    (_, left) => apply_binary(*operator, left, operands[1].value(point, earlier)?),
                }
            }
            Self::If(parts) => {
                let holds = parts[0].value(point, earlier)? != 0;
                parts[if holds { 1 } else { 2 }].value(point, earlier)
            }
            Self::Earlier(variable, operand) => {
                let smaller = operand.value(point, earlier)?.try_into().ok()?;
                earlier(lowered(point, *variable, smaller)?)
            }
            Self::Item(items, index) => {
                items.get(usize::try_from(index.value(point, earlier)?).ok()?).map(|&it| it.into())
            }
            Self::Among(number, items) => {
                let number = number.value(point, earlier)?;
                Some(items.iter().any(|&item| i128::from(item) == number).into())
            }
            Self::LeastPrime(variable) => {
                divisors(point[*variable] as u64).get(1).map(|&it| it.into())
            }
            Self::DivisorCount(variable) => Some(divisors(point[*variable] as u64).len() as i128),
        }
    }

    /// Its value at a point of the table, which has those of the earlier ones.
    #[inline]
    pub fn value_in(&self, point: Point, table: &Table) -> Option<i128> {
        self.value(point, &mut |earlier| table.value(earlier).map(i128::from))
    }

    /// Its value at any point. A recurrence is followed until it comes into the table, through at
    /// most so many points.
    pub fn far_value(&self, point: Point, table: &Table, most_steps: usize) -> Option<i128> {
        let mut known = FxHashMap::default();
        let mut waiting = vec![point];
        while let Some(&last) = waiting.last() {
            let mut missing = None;
            let value = self.value(last, &mut |earlier| {
                let value = table.value(earlier).map(i128::from).or(known.get(&earlier).copied());
                missing = Some(earlier).filter(|_| value.is_none() && table.may_hold(earlier));
                value
            });
            match value {
                Some(value) => _ = known.insert(waiting.pop()?, value),
                None if known.len() + waiting.len() < most_steps => waiting.push(missing?),
                None => return None,
            }
        }
        known.get(&point).copied()
    }
}

/// The point in which a variable has a smaller value, if it is smaller.
#[inline]
pub(super) fn lowered(mut point: Point, variable: usize, smaller: i64) -> Option<Point> {
    let own = std::mem::replace(&mut point[variable], smaller);
    (0..own).contains(&smaller).then_some(point)
}

/// As in a rule. Beyond 64 bits, as where a heap of 10^18 is squared, only plain arithmetic goes
/// on.
fn apply_unary(operator: Unary, operand: i128) -> Option<i128> {
    match (i64::try_from(operand), operator) {
        (Ok(narrow), _) => operator.apply(narrow).ok().map(i128::from),
        (_, Unary::Isqrt) => operand.checked_isqrt(),
        (_, Unary::Abs) => operand.checked_abs(),
        _ => None,
    }
}

/// See [`apply_unary`].
fn apply_binary(operator: Binary, a: i128, b: i128) -> Option<i128> {
    if let (Ok(a), Ok(b)) = (a.try_into(), b.try_into())
        && let Ok(result) = operator.apply(a, b)
    {
        return Some(result.into());
    }
    match operator {
        Binary::Add => a.checked_add(b),
        Binary::Subtract => a.checked_sub(b),
        Binary::Multiply => a.checked_mul(b),
        Binary::Divide if b > 0 => Some(a.div_euclid(b)),
        Binary::Remainder if b > 0 => Some(a.rem_euclid(b)),
        Binary::Min => Some(a.min(b)),
        Binary::Max => Some(a.max(b)),
        Binary::Xor => Some(a ^ b),
        Binary::BitAnd => Some(a & b),
        Binary::BitOr => Some(a | b),
        Binary::ShiftLeft => a.checked_mul(2_i128.checked_pow(b.try_into().ok()?)?),
        _ if operator.is_comparison() => operator.apply(a.cmp(&b) as i64, 0).ok().map(i128::from),
        _ => None,
    }
}
