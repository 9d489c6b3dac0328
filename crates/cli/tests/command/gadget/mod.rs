//! `hardnut gadget`.

mod certificates;
mod classify;
mod encode;
mod eval;
mod find;
mod logic;
mod reduce;
mod views;

use serde_json::Value;

use crate::sandbox::Sandbox;

fn count(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

/// A relation without structure, as an argument.
fn random_table(arity: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let digits: String = (0..1 << arity).map(|_| random.digit(2)).collect();
    format!("'T = table {digits}'")
}

#[test]
fn a_prime_is_not_silently_taken_for_a_name() {
    let sandbox = Sandbox::new()
        .with("formula", "R = (a & b) | (a’ & !b)\n")
        .with("network", "R = a | a'\ninputs x, y\nR(x, y)\n")
        .with("cnf", "p cnf 2 1\n1 2 0\n")
        .with("alone", "a' & b\n");
    for command in [
        "encode formula",
        "classify formula formula",
        "find formula --using ONE",
        "find OR2 --using formula --using ONE",
        "eval network",
        "eval 'R(x,y,z)' --inputs x,y,z --using formula",
        "eval 'ONE(x,y,z)' --inputs x,y,z --target formula",
        "reduce cnf --using formula --using ONE",
    ] {
        let notes = sandbox.run(&format!("gadget {command}")).stderr;
        let note = "Read a and a' as two variables. For \"not a\", write !a.";
        assert_eq!(notes.matches(note).count(), 1, "{command}: {notes}");
    }
    sandbox.run("gadget encode alone").exits(0).notes("Read a' as a name");
    assert_eq!(sandbox.run("gadget encode '!a & b'").exits(0).stderr, "");
}
