//! Each second question against its definition, by brute force.

use std::collections::BTreeSet;

use super::brute_force::{self, Team};
use super::{Case, generator, one_thread};
use crate::planner::follow_ups::trained;
use crate::{Best, Demand, FollowUps, Options, Role, Terms};

fn best(case: &Case) -> Best {
    brute_force::best(case)
        .map_or(Best::NoTeam, |(unmet_weight, cost)| Best::Team { unmet_weight, cost })
}

fn ask<T>(case: &Case, question: impl FnOnce(&mut FollowUps) -> T) -> T {
    let outcome = case.solve(&Options::new());
    let budget = one_thread();
    let mut follow_ups = FollowUps::new(case.question(), &outcome, &budget).unwrap();
    let answer = question(&mut follow_ups);
    assert_eq!(follow_ups.stop(), None);
    answer
}

/// The question with nothing but `demands`.
fn with_only(case: &Case, demands: &[Demand]) -> Case {
    let mut only = case.clone();
    let has = |demand| demands.contains(&demand);
    for skill in (0..case.instance.skill_count() as u32).filter(|&it| !has(Demand::Need(it))) {
        only.instance.set_need(skill, 0);
    }
    for candidate in 0..case.instance.candidate_count() {
        if case.instance.role(candidate) == Role::Required && !has(Demand::Required(candidate)) {
            only.instance.set_role(candidate, Role::Optional);
        }
    }
    let rules = case.terms.rules.iter().enumerate().filter(|&(rule, _)| has(Demand::Rule(rule)));
    only.terms.rules = rules.map(|(_, rule)| rule.clone()).collect();
    only.terms.budget = case.terms.budget.filter(|_| has(Demand::Budget));
    only.terms.max_members = case.terms.max_members.filter(|_| has(Demand::MaxMembers));
    only.terms.max_skills = case.terms.max_skills.filter(|_| has(Demand::MaxSkills));
    only
}

#[test]
fn a_clash_has_no_team_and_has_one_without_any_of_its_demands() {
    let mut sizes = BTreeSet::new();
    for seed in 0..1200 {
        let case = generator::small(seed);
        let Some(clash) = ask(&case, |it| it.clash()) else {
            assert_ne!(best(&case), Best::NoTeam, "seed {seed}");
            continue;
        };
        assert!(clash.is_irreducible);
        assert_eq!(best(&with_only(&case, &clash.demands)), Best::NoTeam, "seed {seed}");
        for dropped in 0..clash.demands.len() {
            let mut rest = clash.demands.clone();
            rest.remove(dropped);
            assert_ne!(best(&with_only(&case, &rest)), Best::NoTeam, "seed {seed}: {clash:?}");
        }
        sizes.insert(clash.demands.len());
    }
    assert!(sizes.is_superset(&BTreeSet::from([1, 2, 3, 4])), "{sizes:?}");
}

#[test]
fn a_rule_costs_what_dropping_it_would_gain() {
    let mut binding = 0;
    for seed in 0..900 {
        let case = generator::small(seed);
        for cost in ask(&case, |it| it.rule_costs(seed % 2 == 0)) {
            let mut without = case.clone();
            match cost.demand {
                Demand::Rule(rule) => drop(without.terms.rules.remove(rule)),
                _ => without.terms.max_skills = None,
            }
            assert_eq!(cost.without, Some(best(&without)), "seed {seed}");
            binding += u32::from(best(&without) < best(&case));
        }
    }
    assert!(binding > 100, "{binding}");
}

#[test]
fn the_curve_has_every_team_that_no_other_beats() {
    for seed in 0..600 {
        let case = generator::small(seed);
        let unlimited =
            Case { terms: Terms { budget: Some(u64::MAX), ..case.terms.clone() }, ..case.clone() };
        let total = case.terms.total_weight(&case.instance);
        let mut expected: Vec<(u64, u64)> = Vec::new();
        for team in brute_force::teams(&unlimited) {
            if expected.last().is_none_or(|&(cost, _)| team.cost < cost) {
                expected.push((team.cost, total - team.unmet_weight));
            }
        }
        expected.reverse();
        let curve = ask(&case, |it| it.curve(true));
        assert!(curve.is_whole);
        assert_eq!(
            Vec::from_iter(curve.steps.iter().map(|it| (it.cost, it.weight))),
            expected,
            "seed {seed}"
        );
        assert!(
            curve.steps.windows(2).all(|pair| pair[0].best_up_to + 1 == pair[1].cost),
            "seed {seed}"
        );
    }
}

