//! Trees and graphs, from sparse to complete.

use foldhash::HashSet;

use crate::model::Graph;
use crate::random::Random;

/// After this many refused edges in a row, the search turns to random pairs, and then to a list of
/// all pairs.
const MAX_REFUSALS: usize = 16;

/// The form of a tree, or of the tree that spans a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeForm {
    Random,
    Path,
    Star,
    Caterpillar,
    Binary,
    /// A path with a star at its end.
    Broom,
    /// A few paths from one vertex.
    Spider,
    /// Each parent is one of the last few vertices.
    Deep,
}

/// Where the edges outside a graph's spanning tree go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExtraEdges {
    Random,
    /// Within two parts, which a bridge joins if the graph must be connected.
    Halves,
    /// Between vertices that are near in the order of the tree, which makes many short cycles.
    Local,
    /// From the first vertex to the last, and then at random.
    Cycle,
    /// Between odd and even depths of the tree.
    Bipartite,
    /// Loops and parallel edges, where those are allowed.
    Repeats,
}

impl TreeForm {
    pub fn any(random: &mut Random) -> Self {
        use TreeForm::*;
        random.pick(&[
            Random,
            Random,
            Random,
            Path,
            Path,
            Star,
            Caterpillar,
            Binary,
            Broom,
            Spider,
            Deep,
        ])
    }

    /// The parent of one of `len` vertices, which comes before it.
    pub fn parent(self, vertex: usize, len: usize, random: &mut Random) -> usize {
        let half = len.div_ceil(2);
        match self {
            Self::Random => random.index(vertex),
            Self::Star => 0,
            Self::Binary => (vertex - 1) / 2,
            Self::Caterpillar if vertex >= half => random.index(half),
            Self::Broom if vertex >= half => half - 1,
            Self::Spider => vertex.saturating_sub(3 + len % 3),
            Self::Deep => vertex - 1 - random.index(vertex.min(3)),
            _ => vertex - 1,
        }
    }
}

impl ExtraEdges {
    pub fn any(random: &mut Random) -> Self {
        use ExtraEdges::*;
        random.pick(&[
            Random, Random, Halves, Halves, Local, Cycle, Bipartite, Repeats,
        ])
    }
}

/// Draws a graph on vertices that are numbered by their place in `labels`.
pub struct GraphBuilder<'a, F> {
    graph: &'a Graph,
    labels: Vec<i128>,
    /// Whether the other constraints allow an edge, as it is written.
    allows: F,
    random: &'a mut Random,
    /// Whether an edge with no direction is written either way round.
    flips: bool,
    /// The pairs that have an edge, if the graph may not repeat one.
    joined: HashSet<[u32; 2]>,
    edges: Vec<[i128; 2]>,
}

impl<'a, F: FnMut([i128; 2]) -> bool> GraphBuilder<'a, F> {
    /// A dag's edges go from earlier labels to later ones.
    pub fn new(graph: &'a Graph, labels: Vec<i128>, allows: F, random: &'a mut Random) -> Self {
        Self {
            graph,
            labels,
            allows,
            flips: !graph.is_dag && !random.one_in(4),
            random,
            joined: HashSet::default(),
            edges: Vec::new(),
        }
    }

