//! Positions and moves as data to draw from. Heaps, rows and columns count from 1.

use serde::Serialize;

/// What a position looks like.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Picture {
    /// Heaps of tokens.
    Heaps {
        /// What one is called: `heap` or `step`.
        noun: &'static str,
        /// How many tokens each has.
        sizes: Vec<u64>,
        /// What else matters, such as `at most 4 may be taken`.
        caption: Option<String>,
    },
    /// A board or a bar.
    Grid {
        /// Its rows from the top, all of one length.
        cells: Vec<Vec<Cell>>,
    },
    /// A graph.
    Graph {
        /// The names of the vertices that are still there.
        vertices: Vec<String>,
        /// The edges that are still there, as indices into `vertices`.
        edges: Vec<[usize; 2]>,
        /// Whether an edge leads only from its first vertex to its second.
        directed: bool,
        /// The index of the vertex that holds the token, or is the ground.
        marked: Option<usize>,
    },
    /// A position that has no shape, or is too large to draw.
    Words {
        /// Its description.
        text: String,
    },
}

impl Picture {
    /// A larger graph is described in words.
    pub(crate) const MOST_EDGES: usize = 200;
    const MOST_ROWS_OR_COLUMNS: u64 = 64;

    /// A grid of `cell(row, column)`, counted from 0; in words if it is too large.
    pub(crate) fn grid(rows: u64, columns: u64, cell: impl Fn(u64, u64) -> Cell) -> Self {
        if rows.max(columns) > Self::MOST_ROWS_OR_COLUMNS {
            return Self::Words { text: format!("{rows} rows by {columns} columns") };
        }
        let row = |row| (0..columns).map(|column| cell(row, column)).collect();
        Self::Grid { cells: (0..rows).map(row).collect() }
    }
}

/// One square of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cell {
    /// It is still in play.
    Free,
    /// It has been eaten or covered.
    Gone,
    /// It must not be eaten.
    Poison,
    /// It holds this many nuts.
    #[serde(untagged)]
    Nuts(u64),
}

/// A place in a [`Picture`] that a move changes: what a player would click to make it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Touch {
    /// A heap changes.
    Heap {
        /// Which.
        heap: usize,
        /// Its new size, or the two that it is split into.
        leaves: Vec<u64>,
    },
    /// A square is bitten or covered. Of many that go, it is the one that decides the rest.
    Cell {
        /// Its row.
        row: u64,
        /// Its column.
        column: u64,
    },
    /// A vertex is chosen, or moved to.
    Vertex {
        /// Its name.
        name: String,
    },
    /// An edge is cut.
    Edge {
        /// The names of its ends.
        ends: [String; 2],
    },
}
