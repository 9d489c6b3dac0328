//! Which test a context of coverage.py stands for.
//!
//! A context is `STATIC|TEST|PHASE`, and any part may be absent. The static part is the same for
//! a whole run, as with `--context=py311`. pytest-cov adds the phase.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

const PHASES: [&str; 3] = ["|run", "|setup", "|teardown"];

pub(super) struct Tests<'a> {
    /// The test of each context, or `None` if its lines ran outside any.
    pub(super) of_context: Vec<Option<&'a str>>,
    pub(super) static_contexts: BTreeSet<&'a str>,
}

impl<'a> Tests<'a> {
    /// `contexts` are all those of a report. Where none has a test after its static part, as with
    /// a run for `unit` and one for `e2e`, the static contexts are themselves the tests.
    pub(super) fn new(contexts: &'a [String]) -> Self {
        let phaseless = contexts.iter().filter(|context| without_phase(context) == *context);
        let phaseless: FxHashSet<&str> = phaseless.map(String::as_str).collect();
        let parts: Vec<_> =
            contexts.iter().map(|it| split(without_phase(it), &phaseless)).collect();
        let static_contexts: BTreeSet<&str> = parts.iter().filter_map(|&(part, _)| part).collect();
        let is_test = |test: &&str| !test.is_empty() && !static_contexts.contains(test);
        let of_context = parts.iter().map(|&(_, test)| Some(test).filter(is_test)).collect();
        Self { of_context, static_contexts }
    }
}

fn without_phase(context: &str) -> &str {
    PHASES.iter().find_map(|phase| context.strip_suffix(phase)).unwrap_or(context)
}

/// The static part and the test. A bar may also stand in a test's parameters, so it ends a static
/// part only before the path of a node id, or after what is a whole context elsewhere.
fn split<'a>(context: &'a str, phaseless: &FxHashSet<&str>) -> (Option<&'a str>, &'a str) {
    let bar = match context.split_once("::") {
        Some((path, _)) => path.rfind('|'),
        None => context.find('|').filter(|&bar| phaseless.contains(&context[..bar])),
    };
    bar.map_or((None, context), |bar| (Some(&context[..bar]), &context[bar + 1..]))
}
