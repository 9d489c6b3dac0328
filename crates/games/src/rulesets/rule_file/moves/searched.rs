//! A rule file as the search engine sees it, for misère play and for cycles.

use std::sync::Arc;

use super::{Left, Mover, room_for_move};
use crate::Error;
use crate::rulesets::rule_file::lists::MOST_ITEMS;
use crate::rulesets::rule_file::program::Program;
use crate::rulesets::rule_file::term::{Copies, Term};
use crate::search::{Game, Halt, Moves, Parts};

pub(in crate::rulesets::rule_file) struct Searched(pub Arc<Program>);

impl Searched {
    /// Each copy by itself. Where values do not add, two equal terms do not cancel.
    pub fn one_by_one(terms: impl IntoIterator<Item = Copies>) -> Result<Parts<Term>, Error> {
        let mut all = Parts::new();
        for Copies { term, count } in terms {
            if count > (MOST_ITEMS - all.len()) as u64 {
                return Err(Error::invalid(format!(
                    "in misère play, with cycles and in a certificate, a position may have at \
                     most {MOST_ITEMS} terms"
                )));
            }
            all.extend(std::iter::repeat_n(term, count as usize));
        }
        Ok(all)
    }
}

impl Game for Searched {
    type Position = Term;
    type Error = Error;

    fn moves(&self, term: &Term, moves: &mut Moves<'_, Self>) -> Result<(), Halt<Error>> {
        let mut mover = Mover::new(self.0.clone(), moves.meter().clone());
        mover.runs(term.kind, &term.words, |run, machine| {
            // More copies than `MOST_ITEMS` are refused before they are made.
            let copies = |leaf: &Left| leaf.copies.min(MOST_ITEMS as u64);
            let terms = run.leaves.iter().map(copies).sum::<u64>().min(MOST_ITEMS as u64);
            let words = run.leaves.iter().map(|leaf| copies(leaf) * leaf.words.len() as u64).sum();
            let _room = room_for_move(terms, words, &machine.meter).map_err(Error::from)?;
            (0..run.count)
                .try_for_each(|index| moves.offer_parts(&mut Self::one_by_one(run.terms(index))?))
        })
    }

    fn heap_bytes(&self, term: &Term) -> usize {
        if term.words.spilled() { size_of_val(&term.words[..]) } else { 0 }
    }
}
