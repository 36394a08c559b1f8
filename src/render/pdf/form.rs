//! The [`OperatorSink`] for dense and shared drawings: a form XObject's stream, compressed as it is written.

use std::collections::BTreeSet;

use super::{
    compress::Compressor,
    painter::{Kerned, OperatorSink, Paint},
};
use crate::{
    geom::{Color, Path, Point, Segment},
    render::number,
};

#[derive(Default)]
pub struct Form {
    pub stream: Compressor,
    /// The names of the forms and pictures that this form draws.
    pub objects: BTreeSet<String>,
}

impl Form {
    fn put(&mut self, operands: &[f64], operator: &str) {
        self.put_rounded(operands, 3, operator);
    }

    /// Coordinates are most of a file, so they get two decimals. A hundredth of a point is under 0.004 mm.
    fn put_points(&mut self, operands: &[f64], operator: &str) {
        self.put_rounded(operands, 2, operator);
    }

    fn put_rounded(&mut self, operands: &[f64], decimals: u32, operator: &str) {
        let out = self.stream.plain();
        for operand in operands {
            number::push(out, *operand, decimals);
            out.push(b' ');
        }
        out.extend_from_slice(operator.as_bytes());
        out.push(b'\n');
    }

    fn name(&mut self, name: &str) {
        self.stream
            .plain()
            .extend(b"/".iter().chain(name.as_bytes()).chain(b" "));
    }
}

impl OperatorSink for Form {
    fn save(&mut self) {
        self.put(&[], "q");
    }

    fn restore(&mut self) {
        self.put(&[], "Q");
    }

    fn matrix(&mut self, matrix: [f64; 6]) {
        self.put(&matrix, "cm");
    }

    fn round_lines(&mut self) {
        self.put(&[], "1 J 1 j");
    }

    fn color(&mut self, color: Color, paint: Paint) {
        let levels = color.rgb().map(|level| f64::from(level) / 255.0);
        let [grey, rgb] = if paint == Paint::Fill {
            ["g", "rg"]
        } else {
            ["G", "RG"]
        };
        if color.is_grey() {
            self.put(&levels[..1], grey)
        } else {
            self.put(&levels, rgb)
        }
    }

    fn line(&mut self, width: f64, dash: &[f64]) {
        self.put(&[width], "w [");
        self.put(dash, "]");
        self.put(&[dash.first().map_or(0.0, |on| on / 2.0)], "d");
    }

    fn state(&mut self, name: &str) {
        self.name(name);
        self.put(&[], "gs");
    }

    fn path(&mut self, path: &Path, place: impl Fn(Point) -> Point, paint: Paint) {
        let at = |point: Point| [place(point).x, place(point).y];
        for segment in path.segments() {
            match segment {
                Segment::Move(to) => self.put_points(&at(to), "m"),
                Segment::Line(to) => self.put_points(&at(to), "l"),
                Segment::Cubic(a, b, to) => self.put_points([a, b, to].map(at).as_flattened(), "c"),
                Segment::Close => self.put(&[], "h"),
            }
        }
        self.put(&[], ["f", "S", "W n"][paint as usize]);
    }

    fn text_object(&mut self, is_open: bool) {
        self.put(&[], if is_open { "BT" } else { "ET" });
    }

    fn font(&mut self, name: &str, size: f64) {
        self.name(name);
        self.put(&[size], "Tf");
    }

    fn glyphs(&mut self, step: Point, glyphs: &[Kerned]) {
        self.put(&[step.x, step.y], "Td");
        let out = self.stream.plain();
        out.extend_from_slice(b"[<");
        for &(back, code) in glyphs {
            if back != 0.0 {
                out.push(b'>');
                number::push(out, back, 2);
                out.push(b'<');
            }
            out.extend(
                [12, 8, 4, 0].map(|shift| b"0123456789abcdef"[usize::from(code >> shift & 15)]),
            );
        }
        self.put(&[], ">]TJ");
    }

    fn object(&mut self, name: &str) {
        if !self.objects.contains(name) {
            self.objects.insert(name.to_owned());
        }
        self.name(name);
        self.put(&[], "Do");
    }
}
