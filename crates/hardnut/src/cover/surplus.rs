//! What `--min-level` may say beyond the number that its public field holds, and other flags of
//! `cover` that JSON may give in several ways.
//!
//! From JSON, [`LevelName`] takes all of its flag, and then hands the public field its share. On the
//! command line the public field declares the flag, and [`LevelName`] reads a word.

use serde::{Deserialize, Deserializer};

use crate::repeats::Flag;

/// The least level, if it is no plain number.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Option<NumberOrWord>")]
pub(super) struct LevelName(pub(super) Option<String>);

#[derive(Clone, Debug, Default)]
pub(super) struct Costs;

impl Flag for Costs {
    const FIELD: &'static str = "costs";
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a whole number, or one of the words in levels")]
enum NumberOrWord {
    Number(u32),
    Word(String),
}

/// An amount, which JSON may give as a number or, with a unit or many digits, as text.
pub(super) fn number_or_text<'de, D: Deserializer<'de>>(
    json: D,
) -> Result<Option<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number, or one in a string")]
    enum Amount {
        Number(serde_json::Number),
        Text(String),
    }
    Ok(Option::deserialize(json)?.map(|amount| match amount {
        Amount::Number(number) => {
            let digits = number.as_f64().filter(|_| number.is_f64()).map(|float| float.to_string());
            // Without a point, as the one in 1.125 could be taken to set off thousands.
            match digits.as_ref().and_then(|digits| digits.split_once('.')) {
                Some((whole, fraction)) => format!("{whole}{fraction}e-{}", fraction.len()),
                None => digits.unwrap_or_else(|| number.to_string()),
            }
        }
        Amount::Text(text) => text,
    }))
}

impl From<Option<NumberOrWord>> for LevelName {
    fn from(level: Option<NumberOrWord>) -> Self {
        Self(level.map(|level| match level {
            NumberOrWord::Number(number) => number.to_string(),
            NumberOrWord::Word(word) => word,
        }))
    }
}

impl LevelName {
    /// Gives up the level if it is a number. `03` is kept, as it may be a word of `--levels`.
    pub(super) fn take_number(&mut self) -> Option<u32> {
        let name = self.0.as_ref()?;
        let number = name.parse().ok().filter(|number: &u32| number.to_string() == *name)?;
        self.0 = None;
        Some(number)
    }
}

#[cfg(feature = "clap")]
pub(super) mod command_line {
    use std::convert::Infallible;

    use clap::{ArgMatches, Args, Command, Error, FromArgMatches};

    use super::LevelName;

    /// Lets a word pass as the value of `--min-level`. [`LevelName`] then removes the 0.
    pub(in crate::cover) fn number_or_zero(text: &str) -> Result<u32, Infallible> {
        Ok(text.parse().unwrap_or(0))
    }

    impl FromArgMatches for LevelName {
        fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
            let text = matches.get_raw("min_level").and_then(|mut texts| texts.next());
            let mut name = Self(text.map(|text| text.to_string_lossy().into_owned()));
            name.take_number();
            Ok(name)
        }

        fn from_arg_matches_mut(matches: &mut ArgMatches) -> Result<Self, Error> {
            let name = Self::from_arg_matches(matches)?;
            if name.0.is_some() {
                matches.remove_one::<u32>("min_level");
            }
            Ok(name)
        }

        fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
            if matches.contains_id("min_level") {
                *self = Self::from_arg_matches(matches)?;
            }
            Ok(())
        }
    }

    /// It declares no flag.
    impl Args for LevelName {
        fn augment_args(command: Command) -> Command {
            command
        }

        fn augment_args_for_update(command: Command) -> Command {
            command
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::cover::Cover;
    use crate::{Budget, InMemory, Request};

    fn from_json(json: &str) -> Cover {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn json_fills_the_public_fields_and_keeps_the_rest() {
        let plain = from_json(r#"{"min_level": 3, "costs": "a"}"#);
        assert_eq!((plain.min_level, plain.costs.as_deref()), (Some(3), Some("a")));

        let wide = from_json(r#"{"min_level": "Expert", "costs": ["a", "b"]}"#);
        assert_eq!((wide.min_level, wide.level_name.0.as_deref()), (None, Some("Expert")));
        assert_eq!((wide.costs.as_deref(), wide.more_costs.0), (Some("a"), vec!["b".to_owned()]));

        let empty = from_json(r#"{"min_level": null, "costs": null}"#);
        assert_eq!((empty.min_level, empty.costs), (None, None));
        assert!(serde_json::from_str::<Cover>(r#"{"min_level": -1}"#).is_err());
        assert!(serde_json::from_str::<Cover>(r#"{"more_costs": []}"#).is_err());
    }

    #[test]
    fn a_column_or_a_sheet_may_be_a_number_as_in_gaps() {
        let request = from_json(r#"{"name_column": 2, "sheet": 3, "cost_column": "Pay"}"#);
        let given = [request.name_column, request.sheet, request.cost_column];
        assert_eq!(given.map(Option::unwrap), ["2", "3", "Pay"]);
    }

    #[test]
    fn the_point_of_a_number_in_json_is_never_in_doubt() {
        let files = InMemory::new()
            .with("staff", "name;cost;skills\nAna;1;Math\nBo;2;Art\n")
            .with("km", "site;p;q\nAna;1;2\n");
        for (question, unmet) in [
            (r#"{"files": ["staff"], "budget": 1.125}"#, "Art"),
            (r#"{"files": ["staff"], "budget": 1.0}"#, "Art"),
            (r#"{"files": ["km"], "within": 1.125, "budget": 1}"#, "q"),
        ] {
            let answer = from_json(question).answer(&files, &Budget::new()).unwrap();
            assert_eq!(answer.goals.unwrap().unmet, [unmet]);
        }
    }

    #[cfg(feature = "clap")]
    #[test]
    fn the_command_line_fills_the_public_fields_and_keeps_the_rest() {
        use clap::{Args, Command, FromArgMatches};

        let parse = |line: &str| {
            let matches = Cover::augment_args(Command::new("")).get_matches_from(line.split(' '));
            Cover::from_arg_matches(&matches).unwrap()
        };
        let plain = parse("cover in --min-level 3 --costs a");
        assert_eq!((plain.min_level, plain.costs.as_deref()), (Some(3), Some("a")));

        let wide = parse("cover in --min-level Expert --costs a --costs b");
        assert_eq!((wide.min_level, wide.level_name.0.as_deref()), (None, Some("Expert")));
        assert_eq!((wide.costs.as_deref(), wide.more_costs.0), (Some("a"), vec!["b".to_owned()]));
    }
}
