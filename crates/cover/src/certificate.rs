//! Puts a solution and its proof in the user's names, for the checker.

use hardnut_proof::Certificate;
use hardnut_proof::cover::{Candidate, Claim, Decimal, Problem, Proof, Shortfall, Skill};

use crate::{Instance, Solution, Status};

/// How the user knows the numbers of an [`Instance`].
#[derive(Clone, Debug)]
pub struct Labels {
    /// A name for each candidate; no two are equal.
    pub candidates: Vec<String>,
    /// A name for each skill.
    pub skills: Vec<String>,
    /// How many of the last digits of each cost follow the decimal point; at most 64.
    pub decimals: u32,
}

impl Solution {
    /// The certificate of this solution of `instance`, if it was solved
    /// [with a proof](crate::Options::with_proof). It panics if a label is missing.
    pub fn into_certificate(
        mut self,
        instance: &Instance,
        labels: Labels,
    ) -> Option<Certificate<Claim>> {
        let proof = self.proof.take()?;
        let claim = self.claim(&labels);
        Some(Certificate { problem: problem(instance, labels), claim, proof })
    }

    /// The proof of its bound alone, for a checker that makes the instance by itself.
    #[doc(hidden)]
    pub fn into_proof(self) -> Option<Proof> {
        self.proof
    }

    fn claim(&self, labels: &Labels) -> Claim {
        let decimal = |cost| Decimal::new(cost, labels.decimals);
        let members = self.team.iter().flat_map(|team| &team.members);
        let shortfalls = self.shortfalls.iter().map(|shortfall| Shortfall {
            skill: labels.skills[shortfall.skill as usize].clone(),
            need: shortfall.need,
            available: shortfall.available,
        });
        Claim {
            status: self.status,
            cost: self.team.as_ref().map(|team| decimal(team.cost)),
            lower_bound: (self.status != Status::Infeasible).then(|| decimal(self.lower_bound)),
            chosen: members.map(|&member| labels.candidates[member].clone()).collect(),
            shortfalls: shortfalls.collect(),
        }
    }
}

fn problem(instance: &Instance, labels: Labels) -> Problem {
    let counts = (instance.candidate_count(), instance.skill_count());
    assert_eq!((labels.candidates.len(), labels.skills.len()), counts, "a label for each");
    let skills = labels.skills.into_iter().zip(instance.needs());
    let candidates = labels.candidates.into_iter().enumerate().map(|(candidate, name)| Candidate {
        name,
        cost: instance.cost(candidate),
        role: instance.role(candidate),
        skills: instance.skills(candidate).to_vec(),
    });
    Problem {
        decimals: labels.decimals,
        skills: skills.map(|(name, &need)| Skill { name, need }).collect(),
        candidates: candidates.collect(),
    }
}
