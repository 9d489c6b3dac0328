use std::rc::Rc;

use hardnut_budget::Budget;
use hardnut_input::quoted;
use hardnut_proof::game as proof;

use super::Nim;
use crate::Error;
use crate::part::typed::{not_a_move, numbers};
use crate::part::{
    Cell, Explanation, Part, PartMove, Picture, Piece, Statement, Touch, Visit, Walk, Words,
    nim_pieces, nim_sum,
};

/// For each side of the poison: what lies there, where it is, and the edge that it is eaten from.
const SIDES: [(&str, &str, &str); 4] = [
    ("row", "above", "top"),
    ("row", "below", "bottom"),
    ("column", "left of", "left"),
    ("column", "right of", "right"),
];

/// Break the bar along a line, and eat the part without the poisoned square.
pub(crate) struct PoisonedChocolate {
    /// From the poison to each edge, in the order of [`SIDES`].
    distances: [u64; 4],
}

impl PoisonedChocolate {
    pub(crate) fn read(words: &Words<'_>) -> Result<Self, Error> {
        let text = words.only_argument("5x7@2,3")?;
        let fields = text.split_once('@').and_then(|(size, at)| Some((size, at.split_once(',')?)));
        let Some((size, (row, column))) = fields else {
            return Err(Error::invalid(format!(
                "{} is not a bar; write rows x columns @ the poison's row,column: 5x7@2,3",
                quoted(text)
            )));
        };
        let (rows, columns) = Words::size(size)?;
        let row = Words::number(row, "the poison's row")?;
        let column = Words::number(column, "the poison's column")?;
        if !(1..=rows).contains(&row) || !(1..=columns).contains(&column) {
            return Err(Error::invalid(format!(
                "the poison at {row},{column} is outside the bar of {rows} rows and {columns} \
                 columns; both count from 1"
            )));
        }
        Ok(Self { distances: [row - 1, rows - row, column - 1, columns - column] })
    }

    fn bar(&self) -> proof::PoisonedChocolate {
        let [above, below, left, right] = self.distances;
        let size = [above + 1 + below, left + 1 + right];
        proof::PoisonedChocolate { size, poison: [above + 1, left + 1] }
    }

    fn eat(&self, side: usize, count: u64) -> PartMove {
        let (noun, _, edge) = SIDES[side];
        let plural = if count == 1 { "" } else { "s" };
        let mut distances = self.distances;
        distances[side] -= count;
        let mut nearest = self.bar().poison;
        let axis = side / 2;
        nearest[axis] =
            if side.is_multiple_of(2) { count } else { nearest[axis] + distances[side] + 1 };
        PartMove::new(
            format!("eat {count} {noun}{plural} from the {edge}"),
            vec![Touch::Cell { row: nearest[0], column: nearest[1] }],
            Rc::new(Self { distances }),
        )
    }
}

impl Part for PoisonedChocolate {
    fn arguments(&self) -> Vec<String> {
        let proof::PoisonedChocolate { size: [rows, columns], poison: [row, column] } = self.bar();
        vec!["poisoned-chocolate".into(), format!("{rows}x{columns}@{row},{column}")]
    }

    fn moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        (0..SIDES.len()).try_for_each(|side| {
            (1..=self.distances[side]).try_for_each(|count| visit(self.eat(side, count)))
        })
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        nim_pieces(&self.distances)
    }

    fn value(&self, _: &Budget) -> Result<u64, Error> {
        Ok(nim_sum(self.distances))
    }

    fn picture(&self) -> Picture {
        let proof::PoisonedChocolate { size: [rows, columns], poison } = self.bar();
        let cell =
            |row, column| if [row + 1, column + 1] == poison { Cell::Poison } else { Cell::Free };
        Picture::grid(rows, columns, cell)
    }

    fn statement(&self, _: &Budget) -> Result<Statement, Error> {
        Ok(Statement::by_theorem(proof::Position::PoisonedChocolate(self.bar()), "Bouton"))
    }

    fn moves_to(&self, value: u64, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        Nim::takings_to(&self.distances, value)
            .try_for_each(|(side, count)| visit(self.eat(side, count)))
    }

    fn read_move(&self, text: &str, _: &Budget) -> Result<PartMove, Error> {
        let lowered = text.to_lowercase();
        let sides: Vec<_> =
            (0..SIDES.len()).filter(|&side| lowered.contains(SIDES[side].2)).collect();
        let (side, count) = match (&sides[..], &numbers(text)?[..]) {
            (&[side], []) => (side, 1),
            (&[side], &[count]) if count > 0 => (side, count),
            _ => return Err(not_a_move(text, "eat 2 rows from the top")),
        };
        if count > self.distances[side] {
            let (noun, place, _) = SIDES[side];
            let most = self.distances[side];
            return Err(Error::invalid(format!(
                "that would eat the poison; the {noun}s {place} it number {most}"
            )));
        }
        Ok(self.eat(side, count))
    }

    fn explain(&self, _: &Budget) -> Result<Explanation, Error> {
        let labels = SIDES.map(|(noun, place, _)| format!("{noun}s {place} it"));
        let text = "A move shortens one distance from the poison to an edge, \
                    so the bar is Nim on these four distances.";
        Ok(Explanation::of_summands(text, labels.into_iter().zip(self.distances)))
    }

    fn nim_heaps(&self) -> Option<Vec<u64>> {
        Some(self.distances.into())
    }
}
