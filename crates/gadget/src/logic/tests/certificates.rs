use hardnut_proof::logic::{Claim, Flaw};
use hardnut_proof::{Certificate, Rejection, Watch};

use super::*;

const GOALS: [Goal; 3] = [Goal::Clauses, Goal::Terms, Goal::PropagatingClauses];
const ADDER: &str = "s = a ^ b ^ c\nco = a & b | a & c | b & c";
const SELECTOR: &str = "M(s,a,b,y) = y == (s ? a : b)";

fn certificate(function: &Function, goal: Goal) -> Certificate<Claim> {
    minimised(function, goal).certificate(function).unwrap()
}

/// By way of its text.
fn verdict(certificate: &Certificate<Claim>) -> Result<String, Rejection> {
    let mut text = Vec::new();
    certificate.write(&mut text).unwrap();
    hardnut_proof::check(str::from_utf8(&text).unwrap(), &mut Watch::none())
}

fn flaw_after(text: &str, goal: Goal, forge: impl FnOnce(&mut Certificate<Claim>)) -> Flaw {
    let mut certificate = certificate(&function(text), goal);
    verdict(&certificate).unwrap();
    forge(&mut certificate);
    let Err(Rejection::Flawed(flaw)) = verdict(&certificate) else { panic!("{certificate:?}") };
    *flaw.downcast().unwrap()
}

fn random_case(rng: &mut Rng) -> (Function, Goal) {
    let goal = GOALS[rng.usize(..3)];
    let is_relation = goal == Goal::PropagatingClauses;
    let (outputs, values) = if is_relation { (1, 2) } else { (rng.usize(1..=2), 3) };
    (random_function(rng.usize(1..=4), outputs, values, rng), goal)
}

#[test]
fn every_answer_has_a_valid_certificate() {
    let rng = &mut Rng::with_seed(20);
    for _ in 0..300 {
        let (function, goal) = random_case(rng);
        let function = if rng.u8(..3) == 0 { widened(&function) } else { function };
        assert!(verdict(&certificate(&function, goal)).unwrap().ends_with("in fewer."));
    }
    // Here the checker sorts the witnesses to find their holders.
    for goal in GOALS {
        let statement = verdict(&certificate(&random_function(7, 1, 2, rng), goal)).unwrap();
        assert!(statement.ends_with("in fewer."));
    }
}

#[test]
fn cubes_that_are_wrong_on_a_row_are_rejected() {
    let wrong =
        |output: &str, row: &str| Flaw::WrongValue { output: output.into(), row: row.into() };
    let dropped = flaw_after(ADDER, Goal::Terms, |it| it.claim.cubes.retain(|it| it != "111 1~"));
    assert_eq!(dropped, wrong("s", "111"));
    let added = flaw_after(ADDER, Goal::Terms, |it| it.claim.cubes.push("100 ~1".into()));
    assert_eq!(added, wrong("co", "100"));
    let clause = flaw_after(ADDER, Goal::Terms, |it| it.claim.cubes.push("000 00".into()));
    assert_eq!(clause, Flaw::BadLine("000 00".into()));
}

#[test]
fn a_bound_must_be_the_one_that_is_proved() {
    assert_eq!(flaw_after(ADDER, Goal::Terms, |it| it.claim.lower_bound += 1), Flaw::WrongBound(7));
    assert_eq!(flaw_after(ADDER, Goal::Terms, |it| it.proof.order[0] = 1), Flaw::BadOrder);
    assert_eq!(flaw_after(ADDER, Goal::Terms, |it| it.problem.outputs.clear()), Flaw::BadSize);
}

#[test]
fn a_witness_must_need_covering() {
    // A row that is 0, a row that does not matter, a partial row, and an output that is not there.
    for (row, output) in [("00", 0), ("10", 0), ("-1", 0), ("11", 1)] {
        for keeps_chart in [false, true] {
            let flaw = flaw_after("F(a,b) = m(1,3) + d(2)", Goal::Terms, |it| {
                it.proof.witnesses.push((row.into(), output));
                it.proof.chart = keeps_chart.then(Default::default);
            });
            assert_eq!(flaw, Flaw::BadWitness(row.into()));
        }
    }
    // Nothing is forced where nothing is assumed, and a chart without a cover proves anything.
    let unheld = flaw_after(SELECTOR, Goal::PropagatingClauses, |it| {
        it.proof.witnesses.push(("----".into(), 0))
    });
    assert_eq!(unheld, Flaw::BadWitness("----".into()));
}

#[test]
fn witnesses_that_one_cube_can_hold_are_not_apart() {
    for witnesses in [[("011", 1), ("111", 1)], [("111", 0), ("111", 1)], [("100", 0), ("100", 0)]]
    {
        let flaw = flaw_after(ADDER, Goal::Terms, |it| {
            it.proof.witnesses = witnesses.map(|(row, output)| (row.into(), output)).into();
            it.proof.chart = None;
            it.claim.lower_bound = 2;
        });
        assert_eq!(flaw, Flaw::NotApart(witnesses[0].0.into(), witnesses[1].0.into()));
    }
}

#[test]
fn complete_propagation_cannot_be_claimed_or_its_bound_borrowed() {
    let claim = |it: &mut Certificate<Claim>| it.problem.propagation_complete = true;
    assert!(matches!(flaw_after(SELECTOR, Goal::Clauses, claim), Flaw::PropagationMisses(_)));
    assert_eq!(flaw_after(SELECTOR, Goal::Terms, claim), Flaw::NoRelation);
    assert_eq!(flaw_after("F(a,b) = m(1) + d(2)", Goal::Clauses, claim), Flaw::NoRelation);
    let borrowed = flaw_after(SELECTOR, Goal::PropagatingClauses, |it| {
        it.problem.propagation_complete = false
    });
    assert!(matches!(borrowed, Flaw::BadWitness(_)));
    // Propagation finds no conflict in the four clauses of two inputs.
    let contradiction = flaw_after("F(a,b) = 0", Goal::PropagatingClauses, |it| {
        it.claim.cubes = ["00 0", "01 0", "10 0", "11 0"].map(String::from).into();
    });
    assert_eq!(contradiction, Flaw::PropagationMisses("--".into()));
}

/// Gives one function the claim and the proof of another that differs a little.
#[test]
fn whatever_the_checker_accepts_is_true() {
    let rng = &mut Rng::with_seed(21);
    let mut verdicts = [0; 2];
    for _ in 0..600 {
        let (mut function, goal) = random_case(rng);
        let borrowed = certificate(&function, goal);
        let inputs = function.inputs.len();
        let mut change = Entry::on(Cube::row(rng.u128(..1 << inputs), inputs));
        change.set(0, VALUES[rng.usize(..2 + usize::from(goal != Goal::PropagatingClauses))]);
        function.entries.retain(|entry| entry.cube != change.cube);
        function.entries.push(change);
        let answer = minimised(&function, goal);
        let mut forged = answer.certificate(&function).unwrap();
        forged.proof = borrowed.proof;
        forged.claim.lower_bound = borrowed.claim.lower_bound;
        let is_accepted = verdict(&forged).is_ok();
        let least = match goal {
            Goal::PropagatingClauses => brute_force::fewest_that_propagate(&function),
            _ => brute_force::least(&function, goal.form()).0,
        };
        assert!(!is_accepted || forged.claim.lower_bound <= least as u64, "{forged:?}");
        verdicts[usize::from(is_accepted)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}