    /// `count` edges, or fewer if no more were found.
    pub fn build(
        mut self,
        count: usize,
        tree_form: Option<TreeForm>,
        extra_edges: ExtraEdges,
    ) -> Vec<[i128; 2]> {
        let len = self.labels.len();
        self.edges.reserve(count);
        self.joined
            .reserve(if self.tracks_pairs() { count } else { 0 });
        let cut = match extra_edges {
            ExtraEdges::Halves if len > 1 => {
                [len / 2, 1 + self.random.index(len - 1)][self.random.index(2)]
            }
            _ => 0,
        };
        let mut is_odd = vec![false; len];
        if let Some(tree_form) = tree_form {
            for vertex in (1..len).take(count) {
                let parent = match vertex.checked_sub(cut) {
                    None => tree_form.parent(vertex, cut, self.random),
                    Some(0) if self.graph.is_connected => self.random.index(cut),
                    Some(0) => continue,
                    Some(within) => cut + tree_form.parent(within, len - cut, self.random),
                };
                is_odd[vertex] = !is_odd[parent];
                if !self.attach(vertex, parent) && self.graph.is_connected {
                    return self.edges;
                }
            }
        } else {
            is_odd.fill_with(|| self.random.one_in(2));
        }
        if self.edges.len() < count {
            match extra_edges {
                ExtraEdges::Cycle => self.join(0, len - 1),
                // Every form of tree has this edge, so it becomes a parallel edge.
                ExtraEdges::Repeats => self.join(0, 1 % len),
                _ => false,
            };
        }
        for extra_edges in [extra_edges, ExtraEdges::Random] {
            let (mut refused, mut last) = (0, [0, len - 1]);
            while self.edges.len() < count && refused < MAX_REFUSALS {
                let [a, b] = self.propose(extra_edges, cut, last);
                let fits = extra_edges != ExtraEdges::Bipartite || is_odd[a] != is_odd[b];
                refused = if fits && self.join(a, b) {
                    0
                } else {
                    refused + 1
                };
                last = [a, b];
            }
        }
        self.complete(count);
        self.edges
    }

    fn propose(&mut self, extra_edges: ExtraEdges, cut: usize, last: [usize; 2]) -> [usize; 2] {
        let (len, random) = (self.labels.len(), &mut *self.random);
        let a = random.index(len);
        match extra_edges {
            ExtraEdges::Halves if a < cut => [a, random.index(cut)],
            ExtraEdges::Halves => [a, cut + random.index(len - cut)],
            ExtraEdges::Local => [a, (a + 1 + random.index(4)).min(len - 1)],
            ExtraEdges::Repeats if random.one_in(2) => random.pick(&[last, last, [a, a]]),
            _ => [a, random.index(len)],
        }
    }

    /// Joins a vertex to the tree. If the constraints refuse, another parent or label is tried.
    fn attach(&mut self, vertex: usize, mut parent: usize) -> bool {
        for tries in 1..=4 * MAX_REFUSALS {
            if self.join(parent, vertex) {
                return true;
            }
            parent = match tries {
                1 => vertex - 1,
                2 => 0,
                _ => vertex - 1 - self.random.log_uniform(vertex as i128 - 1) as usize,
            };
            if tries % 8 == 0 {
                let later = vertex + self.random.index(self.labels.len() - vertex);
                self.labels.swap(vertex, later);
            }
        }
        false
    }

    /// Takes the last edges of a dense graph from a list of the pairs that are left.
    fn complete(&mut self, count: usize) {
        let len = self.labels.len() as u64;
        if self.edges.len() >= count || len * len > 32 * count as u64 + 1000 {
            return;
        }
        let pairs = (0..len as u32).flat_map(|b| (0..=b).map(move |a| [a, b]));
        let mut left: Vec<_> = pairs.filter(|pair| !self.joined.contains(pair)).collect();
        self.random.shuffle(&mut left);
        for [a, b] in left {
            if self.edges.len() < count {
                self.join(a as usize, b as usize);
            }
        }
        // A graph that may repeat edges needs only one that is allowed.
        while !self.graph.is_simple && (1..count).contains(&self.edges.len()) {
            self.edges.push(self.random.pick(&self.edges));
        }
    }

    /// Whether it must be known which vertices are joined.
    fn tracks_pairs(&self) -> bool {
        self.graph.is_simple && !self.graph.is_tree
    }

    fn join(&mut self, a: usize, b: usize) -> bool {
        let (graph, pair) = (self.graph, [a.min(b) as u32, a.max(b) as u32]);
        let tracks_pairs = self.tracks_pairs();
        if (a == b && (graph.is_simple || graph.is_dag))
            || (tracks_pairs && self.joined.contains(&pair))
        {
            return false;
        }
        let [u, v] = pair.map(|vertex| self.labels[vertex as usize]);
        let mut ways = [[u, v], [v, u]];
        if self.flips && self.random.one_in(2) {
            ways.reverse();
        }
        let mut ways = ways.into_iter().take(if graph.is_dag { 1 } else { 2 });
        let Some(edge) = ways.find(|&edge| (self.allows)(edge)) else {
            return false;
        };
        self.joined.extend(tracks_pairs.then_some(pair));
        self.edges.push(edge);
        true
    }
}
