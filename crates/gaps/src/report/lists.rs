//! Lists of ids beside the inputs, as a sweep looks them up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::ids::SeriesName;
use crate::run::Run;

/// A vector that doubles may have room for twice its entries.
const BYTES_PER_ENTRY: u64 = 2 * size_of::<Run>() as u64;
/// A node of the map, its texts, and the least that a vector holds.
const BYTES_PER_TARGET: u64 = 400;

#[derive(Default)]
pub(super) struct Lists {
    /// The ids that may be absent: holidays too, and the gaps of an earlier run.
    pub allowed: IdList,
    /// Those that must be.
    pub voided: IdList,
    /// What else an earlier run has found: ids that came too often or should not be there, each with
    /// how often it came; voided ids that were present; and the ids at which the order fell.
    pub known_rows: IdList,
    pub known_voided: IdList,
    pub known_falls: IdList,
}

/// The series to which an entry applies.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Target {
    pub series: Named,
    /// As it is shown; `None` for every group.
    pub group: Option<String>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Named {
    /// By the text before and after the counter. A bare number applies to every series.
    Affixes(String, String),
    /// By its title and its run, as a list of findings has them.
    Title(String, u64),
}

/// For each target, ascending and disjoint runs.
#[derive(Default)]
pub(super) struct IdList {
    runs: BTreeMap<Target, Vec<Run>>,
    entries: u64,
}

/// The runs of one list that apply to one series. Those of two layers may overlap.
pub(super) type Layers<'a> = SmallVec<[&'a [Run]; 2]>;

impl Lists {
    fn each(&self) -> [&IdList; 5] {
        [&self.allowed, &self.voided, &self.known_rows, &self.known_voided, &self.known_falls]
    }

    pub(super) fn is_empty(&self) -> bool {
        self.each().iter().all(|list| list.runs.is_empty())
    }

    pub(super) fn bytes(&self) -> u64 {
        let bytes = |list: &IdList| {
            list.entries * BYTES_PER_ENTRY + list.runs.len() as u64 * BYTES_PER_TARGET
        };
        self.each().map(bytes).iter().sum()
    }

    /// Makes them ready to be looked up, once all entries have been added.
    pub(super) fn sort(&mut self) {
        let Self { allowed, voided, known_rows, known_voided, known_falls } = self;
        for list in [allowed, voided, known_rows, known_voided, known_falls] {
            list.runs.values_mut().for_each(make_disjoint);
        }
    }
}

impl Target {
    /// All that apply to the series `name`, whose group is shown as `group`.
    pub(super) fn all_for(name: &SeriesName<'_>, group: Option<&str>) -> Vec<Self> {
        let mut names = vec![Named::Affixes(String::new(), String::new())];
        names.extend(
            (!name.is_bare()).then(|| Named::Affixes(name.prefix.into(), name.suffix.into())),
        );
        names.push(Named::Title(name.title(), u64::from(name.restarts) + 1));
        let groups = [None].into_iter().chain(group.map(Some));
        let in_group = |group: Option<&str>| {
            let group = group.map(str::to_owned);
            names.clone().into_iter().map(move |series| Self { series, group: group.clone() })
        };
        groups.flat_map(in_group).collect()
    }
}

impl IdList {
    pub(super) fn add(&mut self, target: Target, run: Run) {
        self.runs.entry(target).or_default().push(run);
        self.entries += 1;
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = &Target> {
        self.runs.keys()
    }

    #[inline]
    pub(super) fn layers(&self, targets: &[Target]) -> Layers<'_> {
        targets.iter().filter_map(|target| self.runs.get(target)).map(Vec::as_slice).collect()
    }
}

/// Where two runs overlap, the one that starts first keeps its count, or else the higher count.
fn make_disjoint(runs: &mut Vec<Run>) {
    runs.sort_unstable_by_key(|run| (run.first, Reverse(run.times)));
    runs.dedup_by(|next, kept| {
        if next.first <= kept.last + 1 && next.times == kept.times {
            kept.last = kept.last.max(next.last);
        }
        next.first = next.first.max(kept.last + 1);
        next.first > next.last
    });
    debug_assert!(runs.is_sorted_by(|run, next| run.last < next.first));
}
