//! The typed entry: candidates and needs as values.

use std::collections::{HashMap, HashSet};

use hardnut_cover::staffing::{self, Column, NamedRule, NamedTerms, Quota};
use hardnut_input::quoted;
use hardnut_input::table::Number;

use super::inquiry::{Extras, Inquiry};
use super::{Instance, Labels, Role, Staffing};
use crate::{Budget, Certificate, Error};

/// A person, a site or a test that may be chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    name: String,
    cost: u64,
    skills: Vec<String>,
    role: Role,
    copies: Option<u32>,
    /// Headings and values. A later entry for a heading overrides an earlier one.
    columns: Vec<(String, String)>,
}

impl Candidate {
    /// Names are anything that displays, numbers too, and match exactly. The cost is in the
    /// smallest unit, such as cents. A repeated skill counts once.
    pub fn new(name: impl ToString, cost: u64, skills: impl IntoIterator<Item: ToString>) -> Self {
        let skills = texts(skills);
        Self {
            name: name.to_string(),
            cost,
            skills,
            role: Role::Optional,
            copies: None,
            columns: Vec::new(),
        }
    }

    /// The same candidate, who may, must or must not be chosen.
    #[must_use]
    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// The same candidate, who may be chosen up to this many times, even under
    /// [`Problem::with_reuse`]. `u32::MAX` sets no limit.
    #[must_use]
    pub fn with_copies(self, copies: u32) -> Self {
        Self { copies: Some(copies), ..self }
    }

    /// The same candidate, with a `value` such as a department, by which [`Problem::at_most`] and
    /// [`Problem::at_least`] group. Values match whatever their case and spacing.
    #[must_use]
    pub fn with_column(mut self, column: impl ToString, value: impl ToString) -> Self {
        self.columns.push((column.to_string(), value.to_string()));
        self
    }
}

/// A weighted set multicover problem. Unless a need says otherwise, each skill that any candidate
/// has needs one holder.
///
/// ```
/// use hardnut::Budget;
/// use hardnut::cover::{Candidate, Problem};
///
/// let problem = Problem::new([
///     Candidate::new("Ana", 30, ["Math", "Art"]),
///     Candidate::new("Bo", 20, ["Math"]),
///     Candidate::new("Cyril", 15, ["Art"]),
/// ]);
/// assert_eq!(problem.solve(&Budget::new())?.chosen, ["Ana"]);
/// assert_eq!(problem.with_need("Art", 2).solve(&Budget::new())?.chosen, ["Ana", "Cyril"]);
/// # Ok::<(), hardnut::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    candidates: Vec<Candidate>,
    /// A later entry for a skill overrides an earlier one.
    needs: Vec<(String, u32)>,
    default_need: u32,
    /// Overridden in the same way.
    weights: Vec<(String, u64)>,
    /// Without weights and copies, which it holds by number.
    terms: NamedTerms,
    extras: Extras,
}

impl Problem {
    /// No two candidates may have the same name, and their costs may add up to 10^18.
    pub fn new(candidates: impl IntoIterator<Item = Candidate>) -> Self {
        Self {
            candidates: candidates.into_iter().collect(),
            needs: Vec::new(),
            default_need: 1,
            weights: Vec::new(),
            terms: NamedTerms::default(),
            extras: Extras::default(),
        }
    }

    /// The same problem, in which `skill` needs this many holders, even if nobody has it.
    #[must_use]
    pub fn with_need(mut self, skill: impl ToString, holders: u32) -> Self {
        self.needs.push((skill.to_string(), holders));
        self
    }

    /// The same problem, in which each skill without a need of its own needs this many holders.
    #[must_use]
    pub fn with_default_need(self, holders: u32) -> Self {
        Self { default_need: holders, ..self }
    }

    /// The same problem, in which the team costs at most `cost`. Needs become goals: the best team
    /// meets those of the most [weight](Self::with_weight) in full, and is the cheapest that does.
    #[must_use]
    pub fn with_budget(mut self, cost: u64) -> Self {
        self.terms.budget = Some(Number::new(cost.into(), 0));
        self
    }

    /// The same problem, in which the team has at most this many members, and not 0. Needs become
    /// goals, as under a [budget](Self::with_budget).
    #[must_use]
    pub fn with_max_members(mut self, members: u32) -> Self {
        self.terms.max_members = Some(members);
        self
    }

    /// The same problem, in which a member counts towards at most this many skills, and not 0.
    #[must_use]
    pub fn with_max_skills(mut self, skills: u32) -> Self {
        self.terms.max_skills = Some(skills);
        self
    }

