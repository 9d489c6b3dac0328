//! Rewrites well-typed rules for a machine that has only numbers and lists of numbers.
//!
//! A character becomes its code point, and a string a list of those. Where one stands for the
//! other, a conversion is put in. Two common forms are also replaced by quicker ones that mean the
//! same.

use crate::rulesets::rule_file::expression::{Clause, Expression, Form, Function};
use crate::rulesets::rule_file::lists::Lists;
use crate::rulesets::rule_file::operators::Binary;
use crate::rulesets::rule_file::rule::Rule;
use crate::rulesets::rule_file::syntax::Mistake;
use crate::rulesets::rule_file::term::Sort;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    One,
    Many,
}

use Shape::{Many, One};

/// The work on one rule.
pub(in crate::rulesets::rule_file) struct Lowering<'a> {
    /// By slot. A string that is always one character becomes a character.
    pub sorts: Vec<Sort>,
    /// Where the constant lists go.
    pub constants: &'a mut Lists,
}

impl Lowering<'_> {
    /// `parameters` are the sorts of each kind's arguments.
    pub fn rule(&mut self, rule: &mut Rule, parameters: &[Vec<Sort>]) -> Result<(), Mistake> {
        self.clauses(&mut rule.clauses)?;
        for leaf in &mut rule.leaves {
            self.clauses(&mut leaf.clauses)?;
            if let Some(copies) = &mut leaf.copies {
                self.make(copies, One)?;
            }
            for (argument, sort) in leaf.arguments.iter_mut().zip(&parameters[leaf.kind]) {
                self.make(argument, if sort.is_list() { Many } else { One })?;
            }
        }
        Ok(())
    }

    fn clauses(&mut self, clauses: &mut [Clause]) -> Result<(), Mistake> {
        for clause in &mut *clauses {
            let shape = match clause {
                Clause::Range(range) => {
                    let numbers = [&mut range.first, &mut range.last].into_iter();
                    numbers.chain(&mut range.step).try_for_each(|it| self.make(it, One))?;
                    One
                }
                Clause::Set { items, .. } => self.make_alike(items)?,
                Clause::Each { list, .. } => self.make(list, Many).map(|()| One)?,
                Clause::Let { value, .. } | Clause::If(value) => self.lower(value)?,
            };
            if let Some(slot) = clause.slot()
                && (self.sorts[slot], shape) == (Sort::Text, One)
            {
                self.sorts[slot] = Sort::Character;
            }
        }
        find_dividends(clauses);
        Ok(())
    }

    /// Lowers an expression, and returns the shape that it has by itself.
    fn lower(&mut self, expression: &mut Expression) -> Result<Shape, Mistake> {
        let place = expression.place;
        let shape = match &mut expression.form {
            Form::Number(_) => One,
            Form::Constant(_) => Many,
            Form::Variable(slot) if self.sorts[*slot].is_list() => Many,
            Form::Variable(_) => One,
            Form::Text(codes) => {
                let code = |&code| Expression::number(code, place);
                let (lowered, shape) = match &codes[..] {
                    [only] => (code(only), One),
                    _ => (
                        Expression::call(
                            Function::List,
                            Vec::from_iter(codes.iter().map(code)),
                            place,
                        ),
                        Many,
                    ),
                };
                *expression = lowered;
                shape
            }
            Form::Unary(_, operand) => self.lower(operand)?,
            Form::Binary(operator, sides) => {
                if self.make_alike(&mut sides[..])? == Many {
                    *expression = compare_lists(*operator, sides.each_mut().map(Expression::take));
                }
                One
            }
            Form::If(parts) => {
                self.lower(&mut parts[0])?;
                self.make_alike(&mut parts[1..])?
            }
            Form::Call(function, operands) => self.lower_call(*function, operands)?,
            Form::Comprehension(item, clauses) => {
                self.clauses(clauses)?;
                self.make(item, One)?;
                if let Some(filter) = as_filter(item, clauses) {
                    expression.form = filter;
                }
                Many
            }
        };
        self.fold_constant_list(expression)?;
        Ok(shape)
    }

    fn lower_call(
        &mut self,
        function: Function,
        operands: &mut [Expression],
    ) -> Result<Shape, Mistake> {
        for (index, operand) in operands.iter_mut().enumerate() {
            let shape = match function {
                Function::List | Function::Divisors => One,
                Function::Join => Many,
                _ if index == 0 => Many,
                _ => One,
            };
            self.make(operand, shape)?;
        }
        Ok(match function {
            Function::Item | Function::Len | Function::Count | Function::Fold(_) => One,
            _ => Many,
        })
    }

    /// Lowers an expression to this shape.
    fn make(&mut self, expression: &mut Expression, wanted: Shape) -> Result<(), Mistake> {
        let found = self.lower(expression)?;
        self.convert(expression, found, wanted)
    }

    /// Lowers expressions to one shape, which is a list if any of them is one.
    fn make_alike(&mut self, expressions: &mut [Expression]) -> Result<Shape, Mistake> {
        let shapes: Vec<Shape> =
            expressions.iter_mut().map(|it| self.lower(it)).collect::<Result<_, _>>()?;
        let wanted = if shapes.contains(&Many) { Many } else { One };
        for (expression, found) in expressions.iter_mut().zip(shapes) {
            self.convert(expression, found, wanted)?;
        }
        Ok(wanted)
    }

    /// Shapes differ only between a character and a string.
    fn convert(
        &mut self,
        text: &mut Expression,
        found: Shape,
        wanted: Shape,
    ) -> Result<(), Mistake> {
        let place = text.place;
        let function = match (found, wanted, &text.form) {
            (One, Many, _) => Function::List,
            (Many, One, Form::Constant(_)) => {
                let cause = "one character is needed here; compare a longer piece as in \
                             s[i:i + 2] == \"ab\", and put one in with ++";
                return Err(Mistake { place, cause: cause.into() });
            }
            (Many, One, _) => Function::Only,
            _ => return Ok(()),
        };
        *text = Expression::call(function, [text.take()], place);
        self.fold_constant_list(text)
    }

    fn fold_constant_list(&mut self, expression: &mut Expression) -> Result<(), Mistake> {
        if let Form::Call(Function::List, items) = &expression.form
            && let Some(items) = items.iter().map(Expression::constant).collect::<Option<Vec<_>>>()
        {
            let place = expression.place;
            let list = self.constants.add(items);
            expression.form =
                Form::Constant(list.map_err(|fault| Mistake { place, cause: fault.to_string() })?);
        }
        Ok(())
    }
}

