//! Makes a core minimal, by asking of each variable whether the others are a core without it.

use hardnut_budget::Effort;

use super::Formula;
use super::sat::{Core, Outcome, Variable};

/// A variable that has not been shown to be spare after this many conflicts stays.
const CONFLICTS_PER_VARIABLE: u64 = 100;

/// A core, whose variables are those that are `needed`, those `untried`, and the one on trial.
pub(super) struct Shrinking {
    core: Core,
    needed: Vec<Variable>,
    /// The next one last.
    untried: Vec<Variable>,
    on_trial: Option<Variable>,
}

impl Shrinking {
    pub(super) fn new(core: Core, formula: &mut Formula) -> Self {
        // A core pays its least weight, so the lightest variables are the best to lose.
        let mut untried = core.variables.clone();
        untried.sort_by_key(|&variable| std::cmp::Reverse(formula.objective.weight(variable)));
        Self { core, needed: Vec::new(), untried, on_trial: None }
    }

    pub(super) fn core(&self) -> &Core {
        &self.core
    }

    /// Puts the next variable on trial, and returns true, unless there is none worth it.
    pub(super) fn ask(&mut self, formula: &mut Formula, effort: &mut Effort) -> bool {
        self.on_trial = self.untried.pop().filter(|_| self.core.variables.len() > 1);
        if self.on_trial.is_some() {
            let others = [&self.needed[..], &self.untried[..]].concat();
            formula.ask(others, CONFLICTS_PER_VARIABLE, effort);
        }
        self.on_trial.is_some()
    }

    /// Takes the answer. A smaller core may be rid of many variables at once.
    pub(super) fn heed(&mut self, outcome: Outcome) {
        let Outcome::Core(core) = outcome else { return self.needed.extend(self.on_trial) };
        let mut kept = core.variables.clone();
        kept.sort_unstable();
        self.needed.retain(|variable| kept.binary_search(variable).is_ok());
        self.untried.retain(|variable| kept.binary_search(variable).is_ok());
        self.core = core;
    }
}
