//! Outlines made of lines and cubic curves.

use kurbo::{CubicBez, ParamCurve, ParamCurveExtrema};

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

#[derive(Clone, Copy)]
enum Stretch {
    Line(Point, Point),
    Curve(CubicBez),
}

/// An outline. Verbs and points are stored apart so that a line costs 17 bytes: a large board has a million.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    verbs: Vec<Verb>,
    points: Vec<Point>,
}

impl Path {
    pub fn line(from: Point, to: Point) -> Self {
        Self::polyline([from, to])
    }

    pub fn polyline(points: impl IntoIterator<Item = Point>) -> Self {
        let mut path = Self::default();
        for point in points {
            path.push(if path.is_empty() {
                Segment::Move(point)
            } else {
                Segment::Line(point)
            });
        }
        path
    }

    /// A path of `lines`. A line that starts where the previous one ends continues its subpath.
    pub fn of_lines(lines: impl IntoIterator<Item = (Point, Point)>) -> Self {
        let mut path = Self::default();
        lines.into_iter().for_each(|(from, to)| path.join(from, to));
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
            path.push(Segment::Cubic(
                centre + spoke + next * HANDLE,
                centre + next + spoke * HANDLE,
                centre + next,
            ));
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

    pub fn bounds(&self) -> Rect {
        if !self.verbs.contains(&Verb::Cubic) {
            return Rect::around(self.points.iter().copied());
        }
        Rect::of_all(self.stretches().map(|stretch| match stretch {
            Stretch::Line(from, to) => Rect::around([from, to]),
            Stretch::Curve(curve) => curve_bounds(curve),
        }))
    }

    /// Each line and curve with the point that it starts from.
    fn stretches(&self) -> impl Iterator<Item = Stretch> {
        let mut start = Point::ZERO;
        let mut pen = Point::ZERO;
        self.segments().filter_map(move |segment| {
            let from = pen;
            match segment {
                Segment::Move(to) => {
                    start = to;
                    pen = to;
                    return None;
                }
                Segment::Line(to) => pen = to,
                Segment::Close => pen = start,
                Segment::Cubic(a, b, to) => {
                    pen = to;
                    let [from, a, b, to] = [from, a, b, to].map(|point| (point.x, point.y));
                    return Some(Stretch::Curve(CubicBez::new(from, a, b, to)));
                }
            }
            Some(Stretch::Line(from, pen))
        })
    }

    /// The path flattened to straight lines.
    pub fn chords(&self) -> impl Iterator<Item = (Point, Point)> {
        /// Our curves are at most quarter circles, which this many chords follow to within 0.5%.
        const PER_CURVE: u8 = 8;
        self.stretches().flat_map(|stretch| {
            let count = match stretch {
                Stretch::Line(..) => 1,
                Stretch::Curve(_) => PER_CURVE,
            };
            (0..count).map(move |step| match stretch {
                Stretch::Line(from, to) => (from, to),
                Stretch::Curve(curve) => {
                    let from = curve.eval(f64::from(step) / f64::from(count));
                    let to = curve.eval(f64::from(step + 1) / f64::from(count));
                    (Point::new(from.x, from.y), Point::new(to.x, to.y))
                }
            })
        })
    }

    /// Whether a fill of the path covers `point`, by the non-zero winding rule.
    pub fn covers(&self, point: Point) -> bool {
        winding(self.chords(), point) != 0
    }

    /// A faster [`Self::covers`] for many points: it skips the subpaths whose bounds miss the point.
    pub fn coverage(&self) -> impl Fn(Point) -> bool + use<> {
        let with_bounds = |figure: Self| (figure.bounds(), Vec::from_iter(figure.chords()));
        let figures = Vec::from_iter(self.figures().into_iter().map(with_bounds));
        move |point| {
            let mut turns = 0;
            for (bounds, chords) in &figures {
                let is_level = bounds.top <= point.y && point.y <= bounds.bottom;
                if is_level && bounds.left <= point.x && point.x <= bounds.right {
                    turns += winding(chords.iter().copied(), point);
                }
            }
            turns != 0
        }
    }

    /// The path with every point moved by `place`.
    pub fn mapped(mut self, place: impl Fn(Point) -> Point) -> Self {
        self.points
            .iter_mut()
            .for_each(|point| *point = place(*point));
        self
    }

    /// A line through `points` with each corner rounded from the middle of one leg to the middle of
    /// the next.
    pub fn rounded(points: &[Point]) -> Self {
        let mut path = Self::polyline(points.iter().copied().take(1));
        for (index, three) in points.windows(3).enumerate() {
            let before = three[0].toward(three[1], 0.5);
            let after = three[2].toward(three[1], 0.5);
            if index == 0 {
                path.push(Segment::Line(before));
            }
            path.push(Segment::Cubic(
                before.toward(three[1], 0.75),
                after.toward(three[1], 0.75),
                after,
            ));
        }
        if let Some(&end) = points.last() {
            path.push(Segment::Line(end));
        }
        path
    }

    pub fn shift(&mut self, by: Point) {
        *self = std::mem::take(self).mapped(|point| point + by);
    }

    /// The straight lines of the path, closing lines included, or `None` if it has a curve.
    pub fn lines(&self) -> Option<Vec<(Point, Point)>> {
        (!self.verbs.contains(&Verb::Cubic)).then(|| self.chords().collect())
    }

    /// The subpaths: a new one starts at each `Move`.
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

fn curve_bounds(curve: CubicBez) -> Rect {
    let around = |a: kurbo::Point, b: kurbo::Point| {
        Rect::around([Point::new(a.x, a.y), Point::new(b.x, b.y)])
    };
    let ends = around(curve.p0, curve.p3);
    // A Bézier curve lies within the hull of its control points, which the ends' bounds usually hold.
    if ends.holds(around(curve.p1, curve.p2)) {
        return ends;
    }
    let kurbo::Rect { x0, y0, x1, y1 } = curve.bounding_box();
    Rect::around([Point::new(x0, y0), Point::new(x1, y1)])
}

/// The winding number of the closed `chords` round `point`.
fn winding(chords: impl Iterator<Item = (Point, Point)>, point: Point) -> i32 {
    let mut winding = 0;
    for (from, to) in chords {
        let side = (to - from).across().dot(point - from);
        if from.y <= point.y && to.y > point.y && side > 0.0 {
            winding += 1;
        } else if from.y > point.y && to.y <= point.y && side < 0.0 {
            winding -= 1;
        }
    }
    winding
}

impl FromIterator<Segment> for Path {
    fn from_iter<T: IntoIterator<Item = Segment>>(segments: T) -> Self {
        let mut path = Self::default();
        segments.into_iter().for_each(|segment| path.push(segment));
        path
    }
}

#[cfg(test)]
#[test]
fn a_curve_is_bounded_by_its_bulge_and_not_by_its_handles() {
    // With both handles at height 4, a cubic rises to three quarters of that.
    let [a, b, to] = [(0.0, 4.0), (1.0, 4.0), (1.0, 0.0)].map(|(x, y)| Point::new(x, y));
    let arch = Path::from_iter([Segment::Move(Point::ZERO), Segment::Cubic(a, b, to)]);
    assert_eq!(
        arch.bounds(),
        Rect::around([Point::ZERO, Point::new(1.0, 3.0)])
    );
}

#[cfg(test)]
#[test]
fn a_circle_is_bounded_by_its_square() {
    let centre = Point::new(3.0, -1.0);
    let square = Rect::around([centre]).grown(2.0);
    assert_eq!(Path::circle(centre, 2.0).bounds(), square);
}

#[cfg(test)]
#[test]
fn a_figure_that_runs_the_other_way_is_a_hole() {
    let square = |side: f64| Rect::around([Point::ZERO]).grown(side).corners();
    let mut frame = Path::polygon(square(2.0));
    frame.append(&Path::polygon(square(1.0).into_iter().rev()));
    let covers = frame.coverage();
    let found = [0.0, 1.5, 2.5].map(|x| covers(Point::new(x, 0.0)));
    assert_eq!(found, [false, true, false]);
}
