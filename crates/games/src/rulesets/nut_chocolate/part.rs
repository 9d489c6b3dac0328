//! A bar as a position that can be solved, summed and played.

use std::rc::Rc;

use hardnut_budget::Budget;
use hardnut_input::{Setting, message};
use hardnut_proof::game::{NutChocolate, Position};

use super::Bar;
use crate::Error;
use crate::part::{
    Cell, Explanation, Part, PartMove, Picture, Piece, Statement, Touch, Visit, Walk, Words,
};
use crate::search::{Game, Halt, Moves};

/// Normal play needs only the last two rows. A search or a certificate needs them all.
/// At four bits a square, this holds 4096 by 4096 squares. The refusal in [`kept`] quotes it.
const KEPT_BYTES: u64 = 8 << 20;

/// The rows that are kept take at most this share of the memory that is left. Their buffer grows by
/// doubling, so it may hold twice as much; the other half is for the rest of the sum and the
/// search.
const KEPT_SHARE: u64 = 4;

/// The text of any bar that is small enough to draw.
const DRAWN_BYTES: usize = 64 << 10;

/// Rows and columns.
type Size = (u64, u64);

/// The position that `words` spell.
pub(crate) fn read(words: &Words<'_>) -> Result<Rc<dyn Part>, Error> {
    let (file, size) = words.file_and_suffix(words.only_argument("bar.txt")?);
    let size = size.map(Words::size).transpose()?;
    let solve = |size| {
        let mut text = words.files.open(file)?.text(None)?;
        let numbers = all_numbers(text.peek(DRAWN_BYTES)?);
        let kept_bytes = KEPT_BYTES.min(words.budget.memory_left() / KEPT_SHARE);
        let bar = Bar::solve(text, size, kept_bytes, words.budget)?;
        Ok(Chocolate { file: file.to_owned(), bar, numbers })
    };
    if words.shelf.keeps() {
        // The whole bar serves for all its parts, if none of its rows had to be forgotten.
        let game = words.shelf.get(file, || solve(None))?;
        let whole = game.bar.size();
        let size = size.unwrap_or(whole);
        if size.0 <= whole.0 && size.1 <= whole.1 && game.bar.value(1, 1).is_some() {
            return Ok(Rc::new(Remainder { game, size }));
        }
    }
    let game = Rc::new(solve(size)?);
    Ok(Rc::new(Remainder { size: game.bar.size(), game }))
}

fn all_numbers(text: &[u8]) -> Option<Vec<u64>> {
    let text = str::from_utf8(text).ok().filter(|text| text.len() < DRAWN_BYTES)?;
    text.split_ascii_whitespace().map(|word| word.parse().ok()).collect()
}

struct Chocolate {
    file: String,
    bar: Bar,
    /// The size and then the nuts, if the file is small.
    numbers: Option<Vec<u64>>,
}

impl Chocolate {
    /// What is left by eating the bottom row, and by eating the rightmost column, if that is legal.
    fn options(&self, (rows, columns): Size) -> Result<[Option<Size>; 2], Error> {
        if rows == 0 || columns == 0 {
            return Ok([None, None]);
        }
        let by_row = kept(self.bar.bit(rows, columns, |squares| squares.row_is_even))?;
        let by_column = kept(self.bar.bit(rows, columns, |squares| squares.column_is_even))?;
        Ok([by_row.then_some((rows - 1, columns)), by_column.then_some((rows, columns - 1))])
    }

    /// `1` for each square of a row with an odd number of nuts, and `0` for the others.
    fn parities(&self, row: u64, columns: u64) -> Result<String, Error> {
        let mut was_even = true;
        let parity = |column| {
            let is_even = kept(self.bar.bit(row, column, |squares| squares.row_is_even))?;
            Ok(if std::mem::replace(&mut was_even, is_even) == is_even { '0' } else { '1' })
        };
        (1..=columns).map(parity).collect()
    }
}

/// A fact about a part of the bar, or the refusal if its row was not kept.
fn kept<T>(fact: Option<T>) -> Result<T, Error> {
    fact.ok_or_else(|| {
        Error::refusal(message!(
            "misère play and certificates need the whole bar, and only its last 8M is kept \
             (4000 by 4000 squares), or a quarter of ",
            Setting::named("memory"),
            " if that is less"
        ))
    })
}

