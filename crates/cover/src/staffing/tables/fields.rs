//! Which field of a table holds what.

use std::borrow::Cow;

use hardnut_input::{Error, Message, Setting, message};

use super::Hints;
use super::grid::Grid;
use super::levels::{LARGEST_LEVEL, Levels};
use super::marks::Mark;
use super::reading::{Content, Cue, Profile, Survey, is_number};
use super::words::{Meaning, is_given_name, is_numbered_skill, is_surname, is_weight, meaning};
use crate::staffing::InputFormat;
use crate::staffing::names::some_of;

pub(super) struct Fields {
    pub(super) name: usize,
    /// If not, the records are named by their lines, and `name` is only where errors point.
    pub(super) has_names: bool,
    /// The rest of the name, if `name` holds only the given one.
    pub(super) surname: Option<usize>,
    pub(super) cost: Option<usize>,
    pub(super) hired: Option<usize>,
    pub(super) excluded: Option<usize>,
    /// Those whose cells name skills. A matrix has none.
    pub(super) skills: Vec<usize>,
    pub(super) level: Option<usize>,
    pub(super) others: Vec<usize>,
    /// Those of [`Hints::columns`], once they are kept. One may have another part too.
    pub(super) groups: Vec<usize>,
    /// The one of `groups` that says how often each candidate may be chosen.
    pub(super) copies: Option<usize>,
    /// Whether the cells, and no heading, showed where the skills are.
    pub(super) are_skills_unheaded: bool,
    /// Says what else might have been the names.
    pub(super) note: Option<Message>,
    /// What each field looks like that neither a setting nor its heading gave a part, in order.
    looks: Vec<(usize, Cue, Content)>,
}

/// The fields that have no part yet, with what their headings mean.
struct Unclaimed<'a> {
    grid: &'a Grid,
    fields: Vec<(usize, Meaning)>,
}

impl Fields {
    /// `may_be_turned` if nothing has said which way a matrix lies.
    pub(super) fn find(grid: &Grid, hints: &Hints<'_>, may_be_turned: bool) -> Result<Self, Error> {
        let Hints { settings, levels, .. } = *hints;
        let mut rest = Unclaimed::new(grid, hints);
        let name = if grid.is_turned() {
            Some(rest.take(0))
        } else {
            rest.named("name_column", &settings.name_column)?
        };
        let (given_name, surname) =
            name.map_or_else(|| rest.take_halves_of_name(), |_| None).unzip();
        let cost = rest.named("cost_column", &settings.cost_column)?;
        let hired = rest.named("hired_column", &settings.hired_column)?;
        let listed = rest.named("skills_column", &settings.skills_column)?;
        let grouping = fields_named(grid, hints)?;
        rest.set_aside(&grouping, hints, may_have_another_part);
        let mut skills = match listed {
            Some(field) => vec![field],
            None if grid.is_turned() || settings.format == Some(InputFormat::Matrix) => Vec::new(),
            None => rest.take_skills(),
        };
        if skills.iter().any(|field| !grouping.contains(field)) {
            skills.retain(|field| !grouping.contains(field));
        }
        let [cost, hired, excluded] = rest.take_cost_and_roles(cost, hired)?;

        let names = name.or(given_name);
        let unclaimed = rest.profiles(hints)?;
        let may_be_turned = may_be_turned && names.is_none() && cost.is_none();
        let survey =
            Survey { grid, hints, unclaimed: &unclaimed, names, skills: &skills, may_be_turned };
        let choice = survey.choose()?;
        let name = rest.take(choice.names);
        skills.extend(choice.skills.map(|field| rest.take(field)));
        refuse_grouping_by(&skills, &grouping, grid)?;
        rest.set_aside(&grouping, hints, |_, _| false);

        // Beside a whole list of skills, a level is more likely the person's rank.
        let may_have_level = match skills[..] {
            [field] => {
                levels.asked_by().is_some() || meaning(grid.heading(field)) != Meaning::Skills
            }
            _ => false,
        };
        Ok(Self {
            name,
            has_names: true,
            surname,
            cost,
            hired,
            excluded,
            skills,
            level: if may_have_level { rest.take_level(levels) } else { None },
            others: rest.free(),
            groups: Vec::new(),
            copies: None,
            are_skills_unheaded: choice.skills.is_some(),
            note: choice.note,
            looks: looks(&unclaimed),
        })
    }

