//! Lines and words read back from a finished PDF or SVG, with none of hexsheet's code.

use std::{collections::HashMap, rc::Rc};

use lopdf::{Encoding, Object, content::Content};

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
    /// In a PDF, the middle of each round thing.
    pub curves: Vec<Point>,
}

const MM: f64 = 25.4 / 72.0;

type Matrix = [f64; 6];
const SAME: Matrix = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

fn apply(m: Matrix, (x, y): Point) -> Point {
    (m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5])
}

fn within(outer: Matrix, inner: Matrix) -> Matrix {
    let turn = [outer[0], outer[1], outer[2], outer[3], 0.0, 0.0];
    let [x, y, origin] = [(turn, 0), (turn, 2), (outer, 4)]
        .map(|(matrix, at)| apply(matrix, (inner[at], inner[at + 1])));
    [x.0, x.1, y.0, y.1, origin.0, origin.1]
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

/// A PDF, with each font and form parsed once, however often it is used.
struct Pdf<'a> {
    document: &'a lopdf::Document,
    skips_paths: bool,
    encodings: HashMap<*const Object, Rc<Encoding<'a>>>,
    forms: HashMap<*const lopdf::Stream, Rc<Content>>,
}

impl<'a> Pdf<'a> {
    fn encoding(&mut self, font: &'a Object) -> Rc<Encoding<'a>> {
        let parse = || {
            let dictionary = font.as_dict().unwrap();
            Rc::new(dictionary.get_font_encoding(self.document).unwrap())
        };
        self.encodings.entry(font).or_insert_with(parse).clone()
    }

    fn form(&mut self, form: &lopdf::Stream) -> Rc<Content> {
        let parse = || {
            let bytes = form.get_plain_content().unwrap();
            // Only stamps are drawn inside a form, and they hold no words.
            if self.skips_paths && !bytes.windows(3).any(|line| line == b"BT\n") {
                return Rc::new(Content { operations: vec![] });
            }
            let is_path = |line: &[u8]| matches!(line, [.., b' ', b'm' | b'l' | b'c', b'\n']);
            let lines = bytes.split_inclusive(|&byte| byte == b'\n');
            let kept = Vec::from_iter(lines.filter(|line| !(self.skips_paths && is_path(line))));
            Rc::new(Content::decode(&kept.concat()).unwrap())
        };
        self.forms.entry(form).or_insert_with(parse).clone()
    }
}

impl Drawn {
    pub fn pdf_pages(bytes: &[u8]) -> Vec<Self> {
        Self::read_pdf(bytes, false)
    }

    /// Only the words can be trusted. Nearly all of a long book's bytes are paths, which are slow to
    /// parse.
    pub fn pdf_words(bytes: &[u8]) -> Vec<Self> {
        Self::read_pdf(bytes, true)
    }

    fn read_pdf(bytes: &[u8], skips_paths: bool) -> Vec<Self> {
        let document = lopdf::Document::load_mem(bytes).unwrap();
        let mut pdf = Pdf {
            document: &document,
            skips_paths,
            encodings: HashMap::new(),
            forms: HashMap::new(),
        };
        document
            .page_iter()
            .map(|page| Self::pdf_page(&mut pdf, page))
            .collect()
    }

    pub fn pdf(bytes: &[u8]) -> Self {
        Self::pdf_pages(bytes).remove(0)
    }

    fn pdf_page(pdf: &mut Pdf, page: lopdf::ObjectId) -> Self {
        let own = pdf.document.get_dictionary(page).unwrap();
        let media = own.get(b"MediaBox").unwrap().as_array().unwrap();
        let [width, height] = [2, 3].map(|at| f64::from(media[at].as_float().unwrap()) * MM);
        let mut drawn = Self {
            size: (width, height),
            ..Self::default()
        };
        let content = Content::decode(&pdf.document.get_page_content(page)).unwrap();
        drawn.read(pdf, own, &content, [MM, 0.0, 0.0, -MM, 0.0, height]);
        drawn
    }

