//! The problem as variables and rows. Every team gives a point of the model that is as good, so a
//! model without a point has no team.
//!
//! Candidates with the same cost, role, needed skills and rules are one *kind*, unless a rule names
//! them. Needed skills with the same need and holders are one *goal*, unless members have a limit on
//! skills. Both are numbered as they first appear in the problem.
//!
//! | Variables, in order | Meaning |
//! |---|---|
//! | One for each kind | How many members are of that kind |
//! | One for each goal | 1 if its need is met. Where needs are no goals, it is always 1. |
//! | One for each kind that a rule names, and that can have several members | 1 if it has any |
//!
//! | Rows, in order | Meaning |
//! |---|---|
//! | 0 | The goals that are met have at least the weight in question |
//! | 1 | The team costs no more than the budget, nor than the cost in question |
//! | One for each goal | If it is met, it has enough holders |
//! | Two for each variable of the third sort | It is 1 if its kind has a member, and only then |
//! | One for a limit on members | |
//! | One for each rule | But for "together", two for each of its names after the first |

use std::collections::{BTreeMap, HashMap};

use super::row::{Range, Row, add_product};
use super::{Flaw, Problem, Rule};
use crate::{Rejection, Watch, require};

pub(super) struct Model {
    pub(super) ranges: Vec<Range>,
    pub(super) rows: Vec<Row>,
    kind_count: usize,
    goals: Vec<Goal>,
    max_skills: i128,
}

struct Kind {
    cost: u64,
    /// Those with a need, ascending.
    skills: Vec<u32>,
    /// The places of the rules that speak of it.
    rules: Vec<usize>,
    range: Range,
}

struct Goal {
    need: u32,
    weight: u64,
    /// Kinds, ascending.
    holders: Vec<usize>,
}

impl Model {
    /// The teams that meet at least `weight` for at most `cost`. `scopes` are those of the rules.
    pub(super) fn new(
        problem: &Problem,
        scopes: &[Vec<usize>],
        weight: i128,
        cost: i128,
        watch: &mut Watch<'_>,
    ) -> Result<Self, Rejection> {
        let kinds = kinds(problem, scopes, watch)?;
        let goals = goals(problem, &kinds, watch)?;
        let met = Range { lower: i128::from(!problem.has_goals()), upper: 1 };
        let mut model = Self {
            ranges: kinds.iter().map(|kind| kind.range).chain(goals.iter().map(|_| met)).collect(),
            rows: Vec::new(),
            kind_count: kinds.len(),
            goals,
            max_skills: problem.max_skills.map_or(i128::MAX, i128::from),
        };
        let weights = model.goals.iter().map(|goal| i128::from(goal.weight));
        model.add_row((kinds.len()..).zip(weights).collect(), weight)?;
        let costs = kinds.iter().map(|kind| -i128::from(kind.cost));
        let budget = problem.budget.map_or(cost, |budget| cost.min(budget.into()));
        model.add_row(costs.enumerate().collect(), -budget)?;
        for goal in 0..model.goals.len() as u32 {
            model.add_hall_row(&[goal], watch)?;
        }
        model.add_rules(problem, &kinds)?;
        Ok(model)
    }

    fn add_row(&mut self, terms: Vec<(usize, i128)>, least: i128) -> Result<(), Flaw> {
        self.rows.push(Row::new(terms, least, &self.ranges)?);
        Ok(())
    }

    /// The needs of those `goals` that are met add up to no more than the members can give them.
    /// A member gives at most one to each that they hold, and at most the limit on skills in all.
    pub(super) fn add_hall_row(
        &mut self,
        goals: &[u32],
        watch: &mut Watch<'_>,
    ) -> Result<(), Rejection> {
        let mut terms = BTreeMap::new();
        for (place, &number) in goals.iter().enumerate() {
            require(place == 0 || goals[place - 1] < number, || Flaw::Unknown(number))?;
            let goal = self.goals.get(number as usize).ok_or(Flaw::Unknown(number))?;
            watch.spend(1 + 20 * goal.holders.len() as u64)?;
            for &kind in &goal.holders {
                let given = terms.entry(kind).or_insert(0);
                *given = self.max_skills.min(*given + 1);
            }
            terms.insert(self.kind_count + number as usize, -i128::from(goal.need));
        }
        Ok(self.add_row(terms.into_iter().collect(), 0)?)
    }

    /// Every point has one value for a sum of its variables, so defining that loses no point.
    pub(super) fn add_counter(&mut self, parts: &[u32]) -> Result<(), Flaw> {
        let mut total = Range { lower: 0, upper: 0 };
        for &part in parts {
            let range = self.ranges.get(part as usize).ok_or(Flaw::Unknown(part))?;
            total.lower = add_product(total.lower, range.lower, 1)?;
            total.upper = add_product(total.upper, range.upper, 1)?;
        }
        let counter = self.ranges.len();
        self.ranges.push(total);
        for sign in [1, -1] {
            let terms = parts.iter().map(|&part| (part as usize, sign));
            self.add_row(terms.chain([(counter, -sign)]).collect(), 0)?;
        }
        Ok(())
    }

