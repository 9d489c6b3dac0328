//! Staircase Nim.

use std::rc::Rc;

use hardnut_budget::Budget;
use hardnut_proof::game as proof;

use crate::Error;
use crate::part::typed::{not_a_move, takings};
use crate::part::{
    Explanation, Part, PartMove, Picture, Piece, Statement, Touch, Visit, Walk, nim_sum, spell,
};
use crate::search::{Game, Halt, Moves};

/// Move any number of tokens down one step; from the lowest they leave the game.
pub(crate) struct Staircase {
    /// From the lowest up.
    pub(crate) steps: Vec<u64>,
}

fn after(steps: &[u64], index: usize, count: u64) -> Result<Vec<u64>, Error> {
    let mut steps = steps.to_vec();
    steps[index] -= count;
    if let Some(below) = steps[..index].last_mut() {
        *below = below.checked_add(count).ok_or_else(|| {
            Error::invalid(format!("a move piles more than {} on one step", u64::MAX))
        })?;
    }
    Ok(steps)
}

impl Staircase {
    fn lower(&self, index: usize, count: u64) -> Result<PartMove, Error> {
        let steps = after(&self.steps, index, count)?;
        let step = index + 1;
        let left = steps[index];
        Ok(PartMove::new(
            format!("move {count} down from step {step}"),
            vec![Touch::Heap { heap: step, leaves: vec![left] }],
            Rc::new(Self { steps }),
        ))
    }
}

impl Part for Staircase {
    fn arguments(&self) -> Vec<String> {
        spell("staircase", &self.steps)
    }

    fn moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        self.steps.iter().enumerate().try_for_each(|(index, &tokens)| {
            (1..=tokens).try_for_each(|count| visit(self.lower(index, count)?))
        })
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        Ok(vec![Piece::new(&Rc::new(Rules), self.steps.clone())?])
    }

    fn value(&self, _: &Budget) -> Result<u64, Error> {
        Ok(nim_sum(self.steps.iter().copied().step_by(2)))
    }

    fn picture(&self) -> Picture {
        let caption = Some("tokens move down one step, and from step 1 to the floor".into());
        Picture::Heaps { noun: "step", sizes: self.steps.clone(), caption }
    }

    fn statement(&self, _: &Budget) -> Result<Statement, Error> {
        let position = proof::Position::Staircase(proof::Staircase { steps: self.steps.clone() });
        Ok(Statement::by_theorem(position, "odd steps"))
    }

    fn moves_to(&self, value: u64, budget: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        let change = value ^ self.value(budget)?;
        for index in (0..self.steps.len()).step_by(2) {
            let tokens = self.steps[index];
            let wanted = self.steps[index] ^ change;
            let above = self.steps.get(index + 1).copied().unwrap_or(0);
            if wanted < tokens {
                visit(self.lower(index, tokens - wanted)?)?;
            } else if (1..=above).contains(&(wanted - tokens)) {
                visit(self.lower(index + 1, wanted - tokens)?)?;
            }
        }
        Ok(())
    }

    fn read_move(&self, text: &str, _: &Budget) -> Result<PartMove, Error> {
        const EXAMPLE: &str = "move 2 down from step 3";
        match takings(text, &self.steps, "step", EXAMPLE)?[..] {
            [(index, count)] => self.lower(index, count),
            _ => Err(not_a_move(text, EXAMPLE)),
        }
    }

    fn explain(&self, _: &Budget) -> Result<Explanation, Error> {
        let text = "Tokens that arrive from an even step can be moved on at once, \
                    so the staircase is Nim on its odd steps.";
        let steps = (1..).zip(&self.steps).map(|(step, &tokens)| (format!("step {step}"), tokens));
        Ok(Explanation::of_summands(text, steps.step_by(2)))
    }
}

struct Rules;

impl Game for Rules {
    type Position = Vec<u64>;
    type Error = Error;

    fn moves(&self, steps: &Vec<u64>, moves: &mut Moves<'_, Self>) -> Result<(), Halt<Error>> {
        steps.iter().enumerate().try_for_each(|(index, &tokens)| {
            (1..=tokens).try_for_each(|count| moves.to(after(steps, index, count)?))
        })
    }

    fn heap_bytes(&self, steps: &Vec<u64>) -> usize {
        size_of_val(&steps[..])
    }
}
