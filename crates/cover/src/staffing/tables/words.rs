//! What the usual headings mean.

use std::iter::repeat;
use std::sync::LazyLock;

use hardnut_input::{Message, Setting, message, quoted};
use rustc_hash::FxHashMap;

use crate::staffing::names::folded;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Name,
    Cost,
    Hired,
    Excluded,
    /// One skill in each cell.
    Skill,
    /// Several.
    Skills,
    Level,
    Need,
    Total,
    /// No skill, even though it may hold numbers that look like levels.
    Fact,
    /// Usually text about a person, but a skill if it holds marks: some can work the phone.
    Remark,
    Blank,
    Unknown,
}

const TESTS: &str = "test, tests, test name, test id, test case, testcase, node id, nodeid";
const PEOPLE: &str = "name, names, person, people, employee, candidate, teacher, applicant, \
    worker, member, team member, staff, staff member, volunteer, who, supplier, vendor, set";
const MEANINGS: [(Meaning, &str); 12] = [
    (Meaning::Name, PEOPLE),
    (Meaning::Name, TESTS),
    (
        Meaning::Cost,
        "cost, costs, salary, price, wage, wages, pay, fee, rate, hourly rate, daily rate, \
        day rate, seconds, secs, duration, time, runtime, weight",
    ),
    (
        Meaning::Hired,
        "hired, already hired, is hired, required, is required, employed, on staff, mandatory",
    ),
    (Meaning::Excluded, "excluded, exclude, unavailable"),
    (
        Meaning::Skill,
        "skill, skill name, subject, competency, competence, qualification, line, item, element, \
        requirement",
    ),
    (
        Meaning::Skills,
        "skills, skill set, skillset, subjects, competencies, competences, qualifications, lines, \
        items, elements, requirements, covers",
    ),
    (
        Meaning::Level,
        "level, skill level, proficiency, proficiency level, competency level, rating, score",
    ),
    (Meaning::Need, "need, needs, needed, demand"),
    (Meaning::Total, "total, totals, subtotal, grand total, total cost, sum, average, count"),
    (
        Meaning::Fact,
        "id, #, no, nr, number, index, age, experience, tenure, seniority, year, fte, grade, \
        active, available, gender, start date, hire date, address, email address, e mail address, \
        department, dept, division, team, group, category, location, city, site, role, title, \
        job title, position, note, notes, remark, remarks, comment, comments, description",
    ),
    (Meaning::Remark, "email, e mail, mail, phone, telephone, mobile, office, manager"),
];
const TARGETS: &str = "required, requirement, mandatory, target, goal, minimum, min, required level, \
    target level, minimum level, min level, least level, level";
const GIVEN_NAMES: &str = "first name, firstname, given name, forename";
const SURNAMES: &str = "last name, lastname, family name, surname";
const EMAILS: &str = "email, e mail, mail, email address, e mail address";
const UNITS: &str = "usd, eur, gbp, chf, czk, $, €, £, s, sec, seconds, ms, per, in";

