//! Lines and words read back from a finished PDF or SVG, with none of hexsheet's code.

use std::collections::HashMap;

use lopdf::{Object, content::Content};

use crate::folder::{project, text};

/// Millimetres from the top left.
pub type Point = (f64, f64);

pub struct Word {
    pub text: String,
    /// Where its baseline starts.
    pub at: Point,
    pub size: f64,
}

#[derive(Default)]
pub struct Drawn {
    pub size: Point,
    /// Stroked straight lines.
    pub lines: Vec<(Point, Point)>,
    pub words: Vec<Word>,
}

pub fn distance(a: Point, b: Point) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

#[derive(Default)]
struct Pen {
    start: Point,
    at: Point,
    lines: Vec<(Point, Point)>,
}

impl Pen {
    /// `verb` is SVG's letter.
    fn go(&mut self, verb: char, to: Point) {
        let to = if verb == 'Z' { self.start } else { to };
        match verb {
            'M' => self.start = to,
            'L' | 'Z' if to != self.at => self.lines.push((self.at, to)),
            _ => {}
        }
        self.at = to;
    }
}

impl Drawn {
    pub fn pdf_pages(bytes: &[u8]) -> Vec<Self> {
        let document = lopdf::Document::load_mem(bytes).unwrap();
        document.page_iter().map(|page| Self::pdf_page(&document, page)).collect()
    }

    pub fn pdf(bytes: &[u8]) -> Self {
        Self::pdf_pages(bytes).remove(0)
    }

    fn pdf_page(document: &lopdf::Document, page: lopdf::ObjectId) -> Self {
        let mm = |object: &Object| f64::from(object.as_float().unwrap()) * 25.4 / 72.0;
        let media = document.get_dictionary(page).unwrap().get(b"MediaBox").unwrap().as_array().unwrap();
        let mut drawn = Self { size: (mm(&media[2]), mm(&media[3])), ..Self::default() };
        let fonts = document.get_page_fonts(page).unwrap();
        let (mut pen, mut origins, mut line, mut font) = (Pen::default(), vec![(0.0, 0.0)], (0.0, 0.0), None);
        for step in Content::decode(&document.get_page_content(page)).unwrap().operations {
            let (operands, origin) = (&step.operands, *origins.last().unwrap());
            let pair = || (mm(&operands[operands.len() - 2]), mm(&operands[operands.len() - 1]));
            let on_page = |(x, y): Point| (origin.0 + x, drawn.size.1 - origin.1 - y);
            match step.operator.as_str() {
                "q" => origins.push(origin),
                "Q" => drop(origins.pop()),
                "cm" => *origins.last_mut().unwrap() = (origin.0 + pair().0, origin.1 + pair().1),
                "m" => pen.go('M', on_page(pair())),
                "l" => pen.go('L', on_page(pair())),
                "c" => pen.go('C', on_page(pair())),
                "h" => pen.go('Z', origin),
                "S" => drawn.lines.append(&mut pen.lines),
                "f" => pen.lines.clear(),
                "BT" => line = (0.0, 0.0),
                "Td" => line = (line.0 + pair().0, line.1 + pair().1),
                "Tf" => {
                    let encoding = fonts[operands[0].as_name().unwrap()].get_font_encoding(document).unwrap();
                    font = Some((encoding, mm(&operands[1])));
                }
                "TJ" => {
                    let (encoding, size) = font.as_ref().unwrap();
                    let codes = operands[0].as_array().unwrap().iter().filter_map(|it| it.as_str().ok());
                    let text = codes.map(|codes| lopdf::Document::decode_text(encoding, codes).unwrap()).collect();
                    drawn.words.push(Word { text, at: on_page(line), size: *size });
                }
                _ => {}
            }
        }
        drawn
    }

    /// Outlined words are read from their glyphs' numbers in PT Sans.
    pub fn svg(bytes: &[u8]) -> Self {
        let (source, font) = (text(bytes), std::fs::read(project("assets/fonts/PTSans-Regular.ttf")).unwrap());
        let (document, face) =
            (roxmltree::Document::parse(&source).unwrap(), ttf_parser::Face::parse(&font, 0).unwrap());
        let letters: HashMap<u16, char> = (' '..='ё').filter_map(|c| Some((face.glyph_index(c)?.0, c))).collect();
        let numbers = |text: &str| -> Vec<f64> {
            text.split(|c: char| !c.is_ascii_digit() && !".-".contains(c)).filter_map(|it| it.parse().ok()).collect()
        };
        let root = document.root_element();
        let [width, height] = ["width", "height"].map(|name| root.attribute(name).unwrap().strip_suffix("mm").unwrap());
        assert_eq!(root.attribute("viewBox").unwrap(), format!("0 0 {width} {height}"));
        let mut drawn = Self { size: (numbers(width)[0], numbers(height)[0]), ..Self::default() };
        for node in root.descendants() {
            let of = |name: &str| numbers(node.attribute(name).unwrap());
            if node.has_attribute("stroke") {
                let (data, mut pen) = (node.attribute("d").unwrap(), Pen::default());
                for (verb, rest) in data.matches(char::is_alphabetic).zip(data.split(char::is_alphabetic).skip(1)) {
                    let to = if let [.., x, y] = numbers(rest)[..] { (x, y) } else { pen.at };
                    pen.go(verb.parse().unwrap(), to);
                }
                drawn.lines.append(&mut pen.lines);
            } else if node.has_tag_name("text") {
                let text = node.text().unwrap().to_owned();
                drawn.words.push(Word { text, at: (of("x")[0], of("y")[0]), size: of("font-size")[0] });
            } else if node.has_attribute("transform") {
                let glyphs = node.children().filter_map(|it| it.attribute(("http://www.w3.org/1999/xlink", "href")));
                let text = glyphs.filter_map(|it| letters.get(&it.rsplit('-').next()?.parse().ok()?)).collect();
                let [x, y, scale] = of("transform")[..] else { panic!("a word is moved and scaled") };
                drawn.words.push(Word { text, at: (x, y), size: scale * f64::from(face.units_per_em()) });
            }
        }
        drawn
    }

    pub fn text(&self) -> String {
        self.words.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// The lines that are `length` long.
    pub fn lines_of(&self, length: f64) -> Vec<(Point, Point)> {
        self.lines.iter().copied().filter(|&(a, b)| (distance(a, b) - length).abs() < 0.005).collect()
    }

    /// The centres of the flat-topped cells that are `flats` across: halfway between two level edges.
    pub fn cells(&self, flats: f64) -> Vec<Point> {
        let edges = self.lines_of(flats / 3.0_f64.sqrt());
        let level = edges.iter().filter(|(a, b)| (a.1 - b.1).abs() < 0.005);
        let middles: Vec<Point> = level.map(|(a, b)| ((a.0 + b.0) / 2.0, a.1)).collect();
        let is_top = |top: &&Point| middles.iter().any(|&other| distance(other, (top.0, top.1 + flats)) < 0.01);
        middles.iter().filter(is_top).map(|top| (top.0, top.1 + flats / 2.0)).collect()
    }
}
