//! JUnit XML, for how long each test took and whether it passed.

use hardnut_budget::Budget;
use hardnut_input::table::{DecimalMark, Number};
use hardnut_input::{Error, Source, printable, quoted};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;

use crate::Role;
use crate::staffing::names::some_of;
use crate::staffing::{Problem, whole};

const MEMORY_PER_BYTE_OF_TEXT: u64 = 8;
/// Some tools print a float's noise, which would leave no room for the sum of exact costs.
const KEPT_DECIMALS: u32 = 9;

struct Case {
    class: String,
    name: String,
    nanoseconds: Option<u128>,
    has_failed: bool,
}

/// Makes each test's time its cost, and excludes the tests that failed.
pub(in crate::staffing) fn apply_junit(
    source: Source,
    problem: &mut Problem,
    budget: &Budget,
) -> Result<(), Error> {
    let file = source.name().to_owned();
    let text = whole::text(source, None, MEMORY_PER_BYTE_OF_TEXT, budget)?;
    let cases = read_cases(&String::from_utf8_lossy(&text), &file, budget)?;
    let index = Index::of(&cases);
    let (mut costs, mut failed) = (Vec::new(), Vec::new());
    for (candidate, id) in problem.labels.candidates.iter().enumerate() {
        let runs = index.runs_of(id);
        let total: Option<u128> = runs.iter().map(|run| run.nanoseconds).sum();
        let total = total.filter(|_| !runs.is_empty());
        costs.push(total.map(|total| Number::new(total, KEPT_DECIMALS)));
        if runs.iter().any(|run| run.has_failed) {
            failed.push(id.as_str());
            if problem.instance.role(candidate) == Role::Optional {
                problem.instance.set_role(candidate, Role::Excluded);
            }
        }
    }
    if !failed.is_empty() {
        let remark = "these tests failed, and are excluded unless you require them";
        problem.notes.push(format!("{remark}: {}", some_of(failed)));
    }
    problem.set_costs(&costs, &file)
}

/// A test may have several cases: pytest adds one for an error in teardown.
struct Index<'a> {
    by_full_name: FxHashMap<String, Vec<&'a Case>>,
    by_name: FxHashMap<&'a str, Vec<&'a Case>>,
}

impl<'a> Index<'a> {
    fn of(cases: &'a [Case]) -> Self {
        let mut index = Self { by_full_name: FxHashMap::default(), by_name: FxHashMap::default() };
        for case in cases {
            let full_name = format!("{}.{}", case.class, case.name);
            index.by_full_name.entry(full_name).or_default().push(case);
            index.by_name.entry(&case.name).or_default().push(case);
        }
        index
    }

    /// By pytest's rule, or else by a bare name that only one class has.
    fn runs_of(&self, id: &str) -> &[&'a Case] {
        let in_one_class = |runs: &&Vec<&Case>| runs.iter().all(|run| run.class == runs[0].class);
        let by_name = || self.by_name.get(id).filter(in_one_class);
        self.by_full_name.get(&full_name(id)).or_else(by_name).map_or(&[], Vec::as_slice)
    }
}

/// `tests/test_a.py::Group::test_b[x::y]` becomes `tests.test_a.Group.test_b[x::y]`. The way
/// back is not unique, so names are only ever mapped in this direction.
fn full_name(id: &str) -> String {
    let (path, parameters) = id.split_at(id.find('[').unwrap_or(id.len()));
    let Some((file, rest)) = path.split_once("::") else { return id.to_owned() };
    let module = file.strip_suffix(".py").unwrap_or(file).replace('/', ".");
    format!("{module}.{}{parameters}", rest.replace("::", "."))
}

fn read_cases(text: &str, file: &str, budget: &Budget) -> Result<Vec<Case>, Error> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let (mut cases, mut open_case, mut depth) = (Vec::new(), None, 0usize);
    let mut meter = budget.meter();
    loop {
        meter.spend(1).map_err(|stop| Error::stopped(file, stop))?;
        let event = reader.read_event();
        let invalid = |cause: &str| {
            let before = text.bytes().take(reader.buffer_position() as usize);
            let line = 1 + before.filter(|&byte| byte == b'\n').count() as u64;
            Error::invalid(file, printable(cause)).at_line(line)
        };
        match event.map_err(|error| invalid(&error.to_string()))? {
            Event::Start(tag) => {
                depth += 1;
                match (tag.name().into_inner(), &mut open_case) {
                    ("testcase", _) => open_case = Some(read_case(&tag).map_err(|e| invalid(&e))?),
                    ("failure" | "error", Some(case)) => case.has_failed = true,
                    _ => {}
                }
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                cases.extend(open_case.take_if(|_| tag.name().into_inner() == "testcase"));
            }
            Event::Eof if depth > 0 => return Err(invalid("the XML is cut short")),
            Event::Eof if cases.is_empty() => {
                return Err(invalid("there is no <testcase>, so this is not a JUnit report"));
            }
            Event::Eof => return Ok(cases),
            _ => {}
        }
    }
}

fn read_case(tag: &BytesStart<'_>) -> Result<Case, String> {
    let attribute = |name| {
        let attribute = tag.try_get_attribute(name).ok()??;
        Some(unescape(&attribute.value).ok()?.into_owned())
    };
    let duration = |time: String| {
        nanoseconds(&time).ok_or_else(|| format!("{} is not a time in seconds", quoted(&time)))
    };
    Ok(Case {
        class: attribute("classname").unwrap_or_default(),
        name: attribute("name").ok_or("the test case has no name")?,
        nanoseconds: attribute("time").map(duration).transpose()?,
        has_failed: false,
    })
}

fn nanoseconds(seconds: &str) -> Option<u128> {
    let mark = DecimalMark::shown_by(seconds).unwrap_or(DecimalMark::Point);
    let seconds = Number::parse(seconds, Some(mark)).ok().filter(|time| !time.negative)?;
    let divisor = 10u128.checked_pow(seconds.scale)?;
    let scaled = seconds.digits.checked_mul(10u128.pow(KEPT_DECIMALS))?.checked_add(divisor / 2)?;
    u64::try_from(scaled / divisor).ok().map(u128::from)
}
