//! Errors and notes that ask for a setting, without saying how a front end spells it.

use std::fmt::{self, Display};

use crate::printable;

/// An error or a note: text, and the settings that it mentions.
///
/// It has no `Display`, so that `format!` cannot flatten it into one front end's spelling on its
/// way up. Build one with [`message!`](crate::message!).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    /// No two texts are neighbours and none is empty, so messages that read alike are equal.
    pieces: Vec<Piece>,
    /// The field whose value is wrong. The text need not mention it.
    culprit: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Piece {
    Text(String),
    Setting(Setting),
    /// Stands between two settings that are to be given together.
    Gap,
}

/// A field of a request that a [`Message`] mentions, perhaps with the value that it suggests.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The field, as in JSON: `name_column`.
    pub name: &'static str,
    /// `None` where the message speaks of the setting itself.
    pub value: Option<SettingValue>,
}

/// What a [`Message`] suggests for a [`Setting`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SettingValue {
    /// The setting is a switch, to be turned on.
    On,
    /// A whole number.
    Number(i128),
    /// Any text, such as a user's heading. It is not printable until a front end quotes it.
    Text(String),
}

impl Setting {
    /// The setting itself, as in "choose one with `--column`".
    #[doc(hidden)]
    pub fn named(name: &'static str) -> Self {
        debug_assert!(!name.contains('-'), "{name} is a flag, not the name of a field");
        Self { name, value: None }
    }

    /// A switch that is on.
    #[doc(hidden)]
    pub fn on(name: &'static str) -> Self {
        Self { value: Some(SettingValue::On), ..Self::named(name) }
    }

    /// A setting with a whole number.
    #[doc(hidden)]
    pub fn number(name: &'static str, number: impl Into<i128>) -> Self {
        Self { value: Some(SettingValue::Number(number.into())), ..Self::named(name) }
    }

    /// A setting with any text.
    #[doc(hidden)]
    pub fn text(name: &'static str, text: impl Into<String>) -> Self {
        Self { value: Some(SettingValue::Text(text.into())), ..Self::named(name) }
    }

    /// As it is typed in a shell, which then does nothing else with the value.
    pub fn flag(&self) -> String {
        let flag = format!("--{}", self.name.replace('_', "-"));
        let value = match &self.value {
            None | Some(SettingValue::On) => return flag,
            Some(SettingValue::Number(number)) => number.to_string(),
            Some(SettingValue::Text(text)) => printable(text).into_owned(),
        };
        // After a space, a value that begins with a hyphen would be taken for the next flag.
        let separator = if value.starts_with('-') { '=' } else { ' ' };
        let is_inert =
            |character: char| character.is_alphanumeric() || "_.,:/+-".contains(character);
        if !value.is_empty() && value.chars().all(is_inert) {
            format!("{flag}{separator}{value}")
        } else {
            format!("{flag}{separator}'{}'", value.replace('\'', r"'\''"))
        }
    }
}

impl Message {
    /// Adds to its end.
    #[doc(hidden)]
    pub fn push(&mut self, more: impl Into<Self>) {
        let more = more.into();
        self.culprit = self.culprit.or(more.culprit);
        for piece in more.pieces {
            match (self.pieces.last_mut(), piece) {
                (Some(Piece::Text(last)), Piece::Text(text)) => last.push_str(&text),
                (_, piece) => self.pieces.push(piece),
            }
        }
    }

    /// The same words, as a fault in the value of this field of the request.
    #[must_use]
    #[doc(hidden)]
    pub fn blaming(self, field: &'static str) -> Self {
        Self { culprit: Some(field), ..self }
    }

