//! Each part of a certificate is forged in turn, and the checker must say what is wrong with it.

use hardnut_proof::cover::{Claim, Decimal, Flaw, Part, Record, Reduction, Role, Status};
use hardnut_proof::{Certificate, Rejection, Watch};

use super::certificates::{INFEASIBLE, OPTIMAL, parse};

pub(super) type Forgery = fn(&mut Certificate<Claim>);

#[track_caller]
pub(super) fn assert_flaw_in(sample: &str, forge: Forgery, expected: Flaw) {
    let mut certificate = parse(sample);
    forge(&mut certificate);
    match certificate.check(&mut Watch::none()) {
        Err(Rejection::Flawed(flaw)) => assert_eq!(flaw.downcast_ref(), Some(&expected)),
        other => panic!("expected {expected:?}, but got {other:?}"),
    }
}

#[track_caller]
fn assert_flaw(forge: Forgery, expected: Flaw) {
    assert_flaw_in(OPTIMAL, forge, expected);
}

/// The tree of the sample's first part: fix, branch, close, branch, close, short.
fn tree(certificate: &mut Certificate<Claim>) -> &mut Vec<Record> {
    &mut certificate.proof.parts[0].tree
}

/// The sample's reductions are take, force, ignore and drop.
fn drop_for(certificate: &mut Certificate<Claim>, candidate: u32, substitutes: &[u32]) {
    let substitutes = substitutes.to_vec();
    certificate.proof.reductions[3] = Reduction::Drop { candidate, substitutes };
}

#[test]
fn a_forged_problem() {
    assert_flaw(|c| c.problem.candidates[0].cost = u64::MAX, Flaw::TooLarge);
    assert_flaw(|c| c.problem.decimals = 65, Flaw::TooLarge);
    assert_flaw(|c| c.problem.candidates[1].name = "Ana".into(), Flaw::RepeatedName("Ana".into()));
    assert_flaw(|c| c.problem.candidates[0].skills.push(99), Flaw::BadSkills("Ana".into()));
    assert_flaw(|c| c.problem.candidates[0].skills = vec![0, 0], Flaw::BadSkills("Ana".into()));
}

#[test]
fn a_forged_team() {
    assert_flaw(|c| c.claim.chosen.push("Zoe".into()), Flaw::Unavailable("Zoe".into()));
    assert_flaw(|c| c.claim.chosen.push("Ana".into()), Flaw::Unavailable("Ana".into()));
    assert_flaw(|c| c.claim.chosen.push("Ivo".into()), Flaw::Unavailable("Ivo".into()));
    assert_flaw(
        |c| c.claim.chosen.retain(|one| one != "Hana"),
        Flaw::RequiredLeftOut("Hana".into()),
    );
    assert_flaw(|c| c.claim.chosen.retain(|one| one != "Gus"), Flaw::NotCovered("Music".into()));
    assert_flaw(|c| c.claim.chosen.push("Cyril".into()), Flaw::WrongCost("13.5".into()));
}

#[test]
fn a_forged_status_or_bound() {
    assert_flaw(|c| c.claim.status = Status::Infeasible, Flaw::WrongStatus);
    assert_flaw(|c| c.claim.lower_bound = Some(Decimal::new(11, 0)), Flaw::WrongStatus);
    assert_flaw(|c| drop(c.proof.parts.pop()), Flaw::WrongBound("8.5".into()));
    let dearer_team: Forgery = |c| {
        c.claim.chosen.push("Cyril".into());
        [c.claim.cost, c.claim.lower_bound] = [Some(Decimal::new(135, 1)); 2];
    };
    assert_flaw(dearer_team, Flaw::WrongBound("11.5".into()));
}

#[test]
fn forged_shortfalls() {
    let forgeries: [Forgery; 3] = [
        |c| c.claim.shortfalls[0].available = 0,
        |c| c.problem.skills[1].need = 1,
        |c| c.problem.candidates[1].role = Role::Optional,
    ];
    for forge in forgeries {
        assert_flaw_in(INFEASIBLE, forge, Flaw::WrongShortfalls);
    }
    assert_flaw_in(INFEASIBLE, |c| c.claim.shortfalls.clear(), Flaw::WrongStatus);
}

#[test]
fn a_forged_take_force_or_ignore() {
    assert_flaw(|c| c.proof.reductions[0] = Reduction::Take(0), Flaw::NotGratis(0));
    assert_flaw(|c| c.proof.reductions[0] = Reduction::Take(8), Flaw::NotFree(8));
    assert_flaw(|c| c.proof.reductions[1] = Reduction::Force(0), Flaw::NotForced(0));
    assert_flaw(|c| c.proof.reductions[1] = Reduction::Force(99), Flaw::MisplacedSkill(99));
    assert_flaw(|c| c.proof.reductions[2] = Reduction::Ignore(vec![99]), Flaw::MisplacedSkill(99));
    assert_flaw(|c| c.proof.reductions[2] = Reduction::Ignore(vec![0]), Flaw::WeakBound(4));
}

