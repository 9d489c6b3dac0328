//! Forgeries of the leaves that version 3 adds: cores, groups and the checker's own search.

use hardnut_proof::Certificate;
use hardnut_proof::cover::{Candidate, Claim, Flaw, Record, Step};

use super::certificates::NEW_LEAVES;
use super::forgeries::{Forgery, assert_flaw_in};

#[track_caller]
fn assert_flaw(forge: Forgery, expected: Flaw) {
    assert_flaw_in(NEW_LEAVES, forge, expected);
}

/// On a triangle: pay for the edge ab, raise its counter, learn "c, or both a and b", pay for that.
fn steps(certificate: &mut Certificate<Claim>) -> &mut Vec<Step> {
    match &mut certificate.proof.parts[0].tree[0] {
        Record::Cores(steps) => steps,
        other => panic!("{other:?}"),
    }
}

fn learn(certificate: &mut Certificate<Claim>, literals: &[u32], hints: &[u32]) {
    steps(certificate)[2] = Step::Learn(literals.to_vec(), hints.to_vec());
}

/// On a ring of five: a branch on d, and a leaf for each side.
fn ring(certificate: &mut Certificate<Claim>) -> &mut Vec<Record> {
    &mut certificate.proof.parts[1].tree
}

/// Lets the ring have so many more members, who share a skill that is no edge.
fn crowd_the_ring(certificate: &mut Certificate<Claim>, count: usize) {
    certificate.proof.parts[1].skills.push(12);
    let problem = &mut certificate.problem;
    problem.skills.push(problem.skills[0].clone());
    problem.skills[12].name = "crowd".into();
    problem.candidates[3].skills.push(12);
    let like_e = problem.candidates[4].clone();
    let extra =
        |number| Candidate { name: format!("{number}"), skills: vec![12], ..like_e.clone() };
    problem.candidates.extend((0..count).map(extra));
}

#[test]
fn a_forged_lemma() {
    assert_flaw(|c| learn(c, &[4], &[1, 2, 5]), Flaw::Unfounded(6));
    assert_flaw(|c| learn(c, &[], &[1, 2, 5]), Flaw::Unfounded(6));
    assert_flaw(|c| learn(c, &[4, 8], &[1, 2]), Flaw::Unfounded(6));
    assert_flaw(|c| learn(c, &[4, 8], &[5, 1, 1]), Flaw::Unfounded(6));
    assert_flaw(|c| learn(c, &[4, 8, 10], &[1, 2, 5]), Flaw::Unfounded(6));
    // A lemma cannot rest on itself.
    assert_flaw(|c| learn(c, &[4, 8], &[6]), Flaw::UnknownClause(6));
    // What was supposed for one lemma does not hold for the next.
    assert_flaw(|c| steps(c).insert(3, Step::Learn(vec![4], vec![5])), Flaw::Unfounded(7));
}

#[test]
fn a_forged_payment() {
    assert_flaw(|c| steps(c)[0] = Step::Pay(0, 2), Flaw::Overdrawn(0));
    assert_flaw(|c| steps(c)[0] = Step::Pay(3, 1), Flaw::UnknownClause(3));
    assert_flaw(|c| steps(c)[3] = Step::Pay(1, 1), Flaw::Overdrawn(1));
    assert_flaw(|c| steps(c).push(Step::Pay(6, 1)), Flaw::Overdrawn(6));
    assert_flaw(|c| drop(steps(c).pop()), Flaw::WeakBound(0));
    // A variable that is named twice pays twice, and one that is negated cannot pay.
    assert_flaw(|c| learn(c, &[4, 4, 8], &[1, 2, 5]), Flaw::Overdrawn(6));
    let negated: Forgery = |c| {
        steps(c).insert(0, Step::Learn(vec![0, 2, 5], vec![0]));
        steps(c)[1] = Step::Pay(3, 1);
    };
    assert_flaw(negated, Flaw::Overdrawn(3));
    // The output "a or b" has been paid for, and so has no weight.
    assert_flaw(|c| learn(c, &[6], &[3, 4, 0]), Flaw::Overdrawn(6));
}

#[test]
fn a_forged_raise() {
    assert_flaw(|c| steps(c)[1] = Step::Raise(1), Flaw::NoOutput(1));
    assert_flaw(|c| steps(c).insert(1, Step::Raise(0)), Flaw::NoOutput(0));
    assert_flaw(|c| drop(steps(c).remove(1)), Flaw::Unfounded(3));
    // An output is worth only what its core has paid.
    assert_flaw(|c| steps(c)[0] = Step::Pay(0, 0), Flaw::Overdrawn(6));
}

#[test]
fn cores_for_another_problem() {
    assert_flaw(|c| c.proof.parts[0].bound += 1, Flaw::WeakBound(0));
    assert_flaw(|c| c.problem.skills[1].need = 0, Flaw::Unfounded(6));
    assert_flaw(|c| c.problem.candidates[0].skills = vec![0, 1, 2], Flaw::Unfounded(6));
}

#[test]
fn forged_groups() {
    assert_flaw(|c| c.proof.parts[1].bound += 1, Flaw::WeakBound(1));
    assert_flaw(|c| ring(c)[1] = Record::Groups(vec![0, 1, 0, 1]), Flaw::WeakBound(1));
    assert_flaw(|c| ring(c)[1] = Record::Groups(vec![0, 0, 0, 1]), Flaw::WeakBound(1));
    assert_flaw(|c| ring(c)[2] = Record::Groups(vec![0, 1]), Flaw::WeakBound(2));
    assert_flaw(|c| ring(c)[1] = Record::Groups(vec![0, 0, 1]), Flaw::BadGroups);
    // The neighbours of a dropped member are paid for, and cannot be in a group as well.
    assert_flaw(|c| ring(c)[2] = Record::Groups(vec![0, 0, 1, 1]), Flaw::BadGroups);
}

#[test]
fn groups_for_another_problem() {
    // A skill that nobody needs is no edge, and nor is one with a third holder.
    assert_flaw(|c| c.problem.skills[4].need = 0, Flaw::WeakBound(1));
    assert_flaw(|c| c.problem.skills[7].need = 0, Flaw::BadGroups);
    assert_flaw(|c| c.problem.candidates[7].skills = vec![4, 6, 7], Flaw::WeakBound(1));
    // A group may be met by its cheapest members.
    assert_flaw(|c| c.problem.candidates[5].cost = 1, Flaw::WeakBound(1));
}

#[test]
fn groups_beyond_the_limits() {
    let one_large_group: Forgery = |c| {
        crowd_the_ring(c, 61);
        ring(c)[1] = Record::Groups(vec![0; 65]);
    };
    assert_flaw(one_large_group, Flaw::BadGroups);
    assert_flaw(|c| crowd_the_ring(c, 4092), Flaw::TooLarge);
}

#[test]
fn a_search_that_finds_a_cheaper_team() {
    assert_flaw(|c| c.proof.parts[2].bound += 1, Flaw::WeakBound(0));
    assert_flaw(|c| c.problem.skills[11].need = 1, Flaw::WeakBound(0));
    assert_flaw(|c| c.problem.candidates[10].cost = 2, Flaw::WeakBound(0));
    assert_flaw(|c| c.problem.candidates[11].skills.push(11), Flaw::WeakBound(0));
}

#[test]
fn a_search_without_a_limit_on_its_depth() {
    assert_flaw(|c| c.proof.parts[2].bound = 131, Flaw::TooLarge);
    assert_flaw(|c| c.problem.candidates[11].cost = 0, Flaw::TooLarge);
}
