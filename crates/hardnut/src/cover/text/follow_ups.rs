//! The answers to the second questions, for people.

use std::io::{self, Write};

use super::tables::{left, right, write_section};
use crate::cover::{Condition, CurveStep, NeedChange, RuleCost, Staffing};
use crate::view::counted;
use crate::{Style, printable};

impl Staffing {
    pub(super) fn write_clash(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        // A shortfall is a clash of one need, and has a table of its own.
        if self.is_for_lack_of_holders() {
            return Ok(());
        }
        let title = match (self.clash.len(), self.clash_is_irreducible) {
            (1, _) => "This cannot hold:",
            (_, Some(true)) => "These cannot hold together, though they can without any one:",
            _ => "These cannot hold together, and perhaps not even some of them:",
        };
        let columns = [left("", |condition: &Condition| condition.text.clone())];
        write_section(title, columns, &self.clash, style, out)
    }

    pub(super) fn write_rules(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let with = |binds| self.rules.iter().filter(move |rule| rule.binds == binds);
        let binding: Vec<&RuleCost> = with(Some(true)).collect();
        let columns = [
            left("rule", |rule: &&RuleCost| rule.condition.text.clone()),
            left("dropping it", |rule: &&RuleCost| rule.without.difference.clone()),
        ];
        write_section("Rules that bind:", columns, &binding, style, out)?;
        let idle = with(Some(false)).count();
        let open = with(None).count();
        if idle + open > 0 {
            writeln!(out)?;
        }
        let other = if binding.is_empty() { "rule" } else { "other rule" };
        match idle {
            0 => {}
            _ if open == 0 => writeln!(out, "Dropping any one {other} would gain nothing.")?,
            _ => writeln!(out, "For {}, dropping it would gain nothing.", counted(idle, other))?,
        }
        if open > 0 {
            let advice = if self.what_if.is_none() { "; --what-if takes the time" } else { "" };
            writeln!(out, "For {}, the cost was not worked out{advice}.", counted(open, "rule"))?;
        }
        Ok(())
    }

    pub(super) fn write_curve(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let Some(steps) = &self.curve else { return Ok(()) };
        let is_whole = self.curve_is_whole == Some(true);
        let budget = if self.words.in_seconds { "seconds" } else { "budget" };
        let columns = [
            right(budget, |step: &CurveStep| step.cost.to_string()).filter(|_| self.has_costs),
            right("best up to", |step: &CurveStep| step.best_up_to.to_string())
                .filter(|_| !is_whole),
            right(&format!("{}s", self.words.member), |step: &CurveStep| step.members.to_string()),
            right("covers", |step: &CurveStep| step.covered_weight.to_string()),
        ];
        let title = match is_whole {
            true => "The most that each budget covers:",
            false => "The most that some budgets cover; there may be steps between them:",
        };
        write_section(title, columns, steps, style, out)
    }

    pub(super) fn write_what_if(&self, style: Style, out: &mut dyn Write) -> io::Result<()> {
        let Some(what_if) = &self.what_if else { return Ok(()) };
        let holder = self.words.holder();
        let columns = [
            left(self.words.skill, |change: &NeedChange| change.skill.clone()),
            right("need", |change: &NeedChange| change.need.to_string()),
            left(&format!("one {holder} more"), |it: &NeedChange| it.one_more.difference.clone()),
            left("one fewer", |change: &NeedChange| change.one_fewer.difference.clone()),
        ];
        write_section("If a need changed:", columns, &what_if.skills, style, out)?;
        let so_far = if self.complete { "" } else { " so far" };
        let Some(training) = &what_if.training else {
            let skill = self.words.skill;
            return writeln!(
                out,
                "\nNo one more {skill} of any {} helps{so_far}.",
                self.words.candidate
            );
        };
        let name = printable(&training.name);
        let skill = printable(&training.skill);
        let lesson = match self.words.are_people() {
            true => format!("Best training{so_far}: {name} in {skill}"),
            false => format!("Best improvement{so_far}: {name} also covers {skill}"),
        };
        writeln!(out, "\n{lesson} ({}).", training.result.difference)
    }
}
