use hardnut_budget::{Budget, steps};
use hardnut_input::{Error, Lines, Setting, Source, message, quoted};
use rustc_hash::FxHashMap;

use super::Reading;
use super::definition::{definition, is_definition};
use super::formula::note_on_primes;
use super::scanner::Scanner;
use crate::model::{Argument, Constraint, Freedoms, Language, NamedRelation, Network, Relation};

const BYTES_PER_ARGUMENT: u64 = 160;
const BETWEEN_CONSTRAINTS: &[&str] = &[",", ";", "&&", "&", "∧"];
/// What an error calls a list of inputs, where it would otherwise name a file.
const INPUT_LIST_NAME: &str = "the list of inputs";

/// What a reader of a network knows beforehand.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NetworkRules {
    /// The inputs, in place of any that the text lists.
    pub inputs: Option<Vec<String>>,
    /// The inputs if neither of those names any, and the network has all of these variables.
    pub likely_inputs: Vec<String>,
    /// If there are any, only these relations may be used, and the text can grant itself nothing.
    /// Otherwise it may use built-in relations and its own, and grant itself freedoms.
    pub using: Vec<NamedRelation>,
    /// What it may use in any case.
    pub freedoms: Freedoms,
}

/// A network with all that is needed to evaluate and show it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedNetwork {
    /// Its constraints.
    pub network: Network,
    /// The relations that they refer to.
    pub language: Language,
    /// The name of each variable.
    pub names: Vec<String>,
}

/// Why a text is no network.
#[derive(Debug)]
pub enum NetworkFault {
    /// It uses a relation or a kind of argument that the [`NetworkRules`] do not allow.
    BrokenRule(Error),
    /// It cannot be read.
    Unreadable(Error),
}

impl From<Error> for NetworkFault {
    fn from(error: Error) -> Self {
        Self::Unreadable(error)
    }
}

/// Reads constraints such as `ONE(x, !y, 0)`, any number to a line.
///
/// Other lines may say `inputs x, y`, `allow constants, negation`, or define a relation for the
/// lines below. `#` starts a comment.
pub fn read_network(
    source: Source,
    rules: &NetworkRules,
    budget: &Budget,
) -> Result<Reading<NamedNetwork>, NetworkFault> {
    let mut lines = Lines::new(source, None)?;
    let file = lines.name().to_owned();
    let allowed = Language::new(rules.using.clone(), rules.freedoms);
    let mut reader = NetworkReader {
        is_strict: !rules.using.is_empty(),
        relations: allowed.map_err(|error| Error::invalid(&file, error))?.relations().to_vec(),
        freedoms: rules.freedoms,
        ..NetworkReader::default()
    };
    let mut meter = budget.meter();
    while let Some(line) = lines.next_line()? {
        reader.line(Scanner::new(line), &file)?;
        let room = budget.check_memory(reader.arguments * BYTES_PER_ARGUMENT);
        room.and(meter.spend(steps::RECORD)).map_err(|stop| Error::stopped(&file, stop))?;
    }
    let has_likely_inputs = !rules.likely_inputs.is_empty()
        && rules.likely_inputs.iter().all(|name| reader.numbers.contains_key(name));
    let likely_inputs = has_likely_inputs.then(|| rules.likely_inputs.clone());
    reader.inputs = rules.inputs.clone().or(reader.inputs).or(likely_inputs);
    Ok(reader.finish(&file)?)
}

/// Reads distinct variables, as in `x,y,z`.
pub fn input_list(text: &str) -> Result<Vec<String>, Error> {
    let one_line = text.replace(['\n', '\r'], " ");
    let mut lines = Lines::new(Source::from_bytes(INPUT_LIST_NAME, one_line), None)?;
    lines.next_line()?.map_or(Ok(Vec::new()), |line| inputs(Scanner::new(line)))
}

fn inputs(mut scanner: Scanner<'_>) -> Result<Vec<String>, Error> {
    let names = scanner.columns()?;
    if scanner.is_at_end() { Ok(names) } else { Err(scanner.expected("a variable")) }
}

#[derive(Default)]
struct NetworkReader {
    is_strict: bool,
    relations: Vec<NamedRelation>,
    freedoms: Freedoms,
    inputs: Option<Vec<String>>,
    numbers: FxHashMap<String, u32>,
    constraints: Vec<Constraint>,
    arguments: u64,
    /// On the first definition that has a prime.
    note: Option<String>,
}

impl NetworkReader {
    fn line(&mut self, mut scanner: Scanner<'_>, file: &str) -> Result<(), NetworkFault> {
        let start = scanner;
        if is_definition(scanner) {
            return self.define(definition(scanner)?.into_relation(file)?, scanner);
        }
        let keyword = scanner.word().filter(|_| !scanner.eat(&["("]));
        scanner.eat(&[":"]);
        match keyword {
            Some("inputs") if self.inputs.is_some() => {
                Err(start.invalid("the inputs are listed twice").into())
            }
            Some("inputs") => Ok(inputs(scanner).map(|names| self.inputs = Some(names))?),
            Some("allow") => Ok(self.allow(scanner)?),
            _ => self.constraints(start),
        }
    }

