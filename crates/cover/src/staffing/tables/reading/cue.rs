//! What a heading suggests about who the candidates are.
//!
//! A cue is evidence to be weighed. Unlike a [`Meaning`], it never gives a field its part by itself.

use crate::staffing::spelling::plain;
use crate::staffing::tables::words::{Meaning, describes, has, identifies_people, meaning, phrase};

const PEOPLE: &str = "full, your, display, preferred, user, student, engineer, developer, nurse, \
    doctor, agent, consultant, contractor, technician, operator, colleague, resource, emp, \
    personnel, payroll, mitarbeiter, nom, nombre, nome, naam, navn, namn, meno, jmeno, employe, \
    empleado";
const HANDLES: &str = "badge, login, username, userid, empid, empno, personalnummer, matricule";
const IDS: &str = "id, ids, no, nr, num, number, #, code, key, ref, uuid";
const COUNTERS: &str = "row, record, entry, index, idx, seq, serial, response";
const GROUPS: &str = "region, country, area, zone, unit, branch, company, center, centre, room, \
    shift, sector, type, standort, bereich";
const ATTRIBUTES: &str = "department, dept, division, abteilung, departement, departamento, \
    afdeling, oddelenie, category, manager, supervisor, mentor, lead, owner, contact, assessor, \
    reviewer, approver, trainer, by";
const TIMES: &str = "date, datum, fecha, timestamp, at, on, since, until, used, updated, \
    modified, created, expires, expiry, joined, started, reviewed, assessed, last review";
const TOPICS: &str = "course, training, certification, certificate, licence, license, language, \
    tool, technology, topic, task, capability, ability, expertise, specialty, speciality";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::staffing::tables) enum Cue {
    /// `name`, `employee`, `supplier name`
    Name,
    /// `sensor name`
    NameOfThing,
    /// `employee id`, `e-mail`
    IdOfPerson,
    /// `id`, `sensor no`
    Id,
    /// `row`, `record id`
    Counter,
    /// `course`, `skill id`: more likely what is held than who holds it.
    Topic,
    /// `region`, `team id`: what candidates belong to, unless these are the candidates.
    Group,
    /// `department`, `manager name`, `notes`: said of a candidate.
    Attribute,
    /// `last used`
    Time,
    Nothing,
}

impl Cue {
    pub(in crate::staffing::tables) fn of(heading: &str) -> Self {
        let phrase = plain(&phrase(&part_camel_case(heading)));
        let (owner, last) = phrase.rsplit_once(' ').unwrap_or(("", &phrase));
        let is_id = has(IDS, last);
        let is_name = last == "name" && !owner.is_empty();
        match Self::of_noun(if is_id || is_name { owner } else { &phrase }) {
            _ if identifies_people(heading) => Self::IdOfPerson,
            Self::Name if is_id => Self::IdOfPerson,
            Self::Nothing if is_id => Self::Id,
            Self::Nothing | Self::Group if is_name => Self::NameOfThing,
            Self::Group if !is_id && describes(heading) => Self::Attribute,
            cue => cue,
        }
    }

    fn of_noun(phrase: &str) -> Self {
        let last = phrase.rsplit(' ').next().unwrap_or_default();
        let singular = last.strip_suffix('s').unwrap_or(last);
        let meanings = [meaning(phrase), meaning(last)];
        let means = |wanted| meanings.contains(&wanted);
        match meanings[0] {
            Meaning::Name => Self::Name,
            _ if has(PEOPLE, phrase) => Self::Name,
            _ if has(HANDLES, phrase) || identifies_people(last) => Self::IdOfPerson,
            _ if has(COUNTERS, phrase) => Self::Counter,
            _ if has(TIMES, last) || has(TIMES, phrase) => Self::Time,
            _ if has(TOPICS, singular) || means(Meaning::Skill) || means(Meaning::Skills) => {
                Self::Topic
            }
            _ if has(ATTRIBUTES, last) => Self::Attribute,
            _ if has(GROUPS, last) || describes(phrase) || describes(last) => Self::Group,
            _ => Self::Nothing,
        }
    }

    /// Whether numbers under the heading count or identify things, and measure nothing.
    pub(in crate::staffing::tables) fn is_id(self) -> bool {
        matches!(self, Self::IdOfPerson | Self::Id | Self::Counter)
    }
}

/// `EmployeeID` becomes `Employee ID`.
fn part_camel_case(heading: &str) -> String {
    let mut parted = String::new();
    for character in heading.chars() {
        if character.is_uppercase() && parted.ends_with(char::is_lowercase) {
            parted.push(' ');
        }
        parted.push(character);
    }
    parted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_owner_of_a_name_or_an_id_decides() {
        for (headings, expected) in [
            ("Name|Full name|employee_name|Test name|Employé|Team member", Cue::Name),
            ("Sensor name|Site name", Cue::NameOfThing),
            ("EmployeeID|emp_no|Staff #|Work email|E-mail address|Badge no.", Cue::IdOfPerson),
            ("id|No.|sensor_id", Cue::Id),
            ("Row|record_id", Cue::Counter),
            ("Languages|Course name|skill_id", Cue::Topic),
            ("Department name|Line manager|Notes|Approved by|Skill category", Cue::Attribute),
            ("Region|team_id|Home city", Cue::Group),
            ("last_used|Start date|createdAt", Cue::Time),
            ("|Math|Sensor", Cue::Nothing),
        ] {
            for heading in headings.split('|') {
                assert_eq!(Cue::of(heading), expected, "{heading}");
            }
        }
    }
}
