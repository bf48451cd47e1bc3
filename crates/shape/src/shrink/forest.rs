//! A depth-first spanning forest, which says where each removed vertex of a graph is merged.

/// A spanning forest.
pub struct Forest {
    /// The vertices in preorder, so that each subtree is contiguous.
    pub order: Vec<usize>,
    /// Each vertex's parent. A root is its own parent.
    parents: Vec<usize>,
}

impl Forest {
    /// The walk starts at `first`, if that is given, and then at each least vertex not yet met.
    pub fn new(vertices: usize, edges: &[[usize; 2]], first: Option<usize>) -> Self {
        let mut arcs: Vec<_> = edges.iter().flat_map(|&[u, v]| [(u, v), (v, u)]).collect();
        arcs.sort_unstable();
        let (mut order, mut parents) = (Vec::new(), vec![usize::MAX; vertices]);
        let roots = (0..vertices).rev().chain(first);
        let mut stack: Vec<_> = roots.map(|root| (root, root)).collect();
        while let Some((parent, vertex)) = stack.pop() {
            if parents[vertex] == usize::MAX {
                parents[vertex] = parent;
                order.push(vertex);
                let start = |vertex| arcs.partition_point(|&(from, _)| from < vertex);
                stack.extend(arcs[start(vertex)..start(vertex + 1)].iter().rev());
            }
        }
        Self { order, parents }
    }

    /// Gives each vertex without a number that of its nearest ancestor with one, or else of the
    /// first such vertex in its tree. This contracts edges, so a tree stays a tree.
    pub fn contract(&self, numbers: &mut [Option<usize>]) {
        for tree in self.order.chunk_by(|_, &next| self.parents[next] != next) {
            numbers[tree[0]] = tree.iter().find_map(|&vertex| numbers[vertex]);
            for &vertex in tree {
                numbers[vertex] = numbers[vertex].or(numbers[self.parents[vertex]]);
            }
        }
    }
}
