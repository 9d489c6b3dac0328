//! PLA files, as the manual of Espresso defines them, for inputs of two values.
//!
//! Espresso passes over a line that it cannot read, and runs a short term on into the next. Both
//! would change the function, so here they are errors.

use hardnut_budget::Budget;
use hardnut_input::{Error, Line, Lines, printable, quoted};

use super::Reading;
use super::function::{Entries, check_names, size_limits};
use crate::logic::{Cube, Entry, Function, Value};

const TYPES: [&str; 6] = ["f", "r", "fd", "fr", "dr", "fdr"];

/// Whether a line begins with a keyword such as `.i`. No relation does.
pub(super) fn is_keyword_line(text: &str) -> bool {
    text.trim_start().strip_prefix('.').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

pub(super) fn read(mut lines: Lines, budget: &Budget) -> Result<Reading<Function>, Error> {
    let mut reader = PlaReader {
        file: lines.name().to_owned(),
        sides: [Side::default(), Side::default()],
        kind: "fd",
        promised: None,
        open_list: None,
        term: Vec::new(),
        term_line: 0,
        entries: Entries::new(budget),
        has_ended: false,
        notes: Vec::new(),
    };
    while let Some(line) = lines.next_line()? {
        reader.line(line)?;
    }
    reader.finish(&lines, budget)
}

/// The inputs or the outputs.
#[derive(Default)]
struct Side {
    /// It is 0 until the file says.
    count: usize,
    names: Vec<String>,
}

/// The places of the two sides, with the keywords for their counts and their names.
const INPUTS: usize = 0;
const OUTPUTS: usize = 1;
const COUNT_KEYWORDS: [&str; 2] = [".i", ".o"];
const NAME_KEYWORDS: [&str; 2] = [".ilb", ".ob"];

struct PlaReader {
    file: String,
    sides: [Side; 2],
    /// One of [`TYPES`]. It has f if 1 says that an output is 1, r if 0 says that it is 0, and d if
    /// `-` says that it does not matter. Otherwise those digits say nothing.
    kind: &'static str,
    /// The number of terms, if `.p` gives it.
    promised: Option<usize>,
    /// The side whose names go on in the next line, and the line where they began.
    open_list: Option<(usize, u64)>,
    /// The digits of a term that goes on in the next line, and the line where it began.
    term: Vec<char>,
    term_line: u64,
    entries: Entries,
    has_ended: bool,
    notes: Vec<String>,
}

impl PlaReader {
    fn line(&mut self, line: Line<'_>) -> Result<(), Error> {
        // Elsewhere than among names, a comment needs no space before it.
        let has_names = self.open_list.is_some()
            || line.text.split_whitespace().next().is_some_and(|it| NAME_KEYWORDS.contains(&it));
        let text = if has_names { line.text } else { line.text.split('#').next().unwrap_or("") };
        let words: Vec<&str> =
            text.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
        if words.is_empty() {
            Ok(())
        } else if self.has_ended {
            Err(line.invalid("there is more after .e, which ends the file; put # before it"))
        } else if is_keyword_line(text) {
            self.check_nothing_is_open()?;
            words
                .chunk_by(|_, next| !is_keyword_line(next))
                .try_for_each(|it| self.keyword(it, line))
        } else if self.open_list.is_some() && !text.chars().all(is_in_a_term) {
            self.names(&words, line)
        } else if self.sides[INPUTS].count == 0 && !text.chars().all(is_in_a_term) {
            // Some of Espresso's own examples begin with a title.
            Ok(())
        } else {
            self.digits(text, line)
        }
    }

    fn keyword(&mut self, words: &[&str], line: Line<'_>) -> Result<(), Error> {
        let (&keyword, arguments) = words.split_first().expect("a chunk is not empty");
        let place_among = |keywords: [&str; 2]| keywords.iter().position(|&it| it == keyword);
        let number = || {
            let number = arguments.join(" ").parse();
            number.map_err(|_| line.invalid(format!("{keyword} takes one number")))
        };
        if let Some(side) = place_among(COUNT_KEYWORDS) {
            return self.set_count(side, number()?, line);
        }
        if let Some(side) = place_among(NAME_KEYWORDS) {
            if self.sides[side].count == 0 || !self.sides[side].names.is_empty() {
                return Err(
                    line.invalid(format!("{keyword} comes once, after {}", COUNT_KEYWORDS[side]))
                );
            }
            self.open_list = Some((side, line.number));
            return self.names(arguments, line);
        }
        let what = match keyword {
            ".p" => return number().map(|count| self.promised = Some(count)),
            ".type" => return self.set_kind(arguments, line),
            ".e" | ".end" => {
                self.has_ended = true;
                return Ok(());
            }
            // The name of the whole, and the usual polarity, change nothing.
            ".na" | ".name" => return Ok(()),
            ".phase" if !arguments.concat().contains(|digit| digit != '1') => return Ok(()),
            ".phase" => {
                "it inverts outputs; the fewest clauses are the fewest terms of the inverse"
            }
            ".mv" | ".label" | ".symbolic" | ".symbolic-output" => "variables here have two values",
            ".pair" => "inputs are not paired into decoders here",
            ".kiss" | ".s" | ".r" => "state machines are not encoded here",
            _ => "a PLA file may have .i, .o, .ilb, .ob, .type, .p and .e",
        };
        Err(line.invalid(format!("{} is not supported: {what}", quoted(keyword))))
    }

    fn set_count(&mut self, side: usize, count: usize, line: Line<'_>) -> Result<(), Error> {
        let keyword = COUNT_KEYWORDS[side];
        if self.sides[side].count != 0 {
            return Err(line.invalid(format!("{keyword} is given twice")));
        }
        if !(1..=[Function::MAX_INPUTS, Function::MAX_OUTPUTS][side]).contains(&count) {
            return Err(line.invalid(format!("{keyword} is {count}, but {}", size_limits())));
        }
        self.sides[side].count = count;
        Ok(())
    }

    fn set_kind(&mut self, arguments: &[&str], line: Line<'_>) -> Result<(), Error> {
        if self.entries.count() > 0 {
            return Err(line.invalid(".type comes before the terms"));
        }
        self.kind = TYPES.into_iter().find(|kind| arguments == [*kind]).ok_or_else(|| {
            let given = quoted(&arguments.join(" "));
            line.invalid(format!(
                ".type {given} is not supported; it is one of {}",
                TYPES.join(", ")
            ))
        })?;
        Ok(())
    }

    fn names(&mut self, words: &[&str], line: Line<'_>) -> Result<(), Error> {
        let Some((place, _)) = self.open_list else { return Ok(()) };
        let side = &mut self.sides[place];
        side.names.extend(words.iter().copied().map(String::from));
        if side.names.len() < side.count {
            return Ok(());
        }
        if side.names.len() == side.count {
            self.open_list = None;
            check_names(&side.names, line)?;
        }
        self.check_nothing_is_open()
    }

    fn check_nothing_is_open(&self) -> Result<(), Error> {
        let Some((side, line)) = self.open_list else {
            return if self.term.is_empty() {
                Ok(())
            } else {
                Err(self.wrong_length(self.term.len()))
            };
        };
        let Side { count, names } = &self.sides[side];
        let cause = format!(
            "{} has {} names, but {} is {count}",
            NAME_KEYWORDS[side],
            names.len(),
            COUNT_KEYWORDS[side]
        );
        Err(Error::invalid(&self.file, cause).at_line(line))
    }

    fn wrong_length(&self, digits: usize) -> Error {
        let [inputs, outputs] = [INPUTS, OUTPUTS].map(|side| self.sides[side].count);
        let cause =
            format!("this term has {digits} digits, but .i is {inputs} and .o is {outputs}");
        Error::invalid(&self.file, cause).at_line(self.term_line)
    }

    fn digits(&mut self, text: &str, line: Line<'_>) -> Result<(), Error> {
        let [inputs, outputs] = [INPUTS, OUTPUTS].map(|side| self.sides[side].count);
        if inputs == 0 || outputs == 0 {
            return Err(line.invalid(".i and .o must give the numbers of inputs and outputs first"));
        }
        let earlier = self.term.len();
        if earlier == 0 {
            self.check_nothing_is_open()?;
            self.term_line = line.number;
        }
        for (column, digit) in (1..).zip(text.chars()).filter(|&(_, digit)| !is_a_gap(digit)) {
            let (part, digits) = match self.term.len() < inputs {
                true => ("an input is 0, 1 or -", "01-2"),
                false => ("an output is 0, 1, - or ~", "01-~234"),
            };
            if !digits.contains(digit) {
                let digit = quoted(&digit.to_string());
                return Err(line.invalid(format!("{part}, not {digit}")).at_column(column));
            }
            self.term.push(digit);
        }
        if self.term.len() > inputs + outputs {
            return Err(self.wrong_length(if earlier > 0 { earlier } else { self.term.len() }));
        }
        if self.term.len() == inputs + outputs {
            if earlier > 0 && self.notes.is_empty() {
                let place = format!("line {} of {}", self.term_line, printable(&self.file));
                self.notes.push(format!("The term on {place} was read on across lines."));
            }
            let entry = self.entry(inputs, line)?;
            let pushed = self.entries.push(entry, self.term_line);
            pushed.map_err(|stop| Error::stopped(&self.file, stop))?;
            self.term.clear();
        }
        Ok(())
    }

    fn entry(&self, inputs: usize, line: Line<'_>) -> Result<Entry, Error> {
        let (cube, values) = self.term.split_at(inputs);
        let fixed = cube.iter().enumerate().filter(|(_, digit)| matches!(digit, '0' | '1'));
        let fix = |cube: Cube, (input, &digit)| cube.with(input, digit == '1');
        let mut entry = Entry::on(fixed.fold(Cube::WHOLE, fix));
        for (output, digit) in values.iter().enumerate() {
            match digit {
                '1' | '4' if self.kind.contains('f') => entry.set(output, Value::One),
                '-' | '2' if self.kind.contains('d') => entry.set(output, Value::Free),
                '0' if self.kind.contains('r') => entry.set(output, Value::Zero),
                '3' if self.kind.contains('r') => {
                    return Err(line.invalid(
                        "Espresso reads 3 as 0, but its manual as ~; write the one that is meant",
                    ));
                }
                _ => {}
            }
        }
        Ok(entry)
    }

    fn finish(mut self, lines: &Lines, budget: &Budget) -> Result<Reading<Function>, Error> {
        self.check_nothing_is_open()?;
        if let Some(side) = self.sides.iter().position(|side| side.count == 0) {
            return Err(lines.invalid(format!("there is no {}", COUNT_KEYWORDS[side])));
        }
        let found = self.entries.count();
        match self.promised {
            Some(promised) if found < promised && !self.has_ended => {
                return Err(lines.invalid(format!(
                    ".p promises {promised} terms, but the file ends after {found}; \
                     if it is whole, end it with .e"
                )));
            }
            Some(promised) if found != promised => {
                self.notes.push(format!(".p promises {promised} terms; there are {found}."));
            }
            _ => {}
        }
        let [inputs, outputs] = self.sides;
        let mut function = Function::without_outputs("T".into(), inputs.names_or("x"));
        function.outputs = outputs.names_or("f");
        if let [only] = &function.outputs[..] {
            function.name.clone_from(only);
        }
        function.otherwise = match (self.kind.contains('f'), self.kind.contains('r')) {
            (true, true) => Value::Free,
            (true, false) => Value::Zero,
            (false, _) => Value::One,
        };
        // The manual lets `-` overrule 1. It lets nothing overlap with 0, and Espresso's own modes
        // then disagree, as they do on a row that a file of type fdr leaves out.
        let with_zero = [[Value::Zero, Value::One], [Value::Zero, Value::Free]];
        let pairs = if self.kind.contains('r') { &with_zero[..] } else { &[] };
        let content = self.entries.complete(function, pairs, &self.file)?;
        if self.kind == "fdr" {
            let row =
                content.missing_row(budget).map_err(|stop| Error::stopped(&self.file, stop))?;
            self.notes.extend(row.map(|row| {
                format!("Rows that are left out, such as {row}, were taken not to matter.")
            }));
        }
        Ok(Reading { content, notes: self.notes })
    }
}

impl Side {
    /// Its names, or else `stem` with each number from 1.
    fn names_or(self, stem: &str) -> Vec<String> {
        match self.names.is_empty() {
            true => (1..=self.count).map(|number| format!("{stem}{number}")).collect(),
            false => self.names,
        }
    }
}

fn is_a_gap(character: char) -> bool {
    character.is_whitespace() || character == '|'
}

fn is_in_a_term(character: char) -> bool {
    is_a_gap(character) || "01-~234".contains(character)
}