    /// The same problem, in which it is worth `weight`, and not 1, to meet the need of `skill`.
    /// That counts only where needs are goals. The weights may add up to 10^18, and a skill that
    /// no candidate or need names is an error.
    #[must_use]
    pub fn with_weight(mut self, skill: impl ToString, weight: u64) -> Self {
        self.weights.push((skill.to_string(), weight));
        self
    }

    /// The same problem, in which a candidate may be chosen any number of times, unless they have
    /// a number of [copies](Candidate::with_copies).
    #[must_use]
    pub fn with_reuse(mut self) -> Self {
        self.terms.reuse = true;
        self
    }

    /// The same problem, in which at most so many `members` have `value` in a
    /// [column](Candidate::with_column). Without a value, that holds for each. A column or a value
    /// that nobody has is an error.
    #[must_use]
    pub fn at_most(self, members: u32, column: impl ToString, value: Option<&str>) -> Self {
        self.with_rule(NamedRule::AtMost(quota(members, column, value)))
    }

    /// Like [`at_most`](Self::at_most), for the fewest members.
    #[must_use]
    pub fn at_least(self, members: u32, column: impl ToString, value: Option<&str>) -> Self {
        self.with_rule(NamedRule::AtLeast(quota(members, column, value)))
    }

    /// The same problem, in which at most one of these is chosen. They must be the names of two
    /// or more candidates.
    #[must_use]
    pub fn apart(self, names: impl IntoIterator<Item: ToString>) -> Self {
        self.with_rule(NamedRule::Apart(texts(names)))
    }

    /// Like [`apart`](Self::apart), where all of them are chosen, or none.
    #[must_use]
    pub fn together(self, names: impl IntoIterator<Item: ToString>) -> Self {
        self.with_rule(NamedRule::Together(texts(names)))
    }

    fn with_rule(mut self, rule: NamedRule) -> Self {
        self.terms.rules.push(rule);
        self
    }

    /// The same problem, whose answer has a [`curve`](Staffing::curve). That takes up to 300 more
    /// searches.
    #[must_use]
    pub fn with_curve(mut self) -> Self {
        self.extras.curve = true;
        self
    }

    /// The same problem, whose answer has a [`what_if`](Staffing::what_if) and the cost of every
    /// rule. That takes a few more searches for each skill, and one for each rule.
    #[must_use]
    pub fn with_what_if(mut self) -> Self {
        self.extras.what_if = true;
        self
    }

    /// The same problem, whose answer lists next whoever adds most for their cost.
    #[must_use]
    pub fn in_order(mut self) -> Self {
        self.extras.order = true;
        self
    }

    /// The best team, or what makes one impossible. The problem is NP-hard, so no time can be
    /// promised: a limit leaves the best team so far, and bounds on the best.
    pub fn solve(&self, budget: &Budget) -> Result<Staffing, Error> {
        let problem = &self.numbered()?;
        let inquiry = Inquiry { problem, extras: &self.extras, lowered: &[], earlier: None };
        Ok(inquiry.run(budget)?.answer)
    }

    /// Like [`solve`](Self::solve), with the proof. After a limit, that proves only the bounds.
    pub fn prove(&self, budget: &Budget) -> Result<(Staffing, Certificate), Error> {
        let problem = self.numbered()?;
        let extras = &Extras { proof: true, ..self.extras.clone() };
        let findings =
            Inquiry { problem: &problem, extras, lowered: &[], earlier: None }.run(budget)?;
        let proof = problem.into_certificate(findings.outcome).expect("a proof was asked for");
        Ok((findings.answer, Certificate::written_by(|out| proof.write(out))?))
    }

