//! From the words of a request to relations.

use hardnut_gadget::{
    BUILTIN_EXAMPLES, Form, Freedoms, Function, Language, NamedRelation, Reading, Sbox, builtin,
    read_function, read_relations, read_sbox,
};
use hardnut_input::{Message, Setting, message, quoted};

use crate::{Budget, Error, Files, Source};

/// Reads a request's relations, and collects the remarks on how they were read.
pub(super) struct Arguments<'a> {
    files: &'a dyn Files,
    pub notes: Vec<String>,
}

impl<'a> Arguments<'a> {
    pub fn new(files: &'a dyn Files) -> Self {
        Self { files, notes: Vec::new() }
    }

    /// Exactly one relation, called `T` unless it has a name.
    pub fn target(&mut self, text: &str) -> Result<NamedRelation, Error> {
        let [mut target] = self.read(text)?.try_into().map_err(|all: Vec<_>| {
            Error::invalid(format!(
                "{} holds {} relations, where one is needed; \
                 write its tuples all on one line, or one to a line",
                quoted(text),
                all.len()
            ))
        })?;
        if target.name.is_empty() {
            target.name = "T".into();
        }
        Ok(target)
    }

    /// Any number of relations. Those without a name become `R`, `R2` and so on.
    pub fn relations(&mut self, texts: &[String]) -> Result<Vec<NamedRelation>, Error> {
        let mut relations = Vec::new();
        for text in texts {
            relations.extend(self.read(text)?);
        }
        let taken: Vec<_> = relations.iter().map(|named| named.name.clone()).collect();
        let spare = ["R".to_owned()].into_iter().chain((2..).map(|number| format!("R{number}")));
        let unnamed = relations.iter_mut().filter(|named| named.name.is_empty());
        for (named, name) in unnamed.zip(spare.filter(|name| !taken.contains(name))) {
            named.name = name;
        }
        Ok(relations)
    }

    pub fn language(&mut self, texts: &[String], freedoms: Freedoms) -> Result<Language, Error> {
        language_of(self.relations(texts)?, freedoms)
    }

    /// With the columns of a truth table that are `outputs`, if any are named.
    pub fn function(
        &mut self,
        text: &str,
        outputs: &[String],
        form: Form,
        budget: &Budget,
    ) -> Result<Function, Error> {
        Ok(self.noted(read_function(self.relation_source(text)?, outputs, form, budget)?))
    }

    pub fn sbox(&mut self, text: &str) -> Result<Sbox, Error> {
        let is_like_a_path = text.contains(['/', '.']) && !text.contains([',', ' ', '\n']);
        Ok(self.noted(read_sbox(self.file_or_text(text, is_like_a_path)?)?))
    }

    pub fn network(&self, text: &str) -> Result<Source, Error> {
        self.file_or_text(text, !text.contains(['(', '\n']) && !text.is_empty())
    }

    /// A file if there is one of that name, or else the text itself.
    fn file_or_text(&self, text: &str, is_like_a_path: bool) -> Result<Source, Error> {
        if is_like_a_path || text == "-" || self.files.exists(text) {
            return Ok(self.files.open(text)?);
        }
        Ok(itself(text))
    }

    fn read(&mut self, text: &str) -> Result<Vec<NamedRelation>, Error> {
        Ok(self.noted(read_relations(self.relation_source(text)?)?))
    }

    fn relation_source(&self, text: &str) -> Result<Source, Error> {
        let is_word =
            text.starts_with(char::is_alphabetic) && text.chars().all(char::is_alphanumeric);
        let is_like_a_path = text.contains(['/', '.']) && !text.contains(['=', '#', '\n']);
        match builtin(text) {
            Some(_) => Ok(itself(text)),
            None if is_word && !self.files.exists(text) => Err(unknown_name(text)),
            None => self.file_or_text(text, is_like_a_path),
        }
    }

    fn noted<T>(&mut self, reading: Reading<T>) -> T {
        for note in reading.notes {
            if !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        reading.content
    }
}

pub(super) fn language_of(
    relations: Vec<NamedRelation>,
    freedoms: Freedoms,
) -> Result<Language, Error> {
    if relations.is_empty() {
        return Err(Error::invalid("name at least one allowed relation, such as ONE"));
    }
    Ok(Language::new(relations, freedoms)?)
}

/// The refusal of two settings that exclude each other.
pub(super) fn not_both(one: &'static str, other: &'static str) -> Error {
    let either = Message::join([one, other].map(Setting::named), " or ");
    Error::refusal(message!("give ", either, ", not both"))
}

fn itself(text: &str) -> Source {
    Source::from_bytes(quoted(text), text.to_owned())
}

fn unknown_name(word: &str) -> Error {
    let is_builtin = |name: &String| builtin(name).is_some_and(|it| it.is_ok());
    let upper = word.to_uppercase();
    let advice = match [upper.clone(), word.to_lowercase()].into_iter().find(is_builtin) {
        Some(guess) => format!("did you mean {guess}?"),
        // Each width is another relation, so no single one is offered.
        None if is_builtin(&format!("{upper}2")) && is_builtin(&format!("{upper}3")) => {
            format!("add its number of columns, as in {upper}2 or {upper}3")
        }
        None => format!(
            "give tuples such as 001,010,100, a formula, or a name such as {BUILTIN_EXAMPLES}"
        ),
    };
    Error::invalid(format!("{} is neither a built-in relation nor a file; {advice}", quoted(word)))
}

impl From<hardnut_gadget::Error> for Error {
    fn from(error: hardnut_gadget::Error) -> Self {
        match error {
            hardnut_gadget::Error::Stopped(stop) => Self::Stopped(stop),
            error => Self::invalid(error),
        }
    }
}
