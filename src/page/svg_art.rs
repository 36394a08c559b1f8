//! Plain SVG art, such as a game icon, as filled paths. Nothing that the file names is fetched.

use usvg::{
    FillRule, Group, ImageHrefResolver, Node, Paint, PaintOrder, Resolvers, Tree, roxmltree,
    tiny_skia_path::{self, PathSegment},
};

use crate::{
    geom::{Color, Path, Point, Rect, Segment, Size},
    limits,
    page::{Decoding, Picture, PictureError},
};

type Drawn<T> = Result<T, PictureError>;

/// Reads a PNG, a JPEG or an SVG.
pub fn any_picture(bytes: &[u8], decoding: Decoding) -> Drawn<Picture> {
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(256)]);
    if text.trim_start().starts_with('<') {
        read(bytes, decoding)
    } else {
        Picture::decode(bytes, decoding)
    }
}

fn read(bytes: &[u8], decoding: Decoding) -> Drawn<Picture> {
    let unreadable = |error: &dyn ToString| PictureError::Unreadable(error.to_string());
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let options = roxmltree::ParsingOptions {
        allow_dtd: true,
        ..Default::default()
    };
    let xml = roxmltree::Document::parse_with_options(text.trim_start(), options)
        .map_err(|it| unreadable(&it))?;
    // usvg would leave these out without a word.
    let is_hidden = |node: roxmltree::Node<'_, '_>| {
        let style = node.attribute("style").unwrap_or_default().replace(' ', "");
        node.attribute("display") == Some("none") || style.contains("display:none")
    };
    for node in xml
        .descendants()
        .filter(|it| !it.ancestors().any(is_hidden))
    {
        match node.tag_name().name() {
            "text" if node.descendants().any(|it| it.is_text()) => {
                return Err(PictureError::NotDrawn("text"));
            }
            "image" => return Err(PictureError::NotDrawn("image")),
            _ => {}
        }
    }
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = Tree::from_xmltree(&xml, &usvg::Options::default(), &Resolvers { image_href })
        .map_err(|it| unreadable(&it))?;
    let mut art = Art::default();
    art.add(tree.root(), 1.0)?;
    let size = Size::new(tree.size().width().into(), tree.size().height().into());
    let canvas = Rect::new(Point::ZERO, size);
    art.shapes
        .retain(|(path, color)| color.opacity() > 0.0 && path.bounds().meets(canvas));
    // Nothing clips a shape that sticks out of the canvas, so the picture grows to hold it.
    let whole = Rect::of_all(art.shapes.iter().map(|(path, _)| path.bounds())).union(canvas);
    Ok(Picture::of_shapes(art.shapes, whole, decoding))
}

#[derive(Default)]
struct Art {
    shapes: Vec<(Path, Color)>,
    points: usize,
}

