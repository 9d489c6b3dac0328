//! Playing a sum: legal moves, typed moves, and the perfect opponent's reply.

use hardnut_input::{Message, message, quoted};

use super::{Sum, SumMove, VisitMoves};
use crate::Error;
use crate::part::typed::heap_index;
use crate::part::{PartMove, Walk, first, leading};
use crate::search::Outcome;

/// A lost player compares this many moves, and counts up to this many replies to each.
const MOVES_COMPARED: usize = 48;
const REPLIES_COUNTED: usize = 200;

impl Sum {
    /// Whether there is no move.
    pub fn is_over(&self) -> Result<bool, Error> {
        Ok(first_move(|visit| self.moves(visit))?.is_none())
    }

    /// Up to `most` of the legal moves, and whether there are more.
    pub fn legal_moves(&self, most: usize) -> Result<(Vec<SumMove>, bool), Error> {
        let mut moves = Vec::new();
        let has_more = self.list(&mut moves, most, |visit| self.moves(visit))?;
        Ok((moves, has_more))
    }

    /// The move that a player typed and the position after it, or why it is illegal.
    ///
    /// `part 2:` or `2:` before it chooses a part, which is needed only if it fits several.
    pub fn play(&self, text: &str) -> Result<(SumMove, Self), Error> {
        if self.is_over()? {
            return Err(Error::invalid("the game is over: there is no move"));
        }
        let (index, option) = self.read_move(text.trim())?;
        Ok(self.make(index, option))
    }

    /// A perfect move and the position after it; none if the game is over.
    ///
    /// In a lost position it is a move that leaves many replies, and so much room for a mistake.
    pub fn reply(&self) -> Result<Option<(SumMove, Self)>, Error> {
        if let Some(option) = self.move_by_theory() {
            return Ok(Some(self.make(0, option)));
        }
        let mut method = self.method()?;
        let choice = match method.outcome() {
            Outcome::Loss => self.most_stubborn_move()?,
            _ => first_move(|visit| method.best_moves(visit))?,
        };
        Ok(choice.map(|(index, option)| self.make(index, option)))
    }

    fn make(&self, index: usize, option: PartMove) -> (SumMove, Self) {
        let after = self.after(index, &option);
        (self.describe(index, option), after)
    }

    pub(super) fn read_move(&self, text: &str) -> Result<(usize, PartMove), Error> {
        let read = |index: usize, text: &str| {
            Ok((index, self.parts[index].read_move(text, &self.budget)?))
        };
        if self.is_alone() {
            return read(0, text);
        }
        if let Some((label, rest)) = text.split_once(':')
            && let Ok(number) = label.to_lowercase().trim_start_matches("part").trim().parse()
        {
            return read(heap_index(number, self.parts.len(), "part")?, rest.trim());
        }
        let mut fitting = Vec::new();
        let mut refusals = Vec::new();
        for index in 0..self.parts.len() {
            match read(index, text) {
                Ok(found) => fitting.push(found),
                Err(error @ Error::Invalid(_)) => {
                    let part = index + 1;
                    refusals.push(message!("in part {part}, ", error.message()));
                }
                Err(error) => return Err(error),
            }
        }
        // A heap takes "top 2" for "2", so the words decide between the parts that fit.
        let most = fitting.iter().map(|(_, option)| shared_words(text, &option.text)).max();
        fitting.retain(|(_, option)| Some(shared_words(text, &option.text)) == most);
        match &fitting[..] {
            [] => Err(Error::refusal(Message::join(refusals, "; "))),
            [_] => Ok(fitting.remove(0)),
            [(first, _), (second, _), ..] => {
                let [one, other] =
                    [first, second].map(|index| quoted(&format!("{}: {text}", index + 1)));
                let cause = format!("that fits several parts; say which, as in {one} or {other}");
                Err(Error::invalid(cause))
            }
        }
    }

    fn most_stubborn_move(&self) -> Result<Option<(usize, PartMove)>, Error> {
        let mut choices = Vec::new();
        for (index, part) in self.parts.iter().enumerate() {
            let options = leading(|visit| part.moves(&self.budget, visit), MOVES_COMPARED)?;
            let before = leading(|visit| part.moves(&self.budget, visit), REPLIES_COUNTED)?.len();
            for option in options {
                self.budget.check()?;
                let after = leading(|visit| option.to.moves(&self.budget, visit), REPLIES_COUNTED)?;
                choices.push((before as i64 - after.len() as i64, index, option));
            }
        }
        let best = choices.into_iter().min_by_key(|&(replies_lost, ..)| replies_lost);
        Ok(best.map(|(_, index, option)| (index, option)))
    }
}

fn first_move(
    walk: impl FnOnce(VisitMoves<'_>) -> Walk,
) -> Result<Option<(usize, PartMove)>, Error> {
    first(|visit| walk(&mut |index, option| visit((index, option))))
}

/// How many of the `typed` words, numbers aside, occur in the `spelling` of a move.
fn shared_words(typed: &str, spelling: &str) -> usize {
    let words = typed.split(|character: char| !character.is_alphabetic());
    words.filter(|word| spelling.split(' ').any(|own| own.eq_ignore_ascii_case(word))).count()
}
