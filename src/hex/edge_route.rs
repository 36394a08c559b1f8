//! A route along the edges of cells, such as a river between them.

use super::{Cell, Edge, Orientation};

/// A corner, as the three cells that meet there.
type Corner = [Cell; 3];

/// Three times the corner's place, which is then in integers.
fn place(corner: Corner) -> (i64, i64) {
    let sum = |of: fn(Cell) -> i32| corner.into_iter().map(|it| i64::from(of(it))).sum();
    (sum(|it| it.x), sum(|it| it.y))
}

impl Orientation {
    fn end_corners(self, (cell, side): Edge) -> [Corner; 2] {
        let beyond = |side: usize| self.beyond((cell, side % 6));
        [side + 5, side + 1].map(|next| [cell, beyond(side), beyond(next)])
    }

    /// The square of the distance between two corners, in a unit of its own.
    fn apart(self, a: Corner, b: Corner) -> i64 {
        let (a, b) = (place(a), place(b));
        let (across, along) = self.swap((a.0 - b.0, a.1 - b.1));
        3 * across * across + along * along
    }

    /// The edges from each of `stops` to the next, all included, as near to straight lines as can be.
    pub(crate) fn along_edges(self, stops: &[Edge]) -> Vec<Edge> {
        let mut edges = vec![stops[0]];
        // The route may leave its first edge by either end, and each later one by the end that it did not enter.
        let mut exits = self.end_corners(stops[0]).to_vec();
        for &stop in &stops[1..] {
            let ends = self.end_corners(stop);
            let pairs = exits.iter().flat_map(|&from| [(from, 0), (from, 1)]);
            let (from, end) = pairs
                .min_by_key(|&(from, end)| self.apart(from, ends[end]))
                .expect("two ends");
            edges.extend(self.straight_walk(from, ends[end]));
            edges.push(stop);
            exits = vec![ends[1 - end]];
        }
        edges
    }

    /// The "straight walk" through the triangles that the cells' centres make. Each triangle holds one corner,
    /// and each of its sides crosses one edge.
    fn straight_walk(self, mut at: Corner, to: Corner) -> Vec<Edge> {
        let (start, end) = (place(at), place(to));
        let way = (end.0 - start.0, end.1 - start.1);
        let is_left = |cell: Cell| {
            let (x, y) = place([cell; 3]);
            way.0 * (y - start.1) >= way.1 * (x - start.0)
        };
        let mut edges = Vec::new();
        while place(at) != end {
            // The line crosses two of the triangle's sides, and goes out by the one that lies ahead.
            let leads_on = |&[a, b, c]: &Corner| {
                let turn = i64::from((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
                is_left(a) != is_left(b) && is_left(b) == (turn > 0)
            };
            let [a, b, c] = at;
            let sides = [[a, b, c], [b, c, a], [c, a, b]];
            let [a, b, c] = sides.into_iter().find(leads_on).expect("a side ahead");
            edges.push((a, self.side(a, b).expect("neighbours")));
            at = [a, b, Cell::new(a.x + b.x - c.x, a.y + b.y - c.y)];
        }
        edges
    }
}

#[test]
fn a_route_is_unbroken_and_keeps_near_its_line() {
    let mut random = fastrand::Rng::with_seed(34);
    for _ in 0..500 {
        let orientation = random
            .choice([Orientation::Flat, Orientation::Pointy])
            .unwrap();
        let stops = [(); 2].map(|()| {
            let x = random.i32(-9..9);
            (Cell::new(x, x + 2 * random.i32(-5..5)), random.usize(..6))
        });
        let edges = orientation.along_edges(&stops);
        assert_eq!([edges[0], edges[edges.len() - 1]], stops);
        for pair in edges.windows(2) {
            let [a, b] = [pair[0], pair[1]].map(|it| orientation.end_corners(it).map(place));
            assert!(a.iter().any(|end| b.contains(end)), "{stops:?}");
        }
        // Passing a cell takes two edges, or at most three.
        let cells = orientation.distance(stops[0].0, stops[1].0) as usize;
        assert!(edges.len() <= 3 * cells + 4, "{stops:?}");
    }
}
