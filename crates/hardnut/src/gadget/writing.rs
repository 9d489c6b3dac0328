//! A minimised function as DIMACS, as expressions, as a PLA file and as LaTeX.
//!
//! Each begins with a comment on what has been proved. Names have no white space and no control
//! characters, as their readers ensure.

use std::io::{self, Write};

use hardnut_gadget::{
    Form, Function, Goal, Implicant, Literal, Minimised, Propagation, is_variable,
};
use hardnut_input::{Setting, message};

use super::encoded::number;
use super::notation::latex_argument;
use crate::view::{counted, listed};
use crate::{Error, Format};

/// A line of LaTeX ends before the term or clause that would take it past so many literals.
const LITERALS_PER_LATEX_LINE: usize = 14;
/// A name that must be respelled keeps this many characters, which leaves room to make it unique.
const LONGEST_STEM: usize = 80;
const MOST_RESPELLINGS_SHOWN: usize = 3;

/// Refuses DIMACS for what it cannot hold.
pub(super) fn check_format(format: Format, goal: Goal, function: &Function) -> Result<(), Error> {
    if format != Format::Dimacs || fits_dimacs(goal, function) {
        return Ok(());
    }
    let [expression, pla] = ["expression", "pla"].map(|name| Setting::text("format", name));
    let cause = message!("DIMACS holds the clauses of one output; try ", expression, " or ", pla);
    Err(Error::refusal(cause))
}

fn fits_dimacs(goal: Goal, function: &Function) -> bool {
    goal.form() == Form::Cnf && function.outputs.len() == 1
}

pub(super) struct Writer<'a> {
    function: &'a Function,
    minimised: &'a Minimised,
    form: Form,
    /// The names of the inputs and then of the outputs, as a formula can have them.
    names: Vec<String>,
}

