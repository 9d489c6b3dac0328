//! Wythoff's game (1907).

mod lost;
mod values;

use std::cell::RefCell;
use std::rc::Rc;

use hardnut_budget::Budget;
use hardnut_proof::game as proof;

pub(crate) use values::WythoffValues;

use crate::Error;
use crate::part::typed::{check_count, numbers, takings};
use crate::part::{
    Explanation, Part, PartMove, Picture, Piece, Statement, Touch, Visit, Walk, Words, spell,
};
use crate::search::{Game, Halt, Moves};

/// Take any number of tokens from one heap, or the same number from both.
pub(crate) struct Wythoff {
    heaps: [u64; 2],
    values: Rc<RefCell<WythoffValues>>,
}

/// What every move takes from each heap.
fn takings_from([a, b]: [u64; 2]) -> impl Iterator<Item = [u64; 2]> {
    let from_one = (1..=a).map(|count| [count, 0]).chain((1..=b).map(|count| [0, count]));
    from_one.chain((1..=a.min(b)).map(|count| [count, count]))
}

impl Wythoff {
    pub(crate) fn read(words: &Words<'_>) -> Result<Self, Error> {
        let [a, b] = words.arguments else {
            return Err(Error::invalid("wythoff needs exactly two heaps, as in: wythoff 8 11"));
        };
        let heaps = [Words::number(a, "a heap")?, Words::number(b, "a heap")?];
        Ok(Self { heaps, values: words.shelf.table()? })
    }

    fn take(&self, taken: [u64; 2]) -> PartMove {
        let heaps = [0, 1].map(|index| self.heaps[index] - taken[index]);
        let text = match taken {
            [count, 0] => format!("take {count} from heap 1"),
            [0, count] => format!("take {count} from heap 2"),
            [count, _] => format!("take {count} from both heaps"),
        };
        let changed = (0..2).filter(|&index| taken[index] > 0);
        let touch = |index: usize| Touch::Heap { heap: index + 1, leaves: vec![heaps[index]] };
        let to = Rc::new(Self { heaps, values: self.values.clone() });
        PartMove::new(text, changed.map(touch).collect(), to)
    }

    fn is_lost(&self) -> bool {
        lost::partner(self.heaps[0]) == self.heaps[1]
    }
}

impl Part for Wythoff {
    fn arguments(&self) -> Vec<String> {
        spell("wythoff", &self.heaps)
    }

    fn moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        takings_from(self.heaps).try_for_each(|taken| visit(self.take(taken)))
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        Ok(vec![Piece::new(&Rc::new(Rules), self.heaps)?])
    }

    fn value(&self, budget: &Budget) -> Result<u64, Error> {
        if self.is_lost() {
            return Ok(0);
        }
        Ok(self.values.borrow_mut().value(self.heaps, budget)?)
    }

    fn has_value(&self, value: u64, budget: &Budget) -> Result<bool, Error> {
        Ok(if value == 0 { self.is_lost() } else { self.value(budget)? == value })
    }

    fn picture(&self) -> Picture {
        let caption = Some("take from one heap, or the same from both".into());
        Picture::Heaps { noun: "heap", sizes: self.heaps.into(), caption }
    }

    fn statement(&self, _: &Budget) -> Result<Statement, Error> {
        let position = proof::Position::Wythoff(proof::Wythoff { heaps: self.heaps });
        Ok(Statement::by_theorem(position, "Wythoff"))
    }

    fn moves_to(&self, value: u64, budget: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        if value == 0 {
            return lost::winning_takings(self.heaps).try_for_each(|taken| visit(self.take(taken)));
        }
        if self.heaps.contains(&0) {
            let taken = self.heaps.map(|heap| heap.saturating_sub(value));
            return if taken == [0, 0] { Ok(()) } else { visit(self.take(taken)) };
        }
        // One table for the whole position serves every option.
        self.values.borrow_mut().value(self.heaps, budget)?;
        takings_from(self.heaps).try_for_each(|taken| {
            budget.check()?;
            let option = self.take(taken);
            if option.to.has_value(value, budget)? { visit(option) } else { Ok(()) }
        })
    }

    fn read_move(&self, text: &str, _: &Budget) -> Result<PartMove, Error> {
        let is_both = ["both", "each"].iter().any(|word| text.to_lowercase().contains(word));
        if is_both && let [count] = numbers(text)?[..] {
            check_count(count, self.heaps[0].min(self.heaps[1]), "the smaller heap")?;
            return Ok(self.take([count, count]));
        }
        let mut taken = [0; 2];
        for (index, count) in takings(text, &self.heaps, "heap", "take 2 from both heaps")? {
            taken[index] = count;
        }
        if !taken.contains(&0) && taken[0] != taken[1] {
            return Err(Error::invalid("a move on both heaps takes the same number from each"));
        }
        Ok(self.take(taken))
    }

    fn explain(&self, _: &Budget) -> Result<Explanation, Error> {
        let gap = self.heaps[0].abs_diff(self.heaps[1]);
        let smaller = u128::from(lost::times_golden_ratio(gap));
        Ok(Explanation::new(format!(
            "For each difference k one pair of heaps is lost: the one whose smaller heap is k \
             times the golden ratio, rounded down. For k = {gap} that pair is {smaller} and {}.",
            smaller + u128::from(gap)
        )))
    }

    fn has_outcome_only(&self, _is_alone: bool) -> bool {
        !WythoffValues::is_quick(self.heaps)
    }
}

struct Rules;

impl Game for Rules {
    type Position = [u64; 2];
    type Error = Error;

    fn moves(&self, &[a, b]: &[u64; 2], moves: &mut Moves<'_, Self>) -> Result<(), Halt<Error>> {
        takings_from([a, b]).try_for_each(|[from_a, from_b]| moves.to([a - from_a, b - from_b]))
    }

    fn canonical(&self, [a, b]: [u64; 2]) -> Result<[u64; 2], Error> {
        Ok([a.min(b), a.max(b)])
    }

    fn difficulty(&self, [a, b]: &[u64; 2]) -> u32 {
        (a + b).try_into().unwrap_or(u32::MAX)
    }
}
