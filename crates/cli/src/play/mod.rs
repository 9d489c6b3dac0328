//! `game play`: a conversation over the stateless requests `game position` and `game solve`.

mod referee;
mod session;

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};

use hardnut::{Budget, Disk, Error, FileError, Files, printable};

use crate::arguments::Limits;
use crate::exit::Exit;
use crate::terminal;
use referee::Referee;
use session::{Next, Session};

const LONGEST_LINE: u64 = 1 << 20;

/// Play a position against a perfect opponent
///
/// Type a move, or: hint, moves, undo, help, quit. --time-limit applies to each move.
#[derive(clap::Args)]
pub(crate) struct Play {
    /// A game and its position, as in: nim 3 4 5. Join several with +. See `hardnut game list`
    #[arg(required = true, allow_negative_numbers = true)]
    position: Vec<String>,
    /// The player who cannot move wins
    #[arg(long)]
    misere: bool,
    /// Who moves first
    #[arg(long, value_name = "WHO", default_value = "me")]
    first: Player,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Player {
    Me,
    Computer,
}

impl Play {
    pub(crate) fn run(&self, limits: &Limits, budget: &Budget) -> Result<Exit, Error> {
        let untimed = budget.clone().without_time_limit();
        let referee = Referee::new(&untimed, limits.time_limit);
        let out = &mut io::stdout().lock();
        let mut session =
            Session::new(&referee, &self.position, self.misere, terminal::style_for("-"))?;
        let mut keyboard = BufReader::new(Disk::new(&untimed).open("-")?);
        let mut next = session.open(self.first, out)?;
        while next == Next::Prompt {
            next = match prompt(&mut keyboard, out)? {
                Some(line) => session.obey(&line, out)?,
                None => Next::End,
            };
        }
        Ok(Exit::Answered)
    }
}

/// The next line, or none at the end of the input. It never waits for more than that line, as a
/// reader that looks for an encoding would.
fn prompt(keyboard: &mut impl BufRead, out: &mut impl Write) -> Result<Option<String>, Error> {
    write!(out, "your move> ")?;
    out.flush()?;
    let mut bytes = Vec::new();
    if keyboard.take(LONGEST_LINE + 1).read_until(b'\n', &mut bytes)? as u64 > LONGEST_LINE {
        let cause = format!("a line is longer than the limit of {LONGEST_LINE} bytes");
        return Err(FileError::invalid("stdin", cause).into());
    }
    let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
    if bytes.is_empty() || !io::stdin().is_terminal() {
        writeln!(out, "{}", printable(&line))?;
    }
    Ok((!bytes.is_empty()).then_some(line))
}
