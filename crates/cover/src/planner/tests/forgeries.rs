//! Certificates of version 2 that are changed. Whatever the checker accepts must be true.

use fastrand::Rng;
use hardnut_proof::cover::Decimal;
use hardnut_proof::plan::{Claim, Flaw, Lemma, Member, Record, Refutation};
use hardnut_proof::{Certificate, Rejection, Watch};

use super::{Case, Certified, brute_force, generator};
use crate::planner::follow_ups::trained;
use crate::{Options, Outcome, Role, RuleKind, Status};

fn certificate(case: &Case, outcome: Outcome) -> Option<Certificate<Claim>> {
    match case.certificate(outcome) {
        Certified::General(certificate) => Some(certificate),
        Certified::Plain(_) => None,
    }
}

fn proved(case: &Case) -> Outcome {
    case.solve(&Options { always_cuts: true, ..Options::new() }.with_proof(true))
}

fn flaw(certificate: &Certificate<Claim>) -> Option<Flaw> {
    match certificate.check(&mut Watch::none()) {
        Ok(_) => None,
        Err(Rejection::Flawed(flaw)) => Some(*flaw.downcast().unwrap()),
        Err(other) => panic!("{other}"),
    }
}

/// The same question, with one of its terms eased.
fn eased(case: &Case, random: &mut Rng) -> Case {
    let mut case = case.clone();
    let Case { instance, terms } = &mut case;
    let candidate = random.usize(..instance.candidate_count());
    let skill = random.u32(..instance.skill_count() as u32);
    match random.u8(..9) {
        0 => terms.budget = terms.budget.map(|budget| budget * 2 + 1),
        1 => terms.max_members = terms.max_members.map(|most| most + 1),
        2 => terms.max_skills = terms.max_skills.map(|most| most + 1),
        3 => terms.copies.iter_mut().for_each(|copies| *copies = copies.saturating_add(1)),
        4 => instance.set_need(skill, instance.need(skill).saturating_sub(1)),
        5 => instance.set_cost(candidate, instance.cost(candidate) / 2).unwrap(),
        6 => instance.set_role(candidate, Role::Optional),
        7 => *instance = trained(instance, candidate, skill),
        _ => {
            let number = random.usize(..=terms.rules.len());
            let Some(rule) = terms.rules.get_mut(number) else { return case };
            match &mut rule.kind {
                RuleKind::AtMost(count) => *count += 1,
                RuleKind::AtLeast(count) => *count = count.saturating_sub(1),
                _ => drop(rule.candidates.pop()),
            }
        }
    }
    case
}

#[test]
fn a_proof_does_not_pass_for_an_easier_question_with_a_better_answer() {
    let random = &mut Rng::with_seed(1);
    let mut false_claims = 0;
    for seed in 0..1500 {
        let case = generator::small(seed);
        let outcome = proved(&case);
        let easier = eased(&case, random);
        if let Some(forged) = certificate(&easier, outcome.clone()) {
            let total = easier.terms.total_weight(&easier.instance);
            let truth = brute_force::best(&easier).map(|(unmet, cost)| (total - unmet, cost));
            let claim = outcome
                .plan
                .map(|plan| (if case.terms.has_goals() { plan.weight } else { total }, plan.cost));
            assert!(truth == claim || flaw(&forged).is_some(), "seed {seed}");
            false_claims += u32::from(truth != claim);
        }
    }
    assert!(false_claims > 100, "{false_claims}");
}

fn tamper(refutation: &mut Refutation, random: &mut Rng) {
    let nudge = |number: &mut u32, random: &mut Rng| {
        *number = (*number + random.u32(..3)).saturating_sub(1)
    };
    let place = random.usize(..refutation.tree.len().max(1));
    let lemma = random.usize(..=refutation.lemmas.len());
    match (random.u8(..4), refutation.tree.get_mut(place), refutation.lemmas.get_mut(lemma)) {
        (0, _, Some(Lemma::Hall(goals))) => goals.push(random.u32(..16)),
        (0, _, Some(Lemma::Cut(cut))) => match random.u8(..4) {
            3 => cut.within.push((random.u32(..40), 1, 1)),
            0 => cut.modulus /= random.u64(1..4),
            1 => cut.divisor *= random.u128(..4),
            _ => cut.from_upper.push(random.u32(..40)),
        },
        (1, Some(_), _) => drop(refutation.tree.remove(place)),
        (2, ..) if random.bool() => {
            refutation.counters.iter_mut().for_each(|it| it.truncate(random.usize(..40)))
        }
        (_, Some(Record::Branch(variable, value)), _) => {
            nudge(if random.bool() { variable } else { value }, random)
        }
        (_, Some(Record::Close(sum) | Record::Tighten(sum)), _) => {
            let term = random.usize(..=sum.len());
            match sum.get_mut(term) {
                Some((_, multiplier)) => *multiplier = multiplier.saturating_mul(random.u64(..4)),
                None => sum.push((random.u32(..40), random.u64(..) >> random.u32(..64))),
            }
        }
        _ => {}
    }
}

