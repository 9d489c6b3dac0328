//! A truth table under a header, of which some columns are named as outputs.

use hardnut_budget::Budget;
use hardnut_input::{Error, Line, Lines, quoted};

use super::Reading;
use super::definition::cells;
use super::function::{Entries, check_names, size_limits};
use super::relations::{is_rule, refuse_failed_cell};
use crate::logic::{Cube, Entry, Function, Value};

const ANY_TWO_VALUES: [[Value; 2]; 3] =
    [[Value::Zero, Value::One], [Value::Zero, Value::Free], [Value::One, Value::Free]];

#[derive(Clone, Copy)]
enum Column {
    Input(usize),
    Output(usize),
}

/// A cell is 0, 1, or `x` or `-` for either value. Every row must be there.
pub(super) fn read(
    mut lines: Lines,
    outputs: &[String],
    budget: &Budget,
) -> Result<Reading<Function>, Error> {
    let file = lines.name().to_owned();
    let mut heading = None;
    let mut entries = Entries::new(budget);
    while let Some(line) = lines.next_line()? {
        refuse_failed_cell(line)?;
        let text = line.text.split('#').next().unwrap_or_default();
        let cells: Vec<&str> = text.split('|').flat_map(cells).collect();
        // A row of nothing but dashes has one in each cell, and a rule has longer runs.
        if cells.is_empty() || is_rule(text) && cells.iter().any(|&cell| cell != "-") {
            continue;
        }
        match &heading {
            None => heading = Some(header(&cells, outputs, line)?),
            Some((_, columns)) => {
                let pushed = entries.push(entry(&cells, columns, line)?, line.number);
                pushed.map_err(|stop| Error::stopped(&file, stop))?;
            }
        }
    }
    let (function, _) = heading.ok_or_else(|| lines.invalid("there is no table here"))?;
    let function = entries.complete(function, &ANY_TWO_VALUES, &file)?;
    match function.missing_row(budget).map_err(|stop| Error::stopped(&file, stop))? {
        None => Ok(Reading { content: function, notes: Vec::new() }),
        Some(row) => Err(lines.invalid(format!(
            "the truth table has no row for {row}; if it does not matter, list it with x"
        ))),
    }
}

/// The function without its entries, and what each column is.
fn header(
    cells: &[&str],
    outputs: &[String],
    line: Line<'_>,
) -> Result<(Function, Vec<Column>), Error> {
    if cells.len() > Function::MAX_INPUTS + Function::MAX_OUTPUTS {
        return Err(line.invalid(size_limits()));
    }
    let names: Vec<String> = cells.iter().copied().map(String::from).collect();
    // Another case will do, unless the header has the very name.
    let column_of = |output: &String| {
        let alike = names.iter().filter(|name| name.to_lowercase() == output.to_lowercase());
        alike.min_by_key(|name| *name != output).cloned().ok_or_else(|| {
            let header = quoted(&names.join(", "));
            line.invalid(format!("there is no column {} among {header}", quoted(output)))
        })
    };
    let outputs: Vec<String> = outputs.iter().map(column_of).collect::<Result<_, _>>()?;
    check_names(&names, line)?;
    let mut function = Function::without_outputs("T".into(), Vec::new());
    let mut columns = Vec::new();
    for name in names {
        if outputs.contains(&name) {
            columns.push(Column::Output(function.outputs.len()));
            function.outputs.push(name);
        } else {
            columns.push(Column::Input(function.inputs.len()));
            function.inputs.push(name);
        }
    }
    let has_room = (1..=Function::MAX_INPUTS).contains(&function.inputs.len())
        && function.outputs.len() <= Function::MAX_OUTPUTS;
    if let [only] = &function.outputs[..] {
        function.name.clone_from(only);
    }
    if has_room { Ok((function, columns)) } else { Err(line.invalid(size_limits())) }
}

fn entry(cells: &[&str], columns: &[Column], line: Line<'_>) -> Result<Entry, Error> {
    if cells.len() != columns.len() {
        let cause = format!("this row has {} cells, and the header {}", cells.len(), columns.len());
        return Err(line.invalid(cause));
    }
    let mut entry = Entry::on(Cube::WHOLE);
    for (&cell, &column) in cells.iter().zip(columns) {
        let value = match cell {
            "0" => Value::Zero,
            "1" => Value::One,
            "x" | "X" | "-" => Value::Free,
            _ => return Err(line.invalid(format!("{} is not 0, 1, x or -", quoted(cell)))),
        };
        match column {
            Column::Input(_) if value == Value::Free => {}
            Column::Input(input) => entry.cube = entry.cube.with(input, value == Value::One),
            Column::Output(output) => entry.set(output, value),
        }
    }
    Ok(entry)
}
