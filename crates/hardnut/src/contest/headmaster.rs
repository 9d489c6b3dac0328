use std::io::Write;

use hardnut_cover::staffing::HeadmasterCases;
use hardnut_cover::{Options, solve};
use hardnut_input::Metered;
use serde::{Deserialize, Serialize};

use crate::view::write_json;
use crate::{Answer, Budget, Error, Files, Format, Request, Stop, Style, Verdict, WhenCutShort};

/// Hire the cheapest teachers so that each subject has two (UVa 10817)
///
/// Each case is a line `S M N`, then a line `cost subject...` for each of the M teachers, who
/// stay, and for each of the N applicants. S = 0 or the end of the file ends the input. The
/// output is one cost a line, or `impossible`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Headmaster {
    /// The input [default: standard input]
    pub file: Option<String>,
}

/// What each case of [`Headmaster`] costs.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Payrolls {
    /// The least cost of each case, or `None` where no team exists.
    pub costs: Vec<Option<u64>>,
    /// False if a limit left later cases unsolved.
    pub complete: bool,
    #[serde(skip)]
    stop: Option<Stop>,
}

impl Request for Headmaster {
    type Answer = Payrolls;

    fn answer(&self, files: &dyn Files, budget: &Budget) -> Result<Payrolls, Error> {
        let files = &Metered::new(files, budget);
        let mut costs = Vec::new();
        let stop = match self.solve_cases(files, budget, &mut costs) {
            Ok(()) => None,
            Err(Error::Stopped(stop)) => Some(stop),
            Err(error) => return Err(error),
        };
        Ok(Payrolls { costs, complete: stop.is_none(), stop })
    }
}

impl Headmaster {
    fn solve_cases(
        &self,
        files: &dyn Files,
        budget: &Budget,
        costs: &mut Vec<Option<u64>>,
    ) -> Result<(), Error> {
        let source = files.open(self.file.as_deref().unwrap_or("-"))?;
        let mut cases = HeadmasterCases::new(source, None, budget)?;
        while let Some(case) = cases.next_case()? {
            let solution = solve(&case, &Options::new(), budget);
            solution.stop.map_or(Ok(()), Err)?;
            costs.push(solution.team.map(|team| team.cost));
        }
        Ok(())
    }
}

impl Answer for Payrolls {
    fn write(&mut self, format: Format, _: Style, out: &mut dyn Write) -> Result<(), Error> {
        if format == Format::Json {
            return write_json(self, out);
        }
        for cost in &self.costs {
            match cost {
                Some(cost) => writeln!(out, "{cost}")?,
                None => writeln!(out, "impossible")?,
            }
        }
        Ok(())
    }

    fn verdict(&self) -> Verdict {
        Verdict::Answered.unless_stopped(self.stop)
    }

    fn when_cut_short(&self, format: Format) -> WhenCutShort {
        WhenCutShort::misleads_unless(format, &[Format::Json])
    }
}
