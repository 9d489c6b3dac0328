//! All the moves of one rule at once, as a table with a row for each and a column for each
//! variable.
//!
//! Going through an expression costs far more than the arithmetic in it. Here it is gone through
//! once for all rows, each operator is a tight loop, and what is the same in every row is computed
//! once. A fault or too many rows only end the attempt: the moves are then listed one by one, and
//! that decides whether there is an error.

use smallvec::SmallVec;

use crate::rulesets::rule_file::expression::{Clause, Expression, Form, Function};
use crate::rulesets::rule_file::lists::List;
use crate::rulesets::rule_file::machine::Machine;
use crate::rulesets::rule_file::operators::Binary;
use crate::rulesets::rule_file::rule::Rule;

/// More rows than this would outgrow the cache.
const MOST_ROWS: usize = 1 << 13;

/// Likewise for the cells of all columns, and for the bytes of the lists that they refer to.
const MOST_CELLS: usize = 1 << 18;
const MOST_LIST_BYTES: usize = 1 << 20;

/// Cells that lie together, or one cell that stands for all rows.
#[derive(Clone, Copy, Default)]
pub(in crate::rulesets::rule_file) struct Column {
    start: usize,
    /// All ones, or 0 for a single cell, so that finding a row's cell takes no branch.
    mask: usize,
}

#[derive(Default)]
pub(in crate::rulesets::rule_file) struct Columns {
    pub rows: usize,
    /// The arguments of all the leaves, one after another.
    pub arguments: Vec<Column>,
    /// Only the first `top` are in use.
    cells: Vec<i64>,
    top: usize,
    /// The slot and the column of each variable that a clause has brought in.
    variables: Vec<(usize, Column)>,
    /// While rows are dropped or multiplied: the old row that each new one comes from.
    origins: Vec<u32>,
    values: Vec<i64>,
}

impl Columns {
    #[inline(always)]
    pub fn cell(&self, column: Column, row: usize) -> i64 {
        self.cells[column.start + (row & column.mask)]
    }

    /// Makes the table of a rule whose leaves have neither copies nor clauses, for the term that
    /// `machine` holds. The rows are in no particular order, and some may have negative arguments.
    pub fn fill(&mut self, rule: &Rule, machine: &mut Machine) -> Option<()> {
        self.rows = 1;
        self.top = 0;
        self.variables.clear();
        self.arguments.clear();
        for clause in &rule.clauses {
            self.apply(clause, machine)?;
            machine.meter.spend(rule.steps * self.rows as u64).ok()?;
            if self.rows == 0 {
                return Some(());
            }
        }
        for argument in rule.leaves.iter().flat_map(|leaf| &leaf.arguments) {
            let column = self.evaluate(argument, machine)?;
            self.arguments.push(column);
        }
        Some(())
    }

    fn apply(&mut self, clause: &Clause, machine: &mut Machine) -> Option<()> {
        self.origins.clear();
        self.values.clear();
        match clause {
            Clause::Let { slot, value } => {
                let column = self.evaluate(value, machine)?;
                self.variables.push((*slot, column));
                return Some(());
            }
            Clause::If(condition) => {
                let column = self.evaluate(condition, machine)?;
                self.keep_where(column);
            }
            Clause::Range(range) if range.step.is_none() && range.dividend.is_none() => {
                let firsts = self.evaluate(&range.first, machine)?;
                let lasts = self.evaluate(&range.last, machine)?;
                for row in 0..self.rows {
                    let first = self.cell(firsts, row);
                    let count = self.cell(lasts, row).checked_sub(first)?.checked_add(1)?.max(0);
                    self.multiply(row, count.try_into().ok()?, |index| first + index as i64)?;
                }
            }
            Clause::Set { items, .. } => {
                let columns: Option<SmallVec<[Column; 4]>> =
                    items.iter().map(|item| self.evaluate(item, machine)).collect();
                for column in columns? {
                    for row in 0..self.rows {
                        let value = self.cell(column, row);
                        self.multiply(row, 1, |_| value)?;
                    }
                }
            }
            Clause::Each { list, .. } => {
                let lists = self.evaluate(list, machine)?;
                for row in 0..self.rows {
                    let list = List(self.cell(lists, row));
                    self.multiply(row, list.len(), |index| machine.lists.item(list, index))?;
                }
            }
            Clause::Range(_) => return None,
        }
        self.follow_origins(clause.slot())
    }

    #[inline]
    fn keep_where(&mut self, condition: Column) {
        self.origins.resize(self.rows, 0);
        let mut kept = 0;
        for row in 0..self.rows {
            self.origins[kept] = row as u32;
            kept += usize::from(self.cell(condition, row) != 0);
        }
        self.origins.truncate(kept);
    }

