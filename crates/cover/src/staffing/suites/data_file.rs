//! coverage.py's data file, `.coverage`. Unlike its reports, it says which test took each arc.

use hardnut_budget::Budget;
use hardnut_input::database::{Database, Fault, Row};
use hardnut_input::{Cause, Error, Files, Setting, Source, message};
use rustc_hash::FxHashMap;

use super::measurement::{BYTES_PER_STEP, Measurement, Origin, Reached, Step};
use super::paths::SEPARATORS;
use super::{Scope, recipe, recipe_for_branches};
use crate::staffing::NamedInstance;

/// That of every release since coverage.py 5.0.
const SCHEMA_VERSION: i64 = 7;
const TABLES: [&str; 5] = ["meta", "file", "context", "line_bits", "arc"];
/// A path or a context in a hash table, beside its text.
const BYTES_PER_NAME: u64 = 128;

pub(in crate::staffing) fn read_data_file(
    source: Source,
    files: &dyn Files,
    scope: &Scope,
    budget: &Budget,
) -> Result<NamedInstance, Error> {
    let file = source.name().to_owned();
    budget.report("reading the coverage data", None);
    let database = Database::load(source, budget)?;
    check_schema(&database, &file)?;
    let has_arcs = has_arcs(&database)?;
    if scope.branches && !has_arcs {
        let cause = "the tests were measured without branch coverage. To measure with it:";
        return Err(Error::invalid(&file, message!("{cause}\n", recipe_for_branches())));
    }
    let mut reader = Reader::new(&database, Measurement::new(&file, budget))?;
    if has_arcs {
        reader.read_arcs(scope.branches)?;
    } else {
        reader.read_lines()?;
    }
    let mut measurement = reader.finish();
    drop(database);
    shorten_paths(&mut measurement.sources, files);
    let mut problem = measurement.into_problem(Origin::DataFile, scope, budget)?;
    if has_arcs && !scope.branches {
        problem.notes.push(message!("to keep every arc as well, add ", Setting::on("branches")));
    }
    Ok(problem)
}

fn check_schema(database: &Database, file: &str) -> Result<(), Error> {
    let with_advice = |cause: &str| {
        let advice = "For a table, export it as CSV. For a test suite, run:";
        Error::invalid(file, message!("{cause}. {advice}\n", recipe()))
    };
    let has_version =
        database.has_plain_table("coverage_schema").map_err(|error| match error.cause() {
            Cause::Invalid(cause) => with_advice(cause),
            _ => error,
        })?;
    if !has_version {
        return Err(with_advice("this is an SQLite database, and no data file of coverage.py"));
    }
    let mut version = None;
    database.scan("SELECT version FROM coverage_schema", |row| {
        version = Some(row.get(0)?);
        Ok(())
    })?;
    let version: i64 = version.ok_or_else(|| database.damaged("its schema has no version"))?;
    if version != SCHEMA_VERSION {
        let cause = format!("the schema has version {version}, and only {SCHEMA_VERSION} is read");
        return Err(Error::invalid(file, message!("{cause}; use the JSON report:\n", recipe())));
    }
    for table in TABLES {
        if !database.has_plain_table(table)? {
            return Err(database.damaged(&format!("it has no plain table {table}")));
        }
    }
    Ok(())
}

fn has_arcs(database: &Database) -> Result<bool, Error> {
    let mut has_arcs = false;
    database.scan("SELECT value = '1' FROM meta WHERE key = 'has_arcs'", |row| {
        has_arcs = row.get(0)?;
        Ok(())
    })?;
    Ok(has_arcs)
}

struct Reader<'a> {
    database: &'a Database,
    measurement: Measurement,
    /// By the ids of the database, as is `contexts`.
    sources: FxHashMap<i64, SourceFile>,
    contexts: FxHashMap<i64, Context>,
}

struct SourceFile {
    path: String,
    contexts_of_steps: FxHashMap<Step, Vec<u32>>,
}

struct Context {
    name: String,
    /// Its number in the measurement, once it has run something. One that never does is no test.
    number: Option<u32>,
}

