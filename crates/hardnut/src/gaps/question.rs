//! A request as a list of its settings, for a workpaper to say what was asked.

use super::Gaps;
use crate::Setting;

#[derive(Clone, Debug)]
pub(super) struct Question {
    pub files: Vec<String>,
    /// All that bear on the findings or on their lists.
    pub settings: Vec<Setting>,
}

impl Gaps {
    pub(super) fn question(&self) -> Question {
        let one = |value: &Option<String>| Vec::from_iter(value.clone());
        let texts = [
            ("names", self.names.clone()),
            ("sheet", one(&self.sheet)),
            ("table", one(&self.table)),
            ("input_format", one(&self.input_format)),
            ("delimiter", one(&self.delimiter)),
            ("encoding", one(&self.encoding)),
            ("column", one(&self.column)),
            ("time_column", one(&self.time_column)),
            ("pattern", one(&self.pattern)),
            ("by", self.more_by.after(&self.by)),
            ("where", self.r#where.clone()),
            ("ignore_row", self.ignore_row.clone()),
            ("every", one(&self.every)),
            ("tolerance", one(&self.tolerance)),
            ("hours", self.hours.clone()),
            ("tz", one(&self.tz)),
            ("date_format", one(&self.date_format)),
            ("like", one(&self.like)),
            ("from", self.more_from.after(&self.from)),
            ("to", self.more_to.after(&self.to)),
            ("expected", one(&self.expected)),
            ("expected_sheet", one(&self.expected_sheet)),
            ("allow", one(&self.allow)),
            ("allow_sheet", one(&self.allow_sheet)),
            ("voided", one(&self.voided)),
            ("voided_sheet", one(&self.voided_sheet)),
            ("holidays", one(&self.holidays)),
            ("holidays_sheet", one(&self.holidays_sheet)),
            ("order_by", one(&self.order_by)),
            ("show", self.show.clone()),
        ];
        let wide = |size: Option<usize>| size.map(|size| size as u64);
        let numbers = [
            ("counter", wide(self.counter)),
            ("radix", self.radix.map(u64::from)),
            ("step", self.step),
            ("wrap", self.wrap),
            ("restart", self.restart),
            ("max_ranges", wide(self.max_ranges)),
            ("max_series", wide(self.max_series)),
        ];
        let switches = [
            ("ignore_suffix", self.ignore_suffix),
            ("one_series", self.one_series),
            ("skip_blank", self.skip_blank),
            ("skip_bad", self.skip_bad),
            ("allow_duplicates", self.allow_duplicates),
        ];
        let mut settings = Vec::new();
        for (name, values) in texts {
            settings.extend(values.into_iter().map(|value| Setting::text(name, value)));
        }
        settings
            .extend(numbers.into_iter().filter_map(|(name, it)| Some(Setting::number(name, it?))));
        settings
            .extend(switches.into_iter().filter(|&(_, is_on)| is_on).map(|it| Setting::on(it.0)));
        Question { files: self.files.clone(), settings }
    }
}

#[cfg(all(test, feature = "clap"))]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    #[test]
    fn no_flag_that_bears_on_the_findings_is_forgotten() {
        let idle = ["fail", "rows", "save", "save-only", "stats", "strip"];
        let command = Gaps::augment_args(Command::new("gaps"));
        for flag in command.get_arguments() {
            let Some(name) = flag.get_long().filter(|name| !idle.contains(name)) else { continue };
            let value = if flag.get_action().takes_values() { " 7" } else { "" };
            let line = format!("--{name}{value}");
            let matches =
                command.clone().get_matches_from(["gaps"].into_iter().chain(line.split(' ')));
            let settings = Gaps::from_arg_matches(&matches).unwrap().question().settings;
            assert_eq!(Vec::from_iter(settings.iter().map(Setting::flag)), [line]);
        }
    }
}
