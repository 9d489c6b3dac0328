//! A function to minimise, in any of the ways that it can be written.

use hardnut_budget::{Budget, Lease, Stop};
use hardnut_input::{Error, Line, Lines, Setting, Source, message, quoted};

use super::definition::Stated;
use super::relations::read_stated;
use super::{Reading, pla, truth_table};
use crate::logic::{Entry, Form, Function, Value};

/// A PLA file may begin with comments and a title, so its first keyword is sought this far.
const BYTES_OF_THE_HEAD: usize = 1 << 20;
/// An entry and its line's number, with room to grow, and its copies while diagrams are made.
const BYTES_PER_ENTRY: u64 = 400;

/// Reads a PLA file, or relations as [`read_relations`](super::read_relations) does.
///
/// These may have rows that do not matter, and several with names are several outputs. A lone one
/// without a name is called `T`. If `outputs` are named, it reads a truth table with those columns.
/// `form` is what it is to be written in.
pub fn read_function(
    source: Source,
    outputs: &[String],
    form: Form,
    budget: &Budget,
) -> Result<Reading<Function>, Error> {
    let file = source.name().to_owned();
    let mut source = source.text(None)?;
    let head = String::from_utf8_lossy(source.peek(BYTES_OF_THE_HEAD)?);
    let is_pla = head.split(['\n', '\r']).any(pla::is_keyword_line);
    match (is_pla, outputs) {
        (true, []) => pla::read(Lines::new(source, None)?, budget),
        (true, _) => Err(Error::invalid(&file, "a PLA file says by itself what its outputs are")),
        (false, [_, ..]) => truth_table::read(Lines::new(source, None)?, outputs, budget),
        (false, []) => {
            let Reading { content, notes } = read_stated(source)?;
            // Whoever asks for terms mostly has a truth table, so a note is not enough.
            if let ([only], Form::Dnf) = (&content[..], form)
                && let (true, Some(last)) = (only.may_be_a_truth_table, only.named.columns.last())
            {
                let cause = message!(
                    "if the last column is the function's value, say so with ",
                    Setting::text("outputs", last),
                    "; if each row is an allowed tuple, write them on one line, as in R = 001,010"
                );
                return Err(Error::invalid(&file, cause));
            }
            let content = as_outputs(content, &file, budget)?;
            Ok(Reading { content, notes })
        }
    }
}

fn as_outputs(mut all: Vec<Stated>, file: &str, budget: &Budget) -> Result<Function, Error> {
    if let [only] = &mut all[..] {
        if only.named.name.is_empty() {
            only.named.name = "T".into();
        }
        let mut function = Function::of(&only.named, only.free_rows());
        function.outputs = only.value_name.take().map_or(function.outputs, |name| vec![name]);
        return Ok(function);
    }
    let refusal = |cause: String| Error::invalid(file, cause);
    if all.iter().any(|stated| stated.named.name.is_empty()) {
        return Err(refusal(format!(
            "it holds {} relations; write the tuples of one all on one line, or one to a line, \
             and give each of several outputs a name, as in s = a ^ b",
            all.len()
        )));
    }
    let mut function = Function::without_outputs("T".into(), Vec::new());
    for stated in &all {
        let name = &stated.named.name;
        if function.outputs.contains(name) {
            return Err(refusal(format!("two outputs are called {}", quoted(name))));
        }
        let new_inputs = stated.named.columns.iter().filter(|it| !function.inputs.contains(it));
        if function.inputs.len() + new_inputs.count() > Function::MAX_INPUTS
            || function.outputs.len() == Function::MAX_OUTPUTS
        {
            return Err(refusal(size_limits()));
        }
        function.add_output(&stated.named, stated.free_rows());
        let room = budget.check_memory(function.entries.len() as u64 * BYTES_PER_ENTRY);
        room.and(budget.check()).map_err(|stop| Error::stopped(file, stop))?;
    }
    // In "t = a & b" and "f = t | c", the reader surely takes t for that output.
    match function.outputs.iter().find(|output| function.inputs.contains(output)) {
        Some(both) => Err(refusal(format!("{} is both an output and an input", quoted(both)))),
        None => Ok(function),
    }
}

pub(super) fn size_limits() -> String {
    let inputs = Function::MAX_INPUTS;
    let outputs = Function::MAX_OUTPUTS;
    format!("a function has from 1 to {inputs} inputs, and from 1 to {outputs} outputs")
}

/// Refuses names of inputs or of outputs that an answer could not show, or not tell apart.
pub(super) fn check_names(names: &[String], line: Line<'_>) -> Result<(), Error> {
    for (place, name) in names.iter().enumerate() {
        if name.chars().any(hardnut_input::is_control) {
            return Err(line.invalid(format!("the name {} has a control character", quoted(name))));
        }
        if names[..place].contains(name) {
            return Err(line.invalid(format!("{} is listed twice", quoted(name))));
        }
    }
    Ok(())
}

/// The entries of a file that has one to a line.
pub(super) struct Entries {
    entries: Vec<Entry>,
    /// The line on which each begins.
    lines: Vec<u64>,
    lease: Lease,
    budget: Budget,
}

impl Entries {
    pub fn new(budget: &Budget) -> Self {
        let lease = Lease::empty(budget);
        Self { entries: Vec::new(), lines: Vec::new(), lease, budget: budget.clone() }
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn push(&mut self, entry: Entry, line: u64) -> Result<(), Stop> {
        self.entries.push(entry);
        self.lines.push(line);
        self.lease.grow(BYTES_PER_ENTRY)
    }

    /// Gives them to a `function`, unless two give a row the two values of one of the `pairs`.
    pub fn complete(
        self,
        mut function: Function,
        pairs: &[[Value; 2]],
        file: &str,
    ) -> Result<Function, Error> {
        function.entries = self.entries;
        let clash = function.clash(pairs, &self.budget);
        let Some(clash) = clash.map_err(|stop| Error::stopped(file, stop))? else {
            return Ok(function);
        };
        let [earlier, later] = clash.entries.map(|entry| self.lines[entry]);
        let output = quoted(&function.outputs[clash.output]);
        let cause = format!("{output} has another value on {} than in line {earlier}", clash.row);
        Err(Error::invalid(file, cause).at_line(later))
    }
}
