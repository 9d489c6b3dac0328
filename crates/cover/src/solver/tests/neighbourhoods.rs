use fastrand::Rng;
use hardnut_budget::Effort;

use super::brute_force::is_minimal_team;
use super::{cost, families, one_thread};
use crate::solver::context::Context;
use crate::solver::cost_units::CostUnits;
use crate::solver::heuristics::neighbourhood::NeighbourhoodSearch;
use crate::solver::incumbent::Incumbent;
use crate::solver::problem::Problem;
use crate::solver::tree::Tree;
use crate::{Options, solve};

#[test]
fn neighbourhood_search_alone_leads_from_taking_everyone_to_the_optimum() {
    let rng = &mut Rng::with_seed(50);
    let budget = one_thread();
    for _ in 0..40 {
        let instance = families::middling(rng);
        let cost_units = CostUnits::new(&instance);
        let problem = Problem::new(&instance, cost_units.unit());
        let incumbent = Incumbent::new(families::everyone(&problem), u64::MAX);
        let context = Context::new(&problem, &Options::new(), &budget);
        let effort = &mut Effort::new(&budget);
        let tree = Tree::new(problem, incumbent, &context, effort);
        let mut search = NeighbourhoodSearch::new();
        (0..15).for_each(|_| search.advance(&tree, rng, effort));

        let team = cost_units.team(&cost_units.minimal(tree.incumbent.cover()));
        assert!(is_minimal_team(&instance, &team.members));
        assert_eq!(
            Some(team.cost),
            cost(&solve(&instance, &Options::new(), &budget)),
            "{instance:?}"
        );
    }
}
