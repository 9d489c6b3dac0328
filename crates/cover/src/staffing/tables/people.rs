//! What every shape of table says about a candidate: the name, the cost and the role.

use hardnut_input::table::Number;
use hardnut_input::{Error, Setting, message, quoted};
use rustc_hash::FxHashSet;

use super::Reader;
use super::amounts::Amounts;
use super::marks::Mark;
use super::reading::Cue;
use super::words::{Meaning, is_target, is_total, meaning, summary};
use crate::Role;
use crate::staffing::named_instance::Unpriced;
use crate::staffing::names::look_the_same;

impl Reader<'_> {
    /// Adds the candidates of `records`, and returns the number of each record's.
    pub(super) fn read_people(
        &mut self,
        records: &[usize],
        may_repeat: bool,
    ) -> Result<Vec<usize>, Error> {
        let mark = self.settings.decimal_mark;
        let mut costs =
            self.fields.cost.map(|field| (field, Amounts::new(&self.grid, &[field], mark)));
        let mut candidates = Vec::new();
        let mut first_records = Vec::new();
        let mut denied = FxHashSet::default();
        for &record in records {
            self.grid.check_budget()?;
            let name = self.fields.name_of(&self.grid, record)?;
            let (candidate, is_new) = self.roster.candidate(&name)?;
            if is_new {
                self.check_name(record)?;
                first_records.push(record);
            } else if !may_repeat
                || !look_the_same(&self.roster.candidate_names()[candidate], &name)
            {
                return Err(self.repeated(record, first_records[candidate], may_repeat));
            }
            self.read_role(record, candidate, &mut denied)?;
            if let Some((field, costs)) = &mut costs
                && let Some(cost) = costs.amount("cost", &self.grid, record, *field)?
                && let Some(earlier) = self.roster.entry(candidate).cost.replace(cost)
                && (earlier.digits, earlier.scale) != (cost.digits, cost.scale)
            {
                let cause = "this candidate has another cost above; give each one cost";
                return Err(self.grid.invalid(record, *field, cause));
            }
            candidates.push(candidate);
        }
        if let Some((field, costs)) = costs {
            self.pending.cost_style = costs.style(&self.grid, field);
            self.roster.notes.extend(costs.note);
            self.refuse_blank_costs(&first_records, field)?;
        }
        Ok(candidates)
    }

    fn check_name(&self, record: usize) -> Result<(), Error> {
        if !self.fields.has_names {
            return Ok(());
        }
        let grid = &self.grid;
        let field = self.fields.name;
        let name = grid.text(record, field);
        let mut cells = grid.fields().map(|field| grid.text(record, field));
        let label = if name.is_empty() { cells.find(|text| !text.is_empty()) } else { Some(name) };
        let has_sums = self.fields.skills.is_empty() && self.settings.points.is_none();
        // A site may be called Target.
        let may_have_targets = has_sums && self.settings.within.is_none();
        let is_summary =
            |label: &&str| is_total(label) || (has_sums && meaning(label) == Meaning::Total);
        let cause = match label.filter(is_summary) {
            Some(label) => summary(label, grid.setting_to_ignore_record(record, label)),
            None if name.is_empty() => "the name is blank; fill it in, or remove this".into(),
            None if may_have_targets && is_target(name) => {
                message!(
                    quoted(name),
                    " is no candidate; call it \"need\" if it counts holders, or add ",
                    grid.setting_to_ignore_record(record, name),
                )
            }
            None if name == grid.heading(field) => "the header is repeated; remove it".into(),
            None => return Ok(()),
        };
        Err(grid.invalid(record, field, cause))
    }

    fn repeated(&self, record: usize, first: usize, may_repeat: bool) -> Error {
        let grid = &self.grid;
        let field = self.fields.name;
        let [name, earlier] =
            [record, first].map(|at| quoted(&self.fields.name_of(grid, at).unwrap_or_default()));
        let mut advice = match (may_repeat, self.fields.skills.is_empty()) {
            (true, _) => "spell them alike, or tell them apart".into(),
            (false, true) => "merge them, or tell them apart".into(),
            (false, false) => {
                let pairs = Setting::text("input_format", "pairs");
                message!("tell them apart, or merge them with ", pairs)
            }
        };
        let place = grid.whereabouts(first);
        let is_sure = grid.is_turned() || Cue::of(grid.heading(field)) == Cue::Name;
        if !is_sure {
            advice.push("; if these are not the names, use ");
            advice.push(Setting::named("name_column"));
        }
        grid.invalid(record, field, message!("{name} repeats {earlier} of {place}; ", advice))
    }

    /// `denied` holds each candidate and field for which some record has said no.
    fn read_role(
        &mut self,
        record: usize,
        candidate: usize,
        denied: &mut FxHashSet<(usize, usize)>,
    ) -> Result<(), Error> {
        let roles = [(self.fields.hired, Role::Required), (self.fields.excluded, Role::Excluded)];
        for (field, role) in roles {
            let Some(field) = field else { continue };
            let text = self.grid.checked(record, field)?;
            let invalid = |cause: &str| self.grid.invalid(record, field, cause);
            let present = &mut self.roster.entry(candidate).role;
            match Mark::of(text).as_answer() {
                Some(true) if [Role::Optional, role].contains(present) => *present = role,
                Some(true) => return Err(invalid("this candidate is both hired and excluded")),
                Some(false) => denied.extend((!text.is_empty()).then_some((candidate, field))),
                None => {
                    let text = quoted(text);
                    return Err(invalid(&format!("expected yes, no or nothing, but found {text}")));
                }
            }
            if *present == role && denied.contains(&(candidate, field)) {
                return Err(invalid("this contradicts an earlier row of the same candidate"));
            }
        }
        Ok(())
    }

    /// Under conditions, which may yet exclude the candidate, the error has to wait.
    fn refuse_blank_costs(&mut self, first_records: &[usize], field: usize) -> Result<(), Error> {
        for (candidate, &record) in first_records.iter().enumerate() {
            let cost = &mut self.roster.entry(candidate).cost;
            if cost.is_some() {
                continue;
            }
            if self.settings.conditions.is_empty() {
                let name = quoted(&self.fields.name_of(&self.grid, record)?);
                let cause = format!("the cost of {name} is blank; write 0 if there is none");
                return Err(self.grid.invalid(record, field, cause));
            }
            *cost = Some(Number::new(0, 0));
            let line = Some(self.grid.line(record, field));
            self.pending.unpriced.push(Unpriced { candidate, line });
        }
        Ok(())
    }
}
