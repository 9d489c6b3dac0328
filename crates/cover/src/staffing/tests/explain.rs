use hardnut_budget::Budget;

use super::case;
use crate::Options;

#[test]
fn explanations_agree_with_their_definitions() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut teams = 0;
    for _ in 0..200 {
        let mut text = "name,cost,hired,A,B,C,D,E\n".to_owned();
        for person in 0..9 {
            let marks: String = (0..5).map(|_| if random.bool() { ",x" } else { "," }).collect();
            text += &format!("P{person},{},{}{marks}\n", random.u8(..9), random.u8(..6) == 0);
        }
        let needs: String = (0..5).map(|_| format!(",{}", random.u8(..3))).collect();
        let problem = case(format!("{text}need,,{needs}")).problem();
        let instance = problem.instance();
        let outcome = problem.question().solve(None, &Options::new(), &Budget::new()).unwrap();
        let Some(plan) = outcome.plan else { continue };
        let team = plan.team();
        teams += 1;

        let holders = |people: &[usize], skill: u32| {
            people.iter().filter(|&&person| instance.skills(person).contains(&skill)).count() as u32
        };
        let explanation = problem.explain(&plan, &Vec::from_iter(0..9));
        for member in &explanation.members {
            let mut rest = team.members.clone();
            rest.retain(|&other| other != member.candidate);
            let short = (0..5).filter(|&skill| holders(&rest, skill) < instance.need(skill));
            assert_eq!(member.needed_for, Vec::from_iter(short), "{text}");
        }
        let is_thin = |skill| explanation.members.iter().any(|m| m.needed_for.contains(&skill));
        assert_eq!(explanation.thin_skills, Vec::from_iter((0..5).filter(|&skill| is_thin(skill))));
        assert_eq!(explanation.left_out.len() + team.members.len(), 9);
        for other in &explanation.left_out {
            assert!(other.covered_by.iter().all(|member| team.members.contains(member)));
            for &skill in instance.skills(other.candidate) {
                assert!(instance.need(skill) == 0 || holders(&other.covered_by, skill) > 0);
            }
        }
    }
    assert!(teams > 100);
}
