//! The answer for people: the verdict, the team, and then the reasons.

mod follow_ups;
mod headline;
mod tables;

use std::collections::HashMap;
use std::io::{self, Write};

use self::tables::{CELL_WIDTH, SENTENCE_WIDTH, fitted, left, right, write_section};
use super::parts::Lack;
use super::{Alternative, LeftOut, Member, Staffing, Status, Supply};
use crate::{Style, printable};

impl Staffing {
    pub(super) fn write_text(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.headline(style))?;
        self.write_members(style, out)?;
        self.write_unmet(style, out)?;
        self.write_shortfalls(style, out)?;
        self.write_clash(style, out)?;
        self.write_rules(style, out)?;
        self.write_thin_skills(out)?;
        self.write_left_out(style, out)?;
        self.write_alternatives(style, out)?;
        self.write_curve(style, out)?;
        self.write_what_if(style, out)
    }

    fn name_heading(&self) -> &'static str {
        if self.words.are_people() { "name" } else { self.words.candidate }
    }

    fn cost_heading(&self) -> &'static str {
        if self.words.in_seconds { "seconds" } else { "cost" }
    }

    fn write_members(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let hired = if self.words.are_people() { " (hired)" } else { " (required)" };
        let name = |it: &Member| format!("{}{}", it.name, if it.hired { hired } else { "" });
        let so_far = |it: &Member| percentage(it.covered_so_far.unwrap_or_default());
        let is_ordered = self.members.iter().any(|member| member.covered_so_far.is_some());
        let has_rules = self.members.iter().any(|member| !member.needed_by.is_empty());
        let reason = match self.words.are_people() {
            _ if self.has_assignments => "assigned",
            true => "short without them",
            false => "lost without it",
        };
        let columns = [
            right("count", |it: &Member| format!("{} ×", it.count)).filter(|_| self.has_copies),
            left(self.name_heading(), name),
            right(self.cost_heading(), |it: &Member| it.cost.to_string()),
            right("so far", so_far).filter(|_| is_ordered),
            left(reason, |it: &Member| fitted(&it.duties(), CELL_WIDTH)),
            left("kept by a rule", |it: &Member| fitted(&it.needed_by, CELL_WIDTH))
                .filter(|_| has_rules),
        ];
        write_section("", columns, &self.members, style, out)
    }

    fn write_unmet(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        type Row<'a> = (&'a String, &'a Lack);
        let Some(goals) = &self.goals else { return Ok(()) };
        let has_needs = goals.lacks.iter().any(|lack| lack.need > 1);
        if !has_needs && !goals.has_weights && !goals.unmet.is_empty() {
            let names = fitted(&goals.unmet, SENTENCE_WIDTH);
            return writeln!(out, "\n{} {}.", style.strong("Not covered:"), printable(&names));
        }
        let columns = [
            left(self.words.skill, |(name, _): &Row| (*name).clone()),
            right("need", |(_, lack): &Row| lack.need.to_string()).filter(|_| has_needs),
            right("has", |(_, lack): &Row| lack.held.to_string()).filter(|_| has_needs),
            right("weight", |(_, lack): &Row| lack.weight.to_string())
                .filter(|_| goals.has_weights),
        ];
        let rows: Vec<Row> = goals.unmet.iter().zip(&goals.lacks).collect();
        write_section("Not covered:", columns, &rows, style, out)
    }

    fn write_shortfalls(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let columns = [
            left(self.words.skill, |short: &Supply| short.skill.clone()),
            right("need", |short: &Supply| short.need.to_string()),
            right("available", |short: &Supply| short.available.to_string()),
        ];
        let title = format!("Too few {}s:", self.words.holder());
        write_section(&title, columns, &self.shortfalls, style, out)?;
        if self.status == Status::Infeasible && self.is_for_lack_of_holders() {
            writeln!(out, "\nAdd --partial to cover what can be covered.")?;
        }
        Ok(())
    }

    fn write_thin_skills(&self, out: &mut dyn Write) -> io::Result<()> {
        let (nowhere, in_team): (Vec<&Supply>, Vec<&Supply>) =
            self.thin_skills.iter().partition(|skill| skill.available == skill.need);
        if !self.thin_skills.is_empty() {
            writeln!(out)?;
        }
        let words = self.words;
        let places = [format!("in the {}", words.team), format!("among all {}s", words.candidate)];
        for (place, skills) in places.into_iter().zip([in_team, nowhere]) {
            let names: Vec<&str> = skills.iter().map(|skill| skill.skill.as_str()).collect();
            if !names.is_empty() {
                let names = fitted(&names, SENTENCE_WIDTH);
                writeln!(out, "No spare {} {place}: {}.", words.holder(), printable(&names))?;
            }
        }
        Ok(())
    }

    fn write_left_out(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let name =
            |it: &LeftOut| format!("{}{}", it.name, if it.excluded { " (excluded)" } else { "" });
        let columns = [
            left(self.name_heading(), name),
            right(self.cost_heading(), |it: &LeftOut| it.cost.to_string()),
            left("covered by", |it: &LeftOut| fitted(&it.covered_by, CELL_WIDTH)),
        ];
        write_section("Left out:", columns, &self.left_out, style, out)
    }

    fn write_alternatives(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let best: Vec<_> = self.members.iter().map(|member| (&member.name, member.count)).collect();
        let weight =
            |it: &Alternative| it.covered_weight.map(|it| it.to_string()).unwrap_or_default();
        let columns = [
            right("covers", weight).filter(|_| self.goals.is_some()),
            right(self.cost_heading(), |it: &Alternative| it.cost.to_string()),
            left("with", |it: &Alternative| fitted(&beyond(&it.copies(), &best), CELL_WIDTH)),
            left("in place of", |it: &Alternative| {
                fitted(&beyond(&best, &it.copies()), CELL_WIDTH)
            }),
        ];
        write_section("Next best:", columns, &self.alternatives, style, out)?;
        if self.complete
            && self.cost.is_some()
            && self.alternatives.len() < self.alternatives_wanted
        {
            let words = self.words;
            let who = if words.are_people() { "who" } else { "that" };
            writeln!(
                out,
                "\nEvery other {} has a {} {who} could be dropped.",
                words.team, words.member
            )?;
        }
        Ok(())
    }
}

