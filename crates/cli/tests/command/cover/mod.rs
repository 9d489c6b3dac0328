//! `cover` and `contest headmaster`.

mod answers;
mod formats;
mod headmaster;
mod limits;
mod map;
mod plans;
mod reading;
mod suites;
mod wording;

use crate::sandbox::Sandbox;

fn with_examples() -> Sandbox {
    let names = ["staff.csv", "skills.csv", "needs.csv", "coverage.json", "junit.xml"];
    let copy = |sandbox: Sandbox, name| sandbox.with_project_file(&format!("examples/{name}"));
    names.into_iter().fold(Sandbox::new(), copy)
}
