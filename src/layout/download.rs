//! A download block: a sheet's picture, a QR code, and the links to type.

use super::{
    block::{Block, CENTRE, START},
    measure::{Measurer, centred_lines},
    theme,
};
use crate::{
    content::Download,
    geom::{Color, Path, Point, Rect, Size},
    page::{Item, Link, LinkTarget, Role, Stroke},
    text::Style,
};

/// The blank margin that a scanner needs round a code, in modules.
const QUIET_MODULES: f64 = 4.0;

impl Measurer<'_> {
    /// The words stand beside the code if no link must then be broken, and otherwise under it.
    pub(super) fn download(&self, download: &Download, width: f64) -> Block {
        let modules = download.code.width() as f64;
        let side = download
            .size
            .map_or(theme::DOWNLOAD_QR, |it| self.asked_length(it));
        let side = side
            .max(modules * theme::SMALLEST_QR_MODULE)
            .min(0.7 * width);
        let quiet = QUIET_MODULES * side / modules;
        let mut code = vec![Item::Fill(download.code.path(side / modules), Color::BLACK)];
        if self.context.ground() != Color::WHITE {
            let plate = Path::polygon(code[0].ink().grown(quiet).corners());
            code.insert(0, Item::Fill(plate, Color::WHITE));
        }
        let code = Block::tight(Role::Qr, code).centred_in(Size::new(side, side + quiet));
        let gap = quiet.max(self.em);
        let pictures = Block::row(
            [self.sheet_picture(download, side, width - side - gap), code],
            gap,
            CENTRE,
        );
        let beside = self.download_words(download, f64::MAX, START);
        if pictures.size.w + gap + beside.size.w <= width {
            return Block::row([pictures, beside], gap, CENTRE);
        }
        let under = self.download_words(download, width, CENTRE);
        Block::column([pictures, under], quiet / 2.0, CENTRE)
    }

    /// The sheet's first page in a thin frame, as high as the code.
    fn sheet_picture(&self, download: &Download, height: f64, room: f64) -> Block {
        let file = download.picture.as_ref().filter(|_| room > height / 2.0);
        let Some(picture) = file.and_then(|it| self.context.pictures.in_text(it)) else {
            return Block::default();
        };
        let room = Size::new((1.42 * height).min(room - 1.0), height);
        let rect = Rect::new(Point::ZERO, picture.size().scaled_into(room));
        let pen = Stroke::new(Stroke::THINNEST, theme::GUIDE_GREY);
        let frame = Item::Stroke(Path::polygon(rect.corners()), pen);
        Block::tight("picture", vec![Item::Picture(picture, rect, None), frame])
    }

    /// The title, the first link in bold, and the others smaller. A link breaks only after a slash,
    /// unless one piece of it is wider than a line.
    fn download_words(&self, download: &Download, width: f64, align: f64) -> Block {
        let context = self.context;
        let style = context.legible(Style::regular(self.em));
        let paragraph = |role: Role, text: &str, style: Style, width: f64| match align == CENTRE {
            true => centred_lines(role, context.typesetter.wrap(text, style, width), 0.0),
            false => context.paragraph(role, text, style, width),
        };
        let title = download.title.iter();
        let title = title.map(|it| paragraph(Role::Caption, it, style, width.min(16.0 * self.em)));
        let mut blocks = Vec::from_iter(title);
        for (index, (shown, address)) in download.links.iter().enumerate() {
            let style = match index {
                0 => Style::bold(self.em),
                _ => Style::regular(theme::CAPTION_EMS * self.em),
            };
            let text = super::panels::broken_at_slashes(context, shown, style, width);
            let mut block = paragraph(Role::Qr, &text, context.legible(style), width);
            block.drawing.links.push(Link {
                rect: Rect::new(Point::ZERO, block.size),
                target: LinkTarget::Web(address.clone()),
            });
            blocks.push(block);
        }
        Block::column(blocks, theme::PROSE_GAP_EMS * self.em, align)
    }
}