    /// For a table of sites, in which the fields `taken` have their parts, and `points` may name
    /// what is covered. Unless a setting gives the names, `names_among` picks a free field.
    pub(super) fn of_sites(
        grid: &Grid,
        hints: &Hints<'_>,
        taken: &[usize],
        points: Option<usize>,
        names_among: impl FnOnce(&[usize]) -> Option<usize>,
    ) -> Result<Self, Error> {
        let settings = hints.settings;
        let mut rest = Unclaimed::new(grid, hints);
        for (field, meaning) in &mut rest.fields {
            // The table may list the points too, and their weights are no costs.
            if is_weight(grid.heading(*field)) {
                *meaning = Meaning::Fact;
            }
        }
        rest.fields.retain(|(field, _)| !taken.contains(field));
        let name =
            if grid.is_turned() { None } else { rest.named("name_column", &settings.name_column)? };
        let cost = rest.named("cost_column", &settings.cost_column)?;
        let hired = rest.named("hired_column", &settings.hired_column)?;
        let grouping = fields_named(grid, hints)?;
        refuse_grouping_by(points.as_slice(), &grouping, grid)?;
        rest.set_aside(&grouping, hints, may_have_another_part);
        let [cost, hired, excluded] = rest.take_cost_and_roles(cost, hired)?;
        let name = name.or_else(|| names_among(&rest.free())).map(|field| rest.take(field));
        rest.set_aside(&grouping, hints, |_, _| false);
        Ok(Self {
            name: name.unwrap_or(0),
            has_names: name.is_some(),
            surname: None,
            cost,
            hired,
            excluded,
            skills: points.into_iter().collect(),
            level: None,
            others: rest.free(),
            groups: Vec::new(),
            copies: None,
            are_skills_unheaded: false,
            note: None,
            looks: match settings.points {
                Some(_) => looks(&rest.profiles(hints)?),
                // Nothing asks about the many columns of a matrix of distances.
                None => Vec::new(),
            },
        })
    }

    /// What the heading and the cells of one of the [`others`](Self::others) look like.
    pub(super) fn looks(&self, field: usize) -> (Cue, Content) {
        let place = self.looks.binary_search_by_key(&field, |&(field, ..)| field);
        let (_, cue, content) = self.looks[place.expect("the field has no part")];
        (cue, content)
    }

    /// Whether one of the [`others`](Self::others) only counts or identifies the rows.
    pub(super) fn only_numbers_rows(&self, grid: &Grid, field: usize) -> bool {
        let (cue, content) = self.looks(field);
        // In a short table, 1, 2, 3 may as well be three people's levels.
        let outruns_levels = grid.records().len() as u64 > LARGEST_LEVEL;
        content == Content::RowNumbers && field < self.name && (cue.is_id() || outruns_levels)
    }

    pub(super) fn name_of<'a>(&self, grid: &'a Grid, record: usize) -> Result<Cow<'a, str>, Error> {
        if !self.has_names {
            return Ok(name_by_line(grid, record).into());
        }
        let name = grid.checked(record, self.name)?;
        Ok(match self.surname.map(|field| grid.checked(record, field)).transpose()? {
            None | Some("") => name.into(),
            Some(surname) => format!("{name} {surname}").trim_start().to_owned().into(),
        })
    }
}

/// What a record is called in a table without names.
pub(super) fn name_by_line(grid: &Grid, record: usize) -> String {
    grid.whereabouts(record)
}

/// The fields of [`Hints::columns`] that were not ignored. An unknown one is an error.
pub(super) fn fields_named(grid: &Grid, hints: &Hints<'_>) -> Result<Vec<usize>, Error> {
    let names = hints.columns.iter().filter(|name| !grid.is_ignored(name));
    names.map(|name| grid.only_field_named(name)).collect()
}

/// Whether a field that a rule names may still hold the names, the costs, a role or the skills.
fn may_have_another_part(grid: &Grid, field: usize) -> bool {
    let heading = grid.heading(field);
    match meaning(heading) {
        Meaning::Cost => grid.values(field).all(is_number),
        Meaning::Hired | Meaning::Excluded | Meaning::Skill | Meaning::Skills => true,
        _ => field == 0 || Cue::of(heading) == Cue::Name,
    }
}

/// A group is those with one value, which a list of skills is not.
fn refuse_grouping_by(skills: &[usize], grouping: &[usize], grid: &Grid) -> Result<(), Error> {
    let Some(&field) = skills.iter().find(|field| grouping.contains(field)) else { return Ok(()) };
    let advice = message!("to ask for holders, use ", Setting::named("needs"));
    let cause = message!(grid.title(field), " holds what is to be covered, not groups; ", advice);
    Err(grid.invalid(0, field, cause))
}

fn looks(profiles: &[Profile]) -> Vec<(usize, Cue, Content)> {
    profiles.iter().map(|profile| (profile.field, profile.cue, profile.content)).collect()
}

impl<'a> Unclaimed<'a> {
    fn new(grid: &'a Grid, hints: &Hints<'_>) -> Self {
        let meaning_of = |field| match hints.skills.find(grid.heading(field)) {
            Some(_) => (field, Meaning::Unknown),
            None => (field, meaning(grid.heading(field))),
        };
        Self { grid, fields: grid.fields().map(meaning_of).collect() }
    }

