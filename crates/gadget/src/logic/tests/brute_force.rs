//! Minimisation by trying everything. It knows nothing of primes, diagrams or witnesses.

use super::*;

pub fn cubes(inputs: usize) -> Vec<Cube> {
    let pairs = (0..1 << inputs).flat_map(|fixed| (0..1 << inputs).map(move |ones| (fixed, ones)));
    pairs
        .filter(|(fixed, ones)| ones & !fixed == 0)
        .map(|(fixed, ones)| Cube { fixed, ones })
        .collect()
}

/// The pairs of a row and an output, each as one bit, for which `holds` is true.
fn cells(function: &Function, holds: impl Fn(Bits, usize) -> bool) -> u64 {
    let rows = 0..1 << function.inputs.len();
    let all = rows.flat_map(|row| (0..function.outputs.len()).map(move |output| (row, output)));
    all.enumerate().map(|(bit, (row, output))| u64::from(holds(row, output)) << bit).sum()
}

fn cells_of(function: &Function, it: Implicant) -> u64 {
    cells(function, |row, output| it.cube.has_row(row) && it.serves(output))
}

/// The cells that a cover needs, and those that it must leave alone.
fn needed_and_barred(function: &Function, form: Form) -> [u64; 2] {
    let values =
        if form == Form::Dnf { [Value::One, Value::Zero] } else { [Value::Zero, Value::One] };
    values.map(|value| cells(function, |row, output| function.value(row, output) == value))
}

pub fn is_right(function: &Function, form: Form, cover: &[Implicant]) -> bool {
    let [needed, barred] = needed_and_barred(function, form);
    let covered = cover.iter().fold(0, |all, &it| all | cells_of(function, it));
    needed & !covered == 0 && covered & barred == 0
}

/// Each cube with every output that it may serve, if there is any.
pub fn implicants(function: &Function, form: Form) -> Vec<Implicant> {
    let [_, barred] = needed_and_barred(function, form);
    let with_outputs = |cube| {
        let each = (0..function.outputs.len()).map(|output| 1 << output);
        let may_serve =
            |&outputs: &Bits| cells_of(function, Implicant { cube, outputs }) & barred == 0;
        Implicant { cube, outputs: each.filter(may_serve).sum() }
    };
    cubes(function.inputs.len())
        .into_iter()
        .map(with_outputs)
        .filter(|it| it.outputs != 0)
        .collect()
}

/// The fewest cubes, and the fewest literals among those. It takes at most 64 cells.
pub fn least(function: &Function, form: Form) -> (usize, usize) {
    fn cover(left: u64, choices: &[(u64, usize)], known: &mut Known) -> (usize, usize) {
        if left == 0 {
            return (0, 0);
        }
        if let Some(&least) = known.get(&left) {
            return least;
        }
        let holders = choices.iter().filter(|(cells, _)| cells >> left.trailing_zeros() & 1 == 1);
        let total = |&(cells, width): &(u64, usize)| {
            let (cubes, literals) = cover(left & !cells, choices, known);
            (cubes + 1, literals + width)
        };
        let least = holders.map(total).min().unwrap();
        known.insert(left, least);
        least
    }
    type Known = rustc_hash::FxHashMap<u64, (usize, usize)>;
    let choice = |it: Implicant| (cells_of(function, it), it.cube.width());
    let choices = Vec::from_iter(implicants(function, form).into_iter().map(choice));
    cover(needed_and_barred(function, form)[0], &choices, &mut Known::default())
}

/// Whether, wherever no clause is unit or false, each open input can still take both values.
pub fn propagates_completely(clauses: &[Cube], inputs: usize) -> bool {
    let is_model = |row: &Bits| !clauses.iter().any(|clause| clause.has_row(*row));
    cubes(inputs).into_iter().all(|known| {
        let is_quiet = clauses.iter().all(|clause| {
            let is_satisfied = (clause.ones ^ known.ones) & clause.fixed & known.fixed != 0;
            is_satisfied || (clause.fixed & !known.fixed).count_ones() > 1
        });
        let models = (0..1 << inputs).filter(|&row| known.has_row(row)).filter(is_model);
        let (ones, zeros) =
            models.fold((0, 0), |(ones, zeros), row: Bits| (ones | row, zeros | !row));
        !is_quiet || ones | zeros != 0 && ones & zeros | known.fixed == (1 << inputs) - 1
    })
}

/// The fewest clauses that define a relation and propagate completely.
pub fn fewest_that_propagate(function: &Function) -> usize {
    let all = implicants(function, Form::Cnf);
    // Each assignment at which some implied clause is unit needs one of the chosen to be.
    let is_unit = |clause: Cube, known: Cube| {
        (clause.ones ^ known.ones) & clause.fixed & known.fixed == 0
            && (clause.fixed & !known.fixed).count_ones() <= 1
    };
    let assignments = cubes(function.inputs.len());
    let units = |it: &Implicant| -> u128 {
        let each = assignments.iter().enumerate();
        each.map(|(bit, &known)| u128::from(is_unit(it.cube, known)) << bit).sum()
    };
    let sets = Vec::from_iter(all.iter().map(units));
    let maximal = |set: &&u128| !sets.iter().any(|other| other != *set && other & *set == **set);
    let choices = Vec::from_iter(sets.iter().filter(maximal).copied());
    fn can_cover(left: u128, count: usize, choices: &[u128]) -> bool {
        let mut holders =
            choices.iter().filter(|&&set| left != 0 && set >> left.trailing_zeros() & 1 == 1);
        left == 0 || count > 0 && holders.any(|set| can_cover(left & !set, count - 1, choices))
    }
    let everything = choices.iter().fold(0, |all, set| all | set);
    (0..).find(|&count| can_cover(everything, count, &choices)).unwrap()
}
