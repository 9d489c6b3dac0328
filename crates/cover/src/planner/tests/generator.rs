//! Random questions that mix every option.

use fastrand::Rng;

use super::Case;
use crate::{Group, Instance, Role, Rule, RuleKind, Terms};

/// Small enough for brute force. Equal candidates, equal skills and zeros are all common.
pub(super) fn small(seed: u64) -> Case {
    let random = &mut Rng::with_seed(seed);
    let is_reused = random.u8(..3) == 0;
    let candidates = random.usize(1..=if is_reused { 4 } else { 8 });
    let skills = random.u32(1..=4);
    let largest_need = random.u32(1..=3);
    let need =
        |random: &mut Rng| if random.u8(..8) == 0 { 0 } else { random.u32(1..=largest_need) };
    let needs = (0..skills).map(|_| need(random)).collect();
    let largest_cost = [1, 3, 30, 1_000_000_000_000_000][random.usize(..4)];
    let mut case = with_candidates(needs, candidates, 0.6, largest_cost, random);
    for candidate in 0..candidates {
        let role = [Role::Required, Role::Excluded].get(random.usize(..14)).copied();
        case.instance.set_role(candidate, role.unwrap_or_default());
        if is_reused {
            let fewest = usize::from(role == Some(Role::Required));
            case.terms.copies.push([0, 1, 2, 3, Terms::ANY_NUMBER][random.usize(fewest..5)]);
        }
    }
    add_terms(&mut case, largest_cost * 3, 4, random);
    case
}

/// Large enough to need cuts and a tree. Only its certificate can vouch for the answer.
pub(super) fn medium(seed: u64) -> Case {
    let random = &mut Rng::with_seed(seed);
    let is_reused = random.u8(..3) == 0;
    let candidates = random.usize(15..40);
    let largest_need = if is_reused { 12 } else { random.u32(1..=3) };
    let needs = (0..random.u32(8..16)).map(|_| random.u32(1..=largest_need)).collect();
    let largest_cost = [1, 20, 1000, 3_000_000_000][random.usize(..4)];
    let mut case = with_candidates(needs, candidates, 0.3, largest_cost, random);
    if is_reused {
        case.terms.copies = vec![Terms::ANY_NUMBER; candidates];
    }
    add_terms(&mut case, largest_cost * 3 * u64::from(largest_need), 3 * largest_need, random);
    case
}

fn with_candidates(
    needs: Vec<u32>,
    count: usize,
    density: f64,
    largest_cost: u64,
    random: &mut Rng,
) -> Case {
    let skill_count = needs.len() as u32;
    let mut instance = Instance::with_needs(needs);
    for candidate in 0..count {
        let (cost, skills) = if candidate > 0 && random.u8(..6) == 0 {
            (instance.cost(candidate - 1), instance.skills(candidate - 1).to_vec())
        } else {
            let cost = if random.u8(..20) == 0 {
                0
            } else {
                random.u64(largest_cost.div_ceil(3)..=largest_cost)
            };
            (cost, (0..skill_count).filter(|_| random.f64() < density).collect())
        };
        instance.add_candidate(cost, skills).unwrap();
    }
    Case { instance, terms: Terms::default() }
}

fn add_terms(case: &mut Case, largest_budget: u64, largest_team: u32, random: &mut Rng) {
    let Case { instance, terms } = case;
    terms.budget = (random.u8(..3) == 0).then(|| random.u64(..=largest_budget));
    terms.max_members = (random.u8(..4) == 0).then(|| random.u32(..=largest_team));
    terms.max_skills = (random.u8(..3) == 0).then(|| random.u32(1..=3));
    if random.bool() {
        terms.weights = (0..instance.skill_count()).map(|_| random.u64(..9)).collect();
    }
    for number in 0..random.usize(..5) {
        let mut candidates: Vec<u32> = (0..instance.candidate_count() as u32).collect();
        random.shuffle(&mut candidates);
        let kind = match random.u8(..4) {
            0 => RuleKind::AtMost(random.u32(..=largest_team / 2)),
            1 => RuleKind::AtLeast(random.u32(..=3)),
            2 => RuleKind::Apart,
            _ => RuleKind::Together,
        };
        let size =
            if kind.is_by_name() { random.usize(2..=3) } else { random.usize(..=candidates.len()) };
        candidates.truncate(size);
        candidates.sort_unstable();
        let group = || Group { column: format!("column {number}"), value: "yes".to_owned() };
        terms.rules.push(Rule { kind, candidates, group: (!kind.is_by_name()).then(group) });
    }
}

/// A few sites for some hundreds of weighted points in the unit square.
pub(super) fn sites(seed: u64) -> Case {
    let random = &mut Rng::with_seed(seed);
    let points: Vec<(f64, f64)> = (0..400).map(|_| (random.f64(), random.f64())).collect();
    let mut instance = Instance::with_needs(vec![1; points.len()]);
    for &(x, y) in &points[..150] {
        let near = (0..).zip(&points).filter(|(_, point)| (point.0 - x).hypot(point.1 - y) <= 0.15);
        instance.add_candidate(random.u64(5..10), near.map(|(point, _)| point)).unwrap();
    }
    let weights = points.iter().map(|_| random.u64(1..100)).collect();
    let limits = [(Some(40), None), (None, Some(6))][seed as usize % 2];
    Case {
        instance,
        terms: Terms { weights, budget: limits.0, max_members: limits.1, ..Terms::default() },
    }
}
