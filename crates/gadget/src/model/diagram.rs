use rustc_hash::FxHashMap;

use super::Relation;

/// What the remaining columns of a relation may be, once the first few are known.
pub(crate) type Node = u16;

/// A relation as an automaton that reads a tuple column by column: an ordered decision diagram.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    children: Vec<[Node; 2]>,
    pub root: Node,
}

impl Diagram {
    /// No way to go on is allowed.
    pub const NOTHING: Node = 0;
    /// Every way to go on is allowed.
    pub const ANYTHING: Node = 1;

    /// O(2^arity).
    pub fn new(relation: &Relation) -> Self {
        let mut children = vec![[Self::NOTHING; 2], [Self::ANYTHING; 2]];
        let mut known: FxHashMap<[Node; 2], Node> = children.iter().copied().zip(0..).collect();
        let mut layer: Vec<Node> =
            (0..=relation.all_ones()).map(|tuple| relation.contains(tuple).into()).collect();
        while layer.len() > 1 {
            let (zeros, ones) = layer.split_at(layer.len() / 2);
            let parent = |(&zero, &one)| {
                *known.entry([zero, one]).or_insert_with(|| {
                    children.push([zero, one]);
                    (children.len() - 1) as Node
                })
            };
            layer = zeros.iter().zip(ones).map(parent).collect();
        }
        Self { children, root: layer[0] }
    }

    pub fn child(&self, node: Node, value: bool) -> Node {
        self.children[usize::from(node)][usize::from(value)]
    }
}