impl<'a> Reader<'a> {
    fn new(database: &'a Database, mut measurement: Measurement) -> Result<Self, Error> {
        let mut read_name = |row: &Row<'_>| -> Result<(i64, String), Fault> {
            let name: String = row.get(1)?;
            measurement.roster.grow(BYTES_PER_NAME + name.len() as u64)?;
            Ok((row.get(0)?, name))
        };
        let mut sources = FxHashMap::default();
        database.scan("SELECT id, path FROM file", |row| {
            let (id, path) = read_name(row)?;
            sources.insert(id, SourceFile { path, contexts_of_steps: FxHashMap::default() });
            Ok(())
        })?;
        let mut contexts = FxHashMap::default();
        database.scan("SELECT id, context FROM context", |row| {
            let (id, name) = read_name(row)?;
            contexts.insert(id, Context { name, number: None });
            Ok(())
        })?;
        Ok(Self { database, measurement, sources, contexts })
    }

    fn read_arcs(&mut self, wants_arcs: bool) -> Result<(), Error> {
        self.database.scan("SELECT file_id, context_id, fromno, tono FROM arc", |row| {
            let from: i32 = row.get(2)?;
            let to: i32 = row.get(3)?;
            if wants_arcs {
                return self.add(row, [Step::Arc(from, to)]);
            }
            let lines = [from, to].into_iter().filter(|&line| line > 0);
            self.add(row, lines.map(|line| Step::Line(line as u32)))
        })
    }

    /// Bit `b` of byte `n` in `numbits` says whether line `8 n + b` ran.
    fn read_lines(&mut self) -> Result<(), Error> {
        self.database.scan("SELECT file_id, context_id, numbits FROM line_bits", |row| {
            let numbits: Vec<u8> = row.get(2)?;
            let bytes = (0u32..).zip(numbits).filter(|&(_, byte)| byte != 0);
            let lines = bytes.flat_map(|(index, byte)| {
                (0..8).filter(move |bit| byte >> bit & 1 == 1).map(move |bit| 8 * index + bit)
            });
            self.add(row, lines.map(Step::Line))
        })
    }

    /// `row` begins with the ids of a file and a context.
    fn add(&mut self, row: &Row<'_>, steps: impl IntoIterator<Item = Step>) -> Result<(), Fault> {
        let source = self.sources.get_mut(&row.get(0)?);
        let context = self.contexts.get_mut(&row.get(1)?);
        let (Some(source), Some(context)) = (source, context) else {
            return Err(self.database.damaged("a row names an unknown file or context").into());
        };
        for step in steps {
            let number = match context.number {
                Some(number) => number,
                None => *context.number.insert(self.measurement.context(&context.name)?),
            };
            let contexts = source.contexts_of_steps.entry(step).or_default();
            if contexts.is_empty() {
                self.measurement.roster.grow(2 * BYTES_PER_STEP)?;
            }
            // A line comes once for each arc at it, and the rows of a context are mostly together.
            if contexts.last() != Some(&number) {
                contexts.push(number);
                self.measurement.roster.reserve_holdings(1)?;
            }
        }
        Ok(())
    }

    fn finish(self) -> Measurement {
        let mut measurement = self.measurement;
        for SourceFile { path, contexts_of_steps } in self.sources.into_values() {
            let steps = contexts_of_steps.into_iter();
            let mut steps: Vec<_> =
                steps.map(|(step, contexts)| Reached { step, contexts }).collect();
            steps.sort_unstable_by_key(|reached| reached.step);
            measurement.sources.push((path, steps));
        }
        measurement.sources.sort_by(|(one, _), (other, _)| one.cmp(other));
        measurement
    }
}

/// A data file has absolute paths, unless `relative_files` was set, where a report has them from
/// the folder in which it was made. That folder is taken to be the one from which `files` finds the
/// sources. If it finds none, the paths begin at the deepest folder that holds them all.
///
/// `sources` are sorted, so what the first and the last begin with is common to all.
fn shorten_paths(sources: &mut [(String, Vec<Reached>)], files: &dyn Files) {
    /// No system allows a longer path, and each of its folders is tried.
    const MAX_PATH_BYTES: usize = 32_767;

    let (Some((first, _)), Some((last, _))) = (sources.first(), sources.last()) else { return };
    let has_drive = matches!(first.as_bytes(), [_, b':', b'\\' | b'/', ..]);
    if !(first.starts_with(SEPARATORS) || has_drive) || first.len() > MAX_PATH_BYTES {
        return;
    }
    let cuts = first.match_indices(SEPARATORS).map(|(at, _)| at + 1);
    let cuts: Vec<usize> = cuts.filter(|&cut| last.starts_with(&first[..cut])).collect();
    let is_found = |path: &str| !path.starts_with(SEPARATORS) && files.exists(path);
    let found = cuts.iter().find(|&&cut| is_found(&first[cut..]) && is_found(&last[cut..]));
    let Some(&cut) = found.or(cuts.iter().rev().nth(1)) else { return };
    for (path, _) in sources {
        path.drain(..cut);
    }
}