fn compare_lists(comparison: Binary, lists: [Expression; 2]) -> Expression {
    debug_assert!(comparison.is_comparison());
    let place = lists[0].place;
    let zero = Expression::number(0, place);
    match comparison {
        Binary::Equal => Expression::call(Function::Same, lists, place),
        Binary::Unequal => {
            let same = Expression::call(Function::Same, lists, place);
            Expression::binary(Binary::Equal, same, zero, place)
        }
        _ => {
            let order = Expression::call(Function::Compare, lists, place);
            Expression::binary(comparison, order, zero, place)
        }
    }
}

/// `[x for x in xs if x > 0]` and its like need no evaluation for each item.
fn as_filter(item: &Expression, clauses: &[Clause]) -> Option<Form> {
    let [Clause::Each { slot, list }, Clause::If(condition)] = clauses else { return None };
    let Form::Binary(comparison, sides) = &condition.form else { return None };
    let [left, right] = &**sides;
    let is_simple = item.is_variable(*slot)
        && comparison.is_comparison()
        && left.is_variable(*slot)
        && is_atom(right)
        && !right.is_variable(*slot);
    is_simple
        .then(|| Form::Call(Function::Filter(*comparison), [list.clone(), right.clone()].into()))
}

/// `for d in 1..n if n % d == 0` need try only the divisors of n. Conditions may stand between the
/// two if they cannot fail, since they are then skipped for the other numbers.
fn find_dividends(clauses: &mut [Clause]) {
    for index in 0..clauses.len() {
        let (Clause::Range(range), later) = clauses[index..].split_first_mut().expect("not empty")
        else {
            continue;
        };
        let cannot_fail = |condition: &&Expression| {
            matches!(&condition.form, Form::Binary(operator, sides)
                if operator.is_comparison() && sides.iter().all(is_atom))
        };
        let condition = later.iter().map_while(Clause::condition).find(|it| !cannot_fail(it));
        range.dividend = condition.and_then(|condition| dividend(condition, range.slot)).cloned();
    }
}

/// The n of `n % d == 0`, where d is the variable in `slot`.
fn dividend(condition: &Expression, slot: usize) -> Option<&Expression> {
    let Form::Binary(Binary::Equal, sides) = &condition.form else { return None };
    let Form::Binary(Binary::Remainder, operands) = &sides[0].form else { return None };
    let [dividend, divisor] = &**operands;
    let is_test = sides[1].constant() == Some(0) && divisor.is_variable(slot);
    (is_test && !dividend.mentions(slot)).then_some(dividend)
}

fn is_atom(expression: &Expression) -> bool {
    matches!(expression.form, Form::Number(_) | Form::Variable(_))
}
