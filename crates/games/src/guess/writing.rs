//! A formula in the language of rule files.

use super::formula::Formula;
use crate::rulesets::rule_file::{Binary, Unary};

/// How tightly a formula holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Choice,
    Or,
    And,
    Not,
    Comparison,
    /// Few readers know how these bind, so brackets always say.
    Bits,
    Sum,
    Product,
    Operand,
}

impl Formula {
    /// With these names for its variables.
    pub fn written(&self, names: &[String]) -> String {
        let list = |items: &[i64]| format!("{items:?}");
        match self {
            Self::Number(number) => number.to_string(),
            Self::Variable(variable) => names[*variable].clone(),
            Self::Unary(Unary::Negate, operand) => {
                format!("-{}", operand.within(Level::Operand, names))
            }
            Self::Unary(Unary::Not, operand) => {
                format!("not {}", operand.within(Level::Operand, names))
            }
            Self::Unary(function, operand) => {
                format!("{}({})", function.name(), operand.written(names))
            }
            Self::Binary(function, _) if self.level() == Level::Operand => {
                format!("{}({})", function.name(), self.arguments_of(*function, names))
            }
            Self::Binary(operator, operands) => self.infix(*operator, operands, names),
            Self::If(parts) => {
                let [condition, if_true] =
                    [&parts[0], &parts[1]].map(|it| it.within(Level::Or, names));
                format!("if {condition} then {if_true} else {}", parts[2].written(names))
            }
            Self::Earlier(variable, smaller) => {
                let mut arguments = names.to_vec();
                arguments[*variable] = smaller.written(names);
                format!("g({})", arguments.join(", "))
            }
            Self::Item(items, index) => format!("{}[{}]", list(items), index.written(names)),
            Self::Among(number, items) => {
                format!("{} in {}", number.within(Level::Sum, names), list(items))
            }
            Self::LeastPrime(variable) => format!("divisors({})[1]", names[*variable]),
            Self::DivisorCount(variable) => format!("len(divisors({}))", names[*variable]),
        }
    }

    fn level(&self) -> Level {
        use Binary::*;
        match self {
            Self::If(_) => Level::Choice,
            Self::Binary(Or, _) => Level::Or,
            Self::Binary(And, _) => Level::And,
            Self::Unary(Unary::Not, _) => Level::Not,
            Self::Among(..) => Level::Comparison,
            Self::Binary(operator, _) if operator.is_comparison() => Level::Comparison,
            Self::Binary(Xor | BitAnd | BitOr | ShiftLeft | ShiftRight, _) => Level::Bits,
            Self::Binary(Add | Subtract, _) => Level::Sum,
            Self::Binary(Multiply | Divide | Remainder, _) => Level::Product,
            _ => Level::Operand,
        }
    }

    /// In brackets, if it is looser than `least`.
    fn within(&self, least: Level, names: &[String]) -> String {
        let text = self.written(names);
        if self.level() < least { format!("({text})") } else { text }
    }

    fn infix(&self, operator: Binary, [left, right]: &[Self; 2], names: &[String]) -> String {
        let is_same = |side: &Self| matches!(side, Self::Binary(own, _) if *own == operator);
        let [mut left_level, mut right_level] = match self.level() {
            Level::Or | Level::And => [Level::Not; 2],
            Level::Comparison => [Level::Sum; 2],
            Level::Sum => [Level::Sum, Level::Product],
            Level::Product => [Level::Product, Level::Operand],
            _ => [Level::Operand; 2],
        };
        use Binary::*;
        if matches!(operator, Or | And | Xor | BitAnd | BitOr | Add | Multiply) {
            if is_same(left) {
                left_level = self.level();
            }
            // But `a * (b / c * d)` is not `a * b / c * d`.
            if is_same(right) && !right.divides_first() {
                right_level = self.level();
            }
        }
        let sign = if operator == Xor { "^" } else { operator.name() };
        format!("{} {sign} {}", left.within(left_level, names), right.within(right_level, names))
    }

    /// Whether it is written as a chain of products that holds a `/` or a `%`.
    fn divides_first(&self) -> bool {
        match self {
            Self::Binary(Binary::Multiply, factors) => factors[0].divides_first(),
            other => other.level() == Level::Product,
        }
    }

    /// `a, b, c` for `min(min(a, b), c)`.
    fn arguments_of(&self, function: Binary, names: &[String]) -> String {
        match self {
            Self::Binary(own, operands) if *own == function => {
                operands.each_ref().map(|it| it.arguments_of(function, names)).join(", ")
            }
            other => other.written(names),
        }
    }
}
