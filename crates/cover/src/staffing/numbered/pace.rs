//! The two formats of the PACE 2025 challenge. Each has a header, and then a record on each line.
//! A comment starts with `c`.

use hardnut_budget::{Budget, steps};
use hardnut_input::{Error, Line, Lines, Source};

use super::{Holders, MAX_COUNT, Tally, number, problem_of};
use crate::Instance;
use crate::staffing::NamedInstance;

/// What a header `p PROBLEM VERTICES RECORDS` says in one format.
struct Header {
    problem: &'static str,
    records: &'static str,
    least_records: u64,
}

const HITTING_SET: Header = Header { problem: "hs", records: "sets", least_records: 1 };
const DOMINATING_SET: Header = Header { problem: "ds", records: "edges", least_records: 0 };

/// A line of vertices for each set. Vertices are candidates, and sets skills.
pub(in crate::staffing) fn read_hgr(
    source: Source,
    encoding: Option<&str>,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    let mut tally = Tally::new(source.name(), budget);
    let mut holders = Holders::default();
    let lines = Lines::new(source, encoding)?;
    let vertices = HITTING_SET.read_all(lines, &mut tally, |line, vertices, tally| {
        for word in line.text.split_ascii_whitespace() {
            holders.candidates.push(vertex(line, word, vertices)?);
            tally.add(1)?;
        }
        holders.end_skill();
        Ok(())
    })?;
    let instance = holders.into_instance(&vec![1; vertices], &mut tally)?;
    Ok(without_costs(&tally.file, instance, "a hitting set instance"))
}

/// A line with the two ends of each edge. A vertex covers itself and its neighbours.
pub(in crate::staffing) fn read_gr(
    source: Source,
    encoding: Option<&str>,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    let mut tally = Tally::new(source.name(), budget);
    let mut edges = Vec::new();
    let lines = Lines::new(source, encoding)?;
    let vertices = DOMINATING_SET.read_all(lines, &mut tally, |line, vertices, tally| {
        let mut words = line.text.split_ascii_whitespace();
        let (Some(one), Some(other), None) = (words.next(), words.next(), words.next()) else {
            return Err(line.invalid("expected the two vertices of an edge"));
        };
        edges.push([vertex(line, one, vertices)?, vertex(line, other, vertices)?]);
        tally.add(2)
    })?;
    // The list of a vertex takes as much memory as a few numbers.
    tally.add(4 * vertices)?;
    let mut neighbourhoods: Vec<Vec<u32>> = (0..vertices as u32).map(|own| vec![own]).collect();
    for [one, other] in edges {
        neighbourhoods[one as usize].push(other);
        neighbourhoods[other as usize].push(one);
        tally.spend(2 * steps::LOOKUP)?;
    }
    let mut instance = Instance::with_needs(vec![1; vertices]);
    for neighbourhood in neighbourhoods {
        tally.spend(steps::RECORD + neighbourhood.len() as u64)?;
        let added = instance.add_candidate(1, neighbourhood);
        added.map_err(|error| Error::invalid(&tally.file, error))?;
    }
    Ok(without_costs(&tally.file, instance, "a dominating set instance"))
}

impl Header {
    /// Gives `read_record` each record and the number of vertices, and returns that number.
    fn read_all(
        &self,
        mut lines: Lines,
        tally: &mut Tally,
        mut read_record: impl FnMut(&Line<'_>, u64, &mut Tally) -> Result<(), Error>,
    ) -> Result<usize, Error> {
        let records = self.records;
        let mut sizes = None;
        let mut found = 0;
        while let Some(line) = lines.next_line()? {
            tally.add(1)?;
            if matches!(line.text.trim_start().as_bytes(), [] | [b'c', ..]) {
                continue;
            }
            let Some((vertices, count)) = sizes else {
                sizes = Some(self.read_sizes(&line)?);
                continue;
            };
            if found == count {
                let cause = format!("there are more {records} than the header's {count}");
                return Err(line.invalid(cause));
            }
            read_record(&line, vertices, tally)?;
            found += 1;
        }
        let (vertices, count) = sizes.ok_or_else(|| lines.invalid(self.expectation()))?;
        if found < count {
            let cause = format!("the input ends after {found} of its {count} {records}");
            return Err(lines.invalid(cause));
        }
        tally.borne_out(vertices, "vertices")
    }

    fn read_sizes(&self, line: &Line<'_>) -> Result<(u64, u64), Error> {
        let words: Vec<&str> = line.text.split_ascii_whitespace().take(5).collect();
        match words[..] {
            ["p", problem, vertices, count] if problem == self.problem => {
                let vertices = number(line, vertices, "the number of vertices", 1, MAX_COUNT)?;
                let what = format!("the number of {}", self.records);
                Ok((vertices, number(line, count, &what, self.least_records, MAX_COUNT)?))
            }
            _ => Err(line.invalid(self.expectation())),
        }
    }

    fn expectation(&self) -> String {
        let records = self.records.to_uppercase();
        format!("expected the header \"p {} VERTICES {records}\"", self.problem)
    }
}

/// The vertex that `word` numbers from 1, numbered from 0.
#[inline]
fn vertex(line: &Line<'_>, word: &str, vertices: u64) -> Result<u32, Error> {
    Ok(number(line, word, "a vertex", 1, vertices)? as u32 - 1)
}

fn without_costs(file: &str, instance: Instance, format: &str) -> NamedInstance {
    let mut problem = problem_of(file, instance, format);
    problem.has_costs = false;
    problem
}
