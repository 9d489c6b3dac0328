use hardnut_budget::Lease;
use hardnut_input::table::Number;
use hardnut_input::{Error, Message, Setting, message, quoted};

use super::names::{Matching, Names, some_of};
use super::spelling::suggest;
use super::spending::CostStyle;
use super::{Decimal, NamedTerms, SiteMap, Vocabulary};
use crate::{
    Certified, Instance, InstanceError, Labels, Outcome, Question, Role, Shortfall, Terms,
};

/// The most decimals that a cost or a weight may have. It keeps each power of ten within a `u128`.
const MAX_DECIMALS: u32 = 30;

/// An [`Instance`] with the names and the unit of cost by which its user knows it.
#[derive(Clone, Debug)]
pub struct NamedInstance {
    pub(super) instance: Instance,
    pub(super) labels: Labels,
    pub(super) terms: Terms,
    pub(super) columns: Vec<Column>,
    pub(super) map: Option<SiteMap>,
    pub(super) vocabulary: Vocabulary,
    pub(super) notes: Vec<Message>,
    pub(super) file: String,
    pub(super) matching: Matching,
    pub(super) has_costs: bool,
    /// The columns of a matrix that were left unread, among which a misspelt skill may be.
    pub(super) unread_skills: Vec<String>,
    pub(super) pending: Pending,
    /// For the names, the columns and the rules. The solver counts the instance.
    pub(super) lease: Lease,
}

/// What a reader found that can be used only once the settings and the costs have been applied.
#[derive(Clone, Debug, Default)]
pub(super) struct Pending {
    pub(super) terms: NamedTerms,
    pub(super) unpriced: Vec<Unpriced>,
    pub(super) cost_style: CostStyle,
    /// The number from 1 that each of the user's columns has in its table, if it has any.
    pub(super) column_numbers: Vec<usize>,
}

/// A candidate whose cost is missing, and stands at 0. That is an error unless they are excluded.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unpriced {
    pub(super) candidate: usize,
    /// The line of a table on which it is missing.
    pub(super) line: Option<u64>,
}

/// A column of the user's own, such as a department. One that has another part too, such as who is
/// hired, is kept only if a setting names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// It is not empty, and no other column has the same.
    pub heading: String,
    /// One for each candidate, as it was written. It may be empty.
    pub cells: Vec<String>,
}

impl NamedInstance {
    /// A problem in which every candidate costs the same, until costs are set.
    pub(super) fn named(
        file: &str,
        instance: Instance,
        candidates: Vec<String>,
        skills: Vec<String>,
        matching: Matching,
    ) -> Self {
        let labels = Labels { candidates, skills, decimals: 0 };
        let file = file.to_owned();
        Self {
            instance,
            labels,
            terms: Terms::default(),
            columns: Vec::new(),
            map: None,
            vocabulary: Vocabulary::PEOPLE,
            notes: Vec::new(),
            file,
            matching,
            has_costs: false,
            unread_skills: Vec::new(),
            pending: Pending::default(),
            lease: Lease::default(),
        }
    }

    /// A problem that came from no file. `labels` has a name for each candidate and skill.
    pub fn labelled(instance: Instance, labels: Labels) -> Self {
        debug_assert_eq!(labels.candidates.len(), instance.candidate_count());
        debug_assert_eq!(labels.skills.len(), instance.skill_count());
        let unnamed = Self::named("the problem", instance, Vec::new(), Vec::new(), Matching::Exact);
        Self { labels, has_costs: true, ..unnamed }
    }

    /// The problem in numbers.
    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    /// The names of its candidates and skills.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// What the question says beyond costs and needs.
    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    /// The user's own columns, from the left.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// Where its sites and points are, if [`Settings::map`](super::Settings::map) asked for that.
    pub fn map(&self) -> Option<&SiteMap> {
        self.map.as_ref()
    }

    /// The words for its candidates and skills.
    pub fn vocabulary(&self) -> Vocabulary {
        self.vocabulary
    }

    /// A weight of the terms, or a sum of them, in the user's unit.
    pub fn weight(&self, weight: u64) -> Decimal {
        Decimal::new(weight, self.terms.weight_decimals)
    }