    /// Numbers the candidates in their order, and the skills as they are first met.
    fn numbered(&self) -> Result<staffing::NamedInstance, Error> {
        let mut instance = Instance::new();
        let mut labels = Labels { candidates: Vec::new(), skills: Vec::new(), decimals: 0 };
        let mut numbers = HashMap::new();
        let held = self.candidates.iter().flat_map(|candidate| &candidate.skills);
        for skill in held.chain(self.needs.iter().map(|(skill, _)| skill)) {
            numbers.entry(skill).or_insert_with(|| {
                labels.skills.push(skill.clone());
                instance.add_skill(self.default_need)
            });
        }
        for (skill, holders) in &self.needs {
            instance.set_need(numbers[skill], *holders);
        }
        let mut names = HashSet::new();
        for Candidate { name, cost, skills, role, .. } in &self.candidates {
            if !names.insert(name) {
                return Err(Error::invalid(format!("two candidates are called {}", quoted(name))));
            }
            let skills = skills.iter().map(|skill| numbers[skill]);
            let candidate = instance.add_candidate(*cost, skills).map_err(Error::invalid)?;
            instance.set_role(candidate, *role);
            labels.candidates.push(name.clone());
        }
        let mut terms = self.terms.clone();
        for (skill, weight) in &self.weights {
            let unknown =
                || Error::invalid(format!("there is no skill {} to weigh", quoted(skill)));
            let skill = *numbers.get(skill).ok_or_else(unknown)?;
            terms.weights.push((skill, Number::new((*weight).into(), 0)));
        }
        let copies = self.candidates.iter().map(|candidate| candidate.copies).enumerate();
        terms.copies = copies.filter_map(|(number, copies)| Some((number, copies?))).collect();
        let problem = staffing::NamedInstance::labelled(instance, labels);
        problem.with_terms(terms, self.columns()?, &Budget::new()).map_err(|error| {
            error.stop().map_or_else(|| Error::refusal(error.message()), Error::Stopped)
        })
    }

    /// The columns that any candidate has, as they are first met.
    fn columns(&self) -> Result<Vec<Column>, Error> {
        let mut columns = Vec::new();
        let mut places = HashMap::new();
        for (number, candidate) in self.candidates.iter().enumerate() {
            for (heading, value) in &candidate.columns {
                if heading.trim().is_empty() {
                    let name = quoted(&candidate.name);
                    return Err(Error::invalid(format!("a column of {name} has no heading")));
                }
                let place = *places.entry(heading).or_insert_with(|| {
                    let cells = vec![String::new(); self.candidates.len()];
                    columns.push(Column { heading: heading.clone(), cells });
                    columns.len() - 1
                });
                columns[place].cells[number].clone_from(value);
            }
        }
        Ok(columns)
    }
}

fn texts(names: impl IntoIterator<Item: ToString>) -> Vec<String> {
    names.into_iter().map(|name| name.to_string()).collect()
}

fn quota(members: u32, column: impl ToString, value: Option<&str>) -> Quota {
    Quota { members, column: column.to_string(), value: value.map(str::to_owned) }
}

#[cfg(test)]
mod tests {
    use hardnut_cover::{RuleKind, Terms};

    use super::*;

    fn problem() -> Problem {
        Problem::new([
            Candidate::new("Ana", 30, ["Math", "Art"]).with_column("Wing", "East").with_copies(2),
            Candidate::new("Bo", 20, ["Math"]).with_column("Wing", "West"),
            Candidate::new("Cy", 15, ["Art"]).with_column("Wing", "east"),
        ])
    }

    #[test]
    fn the_builders_state_the_terms() {
        let limited = problem().with_budget(50).with_max_members(3).with_max_skills(1);
        let grouped = limited.at_most(1, "Wing", None).at_least(2, "Wing", Some("West"));
        let named = grouped.apart(["Cy", "Ana"]).together(["Bo", "Cy"]);
        let numbered = named.with_weight("Art", 7).with_reuse().numbered().unwrap();
        let terms = numbered.terms();
        assert_eq!(
            (terms.budget, terms.max_members, terms.max_skills),
            (Some(50), Some(3), Some(1))
        );
        assert_eq!(terms.weights, [1, 7]);
        assert_eq!(terms.copies, [2, Terms::ANY_NUMBER, Terms::ANY_NUMBER]);
        let rules: Vec<_> = terms.rules.iter().map(|rule| (rule.kind, &*rule.candidates)).collect();
        let expected = [
            (RuleKind::AtMost(1), &[0, 2][..]),
            (RuleKind::AtMost(1), &[1]),
            (RuleKind::AtLeast(2), &[1]),
            (RuleKind::Apart, &[0, 2]),
            (RuleKind::Together, &[1, 2]),
        ];
        assert_eq!(rules, expected);
    }

    #[test]
    fn an_unknown_name_is_a_fault_of_the_request() {
        for (problem, expected) in [
            (problem().apart(["Anna", "Bo"]), "did you mean \"Ana\"?"),
            (problem().at_most(1, "Wings", None), "did you mean \"Wing\"?"),
            (problem().with_weight("Law", 2), "there is no skill \"Law\""),
        ] {
            let error = problem.numbered().unwrap_err();
            assert!(matches!(error, Error::Invalid(_)), "{error:?}");
            assert!(error.to_string().contains(expected), "{error}");
        }
    }
}
