//! Which cases of a report are runs of which test.

use hardnut_budget::{Budget, Stop, steps};
use rustc_hash::FxHashMap;

use super::Case;

/// What tools put between a class and a test: JUnit and GoogleTest, Rust, nextest's list and its
/// libtest output, Surefire's `-Dtest`, and a folder of tracefiles.
const JOINTS: [&str; 6] = [".", "::", " ", "$", "#", "/"];

/// How an id was derived from a case. The surest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Spelling {
    Full,
    Bare,
    /// As LCOV, whose `TN:` has `_` for all but letters and digits.
    FullInLcov,
    BareInLcov,
}

/// For each of `ids`, the cases that it names by the surest spelling. An id that fits two
/// different tests equally well names none. Time is linear in the ids and the cases.
pub(super) fn runs_of(
    ids: &[String],
    cases: &[Case],
    budget: &Budget,
) -> Result<Vec<Vec<usize>>, Stop> {
    let mut tests: FxHashMap<String, Vec<usize>> = FxHashMap::default();
    for (test, id) in ids.iter().enumerate() {
        for key in [Some(id.clone()), as_pytest_reports(id)].into_iter().flatten() {
            tests.entry(key).or_default().push(test);
        }
    }
    let mut matches = vec![Vec::new(); ids.len()];
    let mut meter = budget.meter();
    for (run, case) in cases.iter().enumerate() {
        meter.spend(steps::RECORD * JOINTS.len() as u64)?;
        for (spelling, id) in spellings(case) {
            for &test in tests.get(&id).into_iter().flatten() {
                matches[test].push((spelling, run));
            }
        }
    }
    Ok(matches.into_iter().map(|matches| surest(&matches, cases)).collect())
}

fn surest(matches: &[(Spelling, usize)], cases: &[Case]) -> Vec<usize> {
    let best = matches.iter().map(|&(spelling, _)| spelling).min();
    let mut runs: Vec<usize> = matches
        .iter()
        .filter(|&&(spelling, _)| Some(spelling) == best)
        .map(|&(_, run)| run)
        .collect();
    runs.dedup();
    if runs.iter().any(|&run| cases[run].full_name(".") != cases[runs[0]].full_name(".")) {
        runs.clear();
    }
    runs
}

fn spellings(case: &Case) -> Vec<(Spelling, String)> {
    let full = JOINTS.map(|joint| (Spelling::Full, Spelling::FullInLcov, case.full_name(joint)));
    let bare = (Spelling::Bare, Spelling::BareInLcov, case.name.clone());
    let mut spellings = Vec::new();
    for (as_written, in_lcov, id) in full.into_iter().chain([bare]) {
        // Gradle reports a method as `adds()`.
        let method = id.strip_suffix("()").map(str::to_owned);
        for id in method.into_iter().chain([id]) {
            spellings.push((in_lcov, id.replace(|c: char| !c.is_ascii_alphanumeric(), "_")));
            spellings.push((as_written, id));
        }
    }
    spellings
}

/// `tests/test_a.py::Group::test_b[x::y]` becomes `tests.test_a.Group.test_b[x::y]`. The way
/// back is not unique, so names are only ever mapped in this direction.
fn as_pytest_reports(id: &str) -> Option<String> {
    let (path, parameters) = id.split_at(id.find('[').unwrap_or(id.len()));
    let (file, rest) = path.split_once("::")?;
    let module = file.strip_suffix(".py").unwrap_or(file).replace('/', ".");
    Some(format!("{module}.{}{parameters}", rest.replace("::", ".")))
}
