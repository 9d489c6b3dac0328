//! Good teams under any terms, by ruin and recreate (Schrimpf and others, 2000).
//!
//! A few related members are dismissed, the team is filled up greedily with some noise, and those
//! who have become spare leave. The result stays if it is little worse than the best so far.

use std::collections::BinaryHeap;

use hardnut_budget::{Effort, Overtime};

use super::draft::{Draft, Score};
use super::model::Choice;
use super::moves::{Changes, attempt, companions, dismissal, trim};
use super::pool::{Goal, Pool};

const MOST_DISMISSED: usize = 4;
/// A candidate's merit is raised at random by up to this share.
const NOISE: f64 = 0.15;
/// A team is kept while it is behind the best by less than this share of what a member is worth.
const TOLERANCE: f64 = 0.05;
/// The merit of a kind that the relaxation chooses in full is raised by this many times itself.
const TRUST_IN_HINTS: f64 = 2.0;
/// One choice fills up to this part of what is lacking, so that needs in the millions take few.
const PARTS_OF_A_LACK: u64 = 8;
/// Under a budget a quota comes before any goal, since a team may leave goals unmet.
const URGENCY_OF_A_QUOTA: f64 = 1e20;
/// The heap of offers is weeded once one in so many has proved useless.
const OFFERS_PER_USELESS_ONE: usize = 32;

pub(super) struct LocalSearch<'a> {
    pool: &'a Pool<'a>,
    draft: Draft<'a>,
    /// For each kind: what a member uses up, and what its merit is multiplied by after a hint.
    prices: Vec<f64>,
    biases: Vec<f64>,
    /// There is none before the first turn.
    best: Option<Score>,
    random: fastrand::Rng,
}

impl<'a> LocalSearch<'a> {
    pub(super) fn new(pool: &'a Pool<'a>, effort: &mut Effort) -> Self {
        let terms = pool.terms;
        let is_worthwhile = |(goal, holders): (&Goal, &[u32])| {
            let most = holders.iter().map(|&kind| u64::from(pool.kinds[kind as usize].range.upper));
            !terms.has_goals() || (goal.weight > 0 && most.sum::<u64>() >= goal.need.into())
        };
        let is_wanted = pool.goals.iter().zip(pool.holders.iter()).map(is_worthwhile).collect();
        // A member takes a share of the budget and a share of the places. Cost alone breaks ties.
        let total_cost = pool.kinds.iter().map(|kind| kind.cost as f64).sum::<f64>();
        let money = terms.budget.map_or(total_cost, |budget| budget as f64).max(1.0);
        let place = terms.max_members.map_or(f64::EPSILON, |most| 1.0 / f64::from(most.max(1)));
        Self {
            pool,
            draft: Draft::new(pool, is_wanted, effort),
            prices: pool.kinds.iter().map(|kind| kind.cost as f64 / money + place).collect(),
            biases: vec![1.0; pool.kinds.len()],
            best: None,
            random: fastrand::Rng::with_seed(0),
        }
    }

    /// Searches until the turn is over, and returns its best team if that is new and has no fault.
    /// `hint` holds a fractional count for each kind.
    pub(super) fn advance(&mut self, hint: Option<&[f64]>, effort: &mut Effort) -> Option<Choice> {
        let mut found = None;
        if self.best.is_none() || hint.is_some() {
            let before = (self.draft.counts().to_vec(), self.draft.score());
            self.start_afresh(hint, effort);
            if !self.record(&mut found) && before.1 < self.draft.score() {
                self.restore(&before.0, effort);
            }
        }
        while !effort.turn_is_over() {
            let before = (self.draft.counts().to_vec(), self.draft.score());
            let dismissed = self.ruin(effort);
            let is_biased = self.random.bool();
            self.recreate(&dismissed, NOISE, is_biased, effort);
            if !self.record(&mut found) && self.draft.score() > before.1 && !self.is_near_best() {
                self.restore(&before.0, effort);
            }
        }
        found
    }

    /// Says whether the draft is the best so far, and if it is also a team, puts it in `found`.
    fn record(&mut self, found: &mut Option<Choice>) -> bool {
        let score = self.draft.score();
        let is_best = self.best.is_none_or(|best| score < best);
        if is_best {
            self.best = Some(score);
            *found = (score.faults == 0).then(|| self.draft.choice());
        }
        is_best
    }

    fn is_near_best(&self) -> bool {
        let Some(best) = self.best else { return true };
        let score = self.draft.score();
        let share = TOLERANCE / self.draft.members().len().max(1) as f64;
        score.faults <= best.faults
            && match self.pool.terms.has_goals() {
                true => score.weight.0 as f64 >= (1.0 - share) * best.weight.0 as f64,
                false => score.cost as f64 <= (1.0 + share) * best.cost as f64,
            }
    }

    fn restore(&mut self, counts: &[u32], effort: &mut Effort) {
        effort.spend(counts.len());
        let kinds = (0..).zip(counts.iter().copied());
        let changes: Changes =
            kinds.filter(|&(kind, count)| self.draft.count(kind) != count).collect();
        self.draft.change(&changes, effort);
    }

