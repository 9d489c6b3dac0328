//! The verdict, in a sentence or three.

use crate::Style;
use crate::cover::{Decimal, Goals, Staffing, Status};
use crate::view::{counted, grouped};

impl Staffing {
    pub(in crate::cover) fn headline(&self, style: Style) -> String {
        let team = self.words.team;
        let verdict = match self.status {
            Status::Infeasible => return style.bad(format!("No {team} exists.")),
            Status::Optimal => {
                style.good(format!("{} {team}{}:", self.superlative(), self.scope()))
            }
            Status::Feasible => style.strong(format!("Best {team} so far{}:", self.scope())),
            _ => {
                let verdict = style.strong(format!("No {team} was found yet."));
                return format!("{verdict} The lower bound is {}.", self.amount(self.lower_bound));
            }
        };
        let mut lines = vec![format!("{verdict} {}.", self.size_and_cost())];
        lines.extend(self.goals.as_ref().map(|goals| self.reach(goals)));
        if self.status == Status::Feasible {
            let gap = 100.0 * self.gap.unwrap_or_default();
            lines
                .push(format!("It is not proved best: {}, a gap of {gap:.2}%.", self.open_bound()));
        }
        lines.join("\n")
    }

    fn superlative(&self) -> &'static str {
        match (&self.goals, self.has_costs) {
            (Some(_), _) => "Best",
            (None, false) => "Smallest",
            (None, true) if self.words.in_seconds => "Fastest",
            (None, true) => "Cheapest",
        }
    }

    fn scope(&self) -> String {
        match &self.goals {
            Some(goals) => format!(" with {}", goals.limits),
            None if self.shortfalls.is_empty() => String::new(),
            None => " for what can be covered".to_owned(),
        }
    }

    fn size_and_cost(&self) -> String {
        let size: u64 = self.members.iter().map(|member| u64::from(member.count)).sum();
        let candidates = counted(self.candidates, self.words.candidate);
        let share = format!("{} of {candidates}", grouped(self.chosen.len()));
        let size = match size > self.chosen.len() as u64 {
            true => format!("{} in all, from {share}", grouped(size)),
            false => share,
        };
        match self.has_costs {
            true if self.words.in_seconds => format!("{size}, in {}", self.amount(self.cost)),
            true => format!("{size}, at a cost of {}", self.amount(self.cost)),
            false => size,
        }
    }

    fn reach(&self, goals: &Goals) -> String {
        let met = grouped(goals.skill_count - goals.unmet.len());
        let share = format!("It covers {met} of {}", counted(goals.skill_count, self.words.skill));
        match goals.covered_weight.filter(|_| goals.has_weights) {
            Some(weight) => {
                format!("{share}, with a weight of {weight} out of {}.", goals.total_weight)
            }
            None => format!("{share}."),
        }
    }

    /// The bound that the team has not reached.
    fn open_bound(&self) -> String {
        let goals = self.goals.as_ref().filter(|goals| goals.covered_weight != goals.upper_bound);
        match (goals.and_then(|goals| goals.upper_bound), &self.goals) {
            (Some(bound), _) => format!("the upper bound is {bound}"),
            (None, Some(_)) => format!(
                "no more can be covered, but the lower bound on its cost is {}",
                self.amount(self.lower_bound)
            ),
            (None, None) => format!("the lower bound is {}", self.amount(self.lower_bound)),
        }
    }

    fn amount(&self, cost: Option<Decimal>) -> String {
        cost.map(|cost| format!("{cost}{}", self.words.unit())).unwrap_or_default()
    }
}
