//! Fibonacci Nim (Whinihan, 1963).

mod values;

use std::cell::RefCell;
use std::rc::Rc;

use hardnut_budget::Budget;
use hardnut_proof::game as proof;

pub(crate) use values::FibonacciValues;

use crate::Error;
use crate::part::typed::{check_count, not_a_move, numbers};
use crate::part::{
    Explanation, LARGEST_NUMBER, Part, PartMove, Picture, Piece, Statement, Touch, Visit, Walk,
    Words,
};
use crate::search::{Game, Halt, Moves};

/// The values up to this heap take a moment to find.
const LARGEST_QUICK_HEAP: u64 = 5000;

/// Take at most twice as many tokens as the move before; the first move cannot take all.
pub(crate) struct FibonacciNim {
    heap: u64,
    most: u64,
    values: Rc<RefCell<FibonacciValues>>,
}

/// The Fibonacci numbers, no two of them neighbours, whose sum is `number`; the smallest first.
fn zeckendorf(mut number: u64) -> Vec<u64> {
    let mut term = 1_u64;
    let mut next = 2_u64;
    let mut terms = Vec::new();
    while next <= number {
        (term, next) = (next, term + next);
    }
    while number > 0 {
        if term <= number {
            terms.push(term);
            number -= term;
        }
        (term, next) = (next - term, term);
    }
    terms.reverse();
    terms
}

impl FibonacciNim {
    pub(crate) fn read(words: &Words<'_>) -> Result<Self, Error> {
        let text = words.only_argument("20")?;
        let (heap, most) =
            text.split_once('/').map_or((text, None), |(heap, most)| (heap, Some(most)));
        let heap = Words::number(heap, "the heap")?;
        let most = most.map(|most| Words::number(most, "the most to take")).transpose()?;
        Ok(Self {
            heap,
            most: most.unwrap_or(heap.saturating_sub(1)),
            values: words.shelf.table()?,
        })
    }

    fn limit(&self) -> u64 {
        self.most.min(self.heap)
    }

    fn take(&self, count: u64) -> PartMove {
        let heap = self.heap - count;
        let most = (2 * count).min(LARGEST_NUMBER);
        PartMove::new(
            format!("take {count}"),
            vec![Touch::Heap { heap: 1, leaves: vec![heap] }],
            Rc::new(Self { heap, most, values: self.values.clone() }),
        )
    }

    fn is_lost(&self) -> bool {
        zeckendorf(self.heap).first().is_none_or(|&smallest| smallest > self.most)
    }
}

impl Part for FibonacciNim {
    fn arguments(&self) -> Vec<String> {
        let heap = self.heap;
        let most = self.most;
        vec!["fibonacci-nim".into(), format!("{heap}/{most}")]
    }

    fn moves(&self, _: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        (1..=self.limit()).try_for_each(|count| visit(self.take(count)))
    }

    fn pieces(&self) -> Result<Vec<Piece>, Error> {
        Ok(vec![Piece::new(&Rc::new(Rules), (self.heap, self.limit()))?])
    }

    fn value(&self, budget: &Budget) -> Result<u64, Error> {
        if self.is_lost() {
            return Ok(0);
        }
        Ok(self.values.borrow_mut().value(self.heap, self.most, budget)?)
    }

    fn has_value(&self, value: u64, budget: &Budget) -> Result<bool, Error> {
        Ok(if value == 0 { self.is_lost() } else { self.value(budget)? == value })
    }

    fn picture(&self) -> Picture {
        let caption = Some(format!("at most {} may be taken", self.limit()));
        Picture::Heaps { noun: "heap", sizes: vec![self.heap], caption }
    }

    fn statement(&self, _: &Budget) -> Result<Statement, Error> {
        let position = proof::FibonacciNim { heap: self.heap, most: self.most };
        Ok(Statement::by_theorem(proof::Position::FibonacciNim(position), "Whinihan"))
    }

    fn moves_to(&self, value: u64, budget: &Budget, visit: Visit<'_, PartMove>) -> Walk {
        // A move that wins leaves a heap whose terms are the largest of this one's.
        let whole_terms = zeckendorf(self.heap).into_iter().scan(0, |sum, term| {
            *sum += term;
            Some(*sum)
        });
        let counts: Box<dyn Iterator<Item = u64>> =
            if value == 0 { Box::new(whole_terms) } else { Box::new(1..) };
        counts.take_while(|&count| count <= self.limit()).try_for_each(|count| {
            let option = self.take(count);
            if option.to.has_value(value, budget)? { visit(option) } else { Ok(()) }
        })
    }

    fn read_move(&self, text: &str, _: &Budget) -> Result<PartMove, Error> {
        let count = match numbers(text)?[..] {
            [count] => count,
            [count, 1] if text.contains("from") => count,
            _ => return Err(not_a_move(text, "take 1")),
        };
        check_count(count, self.heap, "the heap")?;
        if count > self.most {
            return Err(Error::invalid(format!("this move may take at most {}", self.most)));
        }
        Ok(self.take(count))
    }

    fn explain(&self, _: &Budget) -> Result<Explanation, Error> {
        let terms: Vec<_> = zeckendorf(self.heap).iter().rev().map(u64::to_string).collect();
        if terms.is_empty() {
            return Ok(Explanation::new("The heap is empty."));
        }
        Ok(Explanation::new(format!(
            "As a sum of Fibonacci numbers, no two of them neighbours, {} = {}. Alone, the heap \
             is won exactly when the smallest term can be taken, and this move may take {}.",
            self.heap,
            terms.join(" + "),
            self.limit()
        )))
    }

    fn has_outcome_only(&self, _is_alone: bool) -> bool {
        self.heap > LARGEST_QUICK_HEAP
    }
}

struct Rules;

impl Game for Rules {
    /// The heap, and the most that can be taken from it.
    type Position = (u64, u64);
    type Error = Error;

    fn moves(
        &self,
        &(heap, most): &(u64, u64),
        moves: &mut Moves<'_, Self>,
    ) -> Result<(), Halt<Error>> {
        (1..=most).try_for_each(|count| moves.to((heap - count, (2 * count).min(heap - count))))
    }

    fn difficulty(&self, &(_, most): &(u64, u64)) -> u32 {
        most.try_into().unwrap_or(u32::MAX)
    }
}
