//! `NAME = body` and `NAME(x, y) = body`, where the body is tuples, a table, minterms, a name or a
//! formula.

use hardnut_input::{Error, quoted};

use super::builtin::{is_tuple, parse_tuple};
use super::formula::{formula, variables};
use super::minterms::{begins_minterms, minterms};
use super::scanner::Scanner;
use crate::model::{NamedRelation, Relation};

const SEPARATORS: [char; 5] = [',', ';', '"', '{', '}'];

/// How a row that does not matter is marked in a truth table.
pub(super) const FREE_MARKS: [char; 3] = ['x', 'X', '-'];
pub(super) const MINTERMS_NEED_VARIABLES: &str =
    "minterms need their variables, as in F(a,b,c) = m(1,3) + d(7)";

/// A relation as it was written, perhaps with rows that do not matter.
pub(super) struct Stated {
    /// Those rows are not among its tuples.
    pub named: NamedRelation,
    /// Those rows, if there are any, and the first line that has one.
    free: Option<(Relation, u64)>,
    /// What a truth table calls its last column.
    pub value_name: Option<String>,
    /// Whether it is tuples under a header, whose last column could be meant as a value.
    pub may_be_a_truth_table: bool,
}

impl Stated {
    pub fn new(named: NamedRelation, free: Relation, line: u64) -> Self {
        Self { free: (!free.is_empty()).then_some((free, line)), ..named.into() }
    }

    pub fn free_rows(&self) -> Option<&Relation> {
        self.free.as_ref().map(|(rows, _)| rows)
    }

    /// The relation, unless it has rows that do not matter.
    pub fn into_relation(self, file: &str) -> Result<NamedRelation, Error> {
        let Some((_, line)) = self.free else { return Ok(self.named) };
        let cause = "rows that do not matter are for encode; here each is allowed or forbidden";
        Err(Error::invalid(file, cause).at_line(line))
    }
}

impl From<NamedRelation> for Stated {
    fn from(named: NamedRelation) -> Self {
        Self { named, free: None, value_name: None, may_be_a_truth_table: false }
    }
}

/// Whether the rest of the line starts as a definition does.
pub(super) fn is_definition(mut scanner: Scanner<'_>) -> bool {
    let has_name = scanner.word().is_some();
    if scanner.eat(&["("]) {
        while scanner.word().is_some() || scanner.eat(&[","]) {}
        scanner.eat(&[")"]);
    }
    has_name && !scanner.eat(&["==", "=>"]) && scanner.eat(&["=", ":="])
}

/// The definition that fills the rest of the line.
pub(super) fn definition(mut scanner: Scanner<'_>) -> Result<Stated, Error> {
    let name = scanner.name("the name of a relation")?;
    let mut declared = None;
    if scanner.eat(&["("]) {
        declared = Some(scanner.columns()?);
        scanner.expect(")")?;
    }
    scanner.eat(&["=", ":="]);
    let Some([relation, free]) = listing(scanner, declared.as_deref())? else {
        return named_formula(name, scanner, declared).map(Stated::from);
    };
    let named = with_columns(name, declared, relation, scanner)?;
    Ok(Stated::new(named, free, scanner.line_number()))
}

/// A built-in relation with names for its columns, as answers print it: `CH(x, y, z)`.
pub(super) fn call(mut scanner: Scanner<'_>) -> Result<Option<NamedRelation>, Error> {
    let start = scanner;
    let Some(name) = scanner.word().filter(|_| scanner.eat(&["("])) else { return Ok(None) };
    let Some(relation) = start.builtin(name)? else { return Ok(None) };
    let columns = scanner.columns()?;
    scanner.expect(")")?;
    if !scanner.is_at_end() {
        return Err(scanner.expected("one relation, and nothing after it"));
    }
    with_columns(name.to_owned(), Some(columns), relation, start).map(Some)
}

fn with_columns(
    name: String,
    declared: Option<Vec<String>>,
    relation: Relation,
    scanner: Scanner<'_>,
) -> Result<NamedRelation, Error> {
    match declared {
        None => Ok(NamedRelation::new(name, relation)),
        Some(columns) if columns.len() == relation.arity() => {
            Ok(NamedRelation { name, columns, relation })
        }
        Some(columns) => {
            let name = quoted(&name);
            let declared = columns.len();
            let arity = relation.arity();
            Err(scanner
                .invalid(format!("{name} has {declared} variables, but its tuples have {arity}")))
        }
    }
}

