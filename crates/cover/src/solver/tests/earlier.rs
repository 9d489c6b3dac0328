//! Proving an answer that was found before.

use fastrand::Rng;
use hardnut_proof::Watch;

use super::brute_force::minimal_teams;
use super::{certificate_of, families, one_thread};
use crate::Options;
use crate::solution::Earlier;
use crate::solver::prove;

#[test]
fn any_team_is_kept_and_its_bound_is_proved_exactly_if_it_is_true() {
    let rng = &mut Rng::with_seed(50);
    for _ in 0..600 {
        let instance = families::tiny(rng);
        let teams = minimal_teams(&instance);
        let Some(team) = rng.choice(&teams) else { continue };
        let lower_bound = [rng.u64(..=team.cost), team.cost, teams[0].cost][rng.usize(..3)];
        let earlier = Earlier { team: team.clone(), lower_bound };
        let solution = prove(&instance, &earlier, &Options::new().with_proof(true), &one_thread());
        assert_eq!(solution.team.as_ref(), Some(team));
        assert_eq!(solution.stop, None);
        assert_eq!(solution.lower_bound < lower_bound, lower_bound > teams[0].cost, "{instance:?}");
        assert!(certificate_of(&instance, solution, 0).check(&mut Watch::none()).is_ok());
    }
}