#[test]
fn a_forged_drop() {
    assert_flaw(|c| drop_for(c, 4, &[]), Flaw::NotDominated(4));
    assert_flaw(|c| drop_for(c, 4, &[4]), Flaw::NotDominated(4));
    assert_flaw(|c| drop_for(c, 4, &[1]), Flaw::NotDominated(4));
    assert_flaw(|c| drop_for(c, 0, &[4]), Flaw::NotDominated(0));
    assert_flaw(|c| drop_for(c, 4, &[8]), Flaw::NotFree(8));
    // Where two holders are needed, one substitute is too few, even if it is named twice.
    assert_flaw(|c| drop_for(c, 11, &[9]), Flaw::NotDominated(11));
    assert_flaw(|c| drop_for(c, 11, &[9, 9]), Flaw::NotDominated(11));
}

#[test]
fn forged_parts() {
    assert_flaw(|c| c.proof.parts.push(c.proof.parts[1].clone()), Flaw::SharedCandidate(9));
    assert_flaw(|c| c.proof.parts[1].skills.push(0), Flaw::SharedCandidate(0));
    assert_flaw(|c| c.proof.parts[0].skills.push(0), Flaw::MisplacedSkill(0));
    assert_flaw(|c| c.proof.parts[1].bound += 1, Flaw::WeakBound(1));
    assert_flaw(|c| c.proof.scale = 0, Flaw::ZeroScale);
}

#[test]
fn a_forged_branch() {
    assert_flaw(|c| tree(c)[3] = Record::Branch(0), Flaw::NotFree(0));
    assert_flaw(|c| tree(c)[1] = Record::Branch(9), Flaw::NotFree(9));
    assert_flaw(|c| tree(c).truncate(3), Flaw::OpenNode);
    assert_flaw(|c| tree(c).clear(), Flaw::OpenNode);
    assert_flaw(|c| tree(c).push(Record::Short(0)), Flaw::SurplusRecord);
}

#[test]
fn a_forged_fix() {
    let low = |c: &mut _| tree(c)[0] = Record::Fix { cutoff: 3, multipliers: Vec::new() };
    assert_flaw(low, Flaw::LowCutoff(3));
    // It settles nobody, so the last leaf still has a holder.
    let idle = |c: &mut _| tree(c)[0] = Record::Fix { cutoff: 99, multipliers: Vec::new() };
    assert_flaw(idle, Flaw::NotShort(1));
}

#[test]
fn a_forged_leaf() {
    assert_flaw(|c| tree(c)[2] = Record::Close(Vec::new()), Flaw::WeakBound(2));
    // A huge price proves nothing, since each holder is then worth buying.
    assert_flaw(|c| tree(c)[2] = Record::Close(vec![(2, u64::MAX)]), Flaw::WeakBound(2));
    // Nor does a price on a need that has been met.
    assert_flaw(|c| tree(c)[2] = Record::Close(vec![(0, 4)]), Flaw::WeakBound(2));
    assert_flaw(|c| tree(c)[2] = Record::Close(vec![(2, 4), (2, 4)]), Flaw::MisplacedSkill(2));
    assert_flaw(|c| tree(c)[2] = Record::Close(vec![(6, 4)]), Flaw::MisplacedSkill(6));
    assert_flaw(|c| tree(c)[2] = Record::Short(2), Flaw::NotShort(2));
}

#[test]
fn a_forged_division() {
    fn inner(certificate: &mut Certificate<Claim>) -> (&mut Vec<Reduction>, &mut Vec<Part>) {
        match &mut certificate.proof.parts[1].tree[1] {
            Record::Divide { reductions, parts } => (reductions, parts),
            other => panic!("{other:?}"),
        }
    }
    assert_flaw(|c| inner(c).1.clear(), Flaw::WeakBound(1));
    assert_flaw(|c| inner(c).1[0].bound += 1, Flaw::WeakBound(0));
    assert_flaw(|c| inner(c).1.extend_from_within(..), Flaw::SharedCandidate(10));
    // It sees neither another part's skills nor what has been settled above it.
    assert_flaw(|c| inner(c).1[0].skills.push(0), Flaw::MisplacedSkill(0));
    assert_flaw(|c| inner(c).0.push(Reduction::Take(9)), Flaw::NotFree(9));
}