    fn define(&mut self, named: NamedRelation, at: Scanner<'_>) -> Result<(), NetworkFault> {
        named.check_arity().map_err(|error| at.invalid(error))?;
        self.note = self.note.take().or_else(|| note_on_primes(&named.columns));
        match self.relations.iter().find(|known| known.name == named.name) {
            Some(known) if known.relation == named.relation => {}
            Some(_) => {
                let fault = if self.is_strict {
                    NetworkFault::BrokenRule
                } else {
                    NetworkFault::Unreadable
                };
                return Err(fault(at.invalid(crate::Error::NameTaken(named.name))));
            }
            None if self.relations.len() > Language::MAX_RELATIONS => {
                return Err(at.invalid(crate::Error::TooMany).into());
            }
            None if self.is_strict => {}
            None => self.relations.push(named),
        }
        Ok(())
    }

    fn allow(&mut self, mut scanner: Scanner<'_>) -> Result<(), Error> {
        while !scanner.is_at_end() {
            let start = scanner;
            match scanner.word() {
                Some("equality") => {}
                Some("constants") => self.freedoms.constants |= !self.is_strict,
                Some("negation") => self.freedoms.negation |= !self.is_strict,
                _ => return Err(start.expected("equality, constants or negation")),
            }
            scanner.eat(&[","]);
        }
        Ok(())
    }

    fn constraints(&mut self, mut scanner: Scanner<'_>) -> Result<(), NetworkFault> {
        loop {
            while scanner.eat(BETWEEN_CONSTRAINTS) {}
            if scanner.is_at_end() {
                return Ok(());
            }
            let constraint = self.constraint(&mut scanner)?;
            self.arguments += constraint.arguments.len() as u64;
            self.constraints.push(constraint);
        }
    }

    fn constraint(&mut self, scanner: &mut Scanner<'_>) -> Result<Constraint, NetworkFault> {
        let start = *scanner;
        let name = scanner.name("a constraint such as ONE(x, y, z)")?;
        if !scanner.eat(&["("]) {
            return Err(start.expected("a constraint such as ONE(x, y, z)").into());
        }
        let relation = self.relation(&name, start)?;
        let mut arguments = vec![self.argument(scanner)?];
        while scanner.eat(&[","]) {
            arguments.push(self.argument(scanner)?);
        }
        if !scanner.eat(&[")"]) {
            return Err(scanner.expected("a comma or a closing bracket").into());
        }
        let name = quoted(&name);
        let arity = self.relations[relation].relation.arity();
        let given = arguments.len();
        if given != arity {
            let cause = format!("{name} takes {arity} arguments, and has {given} here");
            return Err(start.invalid(cause).into());
        }
        Ok(Constraint::new(relation, arguments))
    }

    fn relation(&mut self, name: &str, at: Scanner<'_>) -> Result<usize, NetworkFault> {
        if let Some(index) = self.relations.iter().position(|known| known.name == name) {
            return Ok(index);
        }
        let quoted = quoted(name);
        let using = Setting::named("using");
        if self.is_strict {
            let cause = message!("{quoted} is not among the relations that ", using, " allows");
            return Err(NetworkFault::BrokenRule(at.invalid(cause)));
        }
        let Some(relation) = at.builtin(name)? else {
            return Err(at.invalid(message!(
                "{quoted} is not a built-in relation; define it on a line above, as in R = 001,010, \
                 or give it with ",
                using
            )).into());
        };
        self.define(NamedRelation::new(name, relation), at)?;
        Ok(self.relations.len() - 1)
    }

    fn argument(&mut self, scanner: &mut Scanner<'_>) -> Result<Argument, NetworkFault> {
        let start = *scanner;
        let is_negated = scanner.eat(&["!", "~", "¬"]);
        if is_negated && !self.freedoms.negation {
            let cause = message!("a negated argument needs ", Setting::on("negation"));
            return Err(NetworkFault::BrokenRule(start.invalid(cause)));
        }
        let argument = if matches!(scanner.peek_word(), Some("0" | "1")) {
            if !self.freedoms.constants {
                let cause = message!("a constant argument needs ", Setting::on("constants"));
                return Err(NetworkFault::BrokenRule(start.invalid(cause)));
            }
            Argument::Constant(scanner.word() == Some("1"))
        } else {
            let next = self.numbers.len() as u32;
            Argument::Variable(*self.numbers.entry(scanner.variable()?).or_insert(next))
        };
        Ok(if is_negated { !argument } else { argument })
    }

    /// Renumbers the variables so that the inputs come first.
    fn finish(self, file: &str) -> Result<Reading<NamedNetwork>, Error> {
        let Some(mut names) = self.inputs else {
            let most = Relation::MAX_ARITY;
            let example = Setting::text("inputs", "x,y,z");
            let cause = message!("name its inputs, at most {most}, as in ", example);
            return Err(Error::invalid(file, cause));
        };
        let unused = names.iter().filter(|name| !self.numbers.contains_key(*name));
        let unused = unused.map(|name| format!("The input {name} is in no constraint."));
        let notes = self.note.into_iter().chain(unused).collect();
        let mut network = Network::new(names.len());
        let mut by_appearance: Vec<_> = self.numbers.into_iter().collect();
        by_appearance.sort_unstable_by_key(|&(_, number)| number);
        let mut places = Vec::new();
        for (name, _) in by_appearance {
            let input = names[..network.inputs()].iter().position(|input| *input == name);
            places.push(Argument::Variable(input.map_or_else(|| network.fresh(), |at| at as u32)));
            names.extend(input.is_none().then_some(name));
        }
        let placed = |constraint: &Constraint| constraint.substituted(|at| places[at as usize]);
        network.constraints = self.constraints.iter().map(placed).collect();
        let language = Language::new(self.relations, self.freedoms);
        let language = language.map_err(|error| Error::invalid(file, error))?;
        Ok(Reading { content: NamedNetwork { network, language, names }, notes })
    }
}