impl Member {
    /// What they are assigned, with the copies that do each, or else what they are needed for.
    pub(super) fn duties(&self) -> Vec<String> {
        let copies = self.assigned_counts.iter().copied().chain(std::iter::repeat(1));
        let skills = self.assigned.as_ref().unwrap_or(&self.needed_for);
        skills.iter().zip(copies).map(|(skill, copies)| times(copies, skill)).collect()
    }
}

impl Alternative {
    fn copies(&self) -> Vec<(&String, u32)> {
        self.chosen.iter().zip(self.counts.iter().copied().chain(std::iter::repeat(1))).collect()
    }
}

/// What one team has more of than the other.
fn beyond(one: &[(&String, u32)], other: &[(&String, u32)]) -> Vec<String> {
    let other: HashMap<&String, u32> = other.iter().copied().collect();
    let surplus = one
        .iter()
        .map(|&(name, count)| (name, count.saturating_sub(other.get(name).copied().unwrap_or(0))));
    surplus.filter(|&(_, count)| count > 0).map(|(name, count)| times(count, name)).collect()
}

fn times(count: u32, name: &str) -> String {
    if count == 1 { name.to_owned() } else { format!("{count} × {name}") }
}

/// Rounded down, so that only the whole is 100%.
fn percentage(share: f64) -> String {
    /// The shares are sums in floating point.
    const ROUNDING_ERROR: f64 = 1e-7;
    format!("{:.1}%", (1000.0 * share + ROUNDING_ERROR).floor() / 10.0)
}
