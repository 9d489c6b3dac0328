//! From a request to its answer, and to the files that go with that.

use hardnut_budget::Lease;
use hardnut_cover::staffing::NamedInstance;
use hardnut_input::Metered;

use super::inquiry::{Earlier, Extras, Findings, Inquiry};
use super::map::Map;
use super::{Cover, Staffing};
use crate::attachment::Attachment;
use crate::{Budget, Error, Files, Format, Request};

struct Attachments {
    proof_file: Option<Attachment>,
    plot_file: Option<Attachment>,
    map_file: Option<Attachment>,
}

impl Request for Cover {
    type Answer = Staffing;

    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Names, Format::Csv];

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Staffing, Error> {
        let files = &Metered::new(files, budget);
        let settings = self.settings()?;
        let attachments = Attachments {
            proof_file: Attachment::certificate(self.certificate.as_deref(), files)?,
            plot_file: Attachment::plot(self.plot.as_deref(), files)?,
            map_file: Attachment::map(self.map.as_deref(), files)?,
        };
        let problem =
            NamedInstance::read(&self.files, files, &settings, budget).map_err(Error::from);
        match problem.and_then(|it| self.staff(it, attachments, files, budget)) {
            Err(Error::Stopped(stop)) => Ok(Staffing::unread(stop)),
            outcome => outcome,
        }
    }
}

impl Cover {
    fn staff(
        &self,
        mut problem: NamedInstance,
        Attachments { proof_file, plot_file, map_file }: Attachments,
        files: &dyn Files,
        budget: &Budget,
    ) -> Result<Staffing, Error> {
        let extras = Extras {
            alternatives: self.alternatives,
            curve: self.wants_curve(),
            what_if: self.what_if,
            order: self.order,
            proof: proof_file.is_some(),
            why_not: problem.find_candidates(&self.why_not)?,
        };
        let mut lease = Lease::empty(budget);
        let mut document = None;
        if self.with_problem {
            lease.grow(problem.bytes_of_its_document())?;
            document = Some(problem.document());
        }
        // It is better to refuse now than to lose the team. The search gives its memory back first.
        let certificate_bytes = proof_file.as_ref().map_or(0, |_| problem.bytes_in_a_certificate());
        budget.check_memory(problem.bytes_of_an_answer() + certificate_bytes)?;
        let lowered = if self.partial { problem.lower_needs() } else { Vec::new() };
        let read = |name: &String| problem.read_answer(files.open(name)?, budget);
        let claimed = self.prove.as_ref().map(read).transpose()?;
        let earlier = claimed.map(|claimed| claimed.map_or(Earlier::NoTeam, Earlier::Team));

        let inquiry = Inquiry { problem: &problem, extras: &extras, lowered: &lowered, earlier };
        let Findings { mut answer, outcome, chart, unsaved: _unsaved } = inquiry.run(budget)?;
        answer.problem = document;
        if let Some((file, sites)) = map_file.zip(problem.map()) {
            let map = Map::new(sites, &problem, &answer);
            answer.note_unwritten(file.draw(answer.stop, |out| map.write(out))?);
        }
        if let Some((file, proof)) = proof_file.zip(problem.into_certificate(outcome)) {
            answer.note_unwritten(file.write(|out| proof.write(out))?);
        }
        let unwritten = match (plot_file, chart) {
            (Some(file), Some(chart)) => file.draw(answer.stop, |out| chart.write(out))?,
            (file, _) => file.zip(answer.stop).map(|(file, stop)| file.give_up(stop)),
        };
        answer.note_unwritten(unwritten);
        Ok(answer)
    }
}
