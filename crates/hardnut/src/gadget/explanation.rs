//! What `gadget find` learnt, in words.

use std::io::{self, Write};

use hardnut_gadget::Freedoms;

use super::{Constraints, Found, Polymorphism, SpelledRelation, Status};
use crate::view::{Align, counted, listed, write_table};
use crate::{Stop, Style};

const MOST_NAMES: usize = 8;

/// The allowed relations and arguments, for use in a sentence.
pub(super) fn means(using: &[SpelledRelation], freedoms: &[&str]) -> String {
    let relations = listed(using.iter().map(|relation| &relation.name), MOST_NAMES);
    match listed(freedoms.iter().filter(|&&freedom| freedom != "equality"), 2) {
        arguments if arguments.is_empty() => relations,
        arguments => format!("{relations} with {arguments}"),
    }
}

/// The names of the further freedoms that would help. A limit leaves none, and not the answer.
pub(super) fn remedies(found: Result<Vec<Freedoms>, Stop>) -> Vec<Vec<&'static str>> {
    found.unwrap_or_default().into_iter().map(Freedoms::granted).collect()
}

/// Says which flags would lead to an `outcome`, if any would.
pub(super) fn write_remedies(
    remedies: &[Vec<&str>],
    outcome: &str,
    out: &mut dyn Write,
) -> io::Result<()> {
    let flags = |freedoms: &Vec<&str>| listed(freedoms.iter().map(|it| format!("--{it}")), 3);
    match Vec::from_iter(remedies.iter().map(flags)).join(", or with ") {
        choices if choices.is_empty() => Ok(()),
        choices if remedies.len() == 1 => writeln!(out, "With {choices} {outcome}."),
        choices => writeln!(out, "With {choices}, {outcome}."),
    }
}

impl Found {
    pub(super) fn headline(&self, style: Style) -> String {
        let target = &self.target.name;
        let means = means(&self.using, &self.freedoms);
        match (&self.constraints, self.status) {
            (Some(constraints), _) => {
                let size = counted(constraints.count(), "constraint");
                format!("{} {target} from {means}, in {size}.", style.good("Found:"))
            }
            (None, Status::Impossible) => {
                format!("{} no network of {means} simulates {target}.", style.bad("Impossible:"))
            }
            (None, _) => {
                format!("{} no gadget for {target} was finished in time.", style.strong("Unknown:"))
            }
        }
    }

    pub(super) fn write_text(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        if let Some(constraints) = &self.constraints {
            return self.write_gadget(constraints, style, out);
        }
        writeln!(out, "{}", self.headline(style))?;
        if let Some(polymorphism) = &self.polymorphism {
            self.write_polymorphism(polymorphism, style, out)?;
        }
        self.equal_inputs.iter().try_for_each(|inputs| self.write_mixture(inputs, out))?;
        if self.polymorphism.is_some() && !self.possible_with.is_empty() {
            writeln!(out)?;
        }
        write_remedies(&self.possible_with, "there is a gadget", out)
    }

    /// Everything but the network is a comment, so that all of it can go to `gadget eval`.
    fn write_gadget(
        &self,
        constraints: &Constraints,
        style: Style,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        writeln!(out, "# {}", self.headline(style))?;
        match self.lower_bound.unwrap_or(0) {
            0 => {}
            _ if self.minimal => writeln!(out, "# None has fewer, by exhaustive search.")?,
            _ if !self.steps.is_empty() => {}
            bound => {
                let advice = if self.complete { "; --smallest searches on" } else { "" };
                writeln!(
                    out,
                    "# It may not be the smallest. None has fewer than {bound}{advice}."
                )?;
            }
        }
        constraints.write_preamble(out)?;
        writeln!(out, "inputs {}", self.inputs.join(", "))?;
        constraints.write_lines(&self.steps, style, out)
    }

    fn write_polymorphism(
        &self,
        polymorphism: &Polymorphism,
        style: Style,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let name = &polymorphism.name;
        let target = &self.target.name;
        if polymorphism.arity == 0 {
            let value = &polymorphism.table;
            return writeln!(
                out,
                "Setting every variable to {value} solves any network, and {target} allows nothing."
            );
        }
        writeln!(
            out,
            "Applied column by column, \"{name}\" takes tuples of each allowed constraint to another,"
        )?;
        writeln!(
            out,
            "so it takes solutions of any network to a solution. It does not do so for {target}:\n"
        )?;
        let spread = |label: &str, tuple: &str, verdict: &str| -> Vec<String> {
            let digits = tuple.chars().map(String::from);
            [label.to_owned()].into_iter().chain(digits).chain([verdict.to_owned()]).collect()
        };
        let mut rows: Vec<_> =
            polymorphism.rows.iter().map(|row| spread("", row, "allowed")).collect();
        rows.push(spread(name, &polymorphism.image, "forbidden"));
        let inputs = self.inputs.iter().map(|input| (input.as_str(), Align::Right));
        let edge = [("", Align::Left)];
        let columns: Vec<_> = edge.into_iter().chain(inputs).chain(edge).collect();
        write_table(&columns, &rows, style, out)
    }

    fn write_mixture(&self, [first, second]: &[String; 2], out: &mut dyn Write) -> io::Result<()> {
        let [zeros, falling, ones] = self.mixture.map(u8::from);
        writeln!(
            out,
            "In {}, {first} always equals {second}, and these relations cannot say that.\n\
             Take a solution in which both are 0, and a second in which both are 1. Give a variable\n\
             {zeros} if it is 0 in both, {ones} if it is 1 in both, {falling} if it is 1 only in the first, \
             and any value otherwise.\n\
             Every constraint still holds, even with {first} and {second} apart.",
            self.target.name
        )
    }
}