#[test]
fn what_ifs_are_the_best_teams_of_the_changed_questions() {
    let mut lessons = 0;
    for seed in 0..300 {
        let case = generator::small(seed);
        let what_if = ask(&case, |it| it.what_if());
        let needs = case.instance.needs();
        assert_eq!(what_if.needs.len(), needs.iter().filter(|&&need| need > 0).count());
        for change in &what_if.needs {
            let need = case.instance.need(change.skill);
            for (other, found) in [(need + 1, change.one_more), (need - 1, change.one_fewer)] {
                let mut changed = case.clone();
                changed.instance.set_need(change.skill, other);
                assert_eq!(found, Some(best(&changed)), "seed {seed}");
            }
        }
        let after = |candidate, skill| {
            best(&Case { instance: trained(&case.instance, candidate, skill), ..case.clone() })
        };
        let candidates = 0..case.instance.candidate_count();
        let all = candidates.flat_map(|it| (0..needs.len() as u32).map(move |skill| (it, skill)));
        let expected = all.map(|(it, skill)| after(it, skill)).min().filter(|&it| it < best(&case));
        assert_eq!(what_if.training.map(|it| it.best), expected, "seed {seed}");
        if let Some(training) = what_if.training {
            assert_eq!(after(training.candidate, training.skill), training.best, "seed {seed}");
            lessons += 1;
        }
    }
    assert!(lessons > 50, "{lessons}");
}

#[test]
fn alternatives_are_the_next_minimal_teams() {
    let mut listed = 0;
    for seed in 0..1500 {
        let case = generator::small(seed);
        let teams = brute_force::teams(&case);
        if teams.len() > 500 {
            continue;
        }
        let is_within =
            |one: &Team, other: &Team| one.counts.iter().zip(&other.counts).all(|(a, b)| a <= b);
        let is_minimal = |team: &&Team| {
            !teams.iter().any(|it| it != *team && is_within(it, team) && it.rank() <= team.rank())
        };
        let minimal: Vec<&Team> = teams.iter().filter(is_minimal).collect();
        let outcome = case.solve(&Options::new().with_alternatives(5));
        let plans: Vec<_> = outcome.plan.iter().chain(&outcome.alternatives).collect();
        assert_eq!(plans.len(), minimal.len().min(6), "seed {seed}: {case:?}");
        let counts: BTreeSet<Vec<u32>> = plans.iter().map(|it| it.counts(&case.instance)).collect();
        assert_eq!(counts.len(), plans.len(), "seed {seed}");
        let total = case.terms.total_weight(&case.instance);
        for (plan, expected) in plans.iter().zip(&minimal) {
            assert_eq!((total - plan.weight, plan.cost), expected.rank(), "seed {seed}");
            assert!(
                minimal.iter().any(|it| it.counts == plan.counts(&case.instance)),
                "seed {seed}"
            );
        }
        listed += outcome.alternatives.len();
    }
    assert!(listed > 500, "{listed}");
}

#[test]
fn in_an_order_each_member_adds_most_for_their_cost() {
    for seed in 0..100 {
        let case = generator::medium(seed);
        let Case { instance, terms } = &case;
        let Some(plan) = case.solve(&Options::new()).plan else { continue };
        let covered = |places: &[usize]| {
            let mut part = plan.clone();
            part.members = places.iter().map(|&place| plan.members[place].clone()).collect();
            let shares = (0..).zip(part.held(instance, terms)).map(|(skill, held)| {
                terms.weight(skill) as f64
                    * (held as f64 / f64::from(instance.need(skill))).min(1.0)
            });
            shares.sum::<f64>() / terms.total_weight(instance) as f64
        };
        let (places, shares): (Vec<usize>, Vec<f64>) =
            case.question().order(&plan).into_iter().unzip();
        assert_eq!(BTreeSet::from_iter(places.iter().copied()), (0..plan.members.len()).collect());
        for done in 0..places.len() {
            assert!((shares[done] - covered(&places[..=done])).abs() < 1e-9, "seed {seed}");
            let gain =
                |place| covered(&[&places[..done], &[place]].concat()) - covered(&places[..done]);
            let cost = |place: usize| {
                let member = &plan.members[place];
                (instance.cost(member.candidate) * u64::from(member.count)) as f64
            };
            let next = places[done];
            let is_no_better =
                |&it: &usize| gain(it) * cost(next) <= (gain(next) + 1e-9) * cost(it) + 1e-9;
            assert!(places[done..].iter().all(is_no_better), "seed {seed}");
        }
    }
}
