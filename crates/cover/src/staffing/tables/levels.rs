//! Levels of skill, in numbers or in words, and which of them are enough.

use hardnut_input::quoted;
use rustc_hash::FxHashMap;

use super::marks::Mark;
use crate::staffing::Settings;
use crate::staffing::names::{Matching, Names, folded, some_of};

/// Words that suggest levels, lowest first. They only ever lead to a question, since no two
/// firms agree on their order.
const USUAL_WORDS: [&str; 8] = [
    "none, keine, aucun, ninguno",
    "novice, trainee, learning, aware, awareness, poor",
    "beginner, basic, elementary, low, anfänger, grundkenntnisse, débutant, principiante, básico",
    "intermediate, medium, fair, working, mittel, intermédiaire, intermedio",
    "competent, good, practitioner, skilled, gut, confirmé",
    "proficient, advanced, high, fluent, fortgeschritten, avancé, avanzado",
    "expert, excellent, native, experte, experto",
    "master",
];
/// Larger numbers than this, such as a phone's, are on no usual scale.
pub(super) const LARGEST_LEVEL: u64 = 10;
/// A column with more different words than this holds something else.
const MOST_WORDS_SUGGESTED: usize = 8;
const EXAMPLE: &str = "Beginner,Intermediate,Expert";

/// The scale of levels, and the least level that counts for each skill.
pub(in crate::staffing) struct Levels {
    /// Those of `--levels`, lowest first. If there are none, levels are numbers.
    words: Names,
    least: Option<u64>,
    /// By the skill's folded name. It overrides `least`.
    least_by_skill: FxHashMap<String, u64>,
}

impl Levels {
    /// The error is about the flags.
    pub(in crate::staffing) fn new(settings: &Settings) -> Result<Self, String> {
        let mut words = Names::new(Matching::Loose);
        for word in &settings.levels {
            if word.trim().is_empty() || !words.add(word.trim()).1 {
                return Err(format!("--levels takes different words, as in --levels {EXAMPLE}"));
            }
        }
        let mut levels = Self { words, least: None, least_by_skill: FxHashMap::default() };
        let least = settings.min_level.as_deref().map(|text| levels.parse_least(text));
        levels.least = least.transpose().map_err(|cause| format!("--min-level {cause}"))?;
        Ok(levels)
    }

    /// A least level as the user wrote it. The error starts with `text`.
    pub(super) fn parse_least(&self, text: &str) -> Result<u64, String> {
        match Mark::of(text) {
            _ if self.are_words() => self.level_of(text).ok_or_else(|| self.unknown([text], text)),
            Mark::Level { whole, is_exact: true } => Ok(whole),
            _ if text.contains(char::is_alphabetic) => Err(self.unknown([], text)),
            _ => Err(format!("{} is not a whole number, such as 3", quoted(text))),
        }
    }

    pub(super) fn set_least(&mut self, skill: &str, least: u64) {
        self.least_by_skill.insert(folded(skill), least);
    }

    /// The least level that counts as holding `skill`.
    pub(super) fn least(&self, skill: &str) -> Option<u64> {
        if self.least_by_skill.is_empty() {
            return self.least;
        }
        self.least_by_skill.get(&folded(skill)).copied().or(self.least)
    }

    pub(super) fn are_words(&self) -> bool {
        !self.words.spellings().is_empty()
    }

    /// What the user said that makes sense only if the table has levels.
    pub(in crate::staffing) fn asked_by(&self) -> Option<&'static str> {
        if self.least.is_some() {
            Some("--min-level")
        } else if !self.least_by_skill.is_empty() {
            Some("the column of levels in --needs")
        } else {
            self.are_words().then_some("--levels")
        }
    }

    /// The level in a cell. Words count from 1, and beside them a number is no level.
    pub(super) fn level_of(&self, text: &str) -> Option<u64> {
        if self.are_words() {
            self.words.find(text).map(|place| u64::from(place) + 1)
        } else {
            Mark::of(text).level()
        }
    }

    /// Whether `text` is a word of `--levels`, or one that people often use for a level.
    pub(super) fn suggests_level(&self, text: &str) -> bool {
        usual_rank(text).is_some() || (self.are_words() && self.words.find(text).is_some())
    }

    /// How to say which level is enough for `skill`.
    pub(super) fn ask_for_least(&self, skill: &str) -> String {
        let example = self.words.spellings().last().map_or("3".to_owned(), |word| quoted(word));
        if self.least_by_skill.is_empty() {
            format!("say which are enough, as in --min-level {example}")
        } else {
            format!("give {} a level in --needs, or add --min-level {example}", quoted(skill))
        }
    }

    /// Says that `text`, which stands among `cells`, is no known level, and what would make it one.
    pub(super) fn unknown<'a>(
        &self,
        cells: impl IntoIterator<Item = &'a str>,
        text: &str,
    ) -> String {
        let text = quoted(text);
        if self.are_words() {
            let words = some_of(self.words.spellings().iter().map(String::as_str));
            return format!("{text} is not one of --levels, which are {words}");
        }
        format!("{text} is a word; {}", ask_for_words(cells))
    }
}

/// Asks for `--levels`, with the words of `cells` as the example if their order can be guessed.
pub(super) fn ask_for_words<'a>(cells: impl IntoIterator<Item = &'a str>) -> String {
    let mut words = Names::new(Matching::Loose);
    for text in cells.into_iter().filter(|text| Mark::of(text) == Mark::Meaningless) {
        if words.add(text).0 as usize >= MOST_WORDS_SUGGESTED {
            break;
        }
    }
    let mut words = words.into_spellings();
    words.sort_by_key(|word| usual_rank(word));
    let is_ranked = words.first().is_some_and(|word| usual_rank(word).is_some());
    let example = if is_ranked { quoted(&words.join(",")) } else { EXAMPLE.to_owned() };
    format!("for levels in words, list them lowest first, as in --levels {example}")
}

fn usual_rank(text: &str) -> Option<usize> {
    static RANKS: std::sync::LazyLock<FxHashMap<&str, usize>> = std::sync::LazyLock::new(|| {
        let ranks = USUAL_WORDS.iter().enumerate();
        ranks.flat_map(|(rank, words)| words.split(", ").map(move |word| (word, rank))).collect()
    });
    RANKS.get(text.to_lowercase().as_str()).copied()
}
