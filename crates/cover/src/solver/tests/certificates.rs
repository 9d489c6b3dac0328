//! Stored certificates must always open, and the checker must never accept a false claim.

use fastrand::Rng;
use hardnut_proof::cover::{Claim, Decimal, Problem, Proof, Record, Reduction, Step};
use hardnut_proof::{Certificate, Watch, check};
use serde::Deserialize;

use super::brute_force::minimal_teams;
use super::{certificate_of, families, one_thread};
use crate::{Instance, Options, Role, Status, solve};

/// It has every kind of reduction and of record in version 1.
pub(super) const OPTIMAL: &str = include_str!("samples/optimal-v1.json");
pub(super) const INFEASIBLE: &str = include_str!("samples/infeasible-v1.json");
/// It has each kind of record that version 3 adds, and each kind of step.
pub(super) const NEW_LEAVES: &str = include_str!("samples/optimal-v3.json");

pub(super) fn parse(text: &str) -> Certificate<Claim> {
    #[derive(Deserialize)]
    struct Parts {
        problem: Problem,
        claim: Claim,
        proof: Proof,
    }
    let Parts { problem, claim, proof } = serde_json::from_str(text).unwrap();
    Certificate { problem, claim, proof }
}

#[test]
fn certificates_of_version_one_still_open() {
    assert_eq!(
        check(OPTIMAL, &mut Watch::none()).unwrap(),
        "a team of 7 out of 12 candidates meets the needs of 7 skills at a cost of 11.5, \
         and no team costs less."
    );
    assert_eq!(
        check(INFEASIBLE, &mut Watch::none()).unwrap(),
        "no team exists: \"Art\" needs 2 holders and has 1 available."
    );
}

#[test]
fn certificates_of_version_three_still_open() {
    assert_eq!(
        check(NEW_LEAVES, &mut Watch::none()).unwrap(),
        "a team of 7 out of 12 candidates meets the needs of 12 skills at a cost of 13, \
         and no team costs less."
    );
}

#[test]
fn a_certificate_has_the_earliest_version_that_can_hold_it() {
    let version = |certificate: &Certificate<Claim>| {
        let mut text = Vec::new();
        certificate.write(&mut text).unwrap();
        serde_json::from_slice::<serde_json::Value>(&text).unwrap()["version"].as_u64().unwrap()
    };
    assert_eq!([OPTIMAL, NEW_LEAVES].map(|sample| version(&parse(sample))), [1, 3]);
    for part in parse(NEW_LEAVES).proof.parts {
        let mut nested = parse(OPTIMAL);
        nested.proof.parts[0].tree[2] = Record::Divide { reductions: vec![], parts: vec![part] };
        assert_eq!(version(&nested), 3);
    }
}

#[test]
fn costs_beyond_double_precision_survive_the_file() {
    let mut instance = Instance::with_needs(vec![1]);
    for cost in [400_000_000_000_000_002, 400_000_000_000_000_001] {
        instance.add_candidate(cost, [0]).unwrap();
    }
    let solution = solve(&instance, &Options::new().with_proof(true), &one_thread());
    let mut text = Vec::new();
    certificate_of(&instance, solution, 2).write(&mut text).unwrap();
    let statement = check(str::from_utf8(&text).unwrap(), &mut Watch::none()).unwrap();
    assert!(statement.contains("at a cost of 4000000000000000.01,"), "{statement}");
}

#[test]
fn whatever_is_accepted_after_random_changes_is_true() {
    let rng = &mut Rng::with_seed(40);
    let mut accepted = 0;
    let mut false_and_rejected = 0;
    for _ in 0..400 {
        let original = families::tiny(rng);
        if original.candidate_count() == 0 || original.skill_count() == 0 {
            continue;
        }
        let solution = solve(&original, &Options::new().with_proof(true), &one_thread());
        for _ in 0..25 {
            let instance = if rng.bool() { changed(&original, rng) } else { original.clone() };
            let mut certificate = certificate_of(&instance, solution.clone(), 0);
            if rng.bool() {
                change_proof(&mut certificate.proof, rng);
            }
            // Without a team, only the proof stands between the bound and its acceptance.
            let bound = solution.lower_bound + u64::from(raise(&mut certificate.proof, rng));
            if solution.team.is_some() {
                let claim = &mut certificate.claim;
                claim.status = Status::Unknown;
                claim.cost = None;
                claim.chosen = Vec::new();
                claim.lower_bound = Some(Decimal::new(bound, 0));
            }
            let is_accepted = certificate.check(&mut Watch::none()).is_ok();
            let least = minimal_teams(&instance).first().map(|team| team.cost);
            let is_true = least.is_none_or(|least| solution.team.is_some() && least >= bound);
            assert!(is_true || !is_accepted, "{certificate:?}");
            accepted += usize::from(is_accepted);
            false_and_rejected += usize::from(!is_true);
        }
    }
    assert!(accepted > 1000 && false_and_rejected > 500, "{accepted}, {false_and_rejected}");
}

