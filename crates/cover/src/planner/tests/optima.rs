use hardnut_budget::Stop;
use hardnut_proof::plan::{Lemma, Record};

use super::{Case, Certified, brute_force, generator, one_thread, options};
use crate::{Claimed, Instance, Options, Plan, Status, Terms};

#[test]
fn every_mix_of_options_gives_the_optimum_of_brute_force_and_a_proof() {
    let mut infeasible = 0;
    for seed in 0..3000 {
        let case = generator::small(seed);
        let outcome = case.solve_and_check(options(seed));
        let total = case.terms.total_weight(&case.instance);
        let found = outcome.plan.as_ref().map(|plan| (total - plan.weight, plan.cost));
        assert_eq!(found, brute_force::best(&case), "seed {seed}: {case:?}");
        let expected = if found.is_some() { Status::Optimal } else { Status::Infeasible };
        assert_eq!(outcome.status, expected, "seed {seed}");
        infeasible += u32::from(found.is_none());
    }
    assert!((300..2000).contains(&infeasible), "{infeasible} had no team");
}

#[test]
fn larger_questions_are_proved_by_every_sort_of_record() {
    let (mut cuts, mut halls, mut branches) = (0, 0, 0);
    for seed in 0..300 {
        let case = generator::medium(seed);
        let outcome = case.solve_and_check(options(seed));
        assert!(outcome.is_settled(), "seed {seed}");
        let Certified::General(certificate) = case.certificate(outcome) else { continue };
        for refutation in certificate.proof.weight.iter().chain([&certificate.proof.cost]) {
            cuts += refutation.lemmas.iter().filter(|it| matches!(it, Lemma::Cut(_))).count();
            halls += refutation.lemmas.iter().filter(|it| matches!(it, Lemma::Hall(_))).count();
            branches +=
                refutation.tree.iter().filter(|it| matches!(it, Record::Branch(..))).count();
        }
    }
    assert!(cuts > 100 && halls > 100 && branches > 100, "{cuts}, {halls}, {branches}");
}

#[test]
fn a_search_that_is_cut_short_proves_the_bounds_that_it_reached() {
    let mut unfinished = 0;
    for seed in 0..120 {
        let case = generator::medium(seed);
        let whole = case.solve(&options(seed));
        for steps in [0, whole.steps / 8, whole.steps / 2, whole.steps * 7 / 8] {
            let part = case.solve_and_check(options(seed).with_effort(steps));
            unfinished += u32::from(!part.is_settled());
            let Some(best) = &whole.plan else {
                assert!(part.plan.is_none(), "seed {seed}");
                continue;
            };
            assert!(part.upper_bound >= best.weight, "seed {seed}");
            assert!(part.lower_bound <= best.cost, "seed {seed}");
            let is_no_better = |plan: Plan| plan.weight < best.weight || plan.cost >= best.cost;
            assert!(part.plan.is_none_or(is_no_better), "seed {seed}");
        }
    }
    assert!(unfinished > 100, "{unfinished}");
}

#[test]
fn a_claimed_team_is_kept_and_its_bounds_are_proved_exactly_if_they_are_true() {
    let random = &mut fastrand::Rng::with_seed(4);
    for seed in 0..1000 {
        let case = generator::small(seed);
        let Case { instance, terms } = &case;
        let teams = brute_force::teams(&case);
        let Some(team) = random.choice(&teams) else { continue };
        let plan = Plan::new(instance, terms, &team.counts, |_| false).unwrap();
        let total = terms.total_weight(instance);
        let upper_bound = random.u64(plan.weight..=total);
        let lower_bound = [random.u64(..=plan.cost), plan.cost][random.usize(..2)];
        let claimed = Claimed { plan: plan.clone(), upper_bound, lower_bound };
        let options = Options::new().with_proof(true);
        let outcome = case.question().solve(Some(&claimed), &options, &one_thread()).unwrap();
        assert_eq!(outcome.plan.as_ref(), Some(&plan));
        let as_good = teams.iter().filter(|team| total - team.unmet_weight >= plan.weight);
        let least_cost = as_good.map(|team| team.cost).min().unwrap();
        assert_eq!(
            claimed.misses_weight_of(&outcome),
            total - teams[0].unmet_weight > upper_bound,
            "seed {seed}"
        );
        assert_eq!(claimed.misses_cost_of(&outcome), least_cost < lower_bound, "seed {seed}");
        case.check(&outcome);
    }
}

#[test]
fn many_rows_go_through_the_first_order_method_and_a_stop_still_leaves_a_team() {
    for seed in 0..4 {
        let case = generator::sites(seed);
        let whole = case.solve_and_check(Options::new());
        assert_eq!(whole.status, Status::Optimal);
        let stopped = one_thread();
        stopped.cancel();
        let outcome =
            case.question().solve(None, &Options::new().with_proof(true), &stopped).unwrap();
        assert_eq!((outcome.status, outcome.stop), (Status::Feasible, Some(Stop::Cancelled)));
        case.check(&outcome);
        let starved = one_thread().with_memory(1000);
        let outcome =
            case.question().solve(None, &Options::new().with_proof(true), &starved).unwrap();
        assert_eq!((outcome.status, outcome.stop), (Status::Unknown, Some(Stop::Memory)));
        case.check(&outcome);
    }
}

#[test]
fn copies_that_are_spelt_out_cost_what_reuse_does() {
    // Five days on and two off, with needs in the millions under reuse and small ones spelt out.
    let week = |scale: u32, repeats: usize| {
        let mut instance =
            Instance::with_needs([17, 13, 15, 19, 14, 16, 11].map(|it| it * scale).to_vec());
        for start in (0..7).cycle().take(7 * repeats) {
            instance.add_candidate(1, (start..start + 5).map(|day| day % 7)).unwrap();
        }
        let copies = if repeats == 1 { vec![Terms::ANY_NUMBER; 7] } else { Vec::new() };
        Case { instance, terms: Terms { copies, ..Terms::default() } }
    };
    // The relaxation needs 22⅓ members for each unit of the scale.
    for (scale, repeats, expected) in [(1, 1, 23), (1, 19, 23), (3_000_000, 1, 67_000_000)] {
        let case = week(scale, repeats);
        let outcome = case.solve_and_check(Options::new());
        assert_eq!((outcome.status, outcome.lower_bound), (Status::Optimal, expected));
        assert!(matches!(case.certificate(outcome), Certified::General(_)));
    }
}
