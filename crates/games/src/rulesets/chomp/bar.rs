use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use hardnut_budget::Budget;
use hardnut_input::quoted;
use hardnut_proof::game as proof;

use super::shape::{Chomp, Shape};
use super::table::ShapeTable;
use crate::Error;
use crate::part::{
    Cell, Explanation, Part, PartMove, Picture, Piece, Statement, Touch, Visit, Walk, Words, typed,
};

const LONGEST_SIDE: u16 = 10_000;

/// Reads a whole bar, `3x4`, or the lengths of its rows from the top, `4,4,2`.
pub(crate) fn read(words: &Words<'_>) -> Result<Rc<dyn Part>, Error> {
    let shape = read_shape(words.only_argument("3x4")?)?;
    let earlier = words.shelf.table::<RefCell<Vec<Rc<WholeBar>>>>()?;
    let mut earlier = earlier.borrow_mut();
    let shared = match earlier.iter().find(|bar| bar.has_solved(&shape)) {
        Some(bar) => bar.clone(),
        None => {
            let bar =
                WholeBar { outline: shape.clone(), table: OnceCell::new(), game: Rc::new(Chomp) };
            earlier.push_mut(Rc::new(bar)).clone()
        }
    };
    Ok(Rc::new(ChompBar { shape, shared }))
}

fn read_shape(text: &str) -> Result<Shape, Error> {
    let side = |length: u64| {
        let side = u16::try_from(length).ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
        side.ok_or_else(|| {
            Error::invalid(format!(
                "a side of a Chomp bar has from 1 to {LONGEST_SIDE} squares, not {length}"
            ))
        })
    };
    if !text.contains(',') {
        let (rows, columns) = Words::size(text)?;
        return Ok(Shape::rectangle(side(rows)?.into(), side(columns)?));
    }
    let lengths = text.split(',').map(|length| Words::number(length.trim(), "a row's length"));
    let mut lengths = lengths.collect::<Result<Vec<_>, _>>()?;
    if !lengths.is_sorted_by(|above, below| above >= below) {
        return Err(Error::invalid(format!(
            "no bites leave {}: list the rows from the poison down, the longest first, as in 4,4,2",
            quoted(text)
        )));
    }
    lengths.retain(|&length| length > 0);
    side(lengths.len() as u64)?;
    Ok(Shape(lengths.into_iter().map(side).collect::<Result<_, _>>()?))
}

struct ChompBar {
    shape: Shape,
    shared: Rc<WholeBar>,
}

/// What a bar has in common with all that can be left of it.
struct WholeBar {
    outline: Shape,
    table: OnceCell<ShapeTable>,
    game: Rc<Chomp>,
}

impl WholeBar {
    fn has_solved(&self, shape: &Shape) -> bool {
        let outline = self.outline.rows();
        let fits = |(row, length): (usize, &u16)| outline.get(row).is_some_and(|own| length <= own);
        self.table.get().is_some() && shape.rows().iter().enumerate().all(fits)
    }
}

impl ChompBar {
    fn table(&self, budget: &Budget) -> Result<&ShapeTable, Error> {
        if let Some(table) = self.shared.table.get() {
            return Ok(table);
        }
        let table = ShapeTable::new(&self.shared.outline, budget)?;
        Ok(self.shared.table.get_or_init(|| table))
    }

    fn bite(&self, row: usize, column: u16) -> PartMove {
        let to = Self { shape: self.shape.bitten(row, column), shared: self.shared.clone() };
        let row = row as u64 + 1;
        let column = u64::from(column) + 1;
        PartMove::new(
            format!("bite at row {row}, column {column}"),
            vec![Touch::Cell { row, column }],
            Rc::new(to),
        )
    }
}

impl Part for ChompBar {
    fn arguments(&self) -> Vec<String> {
        let rows = self.shape.rows();
        let width = self.shape.width();
        let position = if rows.last() == Some(&width) {
            format!("{}x{width}", rows.len())
        } else {
            rows.iter().map(u16::to_string).collect::<Vec<_>>().join(",")
        };
        vec!["chomp".to_owned(), position]
    }

    fn moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        self.shape.bites().try_for_each(|(row, column)| visit(self.bite(row, column)))
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        Ok(vec![Piece::new(&self.shared.game, self.shape.clone())?])
    }

    fn value(&self, budget: &Budget) -> Result<u64, Error> {
        Ok(self.table(budget)?.value(&self.shape))
    }

    fn picture(&self) -> Picture {
        let shape = &self.shape;
        Picture::grid(shape.rows().len() as u64, shape.width().into(), |row, column| {
            match (row, column) {
                (0, 0) => Cell::Poison,
                _ if shape.has(row as usize, column as u16) => Cell::Free,
                _ => Cell::Gone,
            }
        })
    }

    fn statement(&self, _: &Budget) -> Result<Statement, Error> {
        let rows = self.shape.rows().iter().map(|&length| length.into()).collect();
        Ok(Statement::by_theorem(proof::Position::Chomp(proof::Chomp { rows }), "all shapes"))
    }

    fn read_move(&self, text: &str, _: &Budget) -> Result<PartMove, Error> {
        let [[row, column]] = typed::squares(text)?[..] else {
            return Err(Error::invalid("give the row and the column to bite at, as in: 2 3"));
        };
        if (row, column) == (1, 1) {
            return Err(Error::invalid("row 1, column 1 is the poison; bite at another square"));
        }
        let from_zero = |number: u64| u16::try_from(number.checked_sub(1)?).ok();
        match (from_zero(row), from_zero(column)) {
            (Some(row), Some(column)) if self.shape.has(row.into(), column) => {
                Ok(self.bite(row.into(), column))
            }
            _ => {
                Err(Error::invalid(format!("the bar has no square at row {row}, column {column}")))
            }
        }
    }

    fn explain(&self, budget: &Budget) -> Result<Explanation, Error> {
        Ok(Explanation::new(match self.table(budget)?.shapes() {
            1 => "Only the poison is left.".to_owned(),
            shapes => format!("The value comes from a table of all {shapes} shapes of this bar."),
        }))
    }
}