pub(super) fn meaning(heading: &str) -> Meaning {
    static KNOWN: LazyLock<FxHashMap<&str, Meaning>> = LazyLock::new(|| {
        let entries = |(meaning, list): (_, &'static str)| list.split(", ").zip(repeat(meaning));
        MEANINGS.into_iter().flat_map(entries).collect()
    });
    let phrase = phrase(heading);
    let known = |phrase: &str| KNOWN.get(phrase).copied();
    let words: Vec<&str> = phrase.split(' ').collect();
    known(&phrase).unwrap_or_else(|| match words[..] {
        _ if heading.is_empty() || phrase.starts_with("unnamed") => Meaning::Blank,
        [.., "name"] => Meaning::Name,
        [.., "cost" | "salary" | "price" | "wage"] => Meaning::Cost,
        [first, unit, ..] if known(first) == Some(Meaning::Cost) && has(UNITS, unit) => {
            Meaning::Cost
        }
        [.., "id"] => Meaning::Fact,
        _ if words.contains(&"years") || identifies_people(heading) => Meaning::Fact,
        _ => Meaning::Unknown,
    })
}

/// Whether `heading` is a usual one for something said of a person or a skill.
pub(super) fn describes(heading: &str) -> bool {
    matches!(meaning(heading), Meaning::Remark | Meaning::Fact)
}

/// Whether `heading` is one of a series such as "Skill 1", "Skill 2".
pub(super) fn is_numbered_skill(heading: &str) -> bool {
    let stem = heading.trim_end_matches(|character: char| character.is_ascii_digit());
    stem != heading && meaning(stem) == Meaning::Skill
}

/// Whether a row of a matrix under `label` would say what is asked for, and be no person.
pub(super) fn is_target(label: &str) -> bool {
    has(TARGETS, &phrase(label))
}

/// Whether a table of needs has least levels under `heading`, as under "Min. level (1-4)".
pub(super) fn is_least_level(heading: &str) -> bool {
    let is_level = |word: &str| meaning(word.trim_start_matches("min")) == Meaning::Level;
    phrase(heading).split(' ').any(is_level)
}

/// Whether it says what a skill is worth. Among candidates, the same word means a cost.
pub(super) fn is_weight(heading: &str) -> bool {
    has("weight, weights", &phrase(heading))
}

/// Whether `label` is a total even among free names, where a test may be called `sum`.
pub(super) fn is_total(label: &str) -> bool {
    meaning(label) == Meaning::Total && phrase(label).contains("total")
}

/// Whether the names under `heading` are test ids, which match exactly.
pub(super) fn names_tests(heading: &str) -> bool {
    has(TESTS, &phrase(heading))
}

pub(super) fn is_given_name(heading: &str) -> bool {
    has(GIVEN_NAMES, &phrase(heading))
}

pub(super) fn is_surname(heading: &str) -> bool {
    has(SURNAMES, &phrase(heading))
}

/// Whether each person has one value under `heading`, and no other person has the same.
pub(super) fn identifies_people(heading: &str) -> bool {
    let phrase = phrase(heading);
    let owner = phrase.rsplit_once(' ').filter(|(_, last)| has("id, no, nr, number", last));
    has(EMAILS, &phrase) || owner.is_some_and(|(owner, _)| has(PEOPLE, owner))
}

/// What to say about a row of totals, which `flag` would leave out.
pub(super) fn summary(label: &str, ignore: Setting) -> Message {
    message!(quoted(label), " is a summary, not data; remove it, or add ", ignore)
}

/// The words by which a header is told from a title.
pub(super) fn usual_headings() -> impl Iterator<Item = String> {
    ["name", "person", "employee", "cost", "salary", "skill", "skills"]
        .into_iter()
        .map(String::from)
}

/// `Cost_per_day (EUR):` becomes `cost per day`, and `Skill \ Person` becomes `skill`.
pub(super) fn phrase(heading: &str) -> String {
    let heading = folded(heading);
    let start = heading.split(['(', '[', '\\']).next().unwrap_or_default();
    let words = start.split([' ', '_', '-', '.', ':', '?', '*']).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

pub(super) fn has(list: &str, phrase: &str) -> bool {
    list.split(", ").any(|entry| entry == phrase)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_are_known_in_their_usual_dress() {
        for (headings, expected) in [
            (&["NAME", "Full_Name", "Employee:"][..], Meaning::Name),
            (&["Salary (EUR)", "annual cost", "cost_usd", "Cost per day"], Meaning::Cost),
            (&["Hired?", "already-hired"], Meaning::Hired),
            (&["Years of service", "Staff ID", "No."], Meaning::Fact),
            (&["Cost accounting", "Time management", "User experience", "C#"], Meaning::Unknown),
        ] {
            headings.iter().for_each(|text| assert_eq!(meaning(text), expected, "{text}"));
        }
    }
}