/// Most of these changes can make the instance cheaper than its proof says.
pub(super) fn changed(original: &Instance, rng: &mut Rng) -> Instance {
    let one = rng.usize(..original.candidate_count());
    let skill = rng.usize(..original.skill_count());
    let kind = rng.u8(..4);
    let skill = skill as u32;
    let mut instance = Instance::with_needs(original.needs().to_vec());
    for candidate in 0..original.candidate_count() {
        let learnt = (kind == 0 && candidate == one).then_some(skill);
        let skills = original.skills(candidate).iter().copied().chain(learnt);
        instance.add_candidate(original.cost(candidate), skills).unwrap();
        instance.set_role(candidate, original.role(candidate));
    }
    match kind {
        1 => instance.set_cost(one, rng.u64(..=original.cost(one))).unwrap(),
        2 => instance.set_need(skill, rng.u32(..4)),
        3 => {
            instance.set_role(one, [Role::Optional, Role::Required, Role::Excluded][rng.usize(..3)])
        }
        _ => {}
    }
    instance
}

/// Sometimes raises the bound of a part by one, and its cutoffs with it.
fn raise(proof: &mut Proof, rng: &mut Rng) -> bool {
    let Some(part) = rng.choice(&mut proof.parts).filter(|_| rng.u8(..3) == 0) else {
        return false;
    };
    part.bound += 1;
    for record in &mut part.tree {
        if let Record::Fix { cutoff, .. } = record {
            *cutoff += rng.u64(..2);
        }
    }
    true
}

fn change_proof(proof: &mut Proof, rng: &mut Rng) {
    let a = rng.u32(..10);
    let b = rng.u32(..10);
    let price = rng.u64(..) >> rng.u32(..64);
    let reductions = [
        Reduction::Take(a),
        Reduction::Force(a),
        Reduction::Ignore(vec![a]),
        Reduction::Drop { candidate: a, substitutes: vec![b] },
    ];
    let records = [
        Record::Branch(a),
        Record::Short(a),
        Record::Exhaust,
        Record::Groups((0..a).map(|_| rng.u16(..2)).collect()),
        Record::Cores(vec![Step::Pay(a, price), Step::Raise(0), Step::Pay(b, price)]),
        Record::Close(vec![(a, price)]),
        Record::Fix { cutoff: price, multipliers: vec![(b, price)] },
    ];
    match (rng.u8(..7), rng.choice(&mut proof.parts)) {
        (4, Some(part)) => {
            let reductions = Vec::from_iter(rng.choice(reductions).filter(|_| rng.bool()));
            let divide = Record::Divide { reductions, parts: vec![part.clone(); rng.usize(..3)] };
            change_list(&mut part.tree, divide.clone(), rng);
            if rng.bool() {
                part.tree = vec![divide];
            }
        }
        (0, _) => proof.scale = rng.u32(..=proof.scale.saturating_mul(2)),
        (1, Some(part)) => change_list(&mut part.skills, a, rng),
        (2 | 3, Some(part)) => change_list(&mut part.tree, rng.choice(records).unwrap(), rng),
        _ => change_list(&mut proof.reductions, rng.choice(reductions).unwrap(), rng),
    }
}

/// Inserts `item`, removes another, or puts it in another's place.
pub(super) fn change_list<T>(list: &mut Vec<T>, item: T, rng: &mut Rng) {
    let start = rng.usize(..=list.len());
    let end = list.len().min(start + rng.usize(..2));
    list.splice(start..end, (start == end || rng.bool()).then_some(item));
}
