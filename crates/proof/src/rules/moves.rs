//! The moves that a rule gives a term.

use super::expression::{Scope, Value, evaluate, number};
use super::turns::Turns;
use super::{Call, Leaf, Rule};
use crate::{Rejection, Watch, game};

/// What one move leaves may take this many numbers to write down. No table could list many such.
const MOST_NUMBERS_IN_A_MOVE: usize = 1 << 22;

impl Rule {
    /// The moves of the term that has these arguments.
    pub(crate) fn moves(&self, arguments: &[Value]) -> Moves<'_> {
        let names = self.term.arguments.iter().map(String::as_str);
        let scope = names.zip(arguments.iter().cloned()).collect();
        Moves { leaves: &self.leaves, turns: Turns::new(&self.clauses, scope) }
    }
}

pub(crate) struct Moves<'a> {
    leaves: &'a [Leaf],
    turns: Turns<'a>,
}

impl Moves<'_> {
    /// The terms that the next move leaves. What would leave a negative number is no move.
    pub fn next(&mut self, watch: &mut Watch<'_>) -> Result<Option<Vec<Call<Value>>>, Rejection> {
        while let Some(scope) = self.turns.next(watch)? {
            let mut left = Left { terms: Vec::new(), numbers: 0, is_legal: true };
            for leaf in self.leaves {
                if leaf.clauses.is_empty() {
                    left.add(leaf, scope, watch)?;
                    continue;
                }
                let mut turns = Turns::new(&leaf.clauses, scope.clone());
                while let Some(scope) = turns.next(watch)? {
                    left.add(leaf, scope, watch)?;
                }
            }
            if left.is_legal {
                return Ok(Some(left.terms));
            }
        }
        Ok(None)
    }
}

/// What one move leaves.
struct Left {
    terms: Vec<Call<Value>>,
    /// How many it takes to write down.
    numbers: usize,
    is_legal: bool,
}

impl Left {
    fn add<'a>(
        &mut self,
        leaf: &'a Leaf,
        scope: &Scope<'a>,
        watch: &mut Watch<'_>,
    ) -> Result<(), Rejection> {
        let copies = leaf.copies.as_ref().map_or(Ok(1), |copies| number(copies, scope, watch))?;
        self.is_legal &= copies >= 0;
        for _ in 0..copies {
            watch.spend(1 + leaf.name.len() as u64)?;
            self.numbers += 1 + leaf.name.len();
            let mut arguments = Vec::new();
            for argument in &leaf.arguments {
                let value = evaluate(argument, scope, watch)?;
                self.is_legal &= match &value {
                    Value::Number(number) => *number >= 0,
                    Value::List(items) => items.iter().all(|&item| item >= 0),
                };
                self.numbers += value.numbers();
                watch.expect_numbers(self.numbers)?;
                arguments.push(value);
            }
            if self.numbers > MOST_NUMBERS_IN_A_MOVE {
                return Err(game::Flaw::TooManyMoves.into());
            }
            self.terms.push(Call { name: leaf.name.clone(), arguments });
        }
        Ok(())
    }
}
