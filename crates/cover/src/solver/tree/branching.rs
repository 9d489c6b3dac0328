//! The branching rule: which column to take in one child, and to drop in the other.

use super::node::{Node, Relaxation};
use super::pseudocosts::{Branch, Pseudocosts};
use crate::solver::bounds::pricing::reduced_cost;

/// The column to branch on, and its sides for dropping and for taking if they can be measured.
pub(super) struct Branching {
    pub(super) column: u32,
    pub(super) sides: [Option<Branch>; 2],
}

/// A free column, unless every need is met or one cannot be.
pub(super) fn choose(node: &Node, pseudocosts: &Pseudocosts) -> Option<Branching> {
    let unmeasured = || Some(Branching { column: by_duals(node)?, sides: [None; 2] });
    by_pseudocosts(node, pseudocosts).or_else(unmeasured)
}

/// The fractional column with the greatest product of the gains expected in its two children
/// (Achterberg, 2007). Unlike a sum, a product is small if either child is as hard as its parent.
fn by_pseudocosts(node: &Node, pseudocosts: &Pseudocosts) -> Option<Branching> {
    let Relaxation::Simplex(simplex) = &node.relaxation else { return None };
    let problem = node.problem();
    let objective = simplex.objective();
    let free = simplex.fractional().filter(|&(column, _)| node.partial.is_free(column));
    let scored = free.map(|(column, value)| {
        let candidate = problem.candidates[column as usize];
        let cost = problem.costs[column as usize] as f64;
        // A rule of thumb: a dear column with many rows disturbs the solution most, and more so if
        // the basis is stiff around it. To take a column hurts even when most of it was taken.
        let rows = problem.column(column).len() as f64;
        let size = (1.0 + cost) * ((1.0 + rows) / simplex.weight(column).sqrt()).sqrt();
        let down = Branch { candidate, taken: false, leverage: value * size, objective };
        let leverage = (1.0 - value).sqrt() * size;
        let up = Branch { candidate, taken: true, leverage, objective };
        let score = pseudocosts.estimate(down) * pseudocosts.estimate(up);
        (score, Branching { column, sides: [Some(down), Some(up)] })
    });
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, choice)| choice)
}

/// For a node with no fractional column to go by, as after an ascent. The unmet row with the
/// largest dual is the dearest to meet, and its free holder with the least reduced cost is the
/// likeliest to meet it.
fn by_duals(node: &Node) -> Option<u32> {
    let problem = node.problem();
    let duals = node.duals();
    let rows = node.partial.unmet_rows().into_iter().map(|row| row as usize);
    let dearest = rows.max_by(|&a, &b| duals[a].total_cmp(&duals[b]))?;
    let free = problem.rows()[dearest].iter().filter(|&&column| node.partial.is_free(column));
    let priced = free.map(|&column| (reduced_cost(problem, column, duals), column));
    priced.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, column)| column)
}
