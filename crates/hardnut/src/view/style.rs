use std::fmt::Display;

use anstyle::AnsiColor;

/// How text output will be seen. The default suits a file: no colour, and nothing left out.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Style {
    /// Whether to use ANSI colours.
    pub colour: bool,
    /// The columns of the screen, if a person is watching one. Long lists may then be cut.
    pub screen_width: Option<usize>,
}

impl Style {
    pub(crate) fn strong(self, text: impl Display) -> String {
        self.paint(anstyle::Style::new().bold(), text)
    }

    pub(crate) fn faint(self, text: impl Display) -> String {
        self.paint(anstyle::Style::new().dimmed(), text)
    }

    pub(crate) fn good(self, text: impl Display) -> String {
        self.paint(AnsiColor::Green.on_default().bold(), text)
    }

    pub(crate) fn bad(self, text: impl Display) -> String {
        self.paint(AnsiColor::Red.on_default().bold(), text)
    }

    fn paint(self, paint: anstyle::Style, text: impl Display) -> String {
        if self.colour { format!("{paint}{text}{paint:#}") } else { text.to_string() }
    }
}
