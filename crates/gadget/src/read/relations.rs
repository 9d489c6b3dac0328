use hardnut_input::{Error, Line, Lines, Source, printable, quoted};

use super::definition::{
    MINTERMS_NEED_VARIABLES, Stated, call, cells, definition, is_definition, is_digits,
    named_formula, tuples,
};
use super::formula::note_on_primes;
use super::minterms::begins_minterms;
use super::pla::is_keyword_line;
use super::rows::{ListedRows, Row};
use super::scanner::Scanner;
use super::{BUILTIN_EXAMPLES, Reading};
use crate::logic::Value;
use crate::model::{Language, NamedRelation, Relation};

const SPREADSHEET_ERRORS: [&str; 7] =
    ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
/// The header of a column that says whether its row is a tuple of the relation.
const VALUE_COLUMN: &str = "allowed";
const MOST_TITLE_LINES: usize = 20;

/// Reads at least one relation. One that is given no name has an empty one.
///
/// Either each line holds built-in names, tuples, a formula or a definition; or the whole text is
/// one table with a tuple a line, under an optional header. `#` starts a comment.
pub fn read_relations(source: Source) -> Result<Reading<Vec<NamedRelation>>, Error> {
    let file = source.name().to_owned();
    let Reading { content, notes } = read_stated(source)?;
    let relations = content.into_iter().map(|stated| stated.into_relation(&file));
    Ok(Reading { content: relations.collect::<Result<_, _>>()?, notes })
}

/// The same, but they may have rows that do not matter.
pub(super) fn read_stated(source: Source) -> Result<Reading<Vec<Stated>>, Error> {
    let mut lines = Lines::new(source, None)?;
    let mut reader = RelationsReader::default();
    while let Some(line) = lines.next_line()? {
        let scanner = Scanner::new(line);
        refuse_failed_cell(line)?;
        if is_keyword_line(line.text) {
            return Err(line.invalid("this is a PLA file, which only encode takes"));
        }
        if cells(scanner.rest()).next().is_none() || is_rule(scanner.rest()) {
            continue;
        }
        let may_be_title = reader.has_only_words() && !matches!(Row::read(scanner), Ok(Some(_)));
        let surplus = (may_be_title && !reader.is_bad_first_row(scanner)).then(|| {
            line.invalid("a table has at most one header line; put # before a title or units")
        });
        if let Err(error) = reader.line(scanner) {
            return Err(surplus.filter(|_| a_row_follows(&mut lines)).unwrap_or(error));
        }
    }
    reader.finish(&lines)
}

fn a_row_follows(lines: &mut Lines) -> bool {
    (0..MOST_TITLE_LINES).any(|_| {
        let row = lines.next_line().ok().flatten().map(|line| Row::read(Scanner::new(line)));
        matches!(row, Some(Ok(Some(_))))
    })
}

/// One of these at the start of a row would turn it into a comment.
pub(super) fn refuse_failed_cell(line: Line<'_>) -> Result<(), Error> {
    match cells(line.text).next().filter(|cell| SPREADSHEET_ERRORS.contains(cell)) {
        Some(fault) => Err(line.invalid(format!("{fault} is a spreadsheet's error, not 0 or 1"))),
        None => Ok(()),
    }
}

/// A line such as `---+---` under a header.
pub(super) fn is_rule(text: &str) -> bool {
    text.chars().all(|it| it.is_whitespace() || "-=+|".contains(it))
}

#[derive(Default)]
struct RelationsReader {
    relations: Vec<Stated>,
    /// What the first line means if it is the only one, or if no table follows it.
    first: Option<Result<Vec<Stated>, Error>>,
    /// What it means if a table does.
    header: Option<Result<Vec<String>, Error>>,
    table: Option<ListedRows>,
    lines: u64,
}

