//! A network as text that `gadget eval` reads, as Graphviz and as LaTeX.
//!
//! Names hold only letters, digits, underscores and apostrophes, as their reader ensures.

use std::io::{self, Write};

use hardnut_gadget::{Argument, NamedRelation, Step, builtin};

use super::Constraints;
use crate::Style;

const CONSTRAINTS_PER_LATEX_LINE: usize = 3;

impl Constraints {
    /// The lines that `gadget eval` needs before the constraints, except for the inputs.
    pub(super) fn write_preamble(&self, out: &mut dyn Write) -> io::Result<()> {
        let constraints = self.network.constraints();
        let arguments = || constraints.iter().flat_map(|constraint| constraint.arguments());
        if arguments().any(|argument| matches!(argument, Argument::Constant(_))) {
            writeln!(out, "allow constants")?;
        }
        if arguments().any(|argument| matches!(argument, Argument::Negated(_))) {
            writeln!(out, "allow negation")?;
        }
        for (index, named) in self.language.relations().iter().enumerate() {
            let is_builtin =
                builtin(&named.name).is_some_and(|it| it.as_ref() == Ok(&named.relation));
            if !is_builtin && constraints.iter().any(|constraint| constraint.relation() == index) {
                writeln!(out, "{}", definition(named))?;
            }
        }
        Ok(())
    }

    /// One constraint a line, with the text of any steps as comments.
    pub(super) fn write_lines(
        &self,
        steps: &[Step],
        style: Style,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut lines =
            self.iter().map(|it| format!("{}({})", it.relation, it.variables.join(", ")));
        for step in steps {
            let gap = if step.constraints == 0 { "\n" } else { "" };
            writeln!(out, "{gap}{}", style.faint(format!("# {}", step.text)))?;
            lines.by_ref().take(step.constraints).try_for_each(|line| writeln!(out, "{line}"))?;
        }
        lines.try_for_each(|line| writeln!(out, "{line}"))
    }

    /// The statements of an undirected graph that joins each constraint to its arguments.
    pub(super) fn write_dot_body(&self, out: &mut dyn Write) -> io::Result<()> {
        for (index, name) in self.names.iter().enumerate() {
            let shape = if index < self.network.inputs() { "doublecircle" } else { "circle" };
            writeln!(out, "  v{index} [label=\"{name}\", shape={shape}];")?;
        }
        for (index, constraint) in self.network.constraints().iter().enumerate() {
            let named = &self.language.relations()[constraint.relation()];
            writeln!(out, "  c{index} [label=\"{}\", shape=box];", named.name)?;
            let is_ordered = !named.relation.is_symmetric();
            for (place, &argument) in (1..).zip(constraint.arguments()) {
                let place_label = if is_ordered { place.to_string() } else { String::new() };
                let (end, sign, line) = match argument {
                    Argument::Variable(variable) => (format!("v{variable}"), "", "solid"),
                    Argument::Negated(variable) => (format!("v{variable}"), "¬", "dashed"),
                    Argument::Constant(value) => {
                        let node = format!("k{index}_{place}");
                        let value = u8::from(value);
                        writeln!(out, "  {node} [label=\"{value}\", shape=plain];")?;
                        (node, "", "solid")
                    }
                };
                writeln!(
                    out,
                    "  c{index} -- {end} [label=\"{place_label}{sign}\", style={line}];"
                )?;
            }
        }
        Ok(())
    }

    /// The definition of `target` as a displayed formula. It needs `amsmath`.
    pub(super) fn write_latex(&self, target: &str, out: &mut dyn Write) -> io::Result<()> {
        let auxiliaries = &self.names[self.network.inputs()..];
        writeln!(out, "\\begin{{align*}}")?;
        write!(out, "  {} \\iff {{}} &", latex_atom(target, self.inputs()))?;
        if !auxiliaries.is_empty() {
            write!(out, " \\exists {} \\colon \\\\\n  &", latex_list(auxiliaries))?;
        }
        if self.count() == 0 {
            write!(out, " \\top")?;
        }
        for (index, constraint) in self.iter().enumerate() {
            let joint = match index {
                0 => "",
                _ if index.is_multiple_of(CONSTRAINTS_PER_LATEX_LINE) => " \\\\\n  & {} \\land",
                _ => " \\land",
            };
            write!(out, "{joint} {}", latex_atom(constraint.relation, &constraint.variables))?;
        }
        writeln!(out, "\n\\end{{align*}}")
    }
}

/// `NAME = tuples`, as every command reads it.
pub(super) fn definition(NamedRelation { name, relation, .. }: &NamedRelation) -> String {
    if relation.is_empty() {
        format!("{name} = FALSE{}", relation.arity())
    } else {
        format!("{name} = {}", relation.spelled().join(","))
    }
}

fn latex_atom(relation: &str, arguments: &[String]) -> String {
    format!("\\text{{{}}}({})", relation.replace('_', "\\_"), latex_list(arguments))
}

fn latex_list(arguments: &[String]) -> String {
    arguments.iter().map(|argument| latex_argument(argument)).collect::<Vec<_>>().join(", ")
}

/// Trailing digits become a subscript.
pub(super) fn latex_argument(argument: &str) -> String {
    if let Some(variable) = argument.strip_prefix('!') {
        return format!("\\lnot {}", latex_argument(variable));
    }
    let (name, primes) = argument.split_at(argument.trim_end_matches('\'').len());
    let (stem, number) = name.split_at(name.trim_end_matches(|it: char| it.is_ascii_digit()).len());
    let stem = match stem.len() {
        0 => return number.to_owned(),
        1 if stem != "_" => stem.to_owned(),
        _ => format!("\\textit{{{}}}", stem.replace('_', "\\_")),
    };
    if number.is_empty() {
        format!("{stem}{primes}")
    } else {
        format!("{stem}_{{{number}}}{primes}")
    }
}