    fn add_rules(&mut self, problem: &Problem, kinds: &[Kind]) -> Result<(), Flaw> {
        // For each rule, a variable for each of its kinds: the count, or whether there is any.
        let mut scopes = vec![Vec::new(); problem.rules.len()];
        for (count, kind) in kinds.iter().enumerate() {
            let is_named = kind.rules.iter().any(|&rule| problem.rules[rule].is_about_names());
            let mut is_chosen = count;
            if is_named && kind.range.upper > 1 {
                is_chosen = self.ranges.len();
                self.ranges.push(Range { lower: 0, upper: 1 });
                self.add_row(vec![(is_chosen, kind.range.upper), (count, -1)], 0)?;
                self.add_row(vec![(count, 1), (is_chosen, -1)], 0)?;
            }
            for &rule in &kind.rules {
                scopes[rule].push(if problem.rules[rule].is_about_names() {
                    is_chosen
                } else {
                    count
                });
            }
        }
        if let Some(most) = problem.max_members {
            self.add_row((0..kinds.len()).map(|kind| (kind, -1)).collect(), -i128::from(most))?;
        }
        for (rule, scope) in problem.rules.iter().zip(scopes) {
            let each = |sign| scope.iter().map(|&variable| (variable, sign)).collect();
            match rule {
                Rule::AtMost(quota) => self.add_row(each(-1), -i128::from(quota.count))?,
                Rule::AtLeast(quota) => self.add_row(each(1), quota.count.into())?,
                Rule::Apart(_) => self.add_row(each(-1), -1)?,
                Rule::Together(_) => {
                    for &other in scope.iter().skip(1) {
                        self.add_row(vec![(scope[0], 1), (other, -1)], 0)?;
                        self.add_row(vec![(other, 1), (scope[0], -1)], 0)?;
                    }
                }
            }
        }
        Ok(())
    }
}

fn kinds(
    problem: &Problem,
    scopes: &[Vec<usize>],
    watch: &mut Watch<'_>,
) -> Result<Vec<Kind>, Rejection> {
    let mut rules_of = vec![Vec::new(); problem.candidates.len()];
    for (rule, scope) in scopes.iter().enumerate() {
        scope.iter().for_each(|&place| rules_of[place].push(rule));
    }
    let mut numbers = HashMap::new();
    let mut kinds = Vec::new();
    for (place, (candidate, rules)) in problem.candidates.iter().zip(rules_of).enumerate() {
        watch.spend(1 + 10 * (candidate.skills.len() + rules.len()) as u64)?;
        let mut skills = candidate.skills.clone();
        skills.retain(|&skill| problem.skills[skill as usize].need > 0);
        let name = rules.iter().any(|&rule| problem.rules[rule].is_about_names()).then_some(place);
        let key = (candidate.cost, candidate.role as u8, skills.clone(), rules.clone(), name);
        let number = *numbers.entry(key).or_insert(kinds.len());
        if number == kinds.len() {
            let range = Range { lower: 0, upper: 0 };
            kinds.push(Kind { cost: candidate.cost, skills, rules, range });
        }
        let (fewest, most) = candidate.range();
        kinds[number].range.lower += i128::from(fewest);
        kinds[number].range.upper += i128::from(most);
    }
    for kind in &mut kinds {
        kind.range.upper = kind.range.upper.min(enough(kind, problem));
    }
    Ok(kinds)
}

/// So many members of one kind do all that more could. They meet by themselves each need that they
/// hold, and each quota that they are in. A team with more stays as good when the rest leave.
fn enough(kind: &Kind, problem: &Problem) -> i128 {
    let needs = kind.skills.iter().map(|&skill| u128::from(problem.skills[skill as usize].need));
    let quotas = kind.rules.iter().filter_map(|&rule| match &problem.rules[rule] {
        Rule::AtLeast(quota) => Some(u128::from(quota.count)),
        _ => None,
    });
    let at_once = problem.max_skills.filter(|&most| most > 0);
    let shared_out = at_once.map(|most| needs.clone().sum::<u128>().div_ceil(most.into()));
    let most = needs.chain(quotas).chain(shared_out).max().unwrap_or(0);
    (most as i128).max(kind.range.lower).max(1)
}

fn goals(problem: &Problem, kinds: &[Kind], watch: &mut Watch<'_>) -> Result<Vec<Goal>, Rejection> {
    let mut holders_of = vec![Vec::new(); problem.skills.len()];
    for (number, kind) in kinds.iter().enumerate() {
        kind.skills.iter().for_each(|&skill| holders_of[skill as usize].push(number));
    }
    let mut numbers = HashMap::new();
    let mut goals: Vec<Goal> = Vec::new();
    for (place, (skill, holders)) in problem.skills.iter().zip(&holders_of).enumerate() {
        watch.spend(1 + 10 * holders.len() as u64)?;
        if skill.need == 0 {
            continue;
        }
        let key = (skill.need, holders, problem.max_skills.map(|_| place));
        let number = *numbers.entry(key).or_insert(goals.len());
        if number == goals.len() {
            goals.push(Goal { need: skill.need, weight: 0, holders: holders.clone() });
        }
        goals[number].weight += skill.weight;
    }
    Ok(goals)
}
