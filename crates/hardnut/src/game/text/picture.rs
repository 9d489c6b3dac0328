use std::io::{self, Write};

use super::{command_line, write_paragraph};
use crate::game::{Cell, Drawing, Picture};
use crate::view::{Align, write_table};
use crate::{Style, printable};

/// A larger heap is shown by its size alone.
const MOST_TOKENS: u64 = 50;
const TOKENS_IN_A_GROUP: u64 = 5;

/// Each part of a sum, under its number if there are several.
pub(crate) fn write_drawings(
    parts: &[Drawing],
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    for (number, part) in (1..).zip(parts) {
        if parts.len() > 1 {
            let game = command_line(&part.position[..1]);
            writeln!(out, "{}", style.faint(format!("part {number}: {}", printable(&game))))?;
        }
        match &part.picture {
            Picture::Heaps { noun, sizes, caption } => {
                write_heaps(noun, sizes, style, out)?;
                if let Some(caption) = caption {
                    writeln!(out, "  {}", style.faint(format!("({caption})")))?;
                }
            }
            Picture::Grid { cells } => write_grid(cells, style, out)?,
            Picture::Graph { vertices, edges, directed, marked } => {
                write_graph(vertices, edges, *directed, *marked, style, out)?;
            }
            Picture::Words { text } => write_paragraph(text, "  ", style, out)?,
            _ => write_paragraph(&command_line(&part.position), "  ", style, out)?,
        }
    }
    Ok(())
}

fn write_heaps(noun: &str, sizes: &[u64], style: Style, out: &mut dyn Write) -> io::Result<()> {
    let token = |nth: u64| if nth.is_multiple_of(TOKENS_IN_A_GROUP) { "● " } else { "●" };
    let row = |(number, &size): (usize, &u64)| {
        let tokens =
            if size <= MOST_TOKENS { (1..=size).map(token).collect() } else { String::new() };
        vec![format!("{noun} {number}"), size.to_string(), tokens]
    };
    let rows: Vec<_> = (1..).zip(sizes).map(row).collect();
    write_table(&[("", Align::Left), ("", Align::Right), ("", Align::Left)], &rows, style, out)
}

fn write_grid(cells: &[Vec<Cell>], style: Style, out: &mut dyn Write) -> io::Result<()> {
    let Some(top_row) = cells.first().filter(|row| !row.is_empty()) else {
        return writeln!(out, "  nothing is left");
    };
    let symbol = |cell: &Cell| match cell {
        Cell::Gone => "·".to_owned(),
        Cell::Poison => "X".to_owned(),
        Cell::Nuts(count) => count.to_string(),
        _ => "■".to_owned(),
    };
    let row = |(number, row): (usize, &Vec<Cell>)| {
        [format!("{number}:")].into_iter().chain(row.iter().map(symbol)).collect::<Vec<_>>()
    };
    let rows: Vec<_> = (1..).zip(cells).map(row).collect();
    let numbers: Vec<_> = (1..=top_row.len()).map(|column| column.to_string()).collect();
    let headings = [""].into_iter().chain(numbers.iter().map(String::as_str));
    let columns: Vec<_> = headings.map(|heading| (heading, Align::Right)).collect();
    write_table(&columns, &rows, style, out)
}

fn write_graph(
    vertices: &[String],
    edges: &[[usize; 2]],
    directed: bool,
    marked: Option<usize>,
    style: Style,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (link, mark) = if directed { ("→", "● the token") } else { ("—", "(the ground)") };
    let mut rows = Vec::new();
    for (vertex, name) in vertices.iter().enumerate() {
        let other_end = |&[from, to]: &[usize; 2]| {
            (from == vertex).then_some(to).or((!directed && to == vertex).then_some(from))
        };
        let ends: Vec<_> = edges.iter().filter_map(other_end).map(|end| &*vertices[end]).collect();
        let links =
            if ends.is_empty() { String::new() } else { format!("{link} {}", ends.join(", ")) };
        let mark = if marked == Some(vertex) { mark } else { "" };
        rows.push(vec![name.clone(), links, mark.to_owned()]);
    }
    write_table(&[("", Align::Left); 3], &rows, style, out)
}
