//! The minimiser against brute force, and its certificates against forgery.

mod brute_force;
mod certificates;
mod minima;
mod propagation;

use fastrand::Rng;
use hardnut_budget::Budget;
use hardnut_input::Source;

use super::*;
use crate::read_function;

const VALUES: [Value; 3] = [Value::Zero, Value::One, Value::Free];

fn function(text: &str) -> Function {
    let source = Source::from_bytes("text", text.to_owned());
    read_function(source, &[], Form::Cnf, &Budget::new()).unwrap().content
}

fn names(stem: &str, count: usize) -> Vec<String> {
    (0..count).map(|number| format!("{stem}{number}")).collect()
}

/// Entries that overlap, of any size. With `values` of 2, every row matters.
fn random_function(inputs: usize, outputs: usize, values: usize, rng: &mut Rng) -> Function {
    let mut function = Function::without_outputs("F".into(), names("x", inputs));
    function.outputs = names("f", outputs);
    function.otherwise = VALUES[rng.usize(..values)];
    for _ in 0..rng.usize(..=3 << inputs) {
        let fixed = (0..inputs).filter(|_| rng.u8(..8) > 0).collect::<Vec<_>>();
        let cube = fixed.into_iter().fold(Cube::WHOLE, |cube, input| cube.with(input, rng.bool()));
        let mut entry = Entry::on(cube);
        entry.set(rng.usize(..outputs), VALUES[rng.usize(..values)]);
        function.entries.push(entry);
    }
    function
}

/// The same function, with so many more inputs that do not matter that it counts as wide.
fn widened(function: &Function) -> Function {
    Function { inputs: names("x", 24), ..function.clone() }
}

fn minimised(function: &Function, goal: Goal) -> Minimised {
    minimise(function, goal, true, &Budget::new()).unwrap()
}
