//! The [`OperatorSink`] for ordinary pages: printpdf's own operations.

use printpdf::{
    Codepoint, CurTransMat, ExtendedGraphicsStateId, FontId, Greyscale, Line, LineCapStyle,
    LineDashPattern, LineJoinStyle, LinePoint, Op, PaintMode, PdfFontHandle, Polygon, PolygonRing,
    Pt, Rgb, TextItem, WindingOrder, XObjectId, XObjectTransform,
};

use super::painter::{Kerned, OperatorSink, Paint};
use crate::geom::{Color, Path, Point, Segment};

pub struct Operations(pub Vec<Op>);

/// A thousandth of a point is finer than any printer, and keeps the numbers short.
fn short(value: f64) -> f32 {
    ((value * 1000.0).round() / 1000.0 + 0.0) as f32
}

fn point(point: Point) -> printpdf::Point {
    printpdf::Point {
        x: Pt(short(point.x)),
        y: Pt(short(point.y)),
    }
}

impl OperatorSink for Operations {
    fn save(&mut self) {
        self.0.push(Op::SaveGraphicsState);
    }

    fn restore(&mut self) {
        self.0.push(Op::RestoreGraphicsState);
    }

    fn matrix(&mut self, matrix: [f64; 6]) {
        self.0.push(Op::SetTransformationMatrix {
            matrix: CurTransMat::Raw(matrix.map(short)),
        });
    }

    fn round_lines(&mut self) {
        self.0.extend([
            Op::SetLineCapStyle {
                cap: LineCapStyle::Round,
            },
            Op::SetLineJoinStyle {
                join: LineJoinStyle::Round,
            },
        ]);
    }

    fn color(&mut self, color: Color, paint: Paint) {
        let [r, g, b] = color.rgb().map(|level| short(f64::from(level) / 255.0));
        let col = if color.is_grey() {
            printpdf::Color::Greyscale(Greyscale::new(r, None))
        } else {
            printpdf::Color::Rgb(Rgb::new(r, g, b, None))
        };
        self.0.push(if paint == Paint::Fill {
            Op::SetFillColor { col }
        } else {
            Op::SetOutlineColor { col }
        });
    }

    fn line(&mut self, width: f64, dash: &[f64]) {
        let offset = dash.first().map_or(0.0, |on| short(on / 2.0));
        let dash = LineDashPattern {
            offset,
            pattern: dash.iter().map(|&length| short(length)).collect(),
        };
        self.0.extend([
            Op::SetOutlineThickness {
                pt: Pt(short(width)),
            },
            Op::SetLineDashPattern { dash },
        ]);
    }

    fn state(&mut self, name: &str) {
        self.0.push(Op::LoadGraphicsState {
            gs: ExtendedGraphicsStateId(name.to_owned()),
        });
    }

    fn path(&mut self, path: &Path, place: impl Fn(Point) -> Point, paint: Paint) {
        let mut lines: Vec<Line> = Vec::new();
        let at = |to: Point, bezier: bool| LinePoint {
            p: point(place(to)),
            bezier,
        };
        for segment in path.segments() {
            match (segment, lines.last_mut()) {
                (Segment::Move(to), _) => lines.push(Line {
                    points: vec![at(to, false)],
                    is_closed: false,
                }),
                (Segment::Line(to), Some(line)) => line.points.push(at(to, false)),
                (Segment::Cubic(a, b, to), Some(line)) => {
                    line.points
                        .extend([at(a, true), at(b, true), at(to, false)])
                }
                (Segment::Close, Some(line)) => line.is_closed = true,
                (_, None) => {}
            }
        }
        if paint == Paint::Stroke {
            return self
                .0
                .extend(lines.into_iter().map(|line| Op::DrawLine { line }));
        }
        let rings = lines
            .into_iter()
            .map(|line| PolygonRing {
                points: line.points,
            })
            .collect();
        let mode = if paint == Paint::Fill {
            PaintMode::Fill
        } else {
            PaintMode::Clip
        };
        self.0.push(Op::DrawPolygon {
            polygon: Polygon {
                rings,
                mode,
                winding_order: WindingOrder::NonZero,
            },
        });
    }

    fn text_object(&mut self, is_open: bool) {
        self.0.push(if is_open {
            Op::StartTextSection
        } else {
            Op::EndTextSection
        });
    }

    fn font(&mut self, name: &str, size: f64) {
        self.0.push(Op::SetFont {
            font: PdfFontHandle::External(FontId(name.to_owned())),
            size: Pt(short(size)),
        });
    }

    fn glyphs(&mut self, step: Point, glyphs: &[Kerned]) {
        // printpdf puts an offset after its glyph, not before. `Fonts::embed` gives each glyph's text.
        let after = glyphs
            .iter()
            .skip(1)
            .map(|(back, _)| short(*back))
            .chain([0.0]);
        let glyphs = glyphs
            .iter()
            .zip(after)
            .map(|(&(_, gid), offset)| Codepoint {
                gid,
                offset,
                cid: Some(String::new()),
            });
        self.0.extend([
            Op::SetTextCursor { pos: point(step) },
            Op::ShowText {
                items: vec![TextItem::GlyphIds(glyphs.collect())],
            },
        ]);
    }

    fn object(&mut self, name: &str) {
        let transform = XObjectTransform {
            no_auto_scale: true,
            ..XObjectTransform::default()
        };
        self.0.push(Op::UseXobject {
            id: XObjectId(name.to_owned()),
            transform,
        });
    }
}
