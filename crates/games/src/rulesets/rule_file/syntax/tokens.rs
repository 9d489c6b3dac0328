//! Text cut into words, numbers, strings and signs, each with its place.

use hardnut_input::quoted;

use crate::rulesets::rule_file::expression::Place;

/// Longer signs come first.
const SIGNS: [&str; 29] = [
    "->", "..", "==", "!=", "<=", ">=", "<<", ">>", "++", "<", ">", "+", "-", "*", "/", "%", "&",
    "|", "^", "=", "(", ")", "[", "]", "{", "}", ",", ":", "\n",
];

/// The marks that may open a string, each with the one that closes it.
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// What word processors make of signs.
const LOOKALIKES: [(&str, &str); 9] = [
    ("→", "->"),
    ("–>", "->"),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("…", ".."),
];

/// Signs of other languages, and what to write instead. Longer signs come first.
const HINTS: [(&str, &str); 6] = [
    ("=>", "write -> after a term, or >= to compare"),
    ("&&", "write and, which gives 1 or 0"),
    ("||", "write or, which gives 1 or 0"),
    ("!", "the opposite of a condition is (not a), with its brackets"),
    ("**", "write pow(a, b)"),
    ("//", "/ already rounds down, and # starts a comment"),
];

/// No later word, such as `let` or `then`, is reserved: each is known by where it stands.
const KEYWORDS: [&str; 7] = ["for", "in", "if", "and", "or", "not", "end"];

/// A mistake in the text.
#[derive(Debug)]
pub(in crate::rulesets::rule_file) struct Mistake {
    pub place: Place,
    pub cause: String,
}

/// A word, a number, a string or a sign. The end of a line is `"\n"`, and that of the text is `""`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    pub place: Place,
}

impl Token<'_> {
    pub fn is_name(self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && !KEYWORDS.contains(&self.text)
    }

    pub fn is_number(self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn ends_line(self) -> bool {
        matches!(self.text, "\n" | "")
    }

    pub fn number(self) -> Result<i64, Mistake> {
        self.text.parse().map_err(|_| match self.text.bytes().all(|byte| byte.is_ascii_digit()) {
            true => self.mistake(format!("a number can be at most {}", i64::MAX)),
            false => self.unexpected("a number in plain digits (a product is written (2 * n))"),
        })
    }

    /// The code points between its quotes, if it is a string.
    pub fn characters(self) -> Option<Vec<i64>> {
        string(self.text)?.ok().map(|(_, characters)| characters)
    }

    pub fn mistake(self, cause: impl Into<String>) -> Mistake {
        Mistake { place: self.place, cause: cause.into() }
    }

    pub fn unexpected(self, expected: &str) -> Mistake {
        let found = if self.ends_line() { "the end of the line".into() } else { quoted(self.text) };
        let advice = if self.text == "=" { "; write == to compare" } else { "" };
        self.mistake(format!("expected {expected}, but found {found}{advice}"))
    }
}

/// A cursor over tokens, the last of which is the end of the text.
pub(super) struct Tokens<'a> {
    all: Vec<Token<'a>>,
    pub position: usize,
}

impl<'a> Tokens<'a> {
    /// Drops comments, and joins each line that continues a rule to the one before it.
    pub fn new(text: &'a str) -> Result<Self, Mistake> {
        let mut written = Vec::new();
        let mut rest = text;
        let mut place = Place { line: 1, column: 1 };
        while !rest.is_empty() {
            let (spelling, text) = first_token(rest).map_err(|cause| Mistake { place, cause })?;
            if !text.is_empty() {
                written.push(Token { text, place });
            }
            rest = &rest[spelling.len()..];
            place = match text {
                "\n" => Place { line: place.line + 1, column: 1 },
                _ => Place { column: place.column + spelling.chars().count() as u32, ..place },
            };
        }
        let mut all: Vec<Token<'a>> = Vec::new();
        for line in written.split_inclusive(|token| token.ends_line()) {
            while continues_a_rule(line) && all.pop_if(|last| last.ends_line()).is_some() {}
            all.extend(line);
        }
        all.push(Token { text: "", place });
        Ok(Self { all, position: 0 })
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Token<'a> {
        self.all[(self.position + distance).min(self.all.len() - 1)]
    }

