//! `game solve --batch`.

use std::io::{self, BufWriter, Write};

use hardnut_budget::{ALLOCATION_OVERHEAD, Lease, steps};
use hardnut_games::{Analysis, Error as GameError, Reader};
use hardnut_input::{Line, Metered};
use serde::{Deserialize, Serialize};

use super::{Convention, Solved, convention, text};
use crate::view::write_json;
use crate::{
    Answer, Budget, Error, Files, Format, Lines, Message, Request, Stop, Style, Verdict,
    WhenCutShort, printable,
};

/// Who wins each position of a file. The positions share their files and their tables.
///
/// This is `game solve --batch`. Blank lines are passed over, and so are those that begin with `#`.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Batch {
    /// The file, with a position on each line.
    pub batch: String,
    /// Words that come before those of each line, such as the name of the game.
    pub position: Vec<String>,
    /// Whether the player who cannot move wins.
    pub misere: bool,
    /// At most this many winning moves are listed for each. By default none is looked for.
    pub moves: usize,
}

impl Default for Batch {
    fn default() -> Self {
        Self { batch: "-".into(), position: Vec::new(), misere: false, moves: 0 }
    }
}

/// The answer to [`Batch`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolvedBatch {
    /// In the order of the file. A time limit ends the list, with an unknown outcome.
    pub answers: Vec<SolvedLine>,
    /// False if a limit cut any answer short, or the list.
    pub complete: bool,
    #[serde(skip)]
    stop: Option<Stop>,
    #[serde(skip)]
    notes: Vec<Message>,
}

/// One position of a [`Batch`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SolvedLine {
    /// Its line in the file, from 1.
    pub line: u64,
    /// Who wins and how, without the reason.
    #[serde(flatten)]
    pub solved: Solved,
}

impl Request for Batch {
    type Answer = SolvedBatch;

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<SolvedBatch, Error> {
        let mut solved =
            SolvedBatch { answers: Vec::new(), complete: true, stop: None, notes: Vec::new() };
        match self.solve_lines(&mut solved, &Metered::new(files, budget), budget) {
            Err(Error::Stopped(stop)) => solved.stop = Some(stop),
            ending => ending?,
        }
        solved.complete = solved.stop.is_none();
        Ok(solved)
    }
}

impl Batch {
    fn solve_lines(
        &self,
        solved: &mut SolvedBatch,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<(), Error> {
        let mut lines = Lines::new(files.open(&self.batch)?, None)?;
        let mut reader = Reader::new(files, budget);
        let mut is_fresh = true;
        let mut lease = Lease::empty(budget);
        let mut meter = budget.meter();
        while let Some(line) = lines.next_line()? {
            meter.spend(steps::RECORD)?;
            if line.text.trim_start().chars().next().is_none_or(|first| first == '#') {
                continue;
            }
            let mut answer = self.solve_line(&line, &reader, &mut solved.notes)?;
            if answer.verdict().stop() == Some(Stop::Memory) {
                // The tables of earlier lines only save time, so they give way.
                reader = Reader::new(files, budget);
                if !is_fresh {
                    answer = self.solve_line(&line, &reader, &mut solved.notes)?;
                }
            }
            is_fresh = false;
            solved.stop = answer.verdict().stop().or(solved.stop);
            lease.grow(bytes_of(&answer))?;
            solved.answers.push(SolvedLine { line: line.number, solved: answer });
            if solved.stop.is_some() {
                budget.check()?;
            }
        }
        solved.notes.extend(lines.notes());
        if solved.answers.is_empty() {
            return Err(lines
                .invalid("there is no position; write one on each line, as in: nim 2 8 13")
                .into());
        }
        Ok(())
    }

    fn solve_line(
        &self,
        line: &Line<'_>,
        reader: &Reader<'_>,
        notes: &mut Vec<Message>,
    ) -> Result<Solved, Error> {
        let solve = |notes: &mut Vec<Message>| {
            let sum = reader.read(&self.position, line.text, convention(self.misere))?;
            for note in sum.notes().into_iter().map(Message::from) {
                notes.extend((!notes.contains(&note)).then_some(note));
            }
            Ok((sum.analyse_briefly(self.moves)?, sum.convention() == Convention::Misere))
        };
        match solve(notes) {
            Ok((analysis, misere)) => {
                let stop = analysis.stop;
                Ok(Solved::new(analysis, misere, stop, Vec::new()))
            }
            Err(GameError::Stopped(stop)) => {
                Ok(Solved::new(Analysis::default(), self.misere, Some(stop), Vec::new()))
            }
            Err(error) => Err(line.invalid(Error::from(error).message()).into()),
        }
    }
}

/// In a list that may be half empty.
fn bytes_of(answer: &Solved) -> u64 {
    let moves = answer.winning_moves.iter().chain(&answer.drawing_moves);
    let words = moves.flat_map(|option| option.to.iter().chain([&option.text]));
    let of_words: usize =
        words.map(|word| size_of::<String>() + ALLOCATION_OVERHEAD + word.len()).sum();
    (2 * size_of::<SolvedLine>() + of_words) as u64
}

impl Answer for SolvedBatch {
    fn write(&mut self, format: Format, _: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<Batch>()?;
        if format == Format::Json {
            return write_json(self, out);
        }
        let mut out = BufWriter::new(out);
        for SolvedLine { solved, .. } in &self.answers {
            out.write_all(solved.outcome.map_or("unknown", text::word).as_bytes())?;
            for option in solved.winning_moves.iter().chain(&solved.drawing_moves) {
                let rule =
                    option.rules.first().map(|rule| format!(" ({rule})")).unwrap_or_default();
                write!(out, "\t{}{}", printable(&option.text), printable(&rule))?;
            }
            writeln!(out)?;
        }
        out.into_inner().map_err(io::Error::from)?;
        Ok(())
    }

    fn verdict(&self) -> Verdict {
        Verdict::Answered.unless_stopped(self.stop)
    }

    fn notes(&self) -> Vec<String> {
        self.notes.iter().map(Message::with_flags).collect()
    }

    fn messages(&self) -> Vec<Message> {
        self.notes.clone()
    }

    fn when_cut_short(&self, format: Format) -> WhenCutShort {
        if format == Format::Json { WhenCutShort::SaysSo } else { WhenCutShort::TrueButSilent }
    }
}
