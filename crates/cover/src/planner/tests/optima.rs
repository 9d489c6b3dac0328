use hardnut_proof::plan::{Lemma, Record};

use super::{Certified, brute_force, generator};
use crate::{Options, Status};

#[test]
fn every_mix_of_options_gives_the_optimum_of_brute_force_and_a_proof() {
    let mut infeasible = 0;
    for seed in 0..3000 {
        let case = generator::small(seed);
        let outcome = case.solve_and_check(Options::new());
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
        let outcome = case.solve_and_check(Options::new());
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
        let whole = case.solve(&Options::new());
        for steps in [0, whole.steps / 8, whole.steps / 2, whole.steps * 7 / 8] {
            let part = case.solve_and_check(Options::new().with_effort(steps));
            unfinished += u32::from(!part.is_settled());
            let Some(best) = &whole.plan else {
                assert!(part.plan.is_none(), "seed {seed}");
                continue;
            };
            assert!(part.upper_bound >= best.weight, "seed {seed}");
            assert!(part.lower_bound <= best.cost, "seed {seed}");
            assert!(part.plan.is_none_or(|plan| plan.rank() >= best.rank()), "seed {seed}");
        }
    }
    assert!(unfinished > 100, "{unfinished}");
}
