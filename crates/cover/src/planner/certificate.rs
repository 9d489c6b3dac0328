//! Puts an outcome and its proof in the user's names, for the checker.

use std::io;

use hardnut_proof::cover::Decimal;
use hardnut_proof::plan::{self, Candidate, Member, Problem, Quota, Skill};
use hardnut_proof::{Certificate, cover};

use super::outcome::Evidence;
use super::{Outcome, Question};
use crate::{Labels, Rule, RuleKind, Status, Terms};

/// A certificate of kind `cover`, in the oldest version that can hold it.
#[derive(Clone, Debug)]
pub enum Certified {
    /// Version 1.
    Plain(Certificate<cover::Claim>),
    /// Version 2.
    General(Certificate<plan::Claim>),
}

impl Certified {
    /// Writes the JSON document that the checker reads.
    pub fn write(&self, out: impl io::Write) -> io::Result<()> {
        match self {
            Self::Plain(certificate) => certificate.write(out),
            Self::General(certificate) => certificate.write(out),
        }
    }
}

impl Outcome {
    /// The certificate of this outcome of `question`, if it was solved
    /// [with a proof](crate::Options::with_proof). It panics if a label is missing, or if a cap or
    /// a quota has no group.
    pub fn into_certificate(mut self, question: Question, labels: Labels) -> Option<Certified> {
        Some(match self.evidence.take()? {
            Evidence::Plain(proof) => {
                let solution = self.into_solution(proof);
                Certified::Plain(solution.into_certificate(question.instance, labels)?)
            }
            Evidence::General(proof) => {
                let claim = self.claim(question.terms, &labels);
                let problem = problem(question, labels);
                Certified::General(Certificate { problem, claim, proof })
            }
        })
    }

    fn claim(self, terms: &Terms, labels: &Labels) -> plan::Claim {
        let cost = |cost| Decimal::new(cost, labels.decimals);
        let weight =
            |weight| terms.has_goals().then(|| Decimal::new(weight, terms.weight_decimals));
        let has_bounds = self.status != Status::Infeasible;
        let totals = self.plan.as_ref().map(|plan| (plan.cost, plan.weight));
        let members = self.plan.into_iter().flat_map(|plan| plan.members).map(|member| Member {
            name: labels.candidates[member.candidate].clone(),
            count: member.count,
            assigned: member.assigned,
        });
        plan::Claim {
            status: self.status,
            cost: totals.map(|(total, _)| cost(total)),
            lower_bound: has_bounds.then(|| cost(self.lower_bound)),
            covered_weight: totals.and_then(|(_, total)| weight(total)),
            upper_bound: weight(self.upper_bound).filter(|_| has_bounds),
            members: members.collect(),
        }
    }
}

fn problem(question: Question, labels: Labels) -> Problem {
    let Question { instance, terms } = question;
    let rules = terms.rules.iter().map(|rule| stated(rule, &labels.candidates)).collect();
    let skills = (0..).zip(labels.skills).map(|(skill, name)| Skill {
        name,
        need: instance.need(skill),
        weight: terms.weight(skill),
    });
    let candidates = labels.candidates.into_iter().enumerate().map(|(candidate, name)| Candidate {
        name,
        cost: instance.cost(candidate),
        role: instance.role(candidate),
        copies: Some(terms.copies_of(candidate, instance)).filter(|&it| it != Terms::ANY_NUMBER),
        skills: instance.skills(candidate).to_vec(),
        columns: Default::default(),
    });
    let mut candidates: Vec<Candidate> = candidates.collect();
    for rule in &terms.rules {
        let Some(group) = &rule.group else { continue };
        for &candidate in &rule.candidates {
            candidates[candidate as usize]
                .columns
                .insert(group.column.clone(), group.value.clone());
        }
    }
    Problem {
        decimals: labels.decimals,
        weight_decimals: terms.weight_decimals,
        budget: terms.budget,
        max_members: terms.max_members,
        max_skills: terms.max_skills,
        skills: skills.collect(),
        candidates,
        rules,
    }
}

fn stated(rule: &Rule, names: &[String]) -> plan::Rule {
    let named = || rule.candidates.iter().map(|&it| names[it as usize].clone()).collect();
    let quota = |count| {
        let group = rule.group.clone().expect("a user's cap or quota is on a group");
        Quota { count, column: group.column, value: group.value }
    };
    match rule.kind {
        RuleKind::AtMost(count) => plan::Rule::AtMost(quota(count)),
        RuleKind::AtLeast(count) => plan::Rule::AtLeast(quota(count)),
        RuleKind::Apart => plan::Rule::Apart(named()),
        RuleKind::Together => plan::Rule::Together(named()),
    }
}