    /// Both, for the solver.
    pub fn question(&self) -> Question<'_> {
        Question { instance: &self.instance, terms: &self.terms }
    }

    /// The certificate of `outcome`, if that has a proof. It takes the names without a copy.
    pub fn into_certificate(self, outcome: Outcome) -> Option<Certified> {
        let question = Question { instance: &self.instance, terms: &self.terms };
        outcome.into_certificate(question, self.labels)
    }

    /// How the files were read, and what was left out. Each note is printable.
    pub fn notes(&self) -> &[Message] {
        &self.notes
    }

    /// Whether costs were given. If not, each candidate costs 1.
    pub fn has_costs(&self) -> bool {
        self.has_costs
    }

    /// A cost of the instance, in the user's unit.
    pub fn decimal(&self, cost: u64) -> Decimal {
        Decimal::new(cost, self.labels.decimals)
    }

    /// Lowers each need to the copies of its holders, and returns the skills for which it had to.
    pub fn lower_needs(&mut self) -> Vec<Shortfall> {
        let shortfalls = self.terms.shortfalls(&self.instance);
        shortfalls.iter().for_each(|short| self.instance.set_need(short.skill, short.available));
        shortfalls
    }

    /// The numbers of the candidates `wanted`. An unknown name is an error.
    pub fn find_candidates(&self, wanted: &[String]) -> Result<Vec<usize>, Error> {
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let names = self.candidate_names();
        let find = |name: &String| names.find(name).ok_or_else(|| self.no_candidate(name));
        wanted.iter().map(|name| Ok(find(name)? as usize)).collect()
    }

    pub(super) fn candidate_names(&self) -> Names {
        Names::of(&self.labels.candidates, self.matching)
    }

    pub(super) fn no_candidate(&self, name: &str) -> Error {
        let hint = suggest(name, self.labels.candidates.iter().map(String::as_str));
        Error::invalid(&self.file, format!("there is no candidate {}; {hint}", quoted(name)))
    }

    /// Takes from `file` a cost for each candidate. One that is `None` stays as it was given.
    pub(super) fn set_costs(&mut self, costs: &[Option<Number>], file: &str) -> Result<(), Error> {
        let is_lacking = |&candidate: &usize| {
            costs[candidate].is_none() && self.instance.role(candidate) != Role::Excluded
        };
        let lacking = (0..costs.len()).filter(is_lacking).map(|j| &*self.labels.candidates[j]);
        let lacking = some_of(lacking);
        if !self.has_costs && !lacking.is_empty() {
            let cause = message!(
                "there is no cost for {lacking}; give one, or use ",
                Setting::named("exclude")
            );
            return Err(Error::invalid(file, cause));
        }
        self.rescale(costs).map_err(|error| Error::invalid(file, error))?;
        self.has_costs = true;
        Ok(())
    }

    /// Makes all costs whole numbers of the smallest unit among them.
    fn rescale(&mut self, costs: &[Option<Number>]) -> Result<(), InstanceError> {
        let exact = |(candidate, cost): (usize, &Option<Number>)| match cost {
            Some(cost) => (cost.digits, cost.scale),
            None if self.has_costs => (self.instance.cost(candidate).into(), self.labels.decimals),
            None => (0, 0),
        };
        let costs: Vec<(u128, u32)> = costs.iter().enumerate().map(exact).collect();
        let (costs, decimals) = in_smallest_unit(&costs).ok_or(InstanceError::TooCostly)?;
        // The old costs must not count towards the limit on the total.
        (0..costs.len()).try_for_each(|candidate| self.instance.set_cost(candidate, 0))?;
        for (candidate, cost) in costs.into_iter().enumerate() {
            self.instance.set_cost(candidate, cost)?;
        }
        self.labels.decimals = decimals;
        Ok(())
    }
}

/// `numbers`, each its digits and its decimals, as whole numbers of the smallest unit among them,
/// with the decimals of that unit. `None` if one does not fit.
pub(super) fn in_smallest_unit(numbers: &[(u128, u32)]) -> Option<(Vec<u64>, u32)> {
    let decimals = numbers.iter().map(|&(_, scale)| scale).max().unwrap_or(0);
    if decimals > MAX_DECIMALS {
        return None;
    }
    let whole = |&(digits, scale): &(u128, u32)| {
        digits.checked_mul(10u128.pow(decimals - scale))?.try_into().ok()
    };
    Some((numbers.iter().map(whole).collect::<Option<_>>()?, decimals))
}
