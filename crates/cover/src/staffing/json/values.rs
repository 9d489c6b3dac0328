//! The JSON values that may be written in more than one way.

use std::fmt;

use hardnut_input::table::{DecimalMark, Number};
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

use super::document::Candidate;
use crate::InstanceError;
use crate::staffing::Decimal;

/// A string, or a whole number that stands for its digits.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Name(pub(super) String);

/// A number, or a string that holds one. It never passes through a float.
#[derive(Clone, Debug)]
pub(super) struct Cost(pub(super) Number);

/// Written as a [`Cost`] is.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Weight(pub(super) Cost);

/// A list of candidates, or an object that maps each name to its skills.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Candidates(pub(super) Vec<Candidate>);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            serde_json::Value::String(name) if !name.trim().is_empty() => Ok(Self(name)),
            serde_json::Value::Number(number) if !number.is_f64() => Ok(Self(number.to_string())),
            _ => Err(D::Error::custom("a name must be a whole number, or a string with some text")),
        }
    }
}

impl Cost {
    pub(super) fn new(digits: u64, scale: u32) -> Self {
        Self(Number::new(digits.into(), scale))
    }
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let too_costly = |_| serde::ser::Error::custom(InstanceError::TooCostly);
        Decimal::new(self.0.digits.try_into().map_err(too_costly)?, self.0.scale)
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cost {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        amount(deserializer, "cost").map(Self)
    }
}

impl<'de> Deserialize<'de> for Weight {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        amount(deserializer, "weight").map(|weight| Self(Cost(weight)))
    }
}

fn amount<'de, D: Deserializer<'de>>(deserializer: D, noun: &str) -> Result<Number, D::Error> {
    let raw = Box::<RawValue>::deserialize(deserializer)?;
    match Number::parse(raw.get().trim_matches('"'), Some(DecimalMark::Point)) {
        Ok(amount) if amount.negative => {
            Err(D::Error::custom(format!("a {noun} cannot be negative")))
        }
        amount => amount.map_err(D::Error::custom),
    }
}

impl<'de> Deserialize<'de> for Candidates {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Candidates {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of candidates, or an object such as {\"Ana\": [\"Math\"]}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(list)).map(Self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((name, skills)) = object.next_entry()? {
            self.0.push(Candidate {
                name,
                cost: None,
                hired: false,
                excluded: false,
                copies: None,
                columns: None,
                skills,
            });
        }
        Ok(self)
    }
}
