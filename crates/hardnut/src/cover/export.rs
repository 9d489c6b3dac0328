//! The team for other programs: as names, or as a table.

use std::collections::HashSet;
use std::io::{self, Write};

use hardnut_input::{message, quoted};

use super::{CurveStep, Member, Staffing};
use crate::view::{listed, write_csv_row};
use crate::{Error, Format, Message, Setting, Style, printable};

/// A spreadsheet's cell holds 32,767 characters.
const MOST_SKILLS_IN_A_CELL: usize = 100;

impl Staffing {
    /// Given an empty list or a blank line, `pytest @file` runs every test, so neither is written.
    pub(super) fn write_names(&self, out: &mut dyn Write) -> Result<(), Error> {
        if self.chosen.is_empty() {
            return Err(self.stop.map_or_else(|| Error::refusal(self.why_no_names()), Error::from));
        }
        if let Some(name) = self.chosen.iter().find(|name| printable(name) != **name) {
            let cause = format!("the name {} does not fit on a plain line", quoted(name));
            let formats = ["json", "csv"].map(|format| Setting::text("format", format));
            return Err(Error::refusal(message!("{cause}; use ", Message::join(formats, " or "))));
        }
        Ok(self.chosen.iter().try_for_each(|name| writeln!(out, "{name}"))?)
    }

    fn why_no_names(&self) -> Message {
        if self.goals.as_ref().is_some_and(|goals| !goals.unmet.is_empty()) {
            return "there are no names to write, since nothing can be covered within the limits"
                .into();
        }
        if !self.is_for_lack_of_holders() {
            return format!("there are no names to write, since {}", self.clashing()).into();
        }
        if self.cost.is_some() {
            return "there are no names to write, since nobody is needed".into();
        }
        let cause =
            format!("there are no names to write, since too few hold {}", self.short_skills());
        message!("{cause}; add ", Setting::on("partial"), " to cover what can be covered")
    }

    /// What a bare list of members would hide from the person who asked for it.
    pub(super) fn unsaid_in_export(&self, format: Format) -> Vec<String> {
        let mut notes = vec![self.headline(Style::default()).replace('\n', " ")];
        if !self.shortfalls.is_empty() {
            notes.push(format!("too few hold {}", self.short_skills()));
        }
        if !self.is_for_lack_of_holders() {
            notes.push(self.clashing());
        }
        if !self.alternatives.is_empty() {
            notes.push("the alternatives are listed only in text and JSON".to_owned());
        }
        if format == Format::Names && self.members.iter().any(|member| member.count > 1) {
            notes.push(
                "each name is listed once; CSV and JSON say how often it is chosen".to_owned(),
            );
        }
        if format == Format::Names && self.curve.is_some() {
            notes.push("the curve is listed only in text, CSV and JSON".to_owned());
        }
        if self.what_if.is_some() {
            notes.push("the what-ifs are listed only in text and JSON".to_owned());
        }
        if self.curve_is_whole == Some(false) {
            notes.push("the curve may have more steps between those that are listed".to_owned());
        }
        notes
    }

    fn clashing(&self) -> String {
        let conditions = self.clash.iter().map(|condition| quoted(&condition.text));
        let together = if self.clash.len() > 1 { " together" } else { "" };
        format!("{} cannot hold{together}", listed(conditions, 6))
    }

    fn short_skills(&self) -> String {
        listed(self.shortfalls.iter().map(|short| quoted(&short.skill)), 3)
    }

    /// A row for each step of the curve if there is one; else for each member; else, if there is no
    /// team, for each shortfall or each part of the clash.
    pub(super) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        if let Some(steps) = &self.curve {
            return write_steps(steps, out);
        }
        if !self.is_for_lack_of_holders() {
            write_csv_row(["kind", "text"], out)?;
            return self.clash.iter().try_for_each(|it| write_csv_row([it.kind, &it.text], out));
        }
        if self.cost.is_none() && !self.shortfalls.is_empty() {
            write_csv_row(["skill", "need", "available"], out)?;
            return self.shortfalls.iter().try_for_each(|short| {
                let need = short.need.to_string();
                let available = short.available.to_string();
                write_csv_row([&short.skill, &need, &available], out)
            });
        }
        write_csv_row(self.csv_headings(), out)?;
        self.members.iter().try_for_each(|member| write_csv_row(self.csv_cells(member), out))
    }

    /// A user's heading that is taken already gains a number, so that none is there twice.
    fn csv_headings(&self) -> Vec<String> {
        let is_ordered = self.members.iter().any(|member| member.covered_so_far.is_some());
        let optional = [
            ("count", self.has_copies),
            ("assigned", self.has_assignments),
            ("covered_so_far", is_ordered),
        ];
        let optional =
            optional.into_iter().filter_map(|(heading, is_there)| is_there.then_some(heading));
        let own = ["name", "cost", "hired", "needed_for"].into_iter().chain(optional);
        let mut headings: Vec<String> = own.map(str::to_owned).collect();
        let mut taken: HashSet<String> = headings.iter().cloned().collect();
        for heading in &self.headings {
            let numbered = (2..).map(|number| format!("{heading} ({number})"));
            headings.extend(
                [heading.clone()].into_iter().chain(numbered).find(|it| taken.insert(it.clone())),
            );
        }
        headings
    }

    fn csv_cells(&self, member: &Member) -> Vec<String> {
        let hired = if member.hired { "yes" } else { "" };
        let mut cells = vec![
            member.name.clone(),
            member.cost.to_string(),
            hired.to_owned(),
            in_one_cell(&member.needed_for),
        ];
        cells.extend(self.has_copies.then(|| member.count.to_string()));
        cells.extend(self.has_assignments.then(|| in_one_cell(&member.duties())));
        cells.extend(member.covered_so_far.map(|share| format!("{share:.6}")));
        cells.extend(member.columns.iter().map(|(_, cell)| cell.clone()));
        cells
    }
}

fn write_steps(steps: &[CurveStep], out: &mut dyn Write) -> io::Result<()> {
    write_csv_row(["cost", "best_up_to", "covered_weight", "members"], out)?;
    steps.iter().try_for_each(|step| {
        let amounts = [step.cost, step.best_up_to, step.covered_weight].map(|it| it.to_string());
        write_csv_row(amounts.into_iter().chain([step.members.to_string()]), out)
    })
}

fn in_one_cell(skills: &[String]) -> String {
    let (shown, rest) = skills.split_at(skills.len().min(MOST_SKILLS_IN_A_CELL));
    let more = (!rest.is_empty()).then(|| format!(";and {} more", rest.len()));
    shown.join(";") + &more.unwrap_or_default()
}
