use std::cell::OnceCell;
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

/// Where a mirror shows who wins, the value is still searched for if no region has more squares
/// than this: in one row, in two, and in more. That takes in 3x16 and 6x7, whose searches end
/// within a minute.
const MOST_SQUARES_VALUED: [usize; 3] = [1000, 300, 48];

/// A larger board may be so thin that its value is easy. It gets a fraction of a second for that.
const TRIAL_OF_A_LARGE_BOARD: u64 = 1 << 26;

/// Reads an empty board, `3x4`, or its rows with `.` for free and `x` for covered: `xx../....`.
pub(crate) fn read(words: &Words<'_>) -> Result<Rc<dyn Part>, Error> {
    let grid = read_grid(words.only_argument("3x4")?)?;
    let kernel = kernel_for(&grid.regions(), words.budget);
    Ok(Rc::new(Board::new(grid, kernel)))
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
    /// See [`Self::only_known_move`].
    only_known_move: OnceCell<Option<[Square; 2]>>,
}

impl Board {
    fn new(grid: Grid, kernel: Rc<dyn Kernel>) -> Self {
        Self { grid, kernel, only_known_move: OnceCell::new() }
    }

    /// The domino that wins by mirroring, if there is one and the board is too large to search.
    fn only_known_move(&self) -> Option<[Square; 2]> {
        *self
            .only_known_move
            .get_or_init(|| self.grid.mirroring_domino().filter(|_| self.is_too_large()))
    }

    fn is_too_large(&self) -> bool {
        let regions = self.grid.regions();
        let is_searched = |region: &Grid| {
            region.free_squares().count() <= MOST_SQUARES_VALUED[region.rows.min(3) - 1]
        };
        if regions.iter().all(is_searched) {
            return false;
        }
        self.kernel.allow(TRIAL_OF_A_LARGE_BOARD);
        let trial = self.kernel.value(&regions);
        self.kernel.allow(u64::MAX);
        trial.is_err()
    }

    fn lay(&self, domino: [Square; 2]) -> PartMove {
        let [first, second] = domino.map(|(row, column)| (row as u64 + 1, column as u64 + 1));
        PartMove::new(
            format!("cover ({},{}) and ({},{})", first.0, first.1, second.0, second.1),
            [first, second].map(|(row, column)| Touch::Cell { row, column }).into(),
            Rc::new(Self::new(self.grid.covered(domino), self.kernel.clone())),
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
        if value == 0 && self.grid.mirroring_domino().is_some() {
            return Ok(false);
        }
        self.kernel.has_value(&self.regions(), value)
    }

    fn has_outcome_only(&self, _: bool) -> bool {
        self.only_known_move().is_some()
    }

    fn move_by_theory(&self) -> Option<PartMove> {
        self.grid.mirroring_domino().map(|domino| self.lay(domino))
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
        } else if let Some(domino) = self.only_known_move() {
            let numbers = domino.iter().flat_map(|&(row, column)| [row as u64, column as u64]);
            let theorem =
                proof::Theorem { name: "half turn after".into(), numbers: numbers.collect() };
            Statement {
                evidence: Some(proof::Evidence::Theorem(theorem)),
                ..Statement::searched(position)
            }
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
        } else if self.only_known_move().is_some() {
            "One domino makes the board the same after a half turn. The first player lays it, then \
             answers each domino with its image, and so makes the last move."
        } else {
            "The value comes from a search of the regions that can be left free."
        }))
    }
}
