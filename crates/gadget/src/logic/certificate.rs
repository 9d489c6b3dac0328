//! A minimised function in the checker's terms.

use hardnut_proof::logic as proof;
use hardnut_proof::{Certificate, Watch};

use super::best::{Bound, Reason};
use super::cube::Implicant;
use super::function::{Entry, Form, Function, Value};
use super::{Goal, Minimised};

impl Minimised {
    /// The proof that it is a cover of `function`, and of its lower bound. There is none unless it
    /// was found [with a proof](super::minimise).
    pub fn certificate(&self, function: &Function) -> Option<Certificate<proof::Claim>> {
        let Bound { cubes, witnesses, reason } = &self.bound;
        let chart = match reason {
            Reason::Apart => None,
            Reason::Chart(proof) => Some(proof.clone()?),
        };
        let inputs = function.inputs.len();
        let mut certificate = self.without_bound(function);
        certificate.problem.propagation_complete = self.goal == Goal::PropagatingClauses;
        certificate.claim.lower_bound = *cubes as u64;
        certificate.proof.chart = chart;
        certificate.proof.witnesses =
            witnesses.iter().map(|witness| (witness.cube.spell(inputs), witness.output)).collect();
        Some(certificate)
    }

    /// Whether the checker, which shares no code with the search, finds it right on every row.
    pub(super) fn is_right(&self, function: &Function) -> bool {
        self.without_bound(function).check(&mut Watch::none()).is_ok()
    }

    fn without_bound(&self, function: &Function) -> Certificate<proof::Claim> {
        let inputs = function.inputs.len();
        let outputs = 0..function.outputs.len();
        let entry = |entry: &Entry| {
            let digit = |output| entry.value(output).map_or('~', Value::digit);
            entry.cube.spell(inputs) + " " + &String::from_iter(outputs.clone().map(digit))
        };
        let form = self.goal.form();
        let cube = |implicant: &Implicant| implicant.spell(form, function, '~');
        Certificate {
            problem: proof::Problem {
                inputs: function.inputs.clone(),
                outputs: function.outputs.clone(),
                entries: function.entries.iter().map(entry).collect(),
                otherwise: function.otherwise.digit(),
                form: if form == Form::Dnf { proof::Form::Dnf } else { proof::Form::Cnf },
                propagation_complete: false,
            },
            claim: proof::Claim { cubes: self.cover.iter().map(cube).collect(), lower_bound: 0 },
            proof: proof::Proof { order: self.order.clone(), witnesses: Vec::new(), chart: None },
        }
    }
}