impl Game for Chocolate {
    type Position = Size;
    type Error = Error;

    fn moves(&self, &size: &Size, moves: &mut Moves<'_, Self>) -> Result<(), Halt<Error>> {
        self.options(size)?.into_iter().flatten().try_for_each(|size| moves.to(size))
    }

    fn always_ends(&self) -> bool {
        true
    }
}

struct Remainder {
    game: Rc<Chocolate>,
    size: Size,
}

impl Remainder {
    fn eat(&self, size: Size) -> PartMove {
        let (rows, columns) = self.size;
        let (text, touch) = if size.0 < rows {
            (format!("eat row {rows}"), Touch::Cell { row: rows, column: 1 })
        } else {
            (format!("eat column {columns}"), Touch::Cell { row: 1, column: columns })
        };
        PartMove::new(text, vec![touch], Rc::new(Self { game: self.game.clone(), size }))
    }
}

impl Part for Remainder {
    fn arguments(&self) -> Vec<String> {
        let file = &self.game.file;
        let (rows, columns) = self.size;
        vec!["nut-chocolate".to_owned(), format!("{file}@{rows}x{columns}")]
    }

    fn moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        self.game.options(self.size)?.into_iter().flatten().try_for_each(|to| visit(self.eat(to)))
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        Ok(vec![Piece::new(&self.game, self.size)?])
    }

    fn value(&self, _: &Budget) -> Result<u64, Error> {
        kept(self.game.bar.value(self.size.0, self.size.1))
    }

    fn picture(&self) -> Picture {
        let (rows, columns) = self.size;
        match self.game.numbers.as_deref() {
            Some([_, width, nuts @ ..]) => Picture::grid(rows, columns, |row, column| {
                Cell::Nuts(nuts[(row * width + column) as usize])
            }),
            _ => Picture::Words { text: format!("{rows} rows by {columns} columns") },
        }
    }

    fn statement(&self, _: &Budget) -> Result<Statement, Error> {
        let rows = (1..=self.size.0).map(|row| self.game.parities(row, self.size.1));
        let bar = NutChocolate { odd: rows.collect::<Result<_, _>>()? };
        Ok(Statement::by_theorem(Position::NutChocolate(bar), "recurrence"))
    }

    fn read_move(&self, text: &str, _: &Budget) -> Result<PartMove, Error> {
        let text = text.to_lowercase();
        let says = |words: [&str; 3]| text.split_whitespace().any(|word| words.contains(&word));
        let [by_row, by_column] = self.game.options(self.size)?;
        let (option, line, number) =
            match (says(["row", "r", "bottom"]), says(["column", "c", "col"])) {
                (true, false) => (by_row, "row", self.size.0),
                (false, true) => (by_column, "column", self.size.1),
                _ => return Err(Error::invalid("write \"row\" or \"column\"")),
            };
        if crate::part::typed::numbers(&text)?.iter().any(|&typed| typed != number) {
            return Err(Error::invalid(format!(
                "only the last {line} can be eaten: {line} {number}"
            )));
        }
        let odd = || Error::invalid(format!("{line} {number} holds an odd number of nuts"));
        option.map(|size| self.eat(size)).ok_or_else(odd)
    }

    fn explain(&self, _: &Budget) -> Result<Explanation, Error> {
        let mut sentences = Vec::new();
        for (line, option) in
            ["bottom row", "last column"].iter().zip(self.game.options(self.size)?)
        {
            sentences.push(
                match option.map(|(rows, columns)| self.game.bar.value(rows, columns)) {
                    Some(value) => {
                        format!("Eating the {line} leaves a bar of value {}.", kept(value)?)
                    }
                    None if self.size.0.min(self.size.1) == 0 => {
                        format!("There is no {line} left.")
                    }
                    None => format!("The {line} holds an odd number of nuts."),
                },
            );
        }
        sentences.push("A bar's value is the least number that none of its options has.".into());
        Ok(Explanation::new(sentences.join(" ")))
    }
}
