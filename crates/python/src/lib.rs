//! `hardnut._native`: requests in as JSON, answers out as JSON. The typed layer is in Python.
#![forbid(unsafe_code)]

mod ask;
mod callback;
mod errors;
mod files;
mod folders;
mod help;
mod limits;
mod pins;
mod wording;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::ask::ask;
    #[pymodule_export]
    use crate::callback::search;
    #[pymodule_export]
    use crate::folders::files_of;
    #[pymodule_export]
    use crate::help::help;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `hardnut` command, and returns its exit code.
    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| hardnut_cli::run(arguments))
    }
}
