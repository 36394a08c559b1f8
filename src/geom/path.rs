//! Outlines made of lines and cubic curves.

use super::{Point, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Segment {
    Move(Point),
    Line(Point),
    Cubic(Point, Point, Point),
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verb {
    Move,
    Line,
    Cubic,
    Close,
}

/// Verbs and points are kept apart, so that a line costs 17 bytes: a large board has a million.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    verbs: Vec<Verb>,
    points: Vec<Point>,
}

impl Path {
    pub fn line(from: Point, to: Point) -> Self {
        let mut path = Self::default();
        path.join(from, to);
        path
    }

    pub fn polyline(points: impl IntoIterator<Item = Point>) -> Self {
        let mut path = Self::default();
        for point in points {
            path.push(if path.is_empty() { Segment::Move(point) } else { Segment::Line(point) });
        }
        path
    }

    pub fn polygon(points: impl IntoIterator<Item = Point>) -> Self {
        let mut path = Self::polyline(points);
        path.push(Segment::Close);
        path
    }

    pub fn circle(centre: Point, radius: f64) -> Self {
        /// How far along the tangent a cubic's handles lie to draw a quarter circle.
        const HANDLE: f64 = 0.552_284_749_8;
        let mut spoke = Point::new(radius, 0.0);
        let mut path = Self::polyline([centre + spoke]);
        for _ in 0..4 {
            let next = spoke.across();
            path.push(Segment::Cubic(centre + spoke + next * HANDLE, centre + next + spoke * HANDLE, centre + next));
            spoke = next;
        }
        path.push(Segment::Close);
        path
    }

    pub fn push(&mut self, segment: Segment) {
        let (verb, points): (Verb, &[Point]) = match segment {
            Segment::Move(to) => (Verb::Move, &[to]),
            Segment::Line(to) => (Verb::Line, &[to]),
            Segment::Cubic(a, b, to) => (Verb::Cubic, &[a, b, to]),
            Segment::Close => (Verb::Close, &[]),
        };
        self.verbs.push(verb);
        self.points.extend_from_slice(points);
    }

    /// Adds a line, without lifting the pen if it starts where the path ends.
    pub fn join(&mut self, from: Point, to: Point) {
        if self.points.last() != Some(&from) || self.verbs.last() == Some(&Verb::Close) {
            self.push(Segment::Move(from));
        }
        self.push(Segment::Line(to));
    }

    pub fn append(&mut self, other: &Self) {
        self.verbs.extend_from_slice(&other.verbs);
        self.points.extend_from_slice(&other.points);
    }

    pub fn is_empty(&self) -> bool {
        self.verbs.is_empty()
    }

    pub fn points(&self) -> &[Point] {
        &self.points
    }

    pub fn segments(&self) -> impl Iterator<Item = Segment> {
        let mut at = 0;
        let mut next = move || {
            at += 1;
            self.points[at - 1]
        };
        self.verbs.iter().map(move |verb| match verb {
            Verb::Move => Segment::Move(next()),
            Verb::Line => Segment::Line(next()),
            Verb::Cubic => Segment::Cubic(next(), next(), next()),
            Verb::Close => Segment::Close,
        })
    }

    /// Holds the path; curves count with their handles.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.points.iter().copied())
    }

    pub fn shift(&mut self, by: Point) {
        self.points.iter_mut().for_each(|point| *point = *point + by);
    }

    /// The straight lines of the path, closing lines included, or `None` if it has a curve.
    pub fn lines(&self) -> Option<Vec<(Point, Point)>> {
        let (mut lines, mut start, mut pen) = (Vec::new(), Point::ZERO, Point::ZERO);
        for segment in self.segments() {
            match segment {
                Segment::Move(to) => (start, pen) = (to, to),
                Segment::Line(to) => lines.push((std::mem::replace(&mut pen, to), to)),
                Segment::Close => lines.push((std::mem::replace(&mut pen, start), start)),
                Segment::Cubic(..) => return None,
            }
        }
        Some(lines)
    }

    /// The path cut wherever the pen is lifted.
    pub fn figures(&self) -> Vec<Self> {
        let mut figures: Vec<Self> = Vec::new();
        for segment in self.segments() {
            match figures.last_mut() {
                Some(figure) if !matches!(segment, Segment::Move(_)) => figure.push(segment),
                _ => figures.push(Self::from_iter([segment])),
            }
        }
        figures
    }
}

impl FromIterator<Segment> for Path {
    fn from_iter<T: IntoIterator<Item = Segment>>(segments: T) -> Self {
        let mut path = Self::default();
        segments.into_iter().for_each(|segment| path.push(segment));
        path
    }
}
