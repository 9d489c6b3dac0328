//! The later values of a flag that may be repeated, where its public field holds just one.
//!
//! From JSON, [`Repeats`] takes all of its flag, and then hands the public field the first value.
//! On the command line the public field declares the flag, and [`Repeats`] reads the rest.

use std::marker::PhantomData;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

/// Names a flag.
pub(crate) trait Flag {
    #[cfg_attr(not(feature = "clap"), allow(dead_code))]
    const FIELD: &'static str;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Repeats<F>(pub(crate) Vec<String>, PhantomData<F>);

impl<F> Repeats<F> {
    pub(crate) fn take_first(&mut self) -> Option<String> {
        (!self.0.is_empty()).then(|| self.0.remove(0))
    }

    /// All the values, of which the public field holds the `first`.
    pub(crate) fn after(&self, first: &Option<String>) -> Vec<String> {
        first.iter().chain(&self.0).cloned().collect()
    }
}

/// One value or a list of them, each as for [`text_or_number`].
impl<'de, F> Deserialize<'de> for Repeats<F> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        let value = Option::<Box<RawValue>>::deserialize(json)?;
        let values = match value.as_deref() {
            Some(list) if list.get().starts_with('[') => {
                serde_json::from_str(list.get()).map_err(D::Error::custom)?
            }
            single => Vec::from_iter(single),
        };
        let texts = values.into_iter().map(text_of).collect::<Result<_, _>>();
        Ok(Self(texts.map_err(D::Error::custom)?, PhantomData))
    }
}

/// Lets JSON say `"from": 1` as well as `"from": "1"`, with all the digits of a large number.
pub(crate) fn text_or_number<'de, D: Deserializer<'de>>(
    json: D,
) -> Result<Option<String>, D::Error> {
    let value = Option::<Box<RawValue>>::deserialize(json)?;
    value.as_deref().map(text_of).transpose().map_err(D::Error::custom)
}

fn text_of(value: &RawValue) -> serde_json::Result<String> {
    match value.get().parse::<i128>() {
        Ok(number) => Ok(number.to_string()),
        Err(_) => serde_json::from_str(value.get()),
    }
}

#[cfg(feature = "clap")]
mod command_line {
    use clap::{ArgMatches, Args, Command, Error, FromArgMatches};

    use super::{Flag, PhantomData, Repeats};

    impl<F: Flag> FromArgMatches for Repeats<F> {
        fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
            let values = matches.get_many::<String>(F::FIELD).unwrap_or_default();
            Ok(Self(values.skip(1).cloned().collect(), PhantomData))
        }

        fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
            if matches.contains_id(F::FIELD) {
                *self = Self::from_arg_matches(matches)?;
            }
            Ok(())
        }
    }

    /// It declares no flag.
    impl<F: Flag> Args for Repeats<F> {
        fn augment_args(command: Command) -> Command {
            command
        }

        fn augment_args_for_update(command: Command) -> Command {
            command
        }
    }
}