    /// Begins with the required, the whole part of the hint, and those who must be with them.
    fn start_afresh(&mut self, hint: Option<&[f64]>, effort: &mut Effort) {
        let kinds = &self.pool.kinds;
        let mut counts: Vec<u32> = kinds.iter().map(|kind| kind.range.lower).collect();
        for (kind, &value) in hint.unwrap_or_default().iter().take(kinds.len()).enumerate() {
            counts[kind] = ((value + 1e-6) as u32).clamp(counts[kind], kinds[kind].range.upper);
            self.biases[kind] = 1.0 + TRUST_IN_HINTS * value.clamp(0.0, 1.0);
        }
        for kind in 0..kinds.len() {
            if counts[kind] > 0 {
                for other in companions(self.pool, kind as u32) {
                    let other = other as usize;
                    counts[other] = counts[other].max(1).min(kinds[other].range.upper);
                }
            }
        }
        self.restore(&counts, effort);
        self.recreate(&[], 0.0, true, effort);
    }

    /// Dismisses a member and a few more, most of whom serve near the first. It returns their kinds.
    fn ruin(&mut self, effort: &mut Effort) -> Vec<u32> {
        effort.spend(200);
        let mut dismissed = Vec::new();
        for _ in 0..self.random.usize(1..=MOST_DISMISSED) {
            let near = dismissed.first().and_then(|&first| self.member_near(first));
            let Some(kind) = near.or_else(|| self.random.choice(self.draft.members()).copied())
            else {
                break;
            };
            let most = self.draft.count(kind).div_ceil(PARTS_OF_A_LACK as u32);
            if let Some(changes) =
                dismissal(self.pool, &self.draft, kind, self.random.u32(1..=most))
            {
                self.draft.change(&changes, effort);
                dismissed.push(kind);
            }
        }
        dismissed
    }

    /// A member whom some candidate could relieve together with `kind`, if a random walk meets one.
    fn member_near(&mut self, kind: u32) -> Option<u32> {
        let pool = self.pool;
        let goal = *self.random.choice(&pool.holds[kind as usize])?;
        let rival = *self.random.choice(&pool.holders[goal as usize])?;
        let goal = *self.random.choice(&pool.holds[rival as usize])?;
        pool.holders[goal as usize].iter().copied().find(|&holder| self.draft.count(holder) > 0)
    }

    /// Fills the team up by merit, but for the first who was `dismissed`, who comes last.
    ///
    /// Merits only fall as the team grows, so one in the heap is an upper bound, and is worked out
    /// again only when it comes to the top (Minoux, 1978).
    fn recreate(&mut self, dismissed: &[u32], noise: f64, is_biased: bool, effort: &mut Effort) {
        effort.spend(6 * self.prices.len());
        let mut offers = Vec::new();
        for kind in 0..self.prices.len() as u32 {
            let merit = self.merit(kind);
            if merit > 0.0 {
                let bias = if is_biased { self.biases[kind as usize] } else { 1.0 };
                let penalty =
                    if dismissed.first() == Some(&kind) { f32::EPSILON.into() } else { 1.0 };
                let factor = bias * penalty * (1.0 + noise * self.random.f64());
                // The bits of positive numbers are in their order.
                offers.push(((merit * factor).to_bits(), kind, factor.to_bits()));
            }
        }
        effort.spend(20 * offers.len());
        let mut offers = BinaryHeap::from(offers);
        let mut useless = 0;
        // The first team is worth finishing even after a stop.
        let mut overtime = Overtime::new(effort.budget(), Overtime::FOR_A_LIST);
        while let Some((promised, kind, factor)) = offers.pop() {
            if effort.stop().is_some() && (self.best.is_some() || overtime.check().is_err()) {
                break;
            }
            effort.spend(50);
            let merit = (self.merit(kind) * f64::from_bits(factor)).to_bits();
            let is_of_use = merit > 0 && self.draft.room_for(kind) > 0;
            if is_of_use && (merit < promised || self.hire(kind, effort)) {
                offers.push((merit, kind, factor));
            } else {
                useless += 1;
            }
            // Near the end most offers are of no use, and one pass clears them out sooner.
            if useless * OFFERS_PER_USELESS_ONE > offers.len() {
                effort.spend(10 * offers.len());
                offers.retain(|&(_, it, _)| self.merit(it) > 0.0 && self.draft.room_for(it) > 0);
                useless = 0;
            }
        }
        trim(self.pool, &mut self.draft, effort);
    }

    /// What one more member of `kind` adds for its price.
    fn merit(&self, kind: u32) -> f64 {
        let urgency = if self.pool.terms.has_goals() { URGENCY_OF_A_QUOTA } else { 1.0 };
        let quotas = self.draft.lacking_in_quotas(kind).count() as f64;
        (self.draft.gain(kind).max(0.0) + urgency * quotas) / self.prices[kind as usize]
    }

    /// Adds members of `kind`, for whom there is room, with those who must be with them, and says whether it could.
    fn hire(&mut self, kind: u32, effort: &mut Effort) -> bool {
        let draft = &mut self.draft;
        let room = draft.room_for(kind);
        let lack = draft.lacking_in_goals(kind).chain(draft.lacking_in_quotas(kind)).min();
        let copies = (lack.unwrap_or(0) / PARTS_OF_A_LACK).clamp(1, room.into()) as u32;
        let mut changes = vec![(kind, draft.count(kind) + copies)];
        let others = companions(self.pool, kind).into_iter();
        changes.extend(others.filter(|&it| it != kind && draft.count(it) == 0).map(|it| (it, 1)));
        if changes.len() == 1 {
            draft.change(&changes, effort);
            return true;
        }
        changes.iter().all(|&(kind, _)| draft.room_for(kind) > 0)
            && attempt(draft, &changes, effort)
    }
}