/// The formula that fills the rest of the line, over its own variables unless some are `declared`.
pub(super) fn named_formula(
    name: String,
    scanner: Scanner<'_>,
    declared: Option<Vec<String>>,
) -> Result<NamedRelation, Error> {
    let columns = declared.map_or_else(|| variables(scanner), Ok)?;
    Ok(NamedRelation { name, relation: formula(scanner, &columns)?, columns })
}

/// A body that is not a formula: its tuples, and the rows that do not matter.
fn listing(
    scanner: Scanner<'_>,
    declared: Option<&[String]>,
) -> Result<Option<[Relation; 2]>, Error> {
    let whole = |relation: Relation| {
        let free = Relation::from_words(relation.arity(), |_| 0);
        [relation, free]
    };
    let body = scanner.rest();
    if body.chars().all(is_separator) {
        return Err(scanner.invalid(
            "expected tuples or a formula on this line; the empty relation of 3 columns is FALSE3",
        ));
    }
    if declared
        .is_some_and(|columns| matches!(body, "0" | "1") || columns.iter().any(|it| it == body))
    {
        return Ok(None);
    }
    if is_digits(body) {
        return tuples(scanner).map(whole).map(Some);
    }
    if begins_minterms(scanner) {
        let columns = declared.ok_or_else(|| scanner.invalid(MINTERMS_NEED_VARIABLES))?;
        return minterms(scanner, columns.len()).map(Some);
    }
    let mut after = scanner;
    let is_digit = |digit: char| matches!(digit, '0' | '1') || FREE_MARKS.contains(&digit);
    if after.eat(&["table"]) && !after.is_at_end() && after.rest().chars().all(is_digit) {
        return truth_table(after).map(Some);
    }
    match scanner.builtin(body)? {
        None if declared.is_none() && scanner.peek_word() == Some(body) => {
            Err(scanner.invalid(format!("{} is not a built-in relation", quoted(body))))
        }
        relation => Ok(relation.map(whole)),
    }
}

/// Whether a text holds nothing but numbers and what may separate them.
pub(super) fn is_digits(text: &str) -> bool {
    text.chars().all(|character| character.is_ascii_digit() || is_separator(character))
}

pub(super) fn cells(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|cell| !cell.is_empty())
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || SEPARATORS.contains(&character)
}

/// The list of tuples that fills the rest of the line.
pub(super) fn tuples(scanner: Scanner<'_>) -> Result<Relation, Error> {
    let first = cells(scanner.rest()).next().unwrap_or_default();
    check_tuple(first, scanner)?;
    let mut is_listed = vec![false; 1 << first.len()];
    for cell in cells(scanner.rest()) {
        check_tuple(cell, scanner)?;
        if cell.len() != first.len() {
            return Err(scanner.invalid(format!("the tuples {first} and {cell} differ in length")));
        }
        if std::mem::replace(&mut is_listed[parse_tuple(cell) as usize], true) && cell.len() == 1 {
            return Err(scanner.invalid("write the digits of a tuple together, as in 001,010"));
        }
    }
    Ok(Relation::from_fn(first.len(), |tuple| is_listed[tuple as usize]))
}

pub(super) fn check_tuple(digits: &str, scanner: Scanner<'_>) -> Result<(), Error> {
    if !is_tuple(digits) {
        return Err(scanner.invalid(format!("{} is not a tuple of 0 and 1", quoted(digits))));
    }
    if digits.len() > Relation::MAX_ARITY && digits.len().is_power_of_two() {
        let most = Relation::MAX_ARITY;
        return Err(scanner.invalid(format!(
            "a tuple has at most {most} digits; if this is a truth table, write R = table 0110…"
        )));
    }
    scanner.check_arity(digits.len())
}

/// One digit for each of 00…0, 00…1, …, 11…1. Returns the rows that are 1, and the free ones.
fn truth_table(scanner: Scanner<'_>) -> Result<[Relation; 2], Error> {
    let digits = scanner.rest().as_bytes();
    if !digits.len().is_power_of_two() {
        let count = digits.len();
        return Err(scanner.invalid(format!("a table has 2, 4, 8, … digits, and this has {count}")));
    }
    let arity = digits.len().ilog2();
    scanner.check_arity(arity as usize)?;
    let rank = |tuple: u32| (tuple.reverse_bits() >> (u32::BITS - arity)) as usize;
    let rows_with = |marks: &[char]| {
        Relation::from_fn(arity as usize, |tuple| marks.contains(&digits[rank(tuple)].into()))
    };
    Ok([rows_with(&['1']), rows_with(&FREE_MARKS)])
}
