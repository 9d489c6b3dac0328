//! The cost of a cover, as the cores have rewritten it: a bound, and a weight for each variable.
//!
//! The first variables are the columns. Paying a core takes weight from its variables, and gives
//! it to the outputs of a new counter, which say that a second, a third, … of them is true. A
//! counter is a totalizer (Bailleux and Boufkhad, 2003): a tree of counts in unary, each of which
//! gets an output only when it is needed. The checker builds the same trees in the same order.

use hardnut_proof::cover::Step;

use super::sat::{Literal, Solver, Variable};

/// Counts the true ones among some inputs, as the sum of the counts of their two halves.
struct Count {
    size: usize,
    /// The kth is true if at least k inputs are. A single input is its own output.
    outputs: Vec<Variable>,
    halves: Vec<Count>,
}

struct Counter {
    inputs: Vec<Variable>,
    count: Count,
    /// What each of its outputs is worth.
    weight: u64,
    /// The outputs after the first `need` are given their weight one at a time, up to `used`.
    need: usize,
    used: usize,
    /// The inputs and every output in the tree.
    variables: Vec<Variable>,
    /// Whether its next output has no weight yet, though the last may be true without cost.
    is_due: bool,
}

/// A variable's place in the objective.
#[derive(Clone, Default)]
struct Term {
    weight: u64,
    /// The counter that it is an output of, if it has been raised.
    source: Option<usize>,
    /// The counters that it is an input of.
    counted_by: Vec<usize>,
    /// The last walk to reach it.
    walk: u64,
}

pub(super) struct Objective {
    bound: u64,
    /// For each variable.
    terms: Vec<Term>,
    counters: Vec<Counter>,
    /// The counters that are due.
    due: Vec<usize>,
    walks: u64,
}

impl Objective {
    /// Gives an empty solver a variable for each column.
    pub(super) fn new(costs: &[u64], solver: &mut Solver) -> Self {
        let term = |&weight| {
            solver.add_variable();
            Term { weight, ..Term::default() }
        };
        let terms = costs.iter().map(term).collect();
        Self { bound: 0, terms, counters: Vec::new(), due: Vec::new(), walks: 0 }
    }

    /// No cover costs less.
    pub(super) fn bound(&self) -> u64 {
        self.bound
    }

    pub(super) fn weight(&self, variable: Variable) -> u64 {
        self.terms[variable as usize].weight
    }

    pub(super) fn bytes(&self) -> usize {
        // Each variable is also in a count, in its counter's list, and in a short list of its own.
        4 * size_of_val(&self.terms[..]) + size_of_val(&self.counters[..])
    }

    /// Takes all the weight that it can from the clause of this `number`, which says that `need` of
    /// the `variables` are true.
    pub(super) fn pay(
        &mut self,
        variables: &[Variable],
        need: u32,
        number: u32,
        solver: &mut Solver,
    ) {
        let weight = variables.iter().map(|&variable| self.weight(variable)).min().unwrap_or(0);
        debug_assert!(weight > 0);
        solver.record(Step::Pay(number, weight));
        self.bound += weight * u64::from(need);
        let counter = self.counters.len();
        self.counters.push(Counter {
            inputs: variables.to_vec(),
            count: Count::of(variables),
            weight,
            need: need as usize,
            used: need as usize,
            variables: variables.to_vec(),
            is_due: false,
        });
        self.make_due(counter);
        for &variable in variables {
            let term = &mut self.terms[variable as usize];
            term.weight -= weight;
            term.counted_by.push(counter);
            if let Some(source) = term.source
                && self.counters[source].raised().last() == Some(&variable)
            {
                self.make_due(source);
            }
        }
    }

    fn make_due(&mut self, number: usize) {
        let counter = &mut self.counters[number];
        if !counter.is_due && counter.used < counter.inputs.len() {
            counter.is_due = true;
            self.due.push(number);
        }
    }

    /// Gives its weight to the next output of each counter that is due, and returns those outputs.
    pub(super) fn raise(&mut self, solver: &mut Solver) -> Vec<Variable> {
        let mut outputs = Vec::new();
        for number in std::mem::take(&mut self.due) {
            solver.record(Step::Raise(number as u32));
            let counter = &mut self.counters[number];
            counter.is_due = false;
            counter.used += 1;
            let before = counter.variables.len();
            counter.count.extend(counter.used, solver, &mut counter.variables);
            let term_count = self.terms.len() + counter.variables.len() - before;
            self.terms.resize(term_count, Term::default());
            let output = counter.count.outputs[counter.used - 1];
            self.terms[output as usize].weight = counter.weight;
            self.terms[output as usize].source = Some(number);
            outputs.push(output);
        }
        outputs
    }

    /// The variables with a weight that are among the `columns`, or that count them.
    pub(super) fn above(&mut self, columns: &[u32]) -> Vec<Variable> {
        let mut reached = self.walk(columns, |term, counters, next| {
            term.counted_by.iter().for_each(|&counter| next.extend(counters[counter].raised()));
        });
        reached.retain(|&variable| self.weight(variable) > 0);
        reached
    }

    /// The `variables`, and all that their values depend on.
    pub(super) fn below(&mut self, variables: &[Variable]) -> Vec<Variable> {
        self.walk(variables, |term, counters, next| {
            next.extend(term.source.iter().flat_map(|&source| &counters[source].variables));
        })
    }

    /// Each variable that can be reached from the `start`, once, in the order of the start.
    fn walk(
        &mut self,
        start: &[Variable],
        successors: impl Fn(&Term, &[Counter], &mut Vec<Variable>),
    ) -> Vec<Variable> {
        self.walks += 1;
        let mut reached = Vec::new();
        let mut pending = Vec::from_iter(start.iter().rev().copied());
        while let Some(variable) = pending.pop() {
            let term = &mut self.terms[variable as usize];
            if std::mem::replace(&mut term.walk, self.walks) != self.walks {
                reached.push(variable);
                successors(term, &self.counters, &mut pending);
            }
        }
        reached
    }
}

impl Counter {
    fn raised(&self) -> &[Variable] {
        if self.used > self.need { &self.count.outputs[self.need..self.used] } else { &[] }
    }
}

impl Count {
    fn of(inputs: &[Variable]) -> Self {
        let size = inputs.len();
        if size == 1 {
            return Self { size, outputs: inputs.to_vec(), halves: Vec::new() };
        }
        let halves = vec![Self::of(&inputs[..size / 2]), Self::of(&inputs[size / 2..])];
        Self { size, outputs: Vec::new(), halves }
    }

    /// Defines the outputs up to `most`, and lists the new variables in `defined`.
    fn extend(&mut self, most: usize, solver: &mut Solver, defined: &mut Vec<Variable>) {
        self.halves.iter_mut().for_each(|half| half.extend(most, solver, defined));
        let [left, right] = &self.halves[..] else { return };
        while self.outputs.len() < most.min(self.size) {
            let output = solver.add_variable();
            self.outputs.push(output);
            defined.push(output);
            let total = self.outputs.len();
            for on_the_left in total.saturating_sub(right.size)..=total.min(left.size) {
                let mut clause = Vec::from_iter(left.fewer_than(on_the_left));
                clause.extend(right.fewer_than(total - on_the_left));
                clause.push(Literal::of(output));
                solver.add_axiom(&clause, 1);
            }
        }
    }

    /// Fewer than none is never true, and needs no literal.
    fn fewer_than(&self, count: usize) -> Option<Literal> {
        count.checked_sub(1).map(|place| !Literal::of(self.outputs[place]))
    }
}