impl RelationsReader {
    fn line(&mut self, scanner: Scanner<'_>) -> Result<(), Error> {
        self.lines += 1;
        let is_first = self.lines == 1;
        match Row::read(scanner)? {
            Some(row) if self.table.is_some() || is_first || self.header.is_some() => {
                // On its own, "0,1" lists two tuples as it does after "R=", and "1 | x" is a
                // formula.
                let text = scanner.rest();
                let is_list = is_first && is_digits(text) && cells(text).count() > 1;
                self.first = (is_list || is_first && row.is_free).then(|| statement(scanner));
                self.table.get_or_insert_with(|| ListedRows::like(&row)).add(&row, scanner)
            }
            Some(row) if !row.is_free && (!row.is_spread || tuples(scanner).is_err()) => {
                Err(mixed(scanner))
            }
            _ if self.table.is_some() || self.is_bad_first_row(scanner) => {
                Err(if statement(scanner).is_ok() {
                    mixed(scanner)
                } else {
                    scanner.expected("a row of 0 and 1")
                })
            }
            _ if is_first => {
                self.header = header(scanner);
                self.first = Some(statement(scanner));
                Ok(())
            }
            _ => {
                self.header = None;
                self.settle_first()?;
                self.relations.extend(statement(scanner)?);
                if self.relations.len() > Language::MAX_RELATIONS {
                    return Err(scanner.invalid(crate::Error::TooMany));
                }
                Ok(())
            }
        }
    }

    /// Whether the one line so far is no relation, and no row.
    fn has_only_words(&self) -> bool {
        self.table.is_none() && matches!(self.first, Some(Err(_)))
    }

    /// Whether the line above can only be a header, and this one looks like a row under it.
    fn is_bad_first_row(&self, scanner: Scanner<'_>) -> bool {
        matches!((&self.header, &self.first), (Some(Ok(_)), Some(Err(_))))
            && cells(scanner.rest()).any(|cell| cell.starts_with(['0', '1']))
            && statement(scanner).is_err()
    }

    fn settle_first(&mut self) -> Result<(), Error> {
        self.relations.extend(self.first.take().transpose()?.into_iter().flatten());
        Ok(())
    }

    fn finish(mut self, lines: &Lines) -> Result<Reading<Vec<Stated>>, Error> {
        if self.first.is_none()
            && let Some(table) = self.table
        {
            return tabulated(table, self.header.transpose()?, lines);
        }
        self.settle_first()?;
        if self.relations.is_empty() {
            return Err(lines.invalid("there is no relation here; write one as 001,010,100"));
        }
        let notes = self.relations.iter().filter_map(|it| note_on_primes(&it.named.columns));
        Ok(Reading { notes: notes.collect(), content: self.relations })
    }
}

fn mixed(scanner: Scanner<'_>) -> Error {
    scanner.invalid(
        "lines of single tuples make one table, which needs a file of its own; \
         among other relations, write it on one line as R = 001,010,100",
    )
}

fn tabulated(
    mut table: ListedRows,
    header: Option<Vec<String>>,
    lines: &Lines,
) -> Result<Reading<Vec<Stated>>, Error> {
    if let Some(names @ [_, _, ..]) = header.as_deref()
        && let Some(at) = names.iter().position(|name| name.eq_ignore_ascii_case(VALUE_COLUMN))
        && (names.len(), table.has_values) == (table.arity, false)
    {
        if at + 1 < names.len() {
            let cause = format!("the column \"{VALUE_COLUMN}\" must come last");
            return Err(Error::invalid(lines.name(), cause).at_line(1));
        }
        table = table.with_last_as_values().map_err(|cause| lines.invalid(cause))?;
    }
    if table.first_free_line.is_some() && !table.has_values {
        table = table.with_last_as_values().map_err(|cause| lines.invalid(cause))?;
    }
    let mut named = NamedRelation::new("", table.rows_with(Value::One));
    let mut value_name = None;
    let arity = named.relation.arity();
    if let Some(tuple) = table.gap() {
        let tuple = named.relation.spell(tuple);
        return Err(lines.invalid(format!("the truth table has no row for {tuple}")));
    }
    let may_be_a_truth_table =
        header.as_ref().is_some_and(|names| names.len() == arity) && table.could_have_values();
    match header {
        Some(mut names) if names.len() == arity + usize::from(table.has_values) => {
            value_name = names.split_off(arity).pop();
            named.columns = names;
        }
        Some(names) if names.len() == arity => named.columns = names,
        // One word above a column of whole tuples is a title.
        Some(names) if names.len() > 1 + usize::from(table.has_values) => {
            let cause =
                format!("the header has {} names, but the rows have {arity} digits", names.len());
            return Err(Error::invalid(lines.name(), cause).at_line(1));
        }
        _ => {}
    }
    let notes = other_reading(&table, &named.relation, lines).into_iter().collect();
    let mut stated =
        Stated::new(named, table.rows_with(Value::Free), table.first_free_line.unwrap_or_default());
    stated.may_be_a_truth_table = may_be_a_truth_table;
    stated.value_name = value_name.filter(|name| !name.eq_ignore_ascii_case(VALUE_COLUMN));
    Ok(Reading { content: vec![stated], notes })
}

