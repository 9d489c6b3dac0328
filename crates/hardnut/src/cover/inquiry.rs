//! One problem, from its first question to its last, for the request and the typed entry alike.

use hardnut_budget::Unsaved;
use hardnut_cover::staffing::NamedInstance;
use hardnut_cover::{Claimed, FollowUps, Outcome};
use hardnut_input::message;

use super::follow_ups::Wording;
use super::plot::Chart;
use super::{Condition, Options, Shortfall, Staffing, Status};
use crate::{Budget, Error, Setting};

const MAX_ALTERNATIVES: usize = 10_000;
/// With more candidates than this, only those that `why_not` names are explained.
const MOST_EXPLAINED_UNASKED: usize = 30;

/// What is asked for beside the best team.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Extras {
    pub(super) alternatives: usize,
    pub(super) curve: bool,
    pub(super) what_if: bool,
    pub(super) order: bool,
    pub(super) proof: bool,
    /// The candidates whose absence is to be explained, if the user has named any.
    pub(super) why_not: Vec<usize>,
}

/// What an earlier answer said, which is now to be proved.
pub(super) enum Earlier {
    Team(Claimed),
    NoTeam,
}

pub(super) struct Inquiry<'a> {
    pub(super) problem: &'a NamedInstance,
    pub(super) extras: &'a Extras,
    /// The needs that [`Cover::partial`](super::Cover::partial) gave up on.
    pub(super) lowered: &'a [Shortfall],
    pub(super) earlier: Option<Earlier>,
}

/// An answer, with what its certificate and its plot are made from.
pub(super) struct Findings {
    pub(super) answer: Staffing,
    pub(super) outcome: Outcome,
    pub(super) chart: Option<Chart>,
    /// A search that was cut short may have run for hours, and its team must not be lost.
    pub(super) unsaved: Option<Unsaved>,
}

impl Inquiry<'_> {
    pub(super) fn run(&self, budget: &Budget) -> Result<Findings, Error> {
        let Self { problem, extras, .. } = *self;
        if extras.alternatives > MAX_ALTERNATIVES {
            let setting = Setting::named("alternatives");
            return Err(Error::refusal(message!(setting, " is at most {MAX_ALTERNATIVES}")));
        }
        let searching = Unsaved::new(budget);
        let outcome = self.outcome(budget)?;
        let explained = match problem.instance().candidate_count() {
            count @ ..=MOST_EXPLAINED_UNASKED if extras.why_not.is_empty() => (0..count).collect(),
            _ => extras.why_not.clone(),
        };
        let mut answer = Staffing::new(problem, &outcome, self.lowered, &explained);
        answer.alternatives_wanted = extras.alternatives;
        if let Some(plan) = outcome.plan.as_ref().filter(|_| extras.order) {
            answer.arrange(&problem.question().order(plan));
        }
        let chart = self.follow_up(&outcome, &mut answer, budget);
        let unsaved = answer.stop.is_some().then_some(searching);
        Ok(Findings { answer, outcome, chart, unsaved })
    }

    fn outcome(&self, budget: &Budget) -> Result<Outcome, Error> {
        let problem = self.problem;
        let options = Options::new()
            .with_alternatives(self.extras.alternatives)
            .with_proof(self.extras.proof)
            .with_decimals(problem.labels().decimals);
        let claimed = match &self.earlier {
            Some(Earlier::Team(claimed)) => Some(claimed),
            _ => None,
        };
        let outcome = problem.question().solve(claimed, &options, budget).map_err(|error| {
            Error::invalid(format!("with all the copies that can be of use, {error}"))
        })?;
        let cause = match &self.earlier {
            Some(Earlier::NoTeam) if outcome.plan.is_some() => "a team exists".to_owned(),
            Some(Earlier::Team(claimed)) if claimed.misses_weight_of(&outcome) => {
                let weight = problem.weight(outcome.upper_bound);
                format!("its upper bound does not hold, since a team meets a weight of {weight}")
            }
            Some(Earlier::Team(claimed)) if claimed.misses_cost_of(&outcome) => {
                let cost = problem.decimal(outcome.lower_bound);
                format!("its lower bound does not hold, since there is a team for {cost}")
            }
            _ => return Ok(outcome),
        };
        let prove = Setting::named("prove");
        Err(Error::refusal(message!("the answer of ", prove, " is not this problem's: {cause}")))
    }

    /// Adds the answers to the second questions, and returns the curve's chart if there is one.
    fn follow_up(
        &self,
        outcome: &Outcome,
        answer: &mut Staffing,
        budget: &Budget,
    ) -> Option<Chart> {
        let Self { problem, extras, .. } = *self;
        let Some(mut follow_ups) = FollowUps::new(problem.question(), outcome, budget) else {
            if extras.curve || extras.what_if {
                let note =
                    "the curve and the what-ifs are worked out only once the answer is proved";
                answer.notes.push(note.into());
            }
            return None;
        };
        let total_weight = problem.terms().total_weight(problem.instance());
        let wording = Wording { problem, plan: outcome.plan.as_ref(), total_weight };
        if outcome.status == Status::Infeasible && !problem.terms().is_plain() {
            let clash = follow_ups.clash();
            let demands = clash.iter().flat_map(|clash| &clash.demands);
            answer.clash = demands.map(|&demand| Condition::new(demand, problem)).collect();
            answer.clash_is_irreducible = clash.map(|clash| clash.is_irreducible);
        }
        let curve = extras.curve.then(|| follow_ups.curve(problem.has_costs()));
        answer.curve =
            curve.as_ref().map(|it| it.steps.iter().map(|it| wording.step(it)).collect());
        answer.curve_is_whole = curve.as_ref().map(|curve| curve.is_whole);
        answer.what_if = extras.what_if.then(|| wording.what_if(&follow_ups.what_if()));
        let mut stop = follow_ups.stop();
        let costs = follow_ups.rule_costs(extras.what_if);
        answer.rules = costs.iter().map(|cost| wording.rule_cost(cost)).collect();
        // What nobody asked for may be left undone, and the answer is still whole.
        if extras.what_if {
            stop = follow_ups.stop();
        }
        answer.cut_short(stop);
        curve.map(|curve| Chart::new(problem, curve, total_weight))
    }
}