impl<'a> Writer<'a> {
    pub fn new(function: &'a Function, minimised: &'a Minimised) -> Self {
        let given = [&function.inputs[..], &function.outputs[..]].concat();
        Self { function, minimised, form: minimised.goal.form(), names: as_variables(&given) }
    }

    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        match format {
            Format::Pla => self.write_pla(out),
            Format::Latex => self.write_latex(out),
            Format::Text | Format::Dimacs if fits_dimacs(self.minimised.goal, self.function) => {
                self.write_dimacs(out)
            }
            _ => self.write_expressions(out),
        }
    }

    /// Such as `3 terms, proved to be the fewest.`
    pub fn summary(&self) -> String {
        let count = self.minimised.cover.len();
        let mut size = counted(count, if self.form == Form::Dnf { "term" } else { "clause" });
        if self.function.outputs.len() > 1 {
            size += &format!(" for {}", counted(self.function.outputs.len(), "output"));
        }
        let among = match self.minimised.goal {
            Goal::PropagatingClauses => " that propagate completely",
            _ => "",
        };
        match self.minimised.lower_bound() {
            bound if bound == count => format!("{size}, proved to be the fewest{among}."),
            bound => format!("{size}, not proved to be the fewest{among}: at least {bound}."),
        }
    }

    fn write_dimacs(&self, out: &mut dyn Write) -> io::Result<()> {
        let Function { name, inputs, .. } = self.function;
        writeln!(out, "c {name}({}) in {}", inputs.join(", "), self.summary())?;
        match &self.minimised.propagation {
            Propagation::Misses { assumed, forced } => {
                let given = listed(assumed.iter().copied().map(number), assumed.len());
                let given = if assumed.is_empty() { "nothing" } else { &given };
                let forced = number(*forced);
                writeln!(
                    out,
                    "c Unit propagation is not complete: given {given}, it misses {forced}."
                )?;
            }
            Propagation::Complete => writeln!(out, "c Unit propagation is complete.")?,
            Propagation::Unknown => {
                writeln!(out, "c Whether unit propagation is complete was not settled.")?
            }
        }
        writeln!(out, "p cnf {} {}", inputs.len(), self.minimised.cover.len())?;
        for clause in &self.minimised.cover {
            clause
                .literals(self.form)
                .try_for_each(|literal| write!(out, "{} ", number(literal)))?;
            writeln!(out, "0")?;
        }
        Ok(())
    }

    /// Clauses are the cubes on which an output is 0, which is what the type `r` lists.
    fn write_pla(&self, out: &mut dyn Write) -> io::Result<()> {
        let Function { inputs, outputs, .. } = self.function;
        writeln!(out, "# {}", self.summary())?;
        writeln!(out, ".i {}\n.o {}", inputs.len(), outputs.len())?;
        writeln!(out, ".ilb {}\n.ob {}", inputs.join(" "), outputs.join(" "))?;
        if self.form == Form::Cnf {
            writeln!(out, ".type r")?;
        }
        writeln!(out, ".p {}", self.minimised.cover.len())?;
        let idle = if self.form == Form::Dnf { '0' } else { '~' };
        for implicant in &self.minimised.cover {
            writeln!(out, "{}", implicant.spell(self.form, self.function, idle))?;
        }
        writeln!(out, ".e")
    }

    fn write_expressions(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_comments("#", out)?;
        let (inputs, outputs) = self.names.split_at(self.function.inputs.len());
        let (joint, nothing) = if self.form == Form::Dnf { (" | ", "0") } else { (" & ", "1") };
        for (output, name) in outputs.iter().enumerate() {
            let serving = self.serving(output);
            let part = |implicant: &Implicant| match self.expression(*implicant) {
                text if implicant.cube.width() > 1 && serving.len() > 1 => format!("({text})"),
                text => text,
            };
            let parts = Vec::from_iter(serving.iter().map(part)).join(joint);
            let body = if serving.is_empty() { nothing } else { &parts };
            writeln!(out, "{name}({}) = {body}", inputs.join(", "))?;
        }
        Ok(())
    }

    /// One term or clause, without brackets.
    pub fn expression(&self, implicant: Implicant) -> String {
        let literal = |Literal { variable, positive }| {
            format!("{}{}", if positive { "" } else { "!" }, self.names[variable as usize])
        };
        self.joined(implicant, literal, [" & ", " | "])
    }

    /// Its literals, with the first of the `joints` for a term and the second for a clause.
    fn joined(
        &self,
        implicant: Implicant,
        spell: impl Fn(Literal) -> String,
        joints: [&str; 2],
    ) -> String {
        let (joint, nothing) =
            if self.form == Form::Dnf { (joints[0], "1") } else { (joints[1], "0") };
        let literals = Vec::from_iter(implicant.literals(self.form).map(spell));
        if literals.is_empty() { nothing.to_owned() } else { literals.join(joint) }
    }

    /// With bars, products and sums, as in textbooks of digital logic. It needs `amsmath`.
    fn write_latex(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_comments("%", out)?;
        writeln!(out, "\\begin{{align*}}")?;
        let outputs = &self.names[self.function.inputs.len()..];
        let (joint, nothing) =
            if self.form == Form::Dnf { (" + ", "0") } else { (" \\cdot ", "1") };
        for (output, name) in outputs.iter().enumerate() {
            write!(out, "  {} = {{}} & ", latex_argument(name))?;
            let serving = self.serving(output);
            let mut literals_in_line = 0;
            for (place, &implicant) in serving.iter().enumerate() {
                literals_in_line += implicant.cube.width();
                if place > 0 && literals_in_line > LITERALS_PER_LATEX_LINE {
                    literals_in_line = implicant.cube.width();
                    write!(out, " \\\\\n  & {{}}")?;
                }
                write!(out, "{}{}", if place > 0 { joint } else { "" }, self.latex(implicant))?;
            }
            let ending = if output + 1 < outputs.len() { " \\\\" } else { "" };
            writeln!(out, "{}{ending}", if serving.is_empty() { nothing } else { "" })?;
        }
        writeln!(out, "\\end{{align*}}")
    }

    fn latex(&self, implicant: Implicant) -> String {
        let literal = |Literal { variable, positive }| {
            let name = latex_argument(&self.names[variable as usize]);
            if positive { name } else { format!("\\overline{{{name}}}") }
        };
        // The thin space keeps two bars from joining into the bar of a product.
        let text = self.joined(implicant, literal, ["\\,", " + "]);
        if self.form == Form::Cnf && implicant.cube.width() > 1 {
            format!("({text})")
        } else {
            text
        }
    }

    /// The summary, and which names a formula cannot have as they are.
    fn write_comments(&self, mark: &str, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{mark} {}", self.summary())?;
        let given = self.function.inputs.iter().chain(&self.function.outputs);
        let changes = given.zip(&self.names).filter(|(given, name)| given != name);
        match listed(
            changes.map(|(given, name)| format!("{name} for {given}")),
            MOST_RESPELLINGS_SHOWN,
        ) {
            changes if changes.is_empty() => Ok(()),
            changes => writeln!(out, "{mark} Names are respelled: {changes}."),
        }
    }

    pub fn serving(&self, output: usize) -> Vec<Implicant> {
        self.minimised.cover.iter().copied().filter(|implicant| implicant.serves(output)).collect()
    }
}

/// Distinct variables. A name that is one already stays, and `a[0]` becomes `a_0`.
fn as_variables(given: &[String]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for name in given {
        if is_variable(name) && !names.contains(name) {
            names.push(name.clone());
            continue;
        }
        let words = name.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
        let stem: String = Vec::from_iter(words).join("_").chars().take(LONGEST_STEM).collect();
        let stem = if is_variable(&stem) { stem } else { format!("v{stem}") };
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let is_free = |it: &String| is_variable(it) && !names.contains(it) && !given.contains(it);
        names.extend([stem.clone()].into_iter().chain(numbered).find(is_free));
    }
    names
}