/// A remark on a list of tuples that could have been meant as a truth table.
fn other_reading(table: &ListedRows, relation: &Relation, lines: &Lines) -> Option<String> {
    let file = printable(lines.name());
    let arity = relation.arity();
    if table.could_have_values() {
        return Some(format!(
            "Read each row of {file} as an allowed tuple of {arity} columns. If the last column \
             says whether the row is allowed, call it \"{VALUE_COLUMN}\" or put | before it."
        ));
    }
    let [only] = &relation.spelled()[..] else { return None };
    (arity >= 4 && arity.is_power_of_two() && !table.has_values).then(|| {
        format!("Read {only} as one tuple. If it is a truth table, write R = table {only}.")
    })
}

/// The names on a line that holds nothing else.
fn header(mut scanner: Scanner<'_>) -> Option<Result<Vec<String>, Error>> {
    let mut names = Vec::new();
    loop {
        while scanner.eat(&[",", ";", "\"", "|", ":", "->"]) {}
        if scanner.is_at_end() {
            return Some(Ok(names));
        }
        let start = scanner;
        let name = scanner.variable().ok()?;
        if names.contains(&name) {
            return Some(Err(start.invalid(format!("{} is listed twice", quoted(&name)))));
        }
        names.push(name);
        if names.len() > Relation::MAX_ARITY + 1 {
            return start.check_arity(names.len()).err().map(Err);
        }
    }
}

fn statement(scanner: Scanner<'_>) -> Result<Vec<Stated>, Error> {
    if is_digits(scanner.rest()) {
        return Ok(vec![NamedRelation::new("", tuples(scanner)?).into()]);
    }
    if is_definition(scanner) {
        return Ok(vec![definition(scanner)?]);
    }
    if let Some(named) = call(scanner)? {
        return Ok(vec![named.into()]);
    }
    if begins_minterms(scanner) {
        return Err(scanner.invalid(MINTERMS_NEED_VARIABLES));
    }
    let mut after_names = scanner;
    while !after_names.eat(&["not", "and", "or", "xor"]) && after_names.word().is_some() {
        after_names.eat(&[",", ";"]);
        if after_names.is_at_end() {
            return builtins(scanner);
        }
    }
    Ok(vec![named_formula(String::new(), scanner, None)?.into()])
}

fn builtins(mut scanner: Scanner<'_>) -> Result<Vec<Stated>, Error> {
    let mut relations = Vec::new();
    while let (start, Some(name)) = (scanner, scanner.word()) {
        let Some(relation) = start.builtin(name)? else {
            let name = quoted(name);
            return Err(
                start.invalid(format!("{name} is not a built-in name such as {BUILTIN_EXAMPLES}"))
            );
        };
        relations.push(NamedRelation::new(name, relation).into());
        if relations.len() > Language::MAX_RELATIONS {
            return Err(start.invalid(crate::Error::TooMany));
        }
        scanner.eat(&[",", ";"]);
    }
    Ok(relations)
}
