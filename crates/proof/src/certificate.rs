//! The document that every kind of certificate shares.

use std::io;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::loading::parse;
use crate::{Rejection, Watch};

const FORMAT: &str = "hardnut-certificate";

/// What one kind of certificate asserts about its problem.
pub trait Claim: Serialize + DeserializeOwned {
    /// The certificate's `kind`.
    const KIND: &'static str;
    /// The bytes that a byte of its text usually takes once it is parsed.
    const MEMORY_PER_BYTE: u64 = 3;
    /// The question, complete in itself.
    type Problem: Serialize + DeserializeOwned;
    /// The evidence.
    type Proof: Serialize + DeserializeOwned;

    /// The earliest `version` that can hold them. Each kind has its own versions.
    fn version(_problem: &Self::Problem, _proof: &Self::Proof) -> u64 {
        1
    }

    /// Verifies the claim, and says in words what has been proved.
    fn check(
        &self,
        problem: &Self::Problem,
        proof: &Self::Proof,
        watch: &mut Watch<'_>,
    ) -> Result<String, Rejection>;
}

/// A problem, a claim about it, and the evidence.
#[derive(Clone, Debug, Serialize)]
pub struct Certificate<C: Claim> {
    /// The question.
    pub problem: C::Problem,
    /// The answer.
    pub claim: C,
    /// Why the answer is right.
    pub proof: C::Proof,
}

impl<C: Claim> Certificate<C> {
    /// Writes the JSON document that [`check`](crate::check) reads.
    pub fn write(&self, mut out: impl io::Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Document<'a, C: Claim> {
            format: &'a str,
            version: u64,
            kind: &'a str,
            problem: &'a C::Problem,
            claim: &'a C,
            proof: &'a C::Proof,
        }
        let Self { problem, claim, proof } = self;
        let version = C::version(problem, proof);
        let document = Document { format: FORMAT, version, kind: C::KIND, problem, claim, proof };
        serde_json::to_writer(&mut out, &document)?;
        writeln!(out)
    }

    /// Verifies it without the detour through JSON.
    pub fn check(&self, watch: &mut Watch<'_>) -> Result<String, Rejection> {
        self.claim.check(&self.problem, &self.proof, watch)
    }
}

/// A document whose parts stay raw text until its kind is known, so that numbers stay exact.
#[derive(Deserialize)]
pub(crate) struct Envelope<'a> {
    format: String,
    pub(crate) version: u64,
    #[serde(default)]
    pub(crate) kind: String,
    #[serde(borrow)]
    problem: Option<&'a RawValue>,
    #[serde(borrow)]
    claim: Option<&'a RawValue>,
    #[serde(borrow)]
    proof: Option<&'a RawValue>,
}

impl<'a> Envelope<'a> {
    pub(crate) fn read(text: &'a str) -> Result<Self, Rejection> {
        let cause = match serde_json::from_str::<Self>(text) {
            Err(error) => format!("this is not a hardnut certificate: {error}"),
            Ok(Self { format, .. }) if format != FORMAT => {
                format!("this is not a hardnut certificate: its format is {format:?}")
            }
            Ok(envelope) => return Ok(envelope),
        };
        Err(Rejection::Unreadable(cause))
    }

    pub(crate) fn check<C: Claim>(&self, watch: &mut Watch<'_>) -> Result<String, Rejection> {
        debug_assert_eq!(self.kind, C::KIND);
        let [problem, claim, proof] =
            [self.problem, self.claim, self.proof].map(|raw| raw.map_or("null", RawValue::get));
        watch.hold((problem.len() + claim.len() + proof.len()) as u64 * C::MEMORY_PER_BYTE)?;
        let problem = parse("problem", problem, watch)?;
        let claim: C = parse("claim", claim, watch)?;
        let proof = parse("proof", proof, watch)?;
        claim.check(&problem, &proof, watch)
    }
}
