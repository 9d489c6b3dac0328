//! A relation with one tuple a line: `011`, `0,1,1`, or a truth table's `011 | 1` or `011 | x`.

use hardnut_input::{Error, Setting, message};

use super::builtin::parse_tuple;
use super::definition::{FREE_MARKS, cells, check_tuple, is_digits};
use super::scanner::Scanner;
use crate::logic::Value;
use crate::model::{Relation, Tuple};

const VALUE_MARKS: [&str; 3] = ["|", ":", "->"];

/// One line of a table.
pub(super) struct Row {
    digits: String,
    /// Whether the tuple is allowed, if the line says.
    value: Option<bool>,
    /// Whether it has a cell for each digit.
    pub is_spread: bool,
    /// Whether its last cell says that it does not matter. That cell is read as 0.
    pub is_free: bool,
}

impl Row {
    /// The rest of the line as one row; `None` if it is several tuples, or something else.
    pub fn read(scanner: Scanner<'_>) -> Result<Option<Self>, Error> {
        let with_zero = with_zero_for_a_free_mark(scanner.rest());
        let text = with_zero.as_deref().unwrap_or(scanner.rest());
        let marked = VALUE_MARKS.into_iter().find_map(|mark| text.split_once(mark));
        let (tuple, value) = marked.unwrap_or((text, ""));
        if !is_digits(tuple) || !is_digits(value) {
            return Ok(None);
        }
        let mut parts: Vec<_> = cells(tuple).take(Relation::MAX_ARITY + 2).collect();
        let mut values: Vec<_> = cells(value).take(2).collect();
        if marked.is_none()
            && matches!(parts[..], [tuple, value] if tuple.len() > 1 && value.len() == 1)
        {
            values.extend(parts.pop());
        }
        let is_spread = parts.len() > 1 && parts.iter().all(|part| part.len() == 1);
        if parts.len() > 1 && !is_spread && marked.is_none() {
            return Ok(None);
        }
        let value = match values[..] {
            [] if marked.is_none() => None,
            [value @ ("0" | "1")] => Some(value == "1"),
            _ => {
                let outputs = Setting::named("outputs");
                return Err(scanner.invalid(message!(
                    "a row of a truth table ends with one 0, 1 or x; encode takes several with ",
                    outputs
                )));
            }
        };
        let digits: String = if is_spread { cells(tuple).collect() } else { parts.concat() };
        check_tuple(&digits, scanner)?;
        Ok(Some(Self { digits, value, is_spread, is_free: with_zero.is_some() }))
    }
}

/// The text with 0 for its last cell, if that marks a row that does not matter.
fn with_zero_for_a_free_mark(text: &str) -> Option<String> {
    let (before, after) = text.split_at(text.rfind(FREE_MARKS)?);
    let is_last_cell = cells(&after[1..]).next().is_none() && !before.ends_with(['0', '1']);
    (is_last_cell && before.contains(['0', '1'])).then(|| format!("{before}0{}", &after[1..]))
}

/// The rows of a table that have been read so far.
pub(super) struct ListedRows {
    pub arity: usize,
    pub has_values: bool,
    /// What has been said of each tuple.
    verdicts: Vec<Option<Value>>,
    /// The first line with a row that does not matter. It shows that the last column is a value.
    pub first_free_line: Option<u64>,
}

impl ListedRows {
    /// For rows of the shape of `first`, which is not yet added.
    pub fn like(first: &Row) -> Self {
        let arity = first.digits.len();
        let has_values = first.value.is_some();
        Self { arity, has_values, verdicts: vec![None; 1 << arity], first_free_line: None }
    }

    pub fn add(&mut self, row: &Row, scanner: Scanner<'_>) -> Result<(), Error> {
        if row.digits.len() != self.arity {
            let found = row.digits.len();
            let arity = self.arity;
            return Err(
                scanner.invalid(format!("this row has {found} digits, and the first has {arity}"))
            );
        }
        if row.value.is_some() != self.has_values {
            return Err(scanner.invalid("either every row of a table has a value, or none has"));
        }
        let verdict = match row.value {
            _ if row.is_free => Value::Free,
            Some(false) => Value::Zero,
            Some(true) | None => Value::One,
        };
        self.first_free_line =
            self.first_free_line.or(row.is_free.then_some(scanner.line_number()));
        match self.verdicts[parse_tuple(&row.digits) as usize].replace(verdict) {
            Some(earlier) if earlier != verdict => {
                Err(scanner.invalid(format!("{} is listed with both values", row.digits)))
            }
            _ => Ok(()),
        }
    }

    /// The truth table whose values are this table's last column, or why there is none.
    pub fn with_last_as_values(&self) -> Result<Self, String> {
        let (zeros, ones) = self.verdicts.split_at(self.verdicts.len() / 2);
        let verdict = |(tuple, listed)| match listed {
            (&Some(_), &Some(_)) => {
                let digits = &self.rows_with(Value::One).spell(tuple)[..self.arity - 1];
                Err(format!("{digits} is listed with both values"))
            }
            (&Some(Value::One), None) => Ok(Some(Value::Zero)),
            (&free, &one) => Ok(free.or(one)),
        };
        let verdicts = (0..).zip(zeros.iter().zip(ones)).map(verdict).collect::<Result<_, _>>()?;
        Ok(Self { arity: self.arity - 1, has_values: true, verdicts, ..*self })
    }

    pub fn rows_with(&self, value: Value) -> Relation {
        Relation::from_fn(self.arity, |tuple| self.verdicts[tuple as usize] == Some(value))
    }

    /// A tuple that a table with values leaves out.
    pub fn gap(&self) -> Option<Tuple> {
        let gap = self.verdicts.iter().position(Option::is_none).filter(|_| self.has_values)?;
        Some(gap as Tuple)
    }

    /// Whether the last column could be meant as the value of a truth table.
    pub fn could_have_values(&self) -> bool {
        let (zeros, ones) = self.verdicts.split_at(self.verdicts.len() / 2);
        !self.has_values && self.arity > 1 && zeros.iter().zip(ones).all(|(zero, one)| zero != one)
    }
}
