//! Lazy lists: a position may have 10^18 moves, so they are handed to a visitor that can stop.

use crate::Error;
use crate::search::Halt;

/// Receives the items of a lazy list.
pub(crate) type Visit<'a, T> = &'a mut dyn FnMut(T) -> Walk;

/// How a walk over a lazy list ended. Pass on a visitor's result, and any [`Error`], with `?`.
pub(crate) type Walk = Result<(), Cut>;

/// Why a walk ended early.
#[derive(Debug)]
pub(crate) enum Cut {
    Enough,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Cut {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// Runs `walk` until `keep` returns false.
pub(crate) fn visit_while<T>(
    walk: impl FnOnce(Visit<'_, T>) -> Walk,
    mut keep: impl FnMut(T) -> Result<bool, Error>,
) -> Result<(), Error> {
    match walk(&mut |item| if keep(item)? { Ok(()) } else { Err(Cut::Enough) }) {
        Ok(()) | Err(Cut::Enough) => Ok(()),
        Err(Cut::Failed(error)) => Err(error),
    }
}

/// The first item of `walk`.
pub(crate) fn first<T>(walk: impl FnOnce(Visit<'_, T>) -> Walk) -> Result<Option<T>, Error> {
    Ok(leading(walk, 1)?.pop())
}

/// The first `count` items of `walk`, which is at least 1.
pub(crate) fn leading<T>(
    walk: impl FnOnce(Visit<'_, T>) -> Walk,
    count: usize,
) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    visit_while(walk, |item| {
        items.push(item);
        Ok(items.len() < count)
    })?;
    Ok(items)
}

/// Hands the items of `walk` to the search engine.
pub(crate) fn offer_all<T>(
    walk: impl FnOnce(Visit<'_, T>) -> Walk,
    mut offer: impl FnMut(T) -> Result<(), Halt<Error>>,
) -> Result<(), Halt<Error>> {
    let mut offered = Ok(());
    visit_while(walk, |item| {
        offered = offer(item);
        Ok(offered.is_ok())
    })?;
    offered
}
