//! The limits that every function takes.

use std::time::Duration;

use hardnut::{Budget, parse_size};
use pyo3::prelude::*;

use crate::errors::input_error;

#[derive(FromPyObject)]
pub(crate) struct Limits {
    time_limit: Option<f64>,
    memory: Option<String>,
    threads: Option<i64>,
}

impl Limits {
    pub(crate) fn budget(&self) -> PyResult<Budget> {
        let mut budget = Budget::new();
        if let Some(seconds) = self.time_limit {
            let limit = Duration::try_from_secs_f64(seconds)
                .map_err(|_| input_error("time_limit must be a number of seconds, such as 0.5"))?;
            budget = budget.with_time_limit(limit);
        }
        if let Some(size) = &self.memory {
            budget = budget.with_memory(parse_size(size).map_err(input_error)?);
        }
        if let Some(threads) = self.threads {
            let threads = u16::try_from(threads).ok().filter(|&threads| threads > 0);
            let threads = threads.ok_or_else(|| input_error("threads must be from 1 to 65535"))?;
            budget = budget.with_threads(threads.into());
        }
        Ok(budget)
    }
}
