//! `gadget find`.

use std::io::{self, Write};

use hardnut_gadget::{
    Finding, Freedoms, Language, Method, NamedRelation, Obstacle, Step, find, remedies_for_gadget,
};
use hardnut_input::{Message, Metered};
use serde::{Deserialize, Serialize};

use super::arguments::{Arguments, not_both};
use super::explanation::remedies;
use super::{Constraints, Polymorphism, SpelledRelation};
use crate::attachment::{Attachment, Unwritten};
use crate::view::write_json;
use crate::{Answer, Budget, Error, Files, Format, Request, Stop, Style, Verdict};

/// Find a gadget, or prove that there is none
///
/// A relation is a name (ONE, CH, EQ, NEQ, IMPL, OR3, NAND2, NAE3, XOR3, EVEN3, 2in4, S0110, TRUE2,
/// FALSE2), its tuples (R=001,010,100), a formula ('AND(x,y,z) = z == (x & y)'), or a file of these.
///
/// Formats: text, which `gadget eval` reads back; json; dot; latex.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Find {
    /// The relation to build
    pub target: String,
    /// A relation that the gadget may use; repeat it for more
    #[cfg_attr(feature = "clap", arg(long, value_name = "RELATION", required = true))]
    pub using: Vec<String>,
    /// Also allow EQ(x, y), which counts as a constraint
    #[cfg_attr(feature = "clap", arg(long))]
    pub equality: bool,
    /// Allow 0 and 1 as arguments
    #[cfg_attr(feature = "clap", arg(long))]
    pub constants: bool,
    /// Allow !x as an argument
    #[cfg_attr(feature = "clap", arg(long))]
    pub negation: bool,
    /// Search until the fewest constraints are proved; this can take very long
    #[cfg_attr(feature = "clap", arg(long))]
    pub smallest: bool,
    /// Follow a textbook construction, step by step
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
    pub construction: Option<Construction>,
    /// Also write a proof for `hardnut check`
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub certificate: Option<String>,
    /// Also draw the answer, as SVG
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    pub plot: Option<String>,
}

/// A fixed way to build a gadget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Construction {
    /// From ONE, with one weak constraint for each forbidden tuple
    Weak,
}

/// Whether there is a gadget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// There is.
    Found,
    /// There is none.
    Impossible,
    /// A limit ran out first.
    Unknown,
}

/// Why there is no gadget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Reason {
    /// An operation preserves every network, and not the target.
    Polymorphism,
    /// The target keeps two columns equal, and no network can.
    Equality,
}

/// A gadget, or the reason that there is none.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Found {
    /// Whether there is one.
    pub status: Status,
    /// A variable for each column of the target.
    pub inputs: Vec<String>,
    /// The gadget, which has been verified.
    pub constraints: Option<Constraints>,
    /// Whether exhaustive search has shown that none has fewer constraints.
    pub minimal: bool,
    /// No gadget has fewer constraints than this.
    pub lower_bound: Option<usize>,
    /// For a textbook construction, what each run of constraints does.
    pub steps: Vec<Step>,
    /// Why there is none.
    pub reason: Option<Reason>,
    /// The operation that shows it, with the tuples of the target that it breaks.
    pub polymorphism: Option<Polymorphism>,
    /// Or the two inputs that no network can keep equal.
    pub equal_inputs: Option<[String; 2]>,
    /// The least sets of further `freedoms` with which there would be a gadget.
    pub possible_with: Vec<Vec<&'static str>>,
    /// The relation that was asked for.
    pub target: SpelledRelation,
    /// The allowed relations, with `EQ` if equality is allowed.
    pub using: Vec<SpelledRelation>,
    /// Which of `equality`, `constants` and `negation` were allowed.
    pub freedoms: Vec<&'static str>,
    /// False if a limit ended the work.
    pub complete: bool,
    #[serde(skip)]
    pub(super) mixture: [bool; 3],
    #[serde(skip)]
    stop: Option<Stop>,
    #[serde(skip)]
    notes: Vec<Message>,
}

