//! The planner as a whole, against brute force and the checker of certificates.

mod brute_force;
mod follow_ups;
mod forgeries;
mod generator;
mod optima;

use hardnut_budget::Budget;
use hardnut_proof::Watch;

use super::{Certified, Outcome, Question};
use crate::{Instance, Labels, Options, Terms};

/// A question that owns its parts.
#[derive(Clone, Debug)]
struct Case {
    instance: Instance,
    terms: Terms,
}

fn one_thread() -> Budget {
    Budget::new().with_threads(1)
}

/// Every other seed has cuts at once, which no small question would get by itself.
fn options(seed: u64) -> Options {
    Options { always_cuts: seed % 2 == 1, ..Options::new() }
}

impl Case {
    fn question(&self) -> Question<'_> {
        Question { instance: &self.instance, terms: &self.terms }
    }

    fn solve(&self, options: &Options) -> Outcome {
        self.question().solve(None, options, &one_thread()).unwrap()
    }

    /// Names candidates `c0`, `c1`, … and skills `s0`, `s1`, ….
    fn certificate(&self, outcome: Outcome) -> Certified {
        let names = |letter, count| (0..count).map(|number| format!("{letter}{number}")).collect();
        let candidates = names('c', self.instance.candidate_count());
        let labels =
            Labels { candidates, skills: names('s', self.instance.skill_count()), decimals: 0 };
        outcome.into_certificate(self.question(), labels).expect("a proof was asked for")
    }

    /// The checker must accept the proof of `outcome`, as it is written.
    fn check(&self, outcome: &Outcome) {
        let mut json = Vec::new();
        self.certificate(outcome.clone()).write(&mut json).unwrap();
        let json = String::from_utf8(json).unwrap();
        if let Err(rejection) = hardnut_proof::check(&json, &mut Watch::none()) {
            panic!("{rejection}: {json}");
        }
    }

    fn solve_and_check(&self, options: Options) -> Outcome {
        let outcome = self.solve(&options.with_proof(true));
        self.check(&outcome);
        outcome
    }
}