    /// Gives a row `count` successors, each with its `value` for the new variable.
    #[inline(always)]
    fn multiply(&mut self, row: usize, count: usize, value: impl Fn(usize) -> i64) -> Option<()> {
        if count > MOST_ROWS - self.origins.len() {
            return None;
        }
        for index in 0..count {
            self.origins.push(row as u32);
            self.values.push(value(index));
        }
        Some(())
    }

    /// Puts the new rows in the place of the old, with a column for any new variable.
    fn follow_origins(&mut self, new_slot: Option<usize>) -> Option<()> {
        self.rows = self.origins.len();
        for index in 0..self.variables.len() {
            let old = self.variables[index].1;
            if old.mask != 0 {
                let new = self.allocate(old.mask)?;
                let (earlier, cells) = self.cells.split_at_mut(new.start);
                for (cell, &origin) in cells.iter_mut().zip(&self.origins) {
                    *cell = earlier[old.start + origin as usize];
                }
                self.variables[index].1 = new;
            }
        }
        if let Some(slot) = new_slot {
            let new = self.allocate(usize::MAX)?;
            self.cells[new.start..self.top].copy_from_slice(&self.values);
            self.variables.push((slot, new));
        }
        Some(())
    }

    #[inline(always)]
    fn evaluate(&mut self, expression: &Expression, machine: &mut Machine) -> Option<Column> {
        let cell = match expression.form {
            Form::Number(number) | Form::Constant(List(number)) => number,
            Form::Variable(slot) => match self.variables.iter().find(|(own, _)| *own == slot) {
                Some(&(_, column)) => return Some(column),
                None => machine.variables[slot],
            },
            _ => return self.evaluate_operator(expression, machine),
        };
        let column = self.allocate(0)?;
        self.cells[column.start] = cell;
        Some(column)
    }

    fn evaluate_operator(
        &mut self,
        expression: &Expression,
        machine: &mut Machine,
    ) -> Option<Column> {
        /// The commonest cases each get a loop of their own, in which the case is a constant.
        macro_rules! with_own_loops {
            ($case:ident among $($common:path),* => $body:expr) => {
                match $case {
                    $($common => { let $case = $common; $body })*
                    _ => $body,
                }
            };
        }
        use Binary::*;
        use Function::{Count, Item, Join, Same, Set, Slice};
        match expression.form {
            Form::Binary(operator, ref sides) if !matches!(operator, And | Or) => {
                let sides =
                    [self.evaluate(&sides[0], machine)?, self.evaluate(&sides[1], machine)?];
                with_own_loops!(
                    operator among Add, Subtract, Equal, Unequal, Less, Greater, Min, Max =>
                    self.map(sides, |[a, b]| operator.apply(a, b).ok())
                )
            }
            Form::Call(function, ref operands)
                if function != Function::List || operands.len() == 1 =>
            {
                let mut columns = [self.evaluate(&operands[0], machine)?; 3];
                for (column, operand) in columns.iter_mut().zip(operands).skip(1) {
                    *column = self.evaluate(operand, machine)?;
                }
                with_own_loops!(
                    function among Item, Slice, Same, Set, Join, Count =>
                    self.map(columns, |words| {
                        let cell = machine.apply(function, words).ok();
                        cell.filter(|_| machine.lists.top <= MOST_LIST_BYTES)
                    })
                )
            }
            // These may skip a part of themselves, or have any number of parts.
            _ => {
                let column = self.allocate(usize::MAX)?;
                for row in 0..self.rows {
                    self.load(row, machine);
                    let cell = machine.evaluate(expression).ok();
                    self.cells[column.start + row] =
                        cell.filter(|_| machine.lists.top <= MOST_LIST_BYTES)?;
                }
                Some(column)
            }
        }
    }

    #[inline(always)]
    fn map<const N: usize>(
        &mut self,
        operands: [Column; N],
        mut apply: impl FnMut([i64; N]) -> Option<i64>,
    ) -> Option<Column> {
        let result = self.allocate(operands.iter().fold(0, |mask, operand| mask | operand.mask))?;
        let (earlier, cells) = self.cells[..self.top].split_at_mut(result.start);
        for (row, cell) in cells.iter_mut().enumerate() {
            *cell = apply(std::array::from_fn(|at| {
                earlier[operands[at].start + (row & operands[at].mask)]
            }))?;
        }
        Some(result)
    }

    /// Gives `machine` the variables of a row.
    #[inline]
    fn load(&self, row: usize, machine: &mut Machine) {
        for &(slot, column) in &self.variables {
            machine.variables[slot] = self.cell(column, row);
        }
    }

    #[inline(always)]
    fn allocate(&mut self, mask: usize) -> Option<Column> {
        let start = self.top;
        self.top += if mask == 0 { 1 } else { self.rows };
        if self.top > self.cells.len() {
            self.cells.resize(Some(2 * self.top).filter(|_| self.top <= MOST_CELLS)?, 0);
        }
        Some(Column { start, mask })
    }
}
