//! From files and settings to a [`NamedInstance`].

use hardnut_budget::{Budget, Lease};
use hardnut_input::{Error, Files, Message, Setting, message, quoted};

use super::costs::Costs;
use super::dispatch::read_inputs;
use super::groups::Directory;
use super::names::{Names, some_of};
use super::rules::{Condition, Demands};
use super::spelling::Nearest;
use super::tables::{Hints, Levels, Need, Needs};
use super::{NamedInstance, NamedTerms, Settings, costs, tables};
use crate::Role;

/// Each is compared with every skill of the problem.
const MOST_SKILLS_QUESTIONED: usize = 6;

impl NamedInstance {
    /// Reads the problem in `inputs`, and applies `settings`. Only LCOV and sets come in several
    /// files.
    ///
    /// Time and memory are linear in the input, and in the pairs of a site and a point that are
    /// near each other. When the budget runs out, the error has a [`stop`](Error::stop).
    pub fn read(
        inputs: &[String],
        files: &dyn Files,
        settings: &Settings,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let (inputs, cost_files) = costs::sort_files(inputs, &settings.costs);
        let first = inputs.first().map_or("-", String::as_str);
        // A fault in the settings names the problem's file as its source does: stdin, and not -.
        let invalid = |cause: Message| match files.open(first) {
            Ok(source) => source.invalid(cause),
            Err(_) => Error::invalid(first, cause),
        };
        settings.refuse_incomplete().map_err(invalid)?;
        let demands = Demands::parse(settings).map_err(invalid)?;
        let mut levels = Levels::new(settings).map_err(invalid)?;
        let mut notes = settings.notes_on_idle_sheets();
        let needs = match &settings.needs {
            Some(name) => {
                tables::read_needs(files.open(name)?, settings, &mut levels, budget, &mut notes)?
            }
            None => Needs::default(),
        };
        let costs = Costs::read(&cost_files, files, settings, budget)?;
        let skills = settings.skills.iter().chain(needs.rows.iter().map(|need| &need.skill));
        let people = settings.required.iter().chain(&settings.excluded);
        let hints = Hints {
            settings,
            skills: Names::typed(skills.map(String::as_str)),
            people: Names::typed(people.map(String::as_str).chain(costs.names())),
            columns: demands.columns().chain(settings.copies_column.as_deref()).collect(),
            levels: &levels,
            input: first,
            files,
        };
        let mut problem = read_inputs(&inputs, files, &hints, budget)?;
        problem.notes.append(&mut notes);
        problem.refuse_if_empty()?;
        problem.apply_needs(settings, &needs.rows)?;
        let passes = problem.apply_conditions(&demands.conditions, settings)?;
        problem.apply_roles(settings)?;
        problem.refuse_unpriced()?;
        costs.apply(&mut problem, settings, budget)?;
        let mut terms = problem.take_terms(settings)?;
        terms.rules.extend(demands.rules);
        problem.settle_weights(&mut terms, needs.weight_fault, settings)?;
        problem.set_terms(terms, &passes, budget)?;
        let lease = Lease::new(budget, problem.bytes_of_names());
        problem.lease = lease.map_err(|stop| Error::stopped(&problem.file, stop))?;
        Ok(problem)
    }

    fn refuse_if_empty(&self) -> Result<(), Error> {
        match (self.instance.candidate_count(), self.instance.skill_count()) {
            (0, _) => Err(Error::invalid(&self.file, "there are no candidates")),
            (_, 0) => Err(Error::invalid(&self.file, "there are no skills to cover")),
            _ => Ok(()),
        }
    }

    fn apply_needs(&mut self, settings: &Settings, needs: &[Need]) -> Result<(), Error> {
        let count = self.instance.skill_count() as u32;
        if let Some(need) = settings.need {
            (0..count).for_each(|skill| self.instance.set_need(skill, need));
        }
        if settings.skills.is_empty() && needs.is_empty() {
            return Ok(());
        }
        let mut names = Names::of(&self.labels.skills, self.matching);
        let mut is_named = vec![false; count as usize];
        let chosen = settings.skills.iter().map(|skill| (skill, None));
        for (name, row) in chosen.chain(needs.iter().map(|need| (&need.skill, Some(need)))) {
            let (skill, is_new) = names.add(name);
            if is_new {
                self.instance.add_skill(settings.need.unwrap_or(1));
                is_named.push(true);
            }
            is_named[skill as usize] = true;
            if let Some(holders) = row.and_then(|row| row.holders) {
                self.instance.set_need(skill, holders);
            }
            if let Some(weight) = row.and_then(|row| row.weight) {
                self.pending.terms.weights.push((skill, weight));
            }
        }
        if !settings.skills.is_empty() {
            let others = (0..count).filter(|&skill| !is_named[skill as usize]);
            others.for_each(|skill| self.instance.set_need(skill, 0));
        }
        self.labels.skills = names.into_spellings();
        self.question_unknown_skills(count as usize, needs)
    }