    fn free(&self) -> Vec<usize> {
        self.fields.iter().map(|&(field, _)| field).collect()
    }

    /// Takes those of `fields` that are not named as skills too, unless one `stays`.
    fn set_aside(&mut self, fields: &[usize], hints: &Hints<'_>, stays: fn(&Grid, usize) -> bool) {
        for &field in fields {
            if hints.skills.find(self.grid.heading(field)).is_none() && !stays(self.grid, field) {
                self.take(field);
            }
        }
    }

    /// The costs, who is hired and who is excluded, of which the user may have chosen two.
    fn take_cost_and_roles(
        &mut self,
        cost: Option<usize>,
        hired: Option<usize>,
    ) -> Result<[Option<usize>; 3], Error> {
        let choose_with = |setting| message!("choose with ", Setting::named(setting));
        Ok([
            self.or_only(cost, Meaning::Cost, choose_with("cost_column"))?,
            self.or_only(hired, Meaning::Hired, choose_with("hired_column"))?,
            self.or_only(None, Meaning::Excluded, "keep one")?,
        ])
    }

    fn take(&mut self, taken: usize) -> usize {
        self.fields.retain(|&(field, _)| field != taken);
        taken
    }

    fn with(&self, wanted: Meaning) -> impl Iterator<Item = usize> {
        self.fields.iter().filter(move |(_, meaning)| *meaning == wanted).map(|&(field, _)| field)
    }

    fn named(
        &mut self,
        setting: &'static str,
        name: &Option<String>,
    ) -> Result<Option<usize>, Error> {
        Ok(self.grid.field_chosen(setting, name)?.map(|field| self.take(field)))
    }

    /// The field that the user `chose`, or else the only one whose heading means `wanted`.
    fn or_only(
        &mut self,
        chosen: Option<usize>,
        wanted: Meaning,
        advice: impl Into<Message>,
    ) -> Result<Option<usize>, Error> {
        let fields: Vec<usize> = self.with(wanted).collect();
        match fields[..] {
            _ if chosen.is_some() => Ok(chosen),
            [] => Ok(None),
            [only] => Ok(Some(self.take(only))),
            [_, second, ..] => {
                let headings = some_of(fields.iter().map(|&field| self.grid.heading(field)));
                Err(self.grid.invalid(0, second, message!("{headings} mean the same; ", advice)))
            }
        }
    }

    /// A matrix may have a skill called "Requirements" or "Skill 1", so the cells have a say.
    fn take_skills(&mut self) -> Vec<usize> {
        let grid = self.grid;
        let has_words = |field| grid.values(field).any(|text| Mark::of(text) == Mark::Meaningless);
        let has_marks = |&field: &usize| grid.values(field).next().is_some() && !has_words(field);
        let is_among_marks = self.with(Meaning::Unknown).any(|field| has_marks(&field));
        let is_series =
            self.fields.iter().any(|&(f, _)| is_numbered_skill(grid.heading(f)) && has_words(f));
        let lists_skills = |&mut (field, meaning): &mut (usize, Meaning)| match meaning {
            Meaning::Skill | Meaning::Skills => has_words(field) || !is_among_marks,
            _ => is_series && is_numbered_skill(grid.heading(field)),
        };
        self.fields.extract_if(.., lists_skills).map(|(field, _)| field).collect()
    }

    /// The first that is headed as a level, or else that holds only the user's words for levels.
    fn take_level(&mut self, levels: &Levels) -> Option<usize> {
        let holds_words = |&field: &usize| {
            let mut values = self.grid.values(field).peekable();
            values.peek().is_some() && values.all(|text| levels.level_of(text).is_some())
        };
        let fields = self.fields.iter().map(|&(field, _)| field);
        let by_words = || fields.filter(|_| levels.are_words()).find(holds_words);
        let field = self.with(Meaning::Level).next().or_else(by_words)?;
        Some(self.take(field))
    }

    /// The given name and the surname, if each has a field.
    fn take_halves_of_name(&mut self) -> Option<(usize, usize)> {
        let fields = || self.fields.iter().map(|&(field, _)| field);
        let given = fields().find(|&field| is_given_name(self.grid.heading(field)))?;
        let surname = fields().find(|&field| is_surname(self.grid.heading(field)))?;
        Some((self.take(given), self.take(surname)))
    }

    fn profiles(&self, hints: &Hints<'_>) -> Result<Vec<Profile>, Error> {
        let profile = |&(field, _): &(usize, Meaning)| {
            self.grid.check_budget()?;
            Ok(Profile::new(self.grid, field, hints.levels, &hints.people))
        };
        self.fields.iter().map(profile).collect()
    }
}
