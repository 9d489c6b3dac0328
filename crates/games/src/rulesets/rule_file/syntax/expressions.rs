//! Expressions, by precedence climbing.

use super::functions::call;
use super::scope::Parser;
use super::tokens::{Mistake, Token};
use crate::rulesets::rule_file::expression::{Expression, Form, Function};
use crate::rulesets::rule_file::operators::{Binary, Unary};

/// Of brackets, and of operators whose results feed each other.
const MOST_DEPTH: usize = 200;

/// How tightly an operator binds, from the loosest. The order is Python's.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Level {
    Or,
    And,
    Comparison,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    /// No operator outside brackets, but for a sign in front.
    Operand,
}

enum Operator {
    Binary(Binary),
    Join,
    In,
    NotIn,
}

impl Parser<'_, '_> {
    pub fn expression(&mut self) -> Result<Expression, Mistake> {
        self.operators(&|_| true).map(|(expression, _)| expression)
    }

    /// An expression that ends before the first operator whose level is not `included`, with the
    /// level of its own last operator.
    pub fn operators(
        &mut self,
        included: &dyn Fn(Level) -> bool,
    ) -> Result<(Expression, Level), Mistake> {
        self.nesting += 1;
        if self.nesting > MOST_DEPTH {
            return Err(too_deep(self.tokens.peek()));
        }
        let mut left = self.operand()?;
        let mut left_level = Level::Operand;
        while let Some((level, operator)) = self.operator().filter(|&(level, _)| included(level)) {
            let sign = self.tokens.take();
            if matches!(operator, Operator::NotIn) {
                self.tokens.take();
            }
            let (right, right_level) = self.tighter_than(level)?;
            if level == Level::Comparison {
                refuse_unclear_comparison(sign, [left_level, right_level])?;
            }
            left = within_depth(joined(operator, left, right, sign), sign)?;
            left_level = level;
        }
        self.nesting -= 1;
        Ok((left, left_level))
    }

    fn tighter_than(&mut self, level: Level) -> Result<(Expression, Level), Mistake> {
        self.operators(&|own| own > level)
    }

    fn operator(&self) -> Option<(Level, Operator)> {
        use Binary::*;
        let (level, operator) = match self.tokens.peek().text {
            "in" => return Some((Level::Comparison, Operator::In)),
            "not" if self.tokens.ahead(1).text == "in" => {
                return Some((Level::Comparison, Operator::NotIn));
            }
            "++" => return Some((Level::Sum, Operator::Join)),
            "or" => (Level::Or, Or),
            "and" => (Level::And, And),
            "==" => (Level::Comparison, Equal),
            "!=" => (Level::Comparison, Unequal),
            "<" => (Level::Comparison, Less),
            "<=" => (Level::Comparison, AtMost),
            ">" => (Level::Comparison, Greater),
            ">=" => (Level::Comparison, AtLeast),
            "|" => (Level::BitOr, BitOr),
            "^" => (Level::BitXor, Xor),
            "&" => (Level::BitAnd, BitAnd),
            "<<" => (Level::Shift, ShiftLeft),
            ">>" => (Level::Shift, ShiftRight),
            "+" => (Level::Sum, Add),
            "-" => (Level::Sum, Subtract),
            "*" => (Level::Product, Multiply),
            "/" => (Level::Product, Divide),
            "%" => (Level::Product, Remainder),
            _ => return None,
        };
        Some((level, Operator::Binary(operator)))
    }

