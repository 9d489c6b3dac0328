//! Every question as one integer program.
//!
//! The variables and rows are those that `hardnut_proof::plan` lists, in its order. There is no
//! variable for who is assigned to what. By Hall's theorem, an assignment exists exactly if every
//! set of goals has enough capacity among its holders, and those rows are added as they are needed.

use hardnut_budget::{Budget, Lease};

use super::pool::{Kind, Pool};
use crate::RuleKind;
use crate::integer::{Program, Range, Row};

/// The rows whose left sides are the weight that is met, and minus the cost.
pub(super) const WEIGHT: u32 = 0;
pub(super) const COST: u32 = 1;

/// Its target is the cost, and it asks for no weight.
pub(super) fn program(pool: &Pool, budget: &Budget) -> Program {
    let is_met = Range { lower: u32::from(!pool.terms.has_goals()), upper: 1 };
    let mut ranges: Vec<Range> = pool.kinds.iter().map(|kind| kind.range).collect();
    ranges.extend(pool.goals.iter().map(|_| is_met));
    ranges.extend(kinds_with_a_flag(pool).map(|_| Range { lower: 0, upper: 1 }));
    ranges.extend(range_of_size(pool));
    let first_goal = pool.kinds.len() as u32;
    let first_flag = first_goal + pool.goals.len() as u32;
    let row = |terms: &[(u32, i64)], least| Row::new(terms.iter().copied(), least, &ranges);

    let weights = (first_goal..).zip(pool.goals.iter().map(|goal| goal.weight as i64));
    let costs = (0..).zip(pool.kinds.iter().map(|kind| -(kind.cost as i64)));
    let most_cost = pool.terms.budget.unwrap_or(u64::MAX);
    let mut rows =
        vec![Row::new(weights, 0, &ranges), Row::new(costs, -i128::from(most_cost), &ranges)];
    for ((variable, goal), holders) in (first_goal..).zip(&pool.goals).zip(pool.holders.iter()) {
        let holders = holders.iter().map(|&kind| (kind, 1));
        rows.push(Row::new(holders.chain([(variable, -i64::from(goal.need))]), 0, &ranges));
    }
    // For each kind, the variable that is 1 if it has a member, wherever a rule needs to know.
    let mut is_chosen: Vec<u32> = (0..first_goal).collect();
    for (flag, kind) in (first_flag..).zip(kinds_with_a_flag(pool)) {
        is_chosen[kind as usize] = flag;
        rows.push(row(&[(flag, ranges[kind as usize].upper.into()), (kind, -1)], 0));
        rows.push(row(&[(kind, 1), (flag, -1)], 0));
    }
    if let Some(most) = pool.terms.max_members {
        rows.push(Row::new((0..first_goal).map(|kind| (kind, -1)), -i128::from(most), &ranges));
    }
    for (rule, kinds) in pool.terms.rules.iter().zip(pool.scopes.iter()) {
        let counts = |sign| kinds.iter().map(move |&kind| (kind, sign));
        let flags = kinds.iter().map(|&kind| is_chosen[kind as usize]);
        match rule.kind {
            RuleKind::AtMost(count) => rows.push(Row::new(counts(-1), -i128::from(count), &ranges)),
            RuleKind::AtLeast(count) => rows.push(Row::new(counts(1), count.into(), &ranges)),
            RuleKind::Apart => rows.push(Row::new(flags.map(|flag| (flag, -1)), -1, &ranges)),
            RuleKind::Together => {
                for other in flags.skip(1) {
                    let first = is_chosen[kinds[0] as usize];
                    rows.push(row(&[(first, 1), (other, -1)], 0));
                    rows.push(row(&[(other, 1), (first, -1)], 0));
                }
            }
        }
    }
    let first_definition = rows.len() as u32;
    if range_of_size(pool).is_some() {
        let size = ranges.len() as u32 - 1;
        for sign in [1, -1] {
            let members = (0..first_goal).map(|kind| (kind, sign));
            rows.push(Row::new(members.chain([(size, -sign)]), 0, &ranges));
        }
    }
    // With whole members, a need of 1 is met in full or not at all, unless capacity is shared.
    let mut is_implied = vec![false; ranges.len()];
    for (is_implied, goal) in is_implied[pool.kinds.len()..].iter_mut().zip(&pool.goals) {
        *is_implied = goal.need == 1 && pool.terms.max_skills.is_none();
    }
    let definitions = first_definition..rows.len() as u32;
    Program {
        ranges,
        rows,
        definitions,
        target: COST,
        is_implied,
        lemmas: Vec::new(),
        lease: Lease::empty(budget),
    }
}

/// The range of a last variable that counts the members, where it is worth having.
///
/// A relaxation likes to hire a fraction of a last member, spread thinly over many candidates. No
/// branch on one of those stops that, but one on the size of the team does. Under a budget it has
/// not been found to pay.
fn range_of_size(pool: &Pool) -> Option<Range> {
    let add = |sum: Range, kind: &Kind| {
        let upper = sum.upper.checked_add(kind.range.upper)?;
        Some(Range { lower: sum.lower + kind.range.lower, upper })
    };
    let range = pool.kinds.iter().try_fold(Range { lower: 0, upper: 0 }, add);
    range.filter(|_| !pool.terms.has_goals())
}

/// That variable, as a proof declares it.
pub(super) fn counters(pool: &Pool) -> Vec<Vec<u32>> {
    range_of_size(pool).map(|_| (0..pool.kinds.len() as u32).collect()).into_iter().collect()
}

/// Those that a rule names, and whose count cannot itself say whether they are chosen.
fn kinds_with_a_flag(pool: &Pool) -> impl Iterator<Item = u32> {
    (0..pool.kinds.len() as u32).filter(|&kind| {
        let is_named = pool.rules_of[kind as usize].iter().any(|&it| pool.rule(it).is_by_name());
        is_named && pool.kinds[kind as usize].range.upper > 1
    })
}

/// Hall's condition for `goals`: a member gives at most one to each, and `max_skills` in all.
pub(super) fn hall_row(pool: &Pool, goals: &[u32], max_skills: u32, ranges: &[Range]) -> Row {
    let mut given = vec![0; pool.kinds.len()];
    for &kind in goals.iter().flat_map(|&goal| &pool.holders[goal as usize]) {
        given[kind as usize] = max_skills.min(given[kind as usize] + 1);
    }
    let supply = (0..).zip(given.iter().map(|&given| i64::from(given)));
    let demand = goals
        .iter()
        .map(|&goal| (pool.kinds.len() as u32 + goal, -i64::from(pool.goals[goal as usize].need)));
    Row::new(supply.chain(demand), 0, ranges)
}

/// A team as the model sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    /// For each kind.
    pub(super) counts: Vec<u32>,
    /// For each goal. A goal that is not marked may be met too.
    pub(super) is_met: Vec<bool>,
}

impl Choice {
    pub(super) fn from_point(pool: &Pool, point: &[u32]) -> Self {
        let (counts, rest) = point.split_at(pool.kinds.len());
        let is_met = rest[..pool.goals.len()].iter().map(|&value| value == 1).collect();
        Self { counts: counts.to_vec(), is_met }
    }

    pub(super) fn to_point(&self, pool: &Pool) -> Vec<u32> {
        let goals = self.is_met.iter().map(|&is_met| u32::from(is_met));
        let flags = kinds_with_a_flag(pool).map(|kind| self.counts[kind as usize].min(1));
        let size = range_of_size(pool).map(|_| self.counts.iter().sum());
        self.counts.iter().copied().chain(goals).chain(flags).chain(size).collect()
    }
}
