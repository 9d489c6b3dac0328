//! The files in a folder, for Dask to share out.

use hardnut::gaps::Account;
use hardnut::{Budget, Disk};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::wording::Worded;

/// The files that `gaps` would read for `name`, and its notes on those that it would pass over.
#[pyfunction]
pub(crate) fn files_of(py: Python<'_>, name: &str) -> PyResult<(Vec<String>, Vec<Worded>)> {
    let budget = Budget::new();
    let mut account = Account::default();
    let files =
        py.detach(|| hardnut_gaps::files_of(name, &Disk::new(&budget), &mut account, &budget));
    let files = files.map_err(|error| exception(py, error.into()))?;
    Ok((files, account.messages().into_iter().map(Worded).collect()))
}