    pub fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.position += 1;
        token
    }

    /// Takes the next token if it is `text`.
    pub fn accept(&mut self, text: &str) -> bool {
        let matches = self.peek().text == text;
        self.position += usize::from(matches);
        matches
    }

    pub fn expect(&mut self, text: &str) -> Result<(), Mistake> {
        if self.accept(text) { Ok(()) } else { Err(self.peek().unexpected(&quoted(text))) }
    }

    pub fn name(&mut self, role: &str) -> Result<Token<'a>, Mistake> {
        let token = self.take();
        if token.is_name() { Ok(token) } else { Err(token.unexpected(role)) }
    }

    /// How many tokens ahead the first one is that `is_wanted`, given that distance, and is in no
    /// bracket that opens ahead. Failing that, how far it is to the end of the line or of the
    /// present bracket.
    pub fn find(&self, mut is_wanted: impl FnMut(usize) -> bool) -> Result<usize, usize> {
        let mut depth = 0;
        for distance in 0.. {
            match self.ahead(distance).text {
                _ if depth == 0 && is_wanted(distance) => return Ok(distance),
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" if depth > 0 => depth -= 1,
                ")" | "]" | "}" | "\n" | "" => return Err(distance),
                _ => {}
            }
        }
        unreachable!("the text ends")
    }

    /// In items with commas between them, takes the comma before the next or else the `close`.
    pub fn has_next_item(&mut self, is_first: bool, close: &str) -> Result<bool, Mistake> {
        if self.accept(close) {
            Ok(false)
        } else if is_first || self.accept(",") {
            Ok(true)
        } else {
            Err(self.peek().unexpected(&format!("\",\" or \"{close}\"")))
        }
    }

    /// Makes the token so far ahead read as `text`.
    pub fn replace(&mut self, distance: usize, text: &'a str) {
        self.all[self.position + distance].text = text;
    }

    pub fn all(&self) -> &[Token<'a>] {
        &self.all
    }
}

/// A line that begins with `for` or `if` does. So does one that has no arrow, and is indented or
/// begins with `let`.
fn continues_a_rule(line: &[Token<'_>]) -> bool {
    let first = line[0];
    let has_arrow = || line.iter().any(|token| token.text == "->");
    match first.text {
        "for" | "if" => true,
        "\n" => false,
        text => (text == "let" || first.place.column > 1) && !has_arrow(),
    }
}

/// If `text` begins with a quote: the length of that string in bytes, and its code points.
fn string(text: &str) -> Option<Result<(usize, Vec<i64>), String>> {
    let &(_, close) = QUOTES.iter().find(|(open, _)| text.starts_with(*open))?;
    let mut characters = Vec::new();
    let mut is_escaped = false;
    for (at, character) in text.char_indices().skip(1).take_while(|(_, it)| !it.is_control()) {
        match (std::mem::take(&mut is_escaped), character) {
            (false, '\\') => is_escaped = true,
            (false, _) if character == close => {
                return Some(Ok((at + close.len_utf8(), characters)));
            }
            (true, '\\' | '"' | '\'') | (false, _) => characters.push(u32::from(character).into()),
            (true, _) => return Some(Err("in a string, a backslash is written twice".into())),
        }
    }
    Some(Err(format!("this string has no closing {close} on its line")))
}

/// The start of `text` as it is written, and what it means; that is nothing for a gap or a comment.
fn first_token(text: &str) -> Result<(&str, &str), String> {
    if let Some(string) = string(text) {
        return string.map(|(length, _)| (&text[..length], &text[..length]));
    }
    let run = |belongs: fn(char) -> bool| &text[..text.find(|c| !belongs(c)).unwrap_or(text.len())];
    let first = text.chars().next().unwrap_or_default();
    let written = &text[..first.len_utf8()];
    let starting = |(sign, _): &&(&str, &str)| text.starts_with(sign);
    let sign = SIGNS.into_iter().find(|sign| text.starts_with(sign));
    match (first, sign, HINTS.iter().find(starting)) {
        ('\r', ..) => Ok((if text.starts_with("\r\n") { "\r\n" } else { "\r" }, "\n")),
        ('#', ..) => Ok((run(|c| c != '\n' && c != '\r'), "")),
        (_, _, Some((foreign, hint))) if sign.is_none_or(|sign| sign.len() < foreign.len()) => {
            Err(format!("there is no {foreign} in a rule file; {hint}"))
        }
        (_, Some(sign), _) => Ok((sign, sign)),
        _ if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{200b}' | '\u{1a}') => {
            Ok((written, ""))
        }
        _ if first.is_alphanumeric() || first == '_' => {
            let word = run(|c| c.is_alphanumeric() || c == '_');
            Ok((word, word))
        }
        _ => LOOKALIKES
            .iter()
            .find(starting)
            .copied()
            .ok_or_else(|| format!("{} has no meaning in a rule file", quoted(written))),
    }
}