impl Request for Find {
    type Answer = Found;

    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Dot, Format::Latex];

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Found, Error> {
        let files = &Metered::new(files, budget);
        let method = match (self.smallest, self.construction) {
            (false, None) => Method::Quick,
            (true, None) => Method::Smallest,
            (false, Some(Construction::Weak)) => Method::Weak,
            (true, Some(_)) => return Err(not_both("smallest", "construction")),
        };
        let mut arguments = Arguments::new(files);
        let target = arguments.target(&self.target)?;
        let freedoms = Freedoms::new(self.equality, self.constants, self.negation);
        let language = arguments.language(&self.using, freedoms)?;
        let proof_file = Attachment::certificate(self.certificate.as_deref(), files)?;
        let plot_file = Attachment::plot(self.plot.as_deref(), files)?;

        let finding = find(&target, &language, method, budget)?;
        let mut unwritten = Vec::new();
        if let Some(file) = proof_file {
            match finding.certificate(&target, &language) {
                Some(certificate) => unwritten.extend(file.write(|out| certificate.write(out))?),
                None => {
                    arguments.notes.push("Nothing is proved, so no certificate was written.".into())
                }
            }
        }
        let mut found = Found::new(finding, &target, &language, arguments.notes, budget);
        if let Some(file) = plot_file {
            let mut note = None;
            unwritten
                .extend(file.draw(found.stop, |out| found.write_svg(out).map(|it| note = it))?);
            found.notes.extend(note);
        }
        for Unwritten { stop, note } in unwritten {
            found.stop = Some(stop);
            found.complete = false;
            found.notes.push(note.into());
        }
        Ok(found)
    }
}

impl Found {
    pub(super) fn new(
        finding: Finding,
        target: &NamedRelation,
        language: &Language,
        notes: Vec<String>,
        budget: &Budget,
    ) -> Self {
        let possible_with = match finding {
            Finding::Impossible(_) => {
                remedies(remedies_for_gadget(&target.relation, language, budget))
            }
            Finding::Found(_) | Finding::Unknown(_) => Vec::new(),
        };
        let mut found = Self {
            status: Status::Impossible,
            inputs: target.columns.clone(),
            constraints: None,
            minimal: false,
            lower_bound: None,
            steps: Vec::new(),
            reason: None,
            polymorphism: None,
            equal_inputs: None,
            possible_with,
            target: SpelledRelation::of(target),
            using: SpelledRelation::all_of(language),
            freedoms: language.freedoms().granted(),
            complete: true,
            mixture: [false; 3],
            stop: None,
            notes: notes.into_iter().map(Message::from).collect(),
        };
        match finding {
            Finding::Found(gadget) => {
                found.status = Status::Found;
                found.minimal = gadget.is_minimal();
                found.lower_bound = Some(gadget.lower_bound);
                found.stop = gadget.stop;
                found.constraints =
                    Some(Constraints::new(gadget.network, language, &target.columns));
                found.steps = gadget.steps;
            }
            Finding::Impossible(Obstacle::Polymorphism(breach)) => {
                found.reason = Some(Reason::Polymorphism);
                found.polymorphism = Some(Polymorphism::of(&breach, &target.relation));
            }
            Finding::Impossible(Obstacle::Equality { columns, mixture }) => {
                found.reason = Some(Reason::Equality);
                found.mixture = mixture;
                found.equal_inputs = Some(columns.map(|column| target.columns[column].clone()));
            }
            Finding::Unknown(stop) => (found.status, found.stop) = (Status::Unknown, Some(stop)),
        }
        Self { complete: found.stop.is_none(), ..found }
    }

    fn write_dot(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "graph gadget {{\n  label=\"{}\";", self.headline(Style::default()))?;
        self.constraints.iter().try_for_each(|constraints| constraints.write_dot_body(out))?;
        writeln!(out, "}}")
    }

    fn write_latex(&self, out: &mut dyn Write) -> io::Result<()> {
        let headline = self.headline(Style::default());
        match &self.constraints {
            Some(constraints) => {
                writeln!(out, "% {headline}")?;
                constraints.write_latex(&self.target.name, out)
            }
            None => writeln!(out, "{}", headline.replace('_', "\\_")),
        }
    }
}

impl Answer for Found {
    fn write(&mut self, format: Format, style: Style, out: &mut dyn Write) -> Result<(), Error> {
        format.require::<Find>()?;
        match format {
            Format::Json => write_json(self, out),
            Format::Dot => Ok(self.write_dot(out)?),
            Format::Latex => Ok(self.write_latex(out)?),
            _ => Ok(self.write_text(style, out)?),
        }
    }

    fn verdict(&self) -> Verdict {
        Verdict::Answered.unless_stopped(self.stop)
    }

    fn notes(&self) -> Vec<String> {
        self.notes.iter().map(Message::with_flags).collect()
    }

    fn messages(&self) -> Vec<Message> {
        self.notes.clone()
    }
}
