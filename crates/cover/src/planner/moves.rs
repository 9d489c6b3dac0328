//! Changes to a [`Draft`] that keep those together who must be.

use std::cmp::Reverse;

use hardnut_budget::Effort;

use super::draft::Draft;
use super::pool::Pool;
use crate::RuleKind;

/// Pairs of a kind and its new count.
pub(super) type Changes = Vec<(u32, u32)>;

/// `kind` and all that rules tie to it, directly or through others.
pub(super) fn companions(pool: &Pool, kind: u32) -> Vec<u32> {
    let mut found = vec![kind];
    let mut rules = Vec::new();
    let mut next = 0;
    while let Some(&member) = found.get(next) {
        next += 1;
        for &rule in &pool.rules_of[member as usize] {
            if pool.rule(rule) == RuleKind::Together && !rules.contains(&rule) {
                rules.push(rule);
                found.extend(pool.scopes[rule as usize].iter().filter(|&&other| other != member));
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}

/// What it takes for `kind` to lose `copies` members, unless someone required would have to go.
pub(super) fn dismissal(pool: &Pool, draft: &Draft, kind: u32, copies: u32) -> Option<Changes> {
    let count = draft.count(kind).saturating_sub(copies);
    let leaving = if count > 0 { vec![kind] } else { companions(pool, kind) };
    let may_leave = |&kind: &u32| pool.kinds[kind as usize].range.lower <= count;
    leaving.iter().all(may_leave).then(|| leaving.iter().map(|&kind| (kind, count)).collect())
}

/// Makes `changes`, and keeps them unless they add a fault or lose weight. It says whether.
pub(super) fn attempt(draft: &mut Draft, changes: &Changes, effort: &mut Effort) -> bool {
    let before = draft.score();
    let undo: Changes = changes.iter().map(|&(kind, _)| (kind, draft.count(kind))).collect();
    draft.change(changes, effort);
    let after = draft.score();
    let is_kept = after.faults <= before.faults && after.weight <= before.weight;
    if !is_kept {
        draft.change(&undo, effort);
    }
    is_kept
}

/// Dismisses the members whom the draft can do without, the dearest first.
pub(super) fn trim(pool: &Pool, draft: &mut Draft, effort: &mut Effort) {
    let mut members = draft.members().to_vec();
    effort.spend(40 * members.len());
    members.sort_unstable_by_key(|&kind| Reverse((pool.kinds[kind as usize].cost, kind)));
    // Under a limit on skills a spare holder may still be needed, and each trial takes a flow.
    let needs_flows = pool.terms.max_skills.is_some();
    for kind in members {
        let mut copies = u32::MAX;
        while draft.count(kind) > 0 && !(needs_flows && effort.stop().is_some()) {
            copies = copies.min(draft.spare_of(kind));
            if copies == 0 {
                break;
            }
            let changes = dismissal(pool, draft, kind, copies);
            if !changes.is_some_and(|changes| attempt(draft, &changes, effort)) {
                copies /= 2;
            }
        }
    }
}
