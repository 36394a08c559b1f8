//! Points, sizes and upright rectangles.

use std::ops::{Add, Mul, Sub};

/// A position on the page, or a vector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length())
    }

    /// The perpendicular vector: this one rotated a quarter clockwise, as seen on the page.
    pub fn across(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// The point `share` of the way to `other`.
    pub fn toward(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Size {
    pub w: f64,
    pub h: f64,
}

impl Size {
    pub const fn new(w: f64, h: f64) -> Self {
        Self { w, h }
    }

    pub fn area(self) -> f64 {
        self.w * self.h
    }

    pub fn turned(self) -> Self {
        Self::new(self.h, self.w)
    }

    pub fn fits(self, room: Self) -> bool {
        self.w <= room.w + 1e-9 && self.h <= room.h + 1e-9
    }

    /// The largest size of the same proportions that fits in `room`.
    pub fn scaled_into(self, room: Self) -> Self {
        let scale = (room.w / self.w).min(room.h / self.h);
        Self::new(self.w * scale, self.h * scale)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    /// The rectangle that contains and meets nothing: the identity of [`Self::union`].
    pub const EMPTY: Self = Self {
        left: f64::MAX,
        top: f64::MAX,
        right: f64::MIN,
        bottom: f64::MIN,
    };

    pub fn new(corner: Point, size: Size) -> Self {
        Self {
            left: corner.x,
            top: corner.y,
            right: corner.x + size.w,
            bottom: corner.y + size.h,
        }
    }

    pub fn centred(centre: Point, size: Size) -> Self {
        Self::new(centre - Point::new(size.w, size.h) * 0.5, size)
    }

    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        Self::of_all(points.into_iter().map(|Point { x, y }| Self {
            left: x,
            top: y,
            right: x,
            bottom: y,
        }))
    }

    pub fn of_all(rects: impl IntoIterator<Item = Self>) -> Self {
        rects.into_iter().fold(Self::EMPTY, Self::union)
    }

    pub fn is_empty(self) -> bool {
        self.left > self.right || self.top > self.bottom
    }

    pub fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [
            Point::new(self.left, self.top),
            Point::new(self.right, self.top),
            Point::new(self.right, self.bottom),
            Point::new(self.left, self.bottom),
        ]
    }

    pub fn centre(self) -> Point {
        Point::new(self.left + self.right, self.top + self.bottom) * 0.5
    }

    pub fn size(self) -> Size {
        Size::new(self.right - self.left, self.bottom - self.top)
    }

    // This runs for every point of every path, and a build without LTO would not otherwise inline it.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn meets(self, other: Self) -> bool {
        self.left <= other.right
            && other.left <= self.right
            && self.top <= other.bottom
            && other.top <= self.bottom
    }

    pub fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The point of the rectangle that is nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        Point::new(
            point.x.max(self.left).min(self.right),
            point.y.max(self.top).min(self.bottom),
        )
    }

    /// Clips a line to the rectangle (Liang–Barsky). `None` if the line lies outside.
    pub fn cut(self, (from, to): (Point, Point)) -> Option<(Point, Point)> {
        let way = to - from;
        // Where the line enters and leaves the rectangle, as fractions of its length.
        let mut enter = 0.0_f64;
        let mut leave = 1.0_f64;
        let sides = [
            (-way.x, from.x - self.left),
            (way.x, self.right - from.x),
            (-way.y, from.y - self.top),
            (way.y, self.bottom - from.y),
        ];
        for (outward, room) in sides {
            if outward < 0.0 {
                enter = enter.max(room / outward);
            } else if outward > 0.0 {
                leave = leave.min(room / outward);
            } else if outward == 0.0 && room < 0.0 {
                return None;
            }
        }
        let end = if leave == 1.0 {
            to
        } else {
            from.toward(to, leave)
        };
        (enter <= leave).then_some((from.toward(to, enter), end))
    }

    /// Clips a polygon to the rectangle, for filling (Sutherland–Hodgman).
    pub fn crop(self, corners: &[Point]) -> Vec<Point> {
        let sides = [
            (Point::new(1.0, 0.0), self.left),
            (Point::new(-1.0, 0.0), -self.right),
            (Point::new(0.0, 1.0), self.top),
            (Point::new(0.0, -1.0), -self.bottom),
        ];
        let mut corners = corners.to_vec();
        for (inward, edge) in sides {
            let mut kept = Vec::new();
            for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let from_depth = from.dot(inward) - edge;
                let to_depth = to.dot(inward) - edge;
                if from_depth >= 0.0 {
                    kept.push(from);
                }
                if (from_depth < 0.0) != (to_depth < 0.0) {
                    kept.push(from.toward(to, from_depth / (from_depth - to_depth)));
                }
            }
            corners = kept;
        }
        corners
    }

    pub fn grown(self, by: f64) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    pub fn moved(self, by: Point) -> Self {
        Self {
            left: self.left + by.x,
            top: self.top + by.y,
            right: self.right + by.x,
            bottom: self.bottom + by.y,
        }
    }
}
