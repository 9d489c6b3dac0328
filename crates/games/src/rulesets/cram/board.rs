use std::rc::Rc;

use hardnut_budget::Budget;
use hardnut_input::quoted;
use hardnut_proof::game as proof;

use super::grid::{Grid, Square};
use super::kernel::{Kernel, kernel_for, proof_table};
use crate::Error;
use crate::part::{
    Cell, Explanation, Part, PartMove, Picture, Piece, Statement, Touch, Visit, Walk, Words, typed,
};

const LONGEST_SIDE: u64 = 1000;

/// Reads an empty board, `3x4`, or its rows with `.` for free and `x` for covered: `xx../....`.
pub(crate) fn read(words: &Words<'_>) -> Result<Rc<dyn Part>, Error> {
    let grid = read_grid(words.only_argument("3x4")?)?;
    let kernel = kernel_for(&grid.regions(), words.budget);
    Ok(Rc::new(Board { grid, kernel }))
}

pub(super) fn read_grid(text: &str) -> Result<Grid, Error> {
    if text.contains(|character: char| character.is_ascii_digit()) {
        let (rows, columns) = Words::size(text)?;
        return Ok(Grid::from_fn(side(rows)?, side(columns)?, |_| true));
    }
    let drawn_wrongly = |cause: String| {
        Error::invalid(format!(
            "{cause}; write a size, as in 3x4, or rows of . for free and x for covered squares, \
             as in xx../..../...."
        ))
    };
    if let Some(stranger) = text.matches(|character| !"./xX#".contains(character)).next() {
        return Err(drawn_wrongly(format!("{} is not a square of a board", quoted(stranger))));
    }
    let rows: Vec<_> = text.split('/').map(str::as_bytes).collect();
    let columns = rows[0].len();
    if let Some(uneven) = rows.iter().position(|row| row.len() != columns) {
        return Err(drawn_wrongly(format!("rows 1 and {} differ in length", uneven + 1)));
    }
    let is_free = |(row, column): Square| rows[row][column] == b'.';
    Ok(Grid::from_fn(side(rows.len() as u64)?, side(columns as u64)?, is_free))
}

fn side(length: u64) -> Result<usize, Error> {
    if (1..=LONGEST_SIDE).contains(&length) {
        return Ok(length as usize);
    }
    let limits = format!("from 1 to {LONGEST_SIDE} squares");
    Err(Error::invalid(format!("a side of a Cram board has {limits}, not {length}")))
}

struct Board {
    grid: Grid,
    kernel: Rc<dyn Kernel>,
}

impl Board {
    fn lay(&self, domino: [Square; 2]) -> PartMove {
        let [first, second] = domino.map(|(row, column)| (row as u64 + 1, column as u64 + 1));
        PartMove::new(
            format!("cover ({},{}) and ({},{})", first.0, first.1, second.0, second.1),
            [first, second].map(|(row, column)| Touch::Cell { row, column }).into(),
            Rc::new(Self { grid: self.grid.covered(domino), kernel: self.kernel.clone() }),
        )
    }

    fn free_square(&self, row: u64, column: u64) -> Result<Square, Error> {
        let Grid { rows, columns, .. } = self.grid;
        if !(1..=rows as u64).contains(&row) || !(1..=columns as u64).contains(&column) {
            let cause = format!("({row},{column}) is not on a board of {rows} by {columns}");
            return Err(Error::invalid(cause));
        }
        let square = (row as usize - 1, column as usize - 1);
        if !self.grid.is_free(square) {
            return Err(Error::invalid(format!("({row},{column}) is covered already")));
        }
        Ok(square)
    }

    fn drawing(&self) -> Vec<String> {
        let mark = |square| if self.grid.is_free(square) { '.' } else { 'x' };
        let draw = |row| (0..self.grid.columns).map(|column| mark((row, column))).collect();
        (0..self.grid.rows).map(draw).collect()
    }

    /// The regions that decide its value in normal play.
    fn regions(&self) -> Vec<Grid> {
        if self.grid.is_mirrored() { Vec::new() } else { self.grid.regions() }
    }
}

impl Part for Board {
    fn arguments(&self) -> Vec<String> {
        let Grid { rows, columns, .. } = self.grid;
        let is_empty = self.grid.free_squares().count() == rows * columns;
        let position =
            if is_empty { format!("{rows}x{columns}") } else { self.drawing().join("/") };
        vec!["cram".to_owned(), position]
    }

    fn moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        self.grid.dominoes().try_for_each(|domino| visit(self.lay(domino)))
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        self.kernel.pieces(&self.grid.regions())
    }

    fn value(&self, _: &Budget) -> Result<u64, Error> {
        self.kernel.value(&self.regions())
    }

    fn has_value(&self, value: u64, _: &Budget) -> Result<bool, Error> {
        self.kernel.has_value(&self.regions(), value)
    }

    fn picture(&self) -> Picture {
        Picture::grid(self.grid.rows as u64, self.grid.columns as u64, |row, column| {
            if self.grid.is_free((row as usize, column as usize)) { Cell::Free } else { Cell::Gone }
        })
    }

    fn statement(&self, _: &Budget) -> Result<Statement, Error> {
        let position = proof::Position::Cram(proof::Cram { rows: self.drawing() });
        Ok(if self.grid.is_mirrored() {
            Statement::by_theorem(position, "half turn")
        } else {
            Statement::searched(position)
        })
    }

    fn proof_table(&self, budget: &Budget) -> Result<Option<proof::Table>, Error> {
        proof_table(&self.grid.regions(), budget)
    }

    fn read_move(&self, text: &str, _: &Budget) -> Result<PartMove, Error> {
        let [[row, column], [other_row, other_column]] = typed::squares(text)?[..] else {
            let cause = "give the row and the column of each of two squares, as in: 1,1 1,2";
            return Err(Error::invalid(cause));
        };
        let mut domino =
            [self.free_square(row, column)?, self.free_square(other_row, other_column)?];
        if row.abs_diff(other_row) + column.abs_diff(other_column) != 1 {
            return Err(Error::invalid("a domino covers two squares that share a side"));
        }
        domino.sort_unstable();
        Ok(self.lay(domino))
    }

    fn explain(&self, _: &Budget) -> Result<Explanation, Error> {
        Ok(Explanation::new(if self.grid.dominoes().next().is_none() {
            "There is no room for a domino."
        } else if self.grid.is_mirrored() {
            "The board is the same after a half turn, so the second player answers each domino \
             with its image and makes the last move."
        } else {
            "The value comes from a search of the regions that can be left free."
        }))
    }
}
