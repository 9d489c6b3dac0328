//! A question with its equals merged: candidates into kinds, and skills into goals.
//!
//! Equal candidates would make a search try each of them in turn, for nothing. The checker merges
//! by the same rule, and so gives every kind and goal the same number.

use rustc_hash::FxHashMap;

use crate::integer::Range;
use crate::lists::{Lists, NONE};
use crate::{Instance, InstanceError, Role, RuleKind, Terms};

/// Candidates with the same cost, role, needed skills and rules. One whom a rule names is alone.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kind {
    pub(super) cost: u64,
    /// How many members a team may have of it, up to as many as can be of use.
    pub(super) range: Range,
}

/// Needed skills with the same need and holders. Under a limit on skills each is alone, since one
/// may then be met and its twin not.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub(super) need: u32,
    pub(super) weight: u64,
}

#[derive(Debug)]
pub(super) struct Pool<'a> {
    pub(super) terms: &'a Terms,
    pub(super) kinds: Vec<Kind>,
    pub(super) goals: Vec<Goal>,
    /// For each candidate; and for each skill, with `NONE` if it has no need.
    pub(super) kind_of: Vec<u32>,
    pub(super) goal_of: Vec<u32>,
    /// The goals of each kind, and the kinds that hold each goal.
    pub(super) holds: Lists,
    pub(super) holders: Lists,
    /// The rules that speak of each kind, and the kinds of which each rule speaks.
    pub(super) rules_of: Lists,
    pub(super) scopes: Lists,
}

impl<'a> Pool<'a> {
    /// It takes linear time, and fails if a team could cost too much to count.
    pub(super) fn new(instance: &Instance, terms: &'a Terms) -> Result<Self, InstanceError> {
        let everyone: Vec<u32> = (0..instance.candidate_count() as u32).collect();
        let needed =
            (0..).zip(instance.needs()).map(|(it, &need)| if need > 0 { it } else { NONE });
        let skills = instance.skill_lists().select(&everyone, &needed.collect::<Vec<_>>());
        let mut named = Lists::default();
        terms.rules.iter().for_each(|rule| named.push_set(rule.candidates.iter().copied()));
        let rules = named.transposed(everyone.len());

        let (kind_of, firsts) = number_alike(everyone.iter().map(|&candidate| {
            let index = candidate as usize;
            let is_named =
                rules[index].iter().any(|&it| terms.rules[it as usize].kind.is_by_name());
            let role = instance.role(index) as u8;
            Some((
                instance.cost(index),
                role,
                &skills[index],
                &rules[index],
                is_named.then_some(index),
            ))
        }));
        let every_skill: Vec<u32> = (0..instance.skill_count() as u32).collect();
        let every_rule: Vec<u32> = (0..terms.rules.len() as u32).collect();
        let skills = skills.select(&firsts, &every_skill);
        let rules_of = rules.select(&firsts, &every_rule);

        let holders = skills.transposed(instance.skill_count());
        let (goal_of, first_skills) = number_alike(every_skill.iter().map(|&skill| {
            let need = instance.need(skill);
            (need > 0).then(|| (need, &holders[skill as usize], terms.max_skills.map(|_| skill)))
        }));
        let goal = |&skill: &u32| Goal { need: instance.need(skill), weight: 0 };
        let mut goals: Vec<Goal> = first_skills.iter().map(goal).collect();
        for (skill, &goal) in (0..).zip(&goal_of).filter(|&(_, &goal)| goal != NONE) {
            goals[goal as usize].weight += terms.weight(skill);
        }
        let holders = holders.select(&first_skills, &everyone[..firsts.len()]);

        let mut pool = Self {
            terms,
            kinds: Vec::new(),
            goals,
            kind_of,
            goal_of,
            holds: holders.transposed(firsts.len()),
            holders,
            scopes: rules_of.transposed(terms.rules.len()),
            rules_of,
        };
        pool.kinds = pool.count_kinds(instance, &firsts)?;
        Ok(pool)
    }

    /// `firsts` holds a candidate of each kind.
    fn count_kinds(&self, instance: &Instance, firsts: &[u32]) -> Result<Vec<Kind>, InstanceError> {
        let mut required = vec![0; firsts.len()];
        let mut copies = vec![0u64; firsts.len()];
        for (candidate, &kind) in self.kind_of.iter().enumerate() {
            let own = match self.terms.copies_of(candidate, instance) {
                Terms::ANY_NUMBER => u64::MAX,
                own => own.into(),
            };
            required[kind as usize] += u32::from(instance.role(candidate) == Role::Required);
            copies[kind as usize] = copies[kind as usize].saturating_add(own);
        }
        let mut total_cost = 0;
        let mut kinds = Vec::new();
        for (kind, &first) in firsts.iter().enumerate() {
            let lower = required[kind];
            let upper = copies[kind].min(self.enough(kind).max(lower.into()));
            let cost = instance.cost(first as usize);
            total_cost += u128::from(cost) * u128::from(upper);
            if total_cost > Instance::MAX_TOTAL_COST.into() {
                return Err(InstanceError::TooCostly);
            }
            if upper > Instance::MAX_COUNT as u64 {
                return Err(InstanceError::TooMany);
            }
            kinds.push(Kind { cost, range: Range { lower, upper: upper as u32 } });
        }
        Ok(kinds)
    }

    /// So many members of `kind` meet by themselves each of its needs and quotas.
    fn enough(&self, kind: usize) -> u64 {
        let needs = self.holds[kind].iter().map(|&goal| u64::from(self.goals[goal as usize].need));
        let quotas = self.rules_of[kind].iter().filter_map(|&rule| match self.rule(rule) {
            RuleKind::AtLeast(count) => Some(u64::from(count)),
            _ => None,
        });
        let at_once = self.terms.max_skills.map(u64::from);
        let shared_out = at_once.map(|most| needs.clone().sum::<u64>().div_ceil(most));
        needs.chain(quotas).chain(shared_out).fold(1, u64::max)
    }

    pub(super) fn rule(&self, number: u32) -> RuleKind {
        self.terms.rules[number as usize].kind
    }

    /// How often each candidate is chosen, where so many are of each kind. The required come first,
    /// and then the earliest.
    pub(super) fn share_out(&self, instance: &Instance, by_kind: &[u32]) -> Vec<u32> {
        let mut left: Vec<u32> =
            self.kinds.iter().zip(by_kind).map(|(kind, count)| count - kind.range.lower).collect();
        let share = |(candidate, &kind): (usize, &u32)| {
            let least = u32::from(instance.role(candidate) == Role::Required);
            let more = left[kind as usize].min(self.terms.copies_of(candidate, instance) - least);
            left[kind as usize] -= more;
            least + more
        };
        self.kind_of.iter().enumerate().map(share).collect()
    }
}

/// Numbers equal keys alike, in the order of their first appearance. It returns the number of each
/// key, which is `NONE` for none, and the place where each number first appears.
fn number_alike<K: Eq + std::hash::Hash>(
    keys: impl Iterator<Item = Option<K>>,
) -> (Vec<u32>, Vec<u32>) {
    let mut known = FxHashMap::default();
    let mut firsts = Vec::new();
    let mut numbers = Vec::new();
    for (place, key) in (0..).zip(keys) {
        numbers.push(key.map_or(NONE, |key| {
            *known.entry(key).or_insert_with(|| {
                firsts.push(place);
                firsts.len() as u32 - 1
            })
        }));
    }
    (numbers, firsts)
}
