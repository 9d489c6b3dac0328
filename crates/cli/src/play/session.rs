//! The turns of one game.

use std::io::Write;

use hardnut::game::{List, Outcome, Show, Shown, Solve};
use hardnut::{Answer, Error, Stop, Style, Verdict, printable};

use super::Player;
use super::referee::Referee;
use crate::terminal;

const MOVES_LISTED: usize = 30;
const COMMANDS: &str = "hint, moves, undo, help, quit";

#[derive(PartialEq)]
pub(super) enum Next {
    Prompt,
    End,
}

pub(super) struct Session<'a> {
    referee: &'a Referee,
    style: Style,
    now: Shown,
    /// The positions in which the player has moved.
    history: Vec<Shown>,
}

fn show(position: &[String]) -> Show {
    let mut request = Show::default();
    (request.position, request.moves) = (position.to_vec(), MOVES_LISTED);
    request
}

impl<'a> Session<'a> {
    pub(super) fn new(
        referee: &'a Referee,
        position: &[String],
        misere: bool,
        style: Style,
    ) -> Result<Self, Error> {
        let mut request = show(position);
        request.misere = misere;
        let now = referee.ask(&request)?;
        now.notes().iter().for_each(|note| terminal::note(note));
        Ok(Self { referee, style, now, history: Vec::new() })
    }

    pub(super) fn open(&mut self, first: Player, out: &mut dyn Write) -> Result<Next, Error> {
        self.help(out)?;
        if first == Player::Me {
            return self.present(Player::Me, out);
        }
        match self.present(Player::Computer, out)? {
            Next::Prompt => self.reply(out),
            Next::End => Ok(Next::End),
        }
    }

    pub(super) fn obey(&mut self, line: &str, out: &mut dyn Write) -> Result<Next, Error> {
        match &*line.to_lowercase() {
            "" => {}
            "quit" | "exit" | "q" => return Ok(Next::End),
            "help" | "rules" | "?" => self.help(out)?,
            "hint" => self.hint(out)?,
            "moves" => self.list_moves(out)?,
            "undo" => match self.history.pop() {
                Some(before) => {
                    self.now = before;
                    return self.present(Player::Me, out);
                }
                None => writeln!(out, "There is no move to take back.")?,
            },
            _ => return self.play(line, out),
        }
        Ok(Next::Prompt)
    }

    fn help(&self, out: &mut dyn Write) -> Result<(), Error> {
        let family = |name: &str| name.split(':').next().map(str::to_owned);
        for game in self.referee.ask(&List::default())?.games {
            if self.now.parts.iter().any(|part| family(&part.position[0]) == family(game.name)) {
                writeln!(out, "{}: {}", game.name, game.rules)?;
            }
        }
        let fate = if self.now.misere { "wins" } else { "loses" };
        writeln!(out, "The player who cannot move {fate}.")?;
        if let Some(example) = self.now.moves.first() {
            writeln!(out, "Type a move such as \"{}\", or: {COMMANDS}.", printable(&example.text))?;
        }
        Ok(())
    }

    fn list_moves(&self, out: &mut dyn Write) -> Result<(), Error> {
        for option in &self.now.moves {
            writeln!(out, "  {}", printable(&option.text))?;
        }
        if self.now.more_moves {
            writeln!(out, "  and more")?;
        }
        Ok(())
    }

    fn hint(&self, out: &mut dyn Write) -> Result<(), Error> {
        let mut request = Solve::default();
        (request.position, request.moves) = (self.now.position.clone(), 1);
        let solved = self.referee.think(&request)?;
        let best = solved.winning_moves.iter().chain(&solved.drawing_moves).next();
        let hint = match (solved.outcome, best) {
            (Some(Outcome::Win), Some(best)) => format!("You can win: {}", best.text),
            (Some(Outcome::Draw), Some(best)) => format!("You can hold a draw: {}", best.text),
            (Some(Outcome::Loss), _) => "Every move loses against perfect play.".to_owned(),
            _ => format!("No good move was found{}.", because(solved.verdict())),
        };
        Ok(writeln!(out, "{}", printable(&hint))?)
    }

    fn play(&mut self, text: &str, out: &mut dyn Write) -> Result<Next, Error> {
        let mut request = show(&self.now.position);
        request.r#move = Some(text.to_owned());
        let after = match self.referee.ask(&request) {
            Err(Error::Invalid(why)) => {
                writeln!(out, "Not allowed: {}.", printable(&why.to_string()))?;
                return Ok(Next::Prompt);
            }
            after => after?,
        };
        self.history.push(std::mem::replace(&mut self.now, after));
        if self.now.over { self.present(Player::Computer, out) } else { self.reply(out) }
    }

    fn reply(&mut self, out: &mut dyn Write) -> Result<Next, Error> {
        let mut request = show(&self.now.position);
        (request.reply, request.moves) = (true, 0);
        let (verdict, perfect) = match self.referee.think(&request) {
            Ok(shown) => (shown.verdict(), shown.reply),
            Err(Error::Stopped(Stop::Time)) => (Verdict::Incomplete(Some(Stop::Time)), None),
            Err(error) => return Err(error),
        };
        if perfect.is_none() {
            writeln!(
                out,
                "The computer found no perfect move{}, so it guesses.",
                because(verdict)
            )?;
        }
        let choice = perfect.or_else(|| self.now.moves.first().cloned());
        // Only a limit keeps a game that is not over from listing a move.
        let choice = choice.ok_or(self.now.verdict().stop().unwrap_or(Stop::Memory))?;
        writeln!(out, "The computer plays: {}", printable(&choice.text))?;
        self.now = self.referee.ask(&show(&choice.to))?;
        self.present(Player::Me, out)
    }

    /// Draws the position, and says who has won if the game is over.
    fn present(&self, to_move: Player, out: &mut dyn Write) -> Result<Next, Error> {
        writeln!(out)?;
        self.now.draw(self.style, out)?;
        writeln!(out)?;
        let ending = match (self.now.result, to_move) {
            (None, _) => return Ok(Next::Prompt),
            (Some(Outcome::Win), Player::Me) => "You have no move. You win!",
            (Some(_), Player::Me) => "You have no move. The computer wins.",
            (Some(Outcome::Win), Player::Computer) => "The computer has no move, so it wins.",
            (Some(_), Player::Computer) => "The computer has no move. You win!",
        };
        writeln!(out, "{ending}")?;
        Ok(Next::End)
    }
}

/// An aside that names the limit that ran out, if one did.
fn because(verdict: Verdict) -> String {
    verdict.stop().map(|stop| format!(" ({stop})")).unwrap_or_default()
}