    /// The skills after the first `known` come from the settings alone. Perhaps nobody holds them,
    /// but one of [`Settings::skills`] that is a slip away from a known one is taken for a mistake.
    fn question_unknown_skills(&mut self, known: usize, needs: &[Need]) -> Result<(), Error> {
        let (known, unknown) = self.labels.skills.split_at(known);
        let known = || known.iter().chain(&self.unread_skills).map(String::as_str);
        let (first, rest) = unknown.split_at(unknown.len().min(MOST_SKILLS_QUESTIONED));
        for skill in first {
            let nearest = Nearest::find(skill, known());
            let question = nearest.question().map(|it| format!("; {it}")).unwrap_or_default();
            let key = self.matching.key(skill);
            let is_in_needs = needs.iter().any(|need| self.matching.key(&need.skill) == key);
            let skill = quoted(skill);
            if nearest.is_slip && !is_in_needs {
                let cause = message!(
                    "there is no skill {skill}{question} ",
                    "If it is one that nobody holds, name it in ",
                    Setting::named("needs"),
                );
                return Err(Error::invalid(&self.file, cause));
            }
            self.notes.push(message!("the problem does not mention {skill}{question}"));
        }
        if !rest.is_empty() {
            let rest = some_of(rest.iter().map(String::as_str));
            self.notes.push(message!("nor does it mention {rest}"));
        }
        Ok(())
    }

    /// Excludes the candidates who fail `conditions`, and says of each whether they pass.
    fn apply_conditions(
        &mut self,
        conditions: &[Condition],
        settings: &Settings,
    ) -> Result<Vec<bool>, Error> {
        let passes = Directory::new(self).passing(conditions).map_err(|it| it.blaming("where"))?;
        if conditions.is_empty() {
            return Ok(passes);
        }
        let setting = || Setting::named("where");
        let names = &self.labels.candidates;
        let required = self.named_by("require", &settings.required)?;
        if let Some(candidate) = required.into_iter().find(|&candidate| !passes[candidate]) {
            let name = quoted(&names[candidate]);
            let cause =
                message!("{name} is required, but ", setting(), " excludes them; choose one");
            return Err(Error::invalid(&self.file, cause));
        }
        let failing = || (0..names.len()).filter(|&candidate| !passes[candidate]);
        let share = format!("{} of {}", names.len() - failing().count(), names.len());
        self.notes.push(message!(setting(), " keeps {share} candidates"));
        let hired = failing().filter(|&candidate| self.instance.role(candidate) == Role::Required);
        let hired = some_of(hired.map(|candidate| names[candidate].as_str()));
        if !hired.is_empty() {
            self.notes.push(message!("hired, but excluded by ", setting(), ": {hired}"));
        }
        failing().for_each(|candidate| self.instance.set_role(candidate, Role::Excluded));
        Ok(passes)
    }

    fn refuse_unpriced(&mut self) -> Result<(), Error> {
        let mut unpriced = std::mem::take(&mut self.pending.unpriced).into_iter();
        let Some(first) = unpriced.find(|it| self.instance.role(it.candidate) != Role::Excluded)
        else {
            return Ok(());
        };
        let name = quoted(&self.labels.candidates[first.candidate]);
        let cause = format!("there is no cost for {name}; write 0 if there is none");
        let error = Error::invalid(&self.file, cause);
        Err(first.line.into_iter().fold(error, Error::at_line))
    }

    /// Drops the weights of `terms` unless they count. If they do, `fault` matters.
    fn settle_weights(
        &mut self,
        terms: &mut NamedTerms,
        fault: Option<Error>,
        settings: &Settings,
    ) -> Result<(), Error> {
        if terms.has_goals() || settings.curve {
            return fault.map_or(Ok(()), Err);
        }
        if !std::mem::take(&mut terms.weights).is_empty() {
            let [budget, members, curve] = ["budget", "max_members", "curve"].map(Setting::named);
            let settings = message!(budget, ", ", members, " or ", curve);
            self.notes.push(message!("the weights change nothing without ", settings));
        }
        Ok(())
    }

    fn named_by(&self, setting: &'static str, names: &[String]) -> Result<Vec<usize>, Error> {
        self.find_candidates(names).map_err(|error| error.blaming(setting))
    }

    fn apply_roles(&mut self, settings: &Settings) -> Result<(), Error> {
        let excluded = self.named_by("exclude", &settings.excluded)?;
        let required = self.named_by("require", &settings.required)?;
        for &candidate in &excluded {
            if self.instance.role(candidate) == Role::Required {
                let name = quoted(&self.labels.candidates[candidate]);
                self.notes.push(message!("{name} is hired, but was excluded as you asked"));
            }
            self.instance.set_role(candidate, Role::Excluded);
        }
        for candidate in required {
            if excluded.contains(&candidate) {
                let name = quoted(&self.labels.candidates[candidate]);
                let cause = format!("{name} is both required and excluded; choose one");
                return Err(Error::invalid(&self.file, cause));
            }
            self.instance.set_role(candidate, Role::Required);
        }
        Ok(())
    }
}