    fn operand(&mut self) -> Result<Expression, Mistake> {
        let token = self.tokens.take();
        let place = token.place;
        let mut operand = match token.text {
            "not" => {
                return Ok(Expression::unary(Unary::Not, self.tighter_than(Level::And)?.0, place));
            }
            "-" => {
                let (operand, _) = self.tighter_than(Level::Product)?;
                return Ok(Expression::unary(Unary::Negate, operand, place));
            }
            "if" => return self.choice(token),
            "(" => {
                let inside = self.expression()?;
                self.tokens.expect(")")?;
                inside
            }
            "[" | "{" => self.list(token)?,
            _ if token.is_number() => Expression::number(token.number()?, place),
            _ if token.is_name() && self.tokens.accept("(") => {
                let arguments = match self.comprehension(")")? {
                    Some(list) => vec![list],
                    None => self.expressions(")")?,
                };
                call(token, arguments)?
            }
            _ if token.is_name() => self.variable(token)?,
            _ => match token.characters() {
                Some(characters) => Expression { form: Form::Text(characters), place },
                None => return Err(token.unexpected("a number, a variable or a function")),
            },
        };
        while self.tokens.peek().text == "[" {
            operand = self.subscript(operand)?;
        }
        Ok(operand)
    }

    /// What follows the `if` of `if C then A else B`.
    fn choice(&mut self, keyword: Token<'_>) -> Result<Expression, Mistake> {
        let condition = self.expression()?;
        self.tokens.expect("then")?;
        let if_true = self.expression()?;
        self.tokens.expect("else")?;
        let form = Form::If(Box::new([condition, if_true, self.expression()?]));
        Ok(Expression { form, place: keyword.place })
    }

    /// What follows the opening bracket of `[1, 3]` or `[E for …]`. Braces serve too.
    fn list(&mut self, open: Token<'_>) -> Result<Expression, Mistake> {
        let close = if open.text == "[" { "]" } else { "}" };
        match self.comprehension(close)? {
            Some(list) => Ok(list),
            None => Ok(Expression::call(Function::List, self.expressions(close)?, open.place)),
        }
    }

    fn comprehension(&mut self, close: &str) -> Result<Option<Expression>, Mistake> {
        let place = self.tokens.peek().place;
        let found = self.with_own_clauses(close, Self::expression)?;
        Ok(found.map(|(item, clauses)| Expression {
            form: Form::Comprehension(Box::new(item), clauses),
            place,
        }))
    }

    /// `[i]` or `[i:j]` after `list`.
    fn subscript(&mut self, list: Expression) -> Result<Expression, Mistake> {
        let open = self.tokens.take();
        let bound = |parser: &mut Self, end: &str, default| match parser.tokens.peek().text == end {
            true => Ok(Expression::number(default, open.place)),
            false => parser.expression(),
        };
        let from = bound(self, ":", 0)?;
        let whole = if self.tokens.accept(":") {
            Expression::call(Function::Slice, [list, from, bound(self, "]", i64::MAX)?], open.place)
        } else {
            Expression::call(Function::Item, [list, from], open.place)
        };
        self.tokens.expect("]")?;
        within_depth(whole, open)
    }
}

/// Languages disagree on these, and the wrong reading would run without a word.
fn refuse_unclear_comparison(sign: Token<'_>, sides: [Level; 2]) -> Result<(), Mistake> {
    if sides.contains(&Level::Comparison) {
        Err(sign.mistake("comparisons do not chain; write a < b and b < c"))
    } else if sides.iter().any(|side| (Level::BitOr..=Level::Shift).contains(side)) {
        Err(sign.mistake("a bit operator beside a comparison needs brackets, as in (a & b) == 0"))
    } else {
        Ok(())
    }
}

fn joined(operator: Operator, left: Expression, right: Expression, sign: Token<'_>) -> Expression {
    let place = sign.place;
    let comparison = match operator {
        Operator::Binary(operator) => return Expression::binary(operator, left, right, place),
        Operator::Join => return Expression::call(Function::Join, [left, right], place),
        Operator::In => Binary::Unequal,
        Operator::NotIn => Binary::Equal,
    };
    let count = Expression::call(Function::Count, [right, left], place);
    Expression::binary(comparison, count, Expression::number(0, place), place)
}

pub(super) fn within_depth(whole: Expression, at: Token<'_>) -> Result<Expression, Mistake> {
    if whole.depth() > MOST_DEPTH { Err(too_deep(at)) } else { Ok(whole) }
}

fn too_deep(at: Token<'_>) -> Mistake {
    at.mistake(format!("an expression may be nested at most {MOST_DEPTH} deep"))
}
