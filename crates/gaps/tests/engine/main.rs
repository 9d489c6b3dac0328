//! The engine through its public interface, against plain models.

mod audits;
mod calendar;
mod counters;
mod hints;
mod outcome;
#[cfg(feature = "parquet")]
mod parquet;
mod rows;
mod spring_cleaning;
mod summaries;
mod verdicts;