impl Art {
    fn add(&mut self, group: &Group, opacity: f32) -> Drawn<()> {
        if group.mask().is_some() {
            return Err(PictureError::NotDrawn("mask"));
        } else if !group.filters().is_empty() {
            return Err(PictureError::NotDrawn("filter"));
        } else if !is_whole(group) {
            return Err(PictureError::NotDrawn("clipPath"));
        }
        let opacity = opacity * group.opacity().get();
        for node in group.children() {
            match node {
                Node::Group(inner) => self.add(inner, opacity)?,
                Node::Path(shape) if shape.is_visible() => self.add_shape(shape, opacity)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// A line becomes the area that it covers, which keeps its caps, its joins and its dashes.
    fn add_shape(&mut self, shape: &usvg::Path, opacity: f32) -> Drawn<()> {
        let transform = shape.abs_transform();
        let first = self.shapes.len();
        if let Some(fill) = shape.fill() {
            let mut area = self.path(shape.data(), transform)?;
            if fill.rule() == FillRule::EvenOdd {
                area = with_holes(&area);
            }
            self.shapes
                .push((area, color(fill.paint(), opacity * fill.opacity().get())?));
        }
        if let Some(stroke) = shape.stroke() {
            let pen = stroke.to_tiny_skia();
            // Curves must be smooth when a small icon is printed large.
            let detail = 1000.0
                / shape
                    .stroke_bounding_box()
                    .map_or(1.0, |it| it.width().max(it.height()));
            let dashed = pen
                .dash
                .as_ref()
                .and_then(|dash| shape.data().dash(dash, detail));
            if let Some(area) = dashed.as_ref().unwrap_or(shape.data()).stroke(&pen, detail) {
                let area = self.path(&area, transform)?;
                self.shapes.push((
                    area,
                    color(stroke.paint(), opacity * stroke.opacity().get())?,
                ));
            }
        }
        if shape.paint_order() == PaintOrder::StrokeAndFill {
            self.shapes[first..].reverse();
        }
        Ok(())
    }

    fn path(&mut self, data: &tiny_skia_path::Path, transform: usvg::Transform) -> Drawn<Path> {
        self.points += data.points().len();
        if self.points > limits::ART_POINTS {
            return Err(PictureError::TooDetailed);
        }
        let point = |mut at: tiny_skia_path::Point| {
            transform.map_point(&mut at);
            Point::new(at.x.into(), at.y.into())
        };
        let mut path = Path::default();
        for segment in data.segments() {
            path.push(match segment {
                PathSegment::MoveTo(to) => Segment::Move(point(to)),
                PathSegment::LineTo(to) => Segment::Line(point(to)),
                PathSegment::QuadTo(pull, to) => {
                    let from = path.points().last().copied().unwrap_or(Point::ZERO);
                    let (pull, to) = (point(pull), point(to));
                    Segment::Cubic(from.toward(pull, 2.0 / 3.0), to.toward(pull, 2.0 / 3.0), to)
                }
                PathSegment::CubicTo(a, b, to) => Segment::Cubic(point(a), point(b), point(to)),
                PathSegment::Close => Segment::Close,
            });
        }
        Ok(path)
    }
}

/// Whether the clip path of `group`, if it has one, cuts nothing off. Editors often clip to the canvas.
fn is_whole(group: &Group) -> bool {
    let (Some(clip), Some(ink)) = (group.clip_path(), group.stroke_bounding_box()) else {
        return true;
    };
    let mut node = clip.root().children();
    while let [Node::Group(inner)] = node {
        node = inner.children();
    }
    let [Node::Path(shape)] = node else {
        return false;
    };
    let place = clip.transform().pre_concat(shape.abs_transform());
    let Ok(area) = Art::default().path(shape.data(), place) else {
        return false;
    };
    let corners = [(ink.left(), ink.top()), (ink.right(), ink.bottom())];
    let ink = Rect::around(corners.map(|(x, y)| Point::new(x.into(), y.into())));
    let corners = ink.grown(-0.02 * ink.size().w.min(ink.size().h)).corners();
    clip.clip_path().is_none() && corners.iter().all(|&it| area.covers(it))
}

fn color(paint: &Paint, opacity: f32) -> Drawn<Color> {
    match paint {
        Paint::Color(it) => Ok(Color([
            it.red,
            it.green,
            it.blue,
            (255.0 * opacity).round() as u8,
        ])),
        Paint::LinearGradient(_) => Err(PictureError::NotDrawn("linearGradient")),
        Paint::RadialGradient(_) => Err(PictureError::NotDrawn("radialGradient")),
        Paint::Pattern(_) => Err(PictureError::NotDrawn("pattern")),
    }
}

/// An even-odd `area` for the non-zero rule that pages are filled by: each subpath inside an odd number of
/// others is made to run against them.
fn with_holes(area: &Path) -> Path {
    let parts = area.figures();
    let covers = Vec::from_iter(parts.iter().map(Path::coverage));
    let mut whole = Path::default();
    for (index, part) in parts.iter().enumerate() {
        let Some((start, end)) = part.chords().next() else {
            continue;
        };
        let others = covers
            .iter()
            .enumerate()
            .filter(|(other, _)| *other != index);
        let is_hole = others
            .filter(|(_, covers)| covers(start.toward(end, 0.5)))
            .count()
            % 2
            == 1;
        let turn = |(a, b): (Point, Point)| (a - start).across().dot(b - start);
        let is_clockwise = part.chords().map(turn).sum::<f64>() > 0.0;
        whole.append(&if is_clockwise == is_hole {
            reversed(part)
        } else {
            part.clone()
        });
    }
    whole
}

/// One closed subpath, from its end to its start.
fn reversed(part: &Path) -> Path {
    let mut from = Point::ZERO;
    let mut steps = vec![Segment::Close];
    for segment in part.segments() {
        from = match segment {
            Segment::Move(to) => to,
            Segment::Line(to) => {
                steps.push(Segment::Line(from));
                to
            }
            Segment::Cubic(a, b, to) => {
                steps.push(Segment::Cubic(b, a, from));
                to
            }
            Segment::Close => from,
        };
    }
    steps.push(Segment::Move(from));
    steps.into_iter().rev().collect()
}
