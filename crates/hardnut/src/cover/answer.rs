use std::io::Write;

use hardnut_cover::staffing::Vocabulary;
use serde::Serialize;

use super::{
    Alternative, Condition, CurveStep, Decimal, Document, Goals, LeftOut, Member, RuleCost, Status,
    Supply, WhatIf,
};
use crate::attachment::Unwritten;
use crate::view::write_json;
use crate::{Answer, Error, Format, Message, Stop, Style, Verdict, WhenCutShort};

/// The best team that was found, and the reasons for it, in the user's names.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Staffing {
    /// How much is known.
    pub status: Status,
    /// What the team costs, with those already hired.
    pub cost: Option<Decimal>,
    /// No team that covers as much costs less. `None` if there is no team at all.
    pub lower_bound: Option<Decimal>,
    /// The share of the cost that a better team might yet save, from 0 to 1. While a team may yet
    /// meet more weight, it is the share of the upper bound that this one misses.
    pub gap: Option<f64>,
    /// How far the team gets, under a budget or a limit on members.
    #[serde(flatten)]
    pub goals: Option<Goals>,
    /// The members' names.
    pub chosen: Vec<String>,
    /// The skills with too few holders.
    pub shortfalls: Vec<Supply>,
    /// Where rules leave no team: needs and rules that cannot hold together.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clash: Vec<Condition>,
    /// With a clash, whether it is known that none of them can be dropped from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clash_is_irreducible: Option<bool>,
    /// What each rule costs, once the team is proved best.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<RuleCost>,
    /// The next-best teams, best first.
    pub alternatives: Vec<Alternative>,
    /// Why each member is there.
    pub members: Vec<Member>,
    /// The skills of which the team has no spare holder.
    pub thin_skills: Vec<Supply>,
    /// Who covers for those left out: for all in a small problem, or for those asked about.
    pub left_out: Vec<LeftOut>,
    /// The best team at each budget, cheapest first, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curve: Option<Vec<CurveStep>>,
    /// With a curve, whether it has every step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curve_is_whole: Option<bool>,
    /// What small changes would do, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub what_if: Option<WhatIf>,
    /// False if a limit ended the search for the team, or for something else that was asked for.
    pub complete: bool,
    /// The problem as it was read, with the flags applied, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub problem: Option<Document>,
    #[serde(skip)]
    pub(super) candidates: usize,
    #[serde(skip)]
    pub(super) has_costs: bool,
    /// Whether any candidate may be chosen more than once.
    #[serde(skip)]
    pub(super) has_copies: bool,
    /// Whether members have a limit on skills.
    #[serde(skip)]
    pub(super) has_assignments: bool,
    /// Those of the user's own columns.
    #[serde(skip)]
    pub(super) headings: Vec<String>,
    #[serde(skip)]
    pub(super) words: Vocabulary,
    #[serde(skip)]
    pub(super) alternatives_wanted: usize,
    #[serde(skip)]
    pub(super) stop: Option<Stop>,
    #[serde(skip)]
    pub(super) notes: Vec<Message>,
    #[serde(skip)]
    pub(super) export: Option<Format>,
}

impl Staffing {
    /// The answer when a limit ran out before the search began.
    pub(super) fn unread(stop: Stop) -> Self {
        Self { stop: Some(stop), ..Self::unknown() }
    }

    pub(super) fn cut_short(&mut self, stop: Option<Stop>) {
        self.stop = self.stop.or(stop);
        self.complete &= stop.is_none();
    }

    /// Whether it is some skill's holders that leave no team, and not the rules.
    pub(super) fn is_for_lack_of_holders(&self) -> bool {
        matches!(self.clash[..], [] | [Condition { kind: "need", .. }])
    }

    pub(super) fn note_unwritten(&mut self, attachment: Option<Unwritten>) {
        if let Some(Unwritten { stop, note }) = attachment {
            self.cut_short(Some(stop));
            self.notes.push(note.into());
        }
    }

    pub(super) fn unknown() -> Self {
        Self {
            status: Status::Unknown,
            cost: None,
            lower_bound: Some(Decimal::new(0, 0)),
            gap: None,
            goals: None,
            chosen: Vec::new(),
            clash: Vec::new(),
            clash_is_irreducible: None,
            rules: Vec::new(),
            curve: None,
            curve_is_whole: None,
            what_if: None,
            shortfalls: Vec::new(),
            alternatives: Vec::new(),
            members: Vec::new(),
            thin_skills: Vec::new(),
            left_out: Vec::new(),
            complete: false,
            problem: None,
            candidates: 0,
            has_costs: false,
            has_copies: false,
            has_assignments: false,
            headings: Vec::new(),
            words: Vocabulary::PEOPLE,
            alternatives_wanted: 0,
            stop: None,
            notes: Vec::new(),
            export: None,
        }
    }
}

impl Answer for Staffing {
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<super::Cover>()?;
        self.export = matches!(format, Format::Names | Format::Csv).then_some(format);
        match format {
            Format::Json => write_json(self, out),
            Format::Names => self.write_names(out),
            Format::Csv => Ok(self.write_csv(out)?),
            _ => Ok(self.write_text(style, out)?),
        }
    }

    fn verdict(&self) -> Verdict {
        Verdict::Answered.unless_stopped(self.stop)
    }

    fn when_cut_short(&self, format: Format) -> WhenCutShort {
        match format {
            Format::Text | Format::Json => WhenCutShort::SaysSo,
            _ if self.cost.is_some() => WhenCutShort::TrueButSilent,
            _ => WhenCutShort::Misleads,
        }
    }

    fn notes(&self) -> Vec<String> {
        self.messages().iter().map(Message::with_flags).collect()
    }

    fn messages(&self) -> Vec<Message> {
        let unsaid = self.export.map(|format| self.unsaid_in_export(format)).unwrap_or_default();
        self.notes.iter().cloned().chain(unsaid.into_iter().map(Message::from)).collect()
    }
}