    /// The content of a page or a form, whose dictionary is `owner`.
    fn read<'a>(
        &mut self,
        pdf: &mut Pdf<'a>,
        owner: &'a lopdf::Dictionary,
        content: &Content,
        matrix: Matrix,
    ) {
        let document = pdf.document;
        let resource = |kind: &[u8], name: &Object| {
            let all = owner
                .get_deref(b"Resources", document)
                .unwrap()
                .as_dict()
                .unwrap();
            all.get_deref(kind, document)
                .unwrap()
                .as_dict()
                .unwrap()
                .get_deref(name.as_name().unwrap(), document)
                .unwrap()
        };
        let numbers = |objects: &[Object]| {
            objects
                .iter()
                .filter_map(|it| it.as_float().ok())
                .map(f64::from)
                .collect::<Vec<f64>>()
        };
        let mut pen = Pen::default();
        let mut matrices = vec![matrix];
        let mut line = SAME;
        let mut font = None;
        let mut round: Vec<Point> = Vec::new();
        for step in &content.operations {
            let operands = &step.operands;
            let values = numbers(&step.operands);
            let matrix = *matrices.last().unwrap();
            let end = || apply(matrix, (values[values.len() - 2], values[values.len() - 1]));
            match step.operator.as_str() {
                "q" => matrices.push(matrix),
                "Q" => drop(matrices.pop()),
                "cm" => {
                    *matrices.last_mut().unwrap() = within(matrix, values[..].try_into().unwrap())
                }
                "m" => {
                    pen.go('M', end());
                    round.clear();
                }
                "l" => pen.go('L', end()),
                "c" => {
                    pen.go('C', end());
                    round.push(end());
                    if distance(pen.at, pen.start) < 0.01 {
                        let share = 1.0 / round.len() as f64;
                        self.curves
                            .push(round.drain(..).fold((0.0, 0.0), |sum, at| {
                                (sum.0 + share * at.0, sum.1 + share * at.1)
                            }));
                    }
                }
                "h" => pen.go('Z', pen.at),
                "S" => self.lines.append(&mut pen.lines),
                "f" | "f*" | "n" => pen.lines.clear(),
                "BT" => line = SAME,
                "Tm" => line = values[..].try_into().unwrap(),
                "Td" => line = within(line, [1.0, 0.0, 0.0, 1.0, values[0], values[1]]),
                "Tf" => font = Some((pdf.encoding(resource(b"Font", &operands[0])), values[0])),
                "TJ" | "Tj" => {
                    let ((encoding, size), whole) = (font.as_ref().unwrap(), within(matrix, line));
                    let codes = operands[0]
                        .as_array()
                        .unwrap_or(operands)
                        .iter()
                        .filter_map(|it| it.as_str().ok());
                    let text = codes
                        .map(|codes| lopdf::Document::decode_text(encoding, codes).unwrap())
                        .collect();
                    self.words.push(Word {
                        text,
                        at: apply(whole, (0.0, 0.0)),
                        size: size * whole[0].hypot(whole[1]),
                    });
                }
                "Do" => {
                    let form = resource(b"XObject", &operands[0]).as_stream().unwrap();
                    if form.dict.get(b"Subtype").unwrap().as_name().unwrap() == b"Form" {
                        let own = form.dict.get(b"Matrix").map_or(SAME, |it| {
                            numbers(it.as_array().unwrap()).try_into().unwrap()
                        });
                        let owner = if form.dict.has(b"Resources") {
                            &form.dict
                        } else {
                            owner
                        };
                        let content = pdf.form(form);
                        self.read(pdf, owner, &content, within(matrix, own));
                    }
                }
                _ => {}
            }
        }
    }

    /// Outlined words are read from their glyphs' numbers in PT Sans.
    pub fn svg(bytes: &[u8]) -> Self {
        let source = text(bytes);
        let font = std::fs::read(project("assets/fonts/PTSans-Regular.ttf")).unwrap();
        let document = roxmltree::Document::parse(&source).unwrap();
        let face = ttf_parser::Face::parse(&font, 0).unwrap();
        let letters: HashMap<u16, char> = (' '..='ё')
            .filter_map(|c| Some((face.glyph_index(c)?.0, c)))
            .collect();
        let numbers = |text: &str| -> Vec<f64> {
            text.split(|c: char| !c.is_ascii_digit() && !".-".contains(c))
                .filter_map(|it| it.parse().ok())
                .collect()
        };
        let root = document.root_element();
        let [width, height] = ["width", "height"]
            .map(|name| root.attribute(name).unwrap().strip_suffix("mm").unwrap());
        assert_eq!(
            root.attribute("viewBox").unwrap(),
            format!("0 0 {width} {height}")
        );
        let mut drawn = Self {
            size: (numbers(width)[0], numbers(height)[0]),
            ..Self::default()
        };
        for node in root.descendants() {
            let of = |name: &str| numbers(node.attribute(name).unwrap());
            if node.has_attribute("stroke") {
                let data = node.attribute("d").unwrap();
                let mut pen = Pen::default();
                for (verb, rest) in data
                    .matches(char::is_alphabetic)
                    .zip(data.split(char::is_alphabetic).skip(1))
                {
                    let to = if let [.., x, y] = numbers(rest)[..] {
                        (x, y)
                    } else {
                        pen.at
                    };
                    pen.go(verb.parse().unwrap(), to);
                }
                drawn.lines.append(&mut pen.lines);
            } else if node.has_tag_name("text") {
                let text = node.text().unwrap().to_owned();
                drawn.words.push(Word {
                    text,
                    at: (of("x")[0], of("y")[0]),
                    size: of("font-size")[0],
                });
            } else if node.has_attribute("transform") {
                let glyphs = node
                    .children()
                    .filter_map(|it| it.attribute(("http://www.w3.org/1999/xlink", "href")));
                let text = glyphs
                    .filter_map(|it| letters.get(&it.rsplit('-').next()?.parse().ok()?))
                    .collect();
                let [x, y, scale] = of("transform")[..] else {
                    panic!("a word is moved and scaled")
                };
                drawn.words.push(Word {
                    text,
                    at: (x, y),
                    size: scale * f64::from(face.units_per_em()),
                });
            }
        }
        drawn
    }

    pub fn text(&self) -> String {
        self.words
            .iter()
            .map(|word| word.text.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The lines that are `length` long.
    pub fn lines_of(&self, length: f64) -> Vec<(Point, Point)> {
        self.lines
            .iter()
            .copied()
            .filter(|&(a, b)| (distance(a, b) - length).abs() < 0.005)
            .collect()
    }

    /// The centres of the flat-topped cells that are `flats` across: halfway between two level
    /// edges.
    pub fn cells(&self, flats: f64) -> Vec<Point> {
        let edges = self.lines_of(flats / 3.0_f64.sqrt());
        let level = edges.iter().filter(|(a, b)| (a.1 - b.1).abs() < 0.005);
        let middles: Vec<Point> = level.map(|(a, b)| ((a.0 + b.0) / 2.0, a.1)).collect();
        let is_top = |top: &&Point| {
            middles
                .iter()
                .any(|&other| distance(other, (top.0, top.1 + flats)) < 0.01)
        };
        middles
            .iter()
            .filter(is_top)
            .map(|top| (top.0, top.1 + flats / 2.0))
            .collect()
    }
}