    /// The field of the request that it [blames](Self::blaming), if any.
    #[doc(hidden)]
    pub fn culprit(&self) -> Option<&'static str> {
        self.culprit
    }

    /// The name of the first setting that it mentions.
    #[doc(hidden)]
    pub fn first_setting(&self) -> Option<&'static str> {
        self.pieces.iter().find_map(|piece| match piece {
            Piece::Setting(setting) => Some(setting.name),
            Piece::Text(_) | Piece::Gap => None,
        })
    }

    /// All of `parts`, with `separator` between them.
    #[doc(hidden)]
    pub fn join(parts: impl IntoIterator<Item: Into<Self>>, separator: &str) -> Self {
        let mut joined = Self::default();
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                joined.push(separator);
            }
            joined.push(part);
        }
        joined
    }

    /// Settings that are to be given together, so that they can be copied as one: flags have a
    /// space between them, and any other spelling a comma.
    #[doc(hidden)]
    pub fn together(settings: impl IntoIterator<Item = Setting>) -> Self {
        let pieces = settings.into_iter().flat_map(|setting| [Piece::Gap, Piece::Setting(setting)]);
        Self { pieces: pieces.skip(1).collect(), culprit: None }
    }

    /// Its text, with each setting as `spell` writes it.
    pub fn worded(&self, spell: impl FnMut(&Setting) -> String) -> String {
        self.map_pieces(str::to_owned, spell).concat()
    }

    /// Its text as the command words it, which is also how errors display.
    pub fn with_flags(&self) -> String {
        self.map_with_gap(str::to_owned, Setting::flag, " ").concat()
    }

    /// Its texts and its settings in order, for a front end that shows more than plain text.
    #[doc(hidden)]
    pub fn map_pieces<T>(
        &self,
        text: impl FnMut(&str) -> T,
        setting: impl FnMut(&Setting) -> T,
    ) -> Vec<T> {
        self.map_with_gap(text, setting, ", ")
    }

    fn map_with_gap<T>(
        &self,
        mut of_text: impl FnMut(&str) -> T,
        mut of_setting: impl FnMut(&Setting) -> T,
        gap: &str,
    ) -> Vec<T> {
        let mapped = self.pieces.iter().map(|piece| match piece {
            Piece::Text(text) => of_text(text),
            Piece::Setting(setting) => of_setting(setting),
            Piece::Gap => of_text(gap),
        });
        mapped.collect()
    }
}

impl<T: Display> From<T> for Message {
    fn from(text: T) -> Self {
        let text = text.to_string();
        let pieces = if text.is_empty() { Vec::new() } else { vec![Piece::Text(text)] };
        Self { pieces, culprit: None }
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self { pieces: vec![Piece::Setting(setting)], culprit: None }
    }
}

/// A [`Message`] as an error, for where one is boxed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal(pub Message);

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.with_flags())
    }
}

impl std::error::Error for Refusal {}

/// A [`Message`] of these pieces in a row. A literal is a format string; any other piece is a
/// [`Setting`], a `Message` or something to display.
///
/// ```
/// use hardnut_input::{Setting, message};
///
/// let count = 3;
/// let advice = message!("{count} columns could be meant; add ", Setting::text("column", "Inv no"));
/// assert_eq!(advice.with_flags(), "3 columns could be meant; add --column 'Inv no'");
/// ```
#[macro_export]
macro_rules! message {
    (@push $message:ident) => {};
    (@push $message:ident $format:literal $(, $($rest:tt)*)?) => {
        $message.push(format_args!($format));
        $crate::message!(@push $message $($($rest)*)?);
    };
    (@push $message:ident $piece:expr $(, $($rest:tt)*)?) => {
        $message.push($piece);
        $crate::message!(@push $message $($($rest)*)?);
    };
    ($($pieces:tt)+) => {{
        let mut message = $crate::Message::default();
        $crate::message!(@push message $($pieces)+);
        message
    }};
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_takes_each_flag_as_it_was_meant() {
        let flags = [
            (Setting::named("name_column"), "--name-column"),
            (Setting::on("skip_bad"), "--skip-bad"),
            (Setting::number("from", -3), "--from=-3"),
            (Setting::text("levels", "low,high"), "--levels low,high"),
            (Setting::text("column", ""), "--column ''"),
            (Setting::text("column", "$(id) it's\n"), r"--column '$(id) it'\''s\n'"),
        ];
        for (setting, flag) in flags {
            assert_eq!(setting.flag(), flag);
        }
    }

    #[test]
    fn a_front_end_words_the_settings_and_nothing_else() {
        let heading = "--column {}";
        let choices = Message::join([Setting::named("column"), Setting::named("pattern")], " or ");
        let message = message!("{heading} is unclear; add ", choices);
        let worded = message.worded(|setting| format!("{}=", setting.name));
        assert_eq!(worded, "--column {} is unclear; add column= or pattern=");
    }

    #[test]
    fn settings_that_go_together_can_be_copied_in_either_spelling() {
        let both = Message::together([Setting::number("from", 1), Setting::number("to", 9)]);
        assert_eq!(both.with_flags(), "--from 1 --to 9");
        assert_eq!(both.worded(|setting| format!("{}=", setting.name)), "from=, to=");
    }

    #[test]
    fn messages_that_read_alike_are_equal() {
        assert_eq!(message!("a", "", "b"), Message::from("ab"));
    }
}
