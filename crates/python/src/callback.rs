//! A game whose moves come from a Python function.

use hardnut::game::search::{Convention, Game, Halt, Moves, Options, SearchError, solve};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyType};

use crate::errors::explained;
use crate::limits::Limits;

/// A dictionary entry, its number and a list slot, beside the position's own object.
const BYTES_TO_NUMBER_A_POSITION: usize = 150;
/// A callback may be slow, so every call counts as enough work to check the limits.
const STEPS_A_CALL: u64 = 1 << 16;

/// Positions are numbered as they are met, so that Python hashes and compares them, and may fail.
struct Callback<'py> {
    moves: Bound<'py, PyAny>,
    sum_type: Bound<'py, PyType>,
    numbers: Bound<'py, PyDict>,
    positions: Bound<'py, PyList>,
}

impl<'py> Callback<'py> {
    fn number(&self, position: &Bound<'py, PyAny>) -> PyResult<usize> {
        let unhashable = |error| explained(position.py(), error, "a position must be hashable");
        if let Some(number) = self.numbers.get_item(position).map_err(unhashable)? {
            return number.extract();
        }
        self.numbers.set_item(position, self.positions.len())?;
        self.positions.append(position)?;
        Ok(self.positions.len() - 1)
    }

    fn parts(&self, option: &Bound<'py, PyAny>) -> PyResult<Vec<usize>> {
        if option.is_instance(&self.sum_type)? {
            option.try_iter()?.map(|part| self.number(&part?)).collect()
        } else {
            Ok(vec![self.number(option)?])
        }
    }

    fn objects(&self, numbers: &[usize]) -> PyResult<Vec<Bound<'py, PyAny>>> {
        numbers.iter().map(|&number| self.positions.get_item(number)).collect()
    }
}

impl Game for Callback<'_> {
    type Position = usize;
    type Error = PyErr;

    fn moves(&self, &position: &usize, moves: &mut Moves<'_, Self>) -> Result<(), Halt<PyErr>> {
        moves.spend(STEPS_A_CALL)?;
        let options = self.moves.call1((self.positions.get_item(position)?,))?;
        let no_list =
            |error| explained(options.py(), error, "moves must return the next positions");
        for option in options.try_iter().map_err(no_list)? {
            // A built-in iterator runs no bytecode, so the interpreter would miss Ctrl-C.
            self.moves.py().check_signals()?;
            moves.spend(STEPS_A_CALL >> 4)?;
            moves.to_sum(self.parts(&option?)?)?;
        }
        Ok(())
    }

    fn heap_bytes(&self, &position: &usize) -> usize {
        let size = self.positions.get_item(position).and_then(|it| it.call_method0("__sizeof__"));
        BYTES_TO_NUMBER_A_POSITION + size.and_then(|size| size.extract()).unwrap_or(0)
    }
}

#[derive(IntoPyObject)]
pub(crate) struct Searched<'py> {
    outcome: String,
    grundy: Option<u64>,
    /// For each winning move, the parts that it leaves.
    winning_moves: Vec<Vec<Bound<'py, PyAny>>>,
    more_moves: bool,
}

#[derive(IntoPyObject)]
pub(crate) enum Ending<'py> {
    Searched(Searched<'py>),
    /// The limit that ran out, in words.
    Stopped(String),
}

/// Solves `position`. It holds the GIL, which `moves` needs.
#[pyfunction]
pub(crate) fn search<'py>(
    moves: Bound<'py, PyAny>,
    position: Bound<'py, PyAny>,
    sum_type: Bound<'py, PyType>,
    misere: bool,
    max_moves: usize,
    limits: Limits,
) -> PyResult<Ending<'py>> {
    let py = moves.py();
    let game = Callback { moves, sum_type, numbers: PyDict::new(py), positions: PyList::empty(py) };
    let convention = if misere { Convention::Misere } else { Convention::Normal };
    let options = Options::default().with_convention(convention).with_max_moves(max_moves);
    let solution = match solve(&game, game.number(&position)?, &options, &limits.budget()?) {
        Ok(solution) => solution,
        Err(SearchError::Game(exception)) => return Err(exception),
        Err(limit) => return Ok(Ending::Stopped(limit.to_string())),
    };
    let leaves = solution.winning_moves.iter().map(|winning| game.objects(&winning.leaves));
    Ok(Ending::Searched(Searched {
        outcome: format!("{:?}", solution.outcome).to_lowercase(),
        grundy: solution.grundy,
        winning_moves: leaves.collect::<PyResult<_>>()?,
        more_moves: solution.more_moves,
    }))
}