#[test]
fn no_change_of_any_record_proves_a_bound_beyond_the_optimum() {
    let random = &mut Rng::with_seed(2);
    let mut flaws = std::collections::HashSet::new();
    for seed in 0..150 {
        let case = generator::medium(seed);
        let outcome = proved(&case);
        let (Some(plan), Some(mut forged)) = (outcome.plan.clone(), certificate(&case, outcome))
        else {
            continue;
        };
        // Without a team, the claim is only its bounds, one of which the best team refutes.
        forged.claim = Claim {
            status: Status::Unknown,
            cost: None,
            covered_weight: None,
            members: Vec::new(),
            ..forged.claim
        };
        match plan.weight.checked_sub(1).filter(|_| case.terms.has_goals()) {
            Some(less) => forged.claim.upper_bound = Some(Decimal::new(less, 0)),
            None => forged.claim.lower_bound = Some(Decimal::new(plan.cost + 1, 0)),
        }
        for _ in 0..30 {
            let mut forged = forged.clone();
            let proof = &mut forged.proof;
            let refutation = proof.weight.as_mut().unwrap_or(&mut proof.cost);
            (0..random.u8(..3)).for_each(|_| tamper(refutation, random));
            let flaw = flaw(&forged).unwrap_or_else(|| panic!("seed {seed} is accepted"));
            flaws.insert(std::mem::discriminant(&flaw));
        }
    }
    for expected in
        [Flaw::WeakSum(0), Flaw::Unknown(0), Flaw::OpenNode, Flaw::ZeroDivisor, Flaw::OutOfScope(0)]
    {
        assert!(flaws.contains(&std::mem::discriminant(&expected)), "{expected:?}");
    }
}

#[test]
fn a_claim_passes_only_if_its_members_are_a_team_of_that_worth() {
    let random = &mut Rng::with_seed(3);
    let mut flaws = std::collections::HashSet::new();
    for seed in 0..3000 {
        let case = generator::small(seed);
        let outcome = proved(&case);
        let (Some(plan), Some(mut forged)) = (outcome.plan.clone(), certificate(&case, outcome))
        else {
            continue;
        };
        let mut counts = plan.counts(&case.instance);
        let candidate = random.usize(..counts.len());
        counts[candidate] = random.u32(..3);
        let name = format!("c{candidate}");
        let claim = &mut forged.claim;
        claim.members.retain(|member| member.name != name);
        if counts[candidate] > 0 {
            let skills =
                (0..case.instance.skill_count() as u32).filter(|_| case.terms.max_skills.is_some());
            let assigned =
                skills.map(|skill| (skill, random.u32(..3))).filter(|it| it.1 > 0).collect();
            claim.members.push(Member { name, count: counts[candidate], assigned });
        }
        let cost: u64 =
            counts.iter().enumerate().map(|(it, &n)| case.instance.cost(it) * u64::from(n)).sum();
        claim.cost = Some(Decimal::new(cost + u64::from(random.u8(..10) == 0), 0));
        claim.status =
            if claim.cost == claim.lower_bound { Status::Optimal } else { Status::Feasible };
        let claimed_cost = claim.cost;
        match flaw(&forged) {
            Some(flaw) => drop(flaws.insert(std::mem::discriminant(&flaw))),
            None => {
                let team =
                    brute_force::team(&case, counts).unwrap_or_else(|| panic!("seed {seed}"));
                assert_eq!(Some(Decimal::new(team.cost, 0)), claimed_cost, "seed {seed}");
                assert_eq!(
                    case.terms.total_weight(&case.instance) - team.unmet_weight,
                    plan.weight
                );
            }
        }
    }
    let text = String::new;
    let expected = [
        Flaw::WrongCount(text()),
        Flaw::BadAssignment(text()),
        Flaw::NotCovered(text()),
        Flaw::Broken(text()),
        Flaw::WrongCost(text()),
        Flaw::WrongWeight(text()),
    ];
    for flaw in expected {
        assert!(flaws.contains(&std::mem::discriminant(&flaw)), "{flaw:?}");
    }
}

#[test]
fn the_stored_samples_open_and_each_change_to_one_is_rejected() {
    hardnut_proof::check(include_str!("samples/cuts-v2.json"), &mut Watch::none()).unwrap();
    let sample = include_str!("samples/optimal-v2.json");
    hardnut_proof::check(sample, &mut Watch::none()).unwrap();
    for (from, to) in [
        ("\"version\":2", "\"version\":1"),
        ("\"status\":\"optimal\"", "\"status\":\"feasible\""),
        ("\"tree\":[", "\"tree\":[{\"branch\":[0,0]},"),
        ("]}]}}}", "]},{\"close\":[]}]}}}"),
        ("{\"hall\":[", "{\"hall\":[99,"),
        ("\"apart\":[", "\"apart\":[\"Nobody\","),
    ] {
        assert!(sample.contains(from), "{from}");
        assert!(
            hardnut_proof::check(&sample.replacen(from, to, 1), &mut Watch::none()).is_err(),
            "{to}"
        );
    }
}
