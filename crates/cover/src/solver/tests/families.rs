//! Instances for the tests.

use fastrand::Rng;

use crate::solver::partial::Partial;
use crate::solver::problem::{Problem, Selection};
use crate::{Instance, Role};

/// The worst cover, from which a search has the furthest to go.
pub(in crate::solver) fn everyone(problem: &Problem) -> Selection {
    Partial::new(problem).selection(problem, &Vec::from_iter(0..problem.column_count() as u32))
}

/// Costs of one of the kinds that are hard on a solver: equal, free, with a common divisor, close
/// together beyond double precision, or far apart.
pub(super) fn costs(rng: &mut Rng, count: usize) -> Vec<u64> {
    let kind = rng.u8(..7);
    let cost = |_| match kind {
        0 => 1,
        1 => rng.u64(..3),
        2 => 500 * rng.u64(1..9),
        3 => Instance::MAX_TOTAL_COST / count as u64 - rng.u64(..5),
        4 => 1 << rng.u32(..50),
        _ => rng.u64(1..100),
    };
    (0..count).map(cost).collect()
}

/// Each candidate holds each skill with a chance of `percent` in a hundred.
pub(super) fn random(rng: &mut Rng, needs: Vec<u32>, costs: Vec<u64>, percent: u8) -> Instance {
    let skills = needs.len() as u32;
    let mut instance = Instance::with_needs(needs);
    for cost in costs {
        instance.add_candidate(cost, (0..skills).filter(|_| rng.u8(..100) < percent)).unwrap();
    }
    instance
}

/// At most ten candidates, some of them required or excluded. Some have no team.
pub(super) fn tiny(rng: &mut Rng) -> Instance {
    let skills = rng.usize(..14);
    let count = rng.usize(..=10);
    let most = rng.u32(1..=3);
    let needs = (0..skills).map(|_| rng.u32(..=most)).collect();
    let costs = costs(rng, count);
    let percent = rng.u8(15..70);
    let mut instance = random(rng, needs, costs, percent);
    for candidate in 0..count {
        match rng.u8(..16) {
            0 => instance.set_role(candidate, Role::Required),
            1 => instance.set_role(candidate, Role::Excluded),
            _ => {}
        }
    }
    if rng.u8(..8) > 0 { with_a_team(instance) } else { instance }
}

/// Too many candidates for brute force, but quick to solve.
pub(super) fn middling(rng: &mut Rng) -> Instance {
    let skills = rng.usize(10..40);
    let count = rng.usize(15..45);
    let most = rng.u32(1..=3);
    let needs = (0..skills).map(|_| rng.u32(1..=most)).collect();
    let costs = costs(rng, count);
    let percent = rng.u8(5..30);
    with_a_team(random(rng, needs, costs, percent))
}

pub(super) fn with_a_team(mut instance: Instance) -> Instance {
    for shortfall in instance.shortfalls() {
        instance.set_need(shortfall.skill, shortfall.available);
    }
    instance
}

/// A skill for each set of candidates, which needs one of them. Every candidate costs one.
pub(in crate::solver) fn hitting_set(candidates: u32, sets: &[Vec<u32>]) -> Instance {
    let mut skills = vec![Vec::new(); candidates as usize];
    for (skill, set) in (0..).zip(sets) {
        set.iter().for_each(|&candidate| skills[candidate as usize].push(skill));
    }
    let mut instance = Instance::with_needs(vec![1; sets.len()]);
    for own in skills {
        instance.add_candidate(1, own).unwrap();
    }
    instance
}

/// Random sets of one `size`, to be hit. Each candidate is in one at least. Pairs are a graph.
pub(in crate::solver) fn uniform(rng: &mut Rng, count: u32, sets: u32, size: usize) -> Instance {
    let set = |number: u32| {
        let first = if number < count { number } else { rng.u32(..count) };
        let mut set = rng.choose_multiple((0..count).filter(|&other| other != first), size - 1);
        set.push(first);
        set
    };
    hitting_set(count, &Vec::from_iter((0..sets.max(count)).map(set)))
}

/// Dominate a square grid of which each cell has one diagonal, like a mesh of sensors.
pub(super) fn mesh(rng: &mut Rng, side: u32) -> Instance {
    let mut around = Vec::from_iter((0..side * side).map(|own| vec![own]));
    let mut join = |one: u32, other: u32| {
        around[one as usize].push(other);
        around[other as usize].push(one);
    };
    for corner in (0..side * (side - 1)).filter(|corner| corner % side < side - 1) {
        let below = corner + side;
        let diagonal = if rng.bool() { [corner, below + 1] } else { [corner + 1, below] };
        let edges = [[corner, corner + 1], [corner, below], diagonal];
        edges.into_iter().filter(|_| rng.u8(..5) > 0).for_each(|[one, other]| join(one, other));
    }
    hitting_set(side * side, &around)
}

/// A satisfiable formula in 3-SAT, with a candidate for each literal, and a skill for each variable
/// and each clause. Its optimum is the number of `variables`.
pub(in crate::solver) fn planted_formula(rng: &mut Rng, variables: u32) -> Instance {
    let model = Vec::from_iter((0..variables).map(|_| rng.u32(..2)));
    let mut sets = Vec::from_iter((0..variables).map(|one| vec![2 * one, 2 * one + 1]));
    while sets.len() < variables as usize * 26 / 5 {
        let clause = rng.choose_multiple(0..2 * variables, 3);
        if clause.iter().any(|&literal| literal % 2 == model[literal as usize / 2]) {
            sets.push(clause);
        }
    }
    hitting_set(2 * variables, &sets)
}

/// Meet every line of the affine space over the field of three. These are the Steiner triple
/// instances of Fulkerson, Nemhauser and Trotter (1974), whose bounds are famously weak.
pub(in crate::solver) fn steiner(dimension: u32) -> Instance {
    let points = 3u32.pow(dimension);
    let third = |a: u32, b: u32| -> u32 {
        let powers = (0..dimension).map(|digit| 3u32.pow(digit));
        powers.map(|power| (6 - a / power % 3 - b / power % 3) % 3 * power).sum()
    };
    let pairs = (0..points).flat_map(|a| (a + 1..points).map(move |b| (a, b)));
    let lines = pairs.filter(|&(a, b)| third(a, b) > b).map(|(a, b)| vec![a, b, third(a, b)]);
    hitting_set(points, &Vec::from_iter(lines))
}

/// Both instances side by side.
pub(super) fn beside(mut left: Instance, right: &Instance) -> Instance {
    let skills: Vec<u32> = right.needs().iter().map(|&need| left.add_skill(need)).collect();
    for one in 0..right.candidate_count() {
        let held = right.skills(one).iter().map(|&skill| skills[skill as usize]);
        left.add_candidate(right.cost(one), held).unwrap();
    }
    left
}

/// The parts side by side, and tied into one by candidates who are too dear to be of any use.
pub(super) fn tied(parts: &[Instance]) -> Instance {
    let mut whole = parts.iter().fold(Instance::new(), beside);
    for skill in 2..whole.skill_count() as u32 {
        whole.add_candidate(100_000, skill - 2..=skill).unwrap();
    }
    whole
}
