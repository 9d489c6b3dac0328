//! The flags of a request, as the engine's readers take them.

use hardnut_cover::staffing::Settings;
use hardnut_input::table;

use super::{Cover, DecimalMark};
use crate::Error;

impl Cover {
    pub(super) fn wants_curve(&self) -> bool {
        self.curve || self.plot.is_some()
    }

    pub(super) fn settings(&self) -> Result<Settings, Error> {
        if self.files.is_empty() {
            return Err(Error::invalid("name the file that holds the problem"));
        }
        let delimiter = self.delimiter.as_deref().map(str::parse::<table::Delimiter>).transpose();
        let flags = self.clone();
        let mut settings = Settings::default();
        settings.format = flags.input_format;
        settings.encoding = flags.encoding;
        settings.delimiter = delimiter.map_err(|it| Error::invalid(it).blaming("delimiter"))?;
        settings.decimal_mark = flags.decimal_mark.map(|mark| match mark {
            DecimalMark::Point => table::DecimalMark::Point,
            DecimalMark::Comma => table::DecimalMark::Comma,
        });
        settings.sheet = flags.sheet;
        settings.people_in = flags.people_in;
        settings.name_column = flags.name_column;
        settings.cost_column = flags.cost_column;
        settings.hired_column = flags.hired_column;
        settings.skills_column = flags.skills_column;
        settings.ignored_columns = flags.ignore_column;
        settings.ignored_rows = flags.ignore_row;
        settings.min_level = flags.level_name.0.or(flags.min_level.map(|level| level.to_string()));
        settings.levels = flags.levels;
        settings.skills = flags.skill;
        settings.need = flags.need;
        settings.needs = flags.needs;
        settings.needs_sheet = flags.needs_sheet;
        settings.costs = flags.costs.into_iter().chain(flags.more_costs.0).collect();
        settings.costs_sheet = flags.costs_sheet;
        settings.required = flags.require;
        settings.excluded = flags.exclude;
        settings.budget = flags.budget;
        settings.max_members = flags.max_members;
        settings.max_skills = flags.max_skills;
        settings.at_most = flags.at_most;
        settings.at_least = flags.at_least;
        settings.apart = flags.apart;
        settings.together = flags.together;
        settings.conditions = flags.r#where;
        settings.curve = self.wants_curve();
        settings.reuse = flags.reuse;
        settings.copies_column = flags.copies_column;
        settings.within = flags.within;
        settings.points = flags.points;
        settings.points_sheet = flags.points_sheet;
        settings.map = flags.map.is_some();
        settings.branches = flags.branches;
        settings.diff = flags.diff;
        Ok(settings)
    }
}
