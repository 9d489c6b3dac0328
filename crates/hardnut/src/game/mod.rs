//! Who wins, and how?
//!
//! A [`Position`] is a value to solve or prove. [`Solve`] takes the command's words, and so also
//! graphs, bars and rule files:
//!
//! ```
//! use hardnut::game::{Outcome, Solve};
//! use hardnut::{Budget, InMemory, Request};
//!
//! let mut request = Solve::default();
//! request.position = vec!["nim 2 8 13".into()];
//! let answer = request.answer(&InMemory::new(), &Budget::new())?;
//! assert_eq!((answer.outcome, answer.grundy), (Some(Outcome::Win), Some(7)));
//! assert_eq!(answer.winning_moves[0].text, "take 3 from heap 3");
//! # Ok::<(), hardnut::Error>(())
//! ```
//!
//! For a game of your own, implement [`search::Game`].

mod batch;
mod guess;
mod list;
mod position;
mod quotient;
mod rule_file;
mod show;
mod solve;
mod text;
mod values;

pub use batch::{Batch, SolvedBatch, SolvedLine};
pub use guess::{Guess, GuessStatus, GuessTopic, Guessed};
pub use hardnut_games::search::{self, Outcome};
pub use hardnut_games::{
    Cell, Columns, Drawing, Listing, Picture, Reason, Row, RuleChoice, RuleValue, SumMove, Touch,
};
pub use list::{List, Listed};
pub use position::{HeapGame, Position};
pub use quotient::{FoundQuotient, Generator, Quotient, QuotientStatus};
pub use show::{Show, Shown};
pub use solve::{Solve, Solved};
pub use values::*;

use hardnut_games::Sum;
use hardnut_input::{Setting, message};
use search::Convention;

use crate::{Budget, Error, Files};

/// The greatest number in any position.
const LARGEST_HEAP: u64 = i64::MAX as u64;

#[cfg(doctest)]
#[doc = include_str!("../../../../docs/library.md")]
struct LibraryManual;

impl From<hardnut_games::Error> for Error {
    fn from(error: hardnut_games::Error) -> Self {
        match error {
            hardnut_games::Error::File(error) => error.into(),
            hardnut_games::Error::Stopped(stop) => stop.into(),
            hardnut_games::Error::Invalid(cause) => Self::Invalid(cause),
            error => Self::invalid(error),
        }
    }
}

fn read_sum(
    position: &[String],
    misere: bool,
    files: &dyn Files,
    budget: &Budget,
) -> Result<Sum, hardnut_games::Error> {
    Sum::read(position, convention(misere), files, budget)
}

fn convention(misere: bool) -> Convention {
    if misere { Convention::Misere } else { Convention::Normal }
}

/// Refuses a range of heaps that is empty or goes too far.
fn refuse_range(from: u64, to: u64) -> Result<(), Error> {
    if from.max(to) > LARGEST_HEAP {
        let [from, to] = ["from", "to"].map(Setting::named);
        Err(Error::refusal(message!(from, " and ", to, " can be at most {LARGEST_HEAP}")))
    } else if from > to {
        let from = Setting::number("from", from);
        Err(Error::refusal(message!(from, " is beyond ", Setting::number("to", to))))
    } else {
        Ok(())
    }
}
