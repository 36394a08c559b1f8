//! One sheet drawn whole, by its plan.

use super::{
    Desk,
    choose::Choice,
    field::{self, READABLE},
    furniture::RULER_WIDTH,
    plan::BAREST,
};
use crate::{
    diagnostic::{Diagnostic, Phrase, say},
    games::fleet::Ship,
    geom::{PT, Point},
    hex::Lattice,
    page::{Drawing, Item},
    sheet::Field,
};

pub struct Composed {
    pub drawing: Drawing,
    /// The size of the smallest labels, in millimetres.
    pub smallest_label: Option<f64>,
    first_field: (Lattice, Point),
}

impl Composed {
    pub fn new(desk: &Desk<'_>, choice: &Choice<'_>, fields: &[Field]) -> Self {
        let (plan, cell, gauges) = (&choice.fit.plan, choice.fit.cell, &choice.gauges);
        // Spare width first parts the fields a little more, and then centres them.
        let spare = (plan.well.size().w - plan.body(gauges, cell, 0.0).size.w) / (plan.per_row - 1).max(1) as f64;
        let body = plan.body(gauges, cell, spare.clamp(0.0, plan.scale.mm(10.0)));
        let corner = plan.well.centre() - Point::new(body.size.w, body.size.h) * 0.5;

        let (mut drawing, mut smallest) = (Drawing::default(), f64::INFINITY);
        for (number, ((field, gauge), (measure, origin))) in (1..).zip(fields.iter().zip(gauges).zip(&body.fields)) {
            let name = format!("field-{number}");
            let (mut part, em) = field::draw(desk, field, gauge, measure, &name);
            let caption = gauge.frame.caption.as_deref().map(|text| {
                let line =
                    desk.typesetter.line(text, plan.caption_style()).within(measure.ink.right - measure.grid.left);
                let baseline = measure.ink.top - 0.62 * plan.caption_style().size;
                Item::Text(line.starting(Point::new(measure.grid.left, baseline)))
            });
            part.add(&format!("{name}-caption"), caption);
            drawing.place(part, corner + *origin);
            smallest = smallest.min(em);
        }
        let mut whole = Drawing::default();
        let (header, rest) = plan.fixed.split_at(1);
        whole.place(header[0].0.drawing.clone(), header[0].1);
        whole.groups.append(&mut drawing.groups);
        for (block, at) in body
            .panels
            .iter()
            .map(|(block, at)| (block, corner + *at))
            .chain(rest.iter().rev().map(|(block, at)| (block, *at)))
        {
            whole.place(block.drawing.clone(), at);
        }
        let (first, origin) = body.fields[0];
        Self {
            drawing: whole,
            smallest_label: Some(smallest).filter(|em| em.is_finite()),
            first_field: (first.lattice, corner + origin),
        }
    }

    /// A fleet as it lies on the first field.
    pub fn ships(&self, fleet: &[Ship]) -> Drawing {
        let mut drawing = Drawing::default();
        drawing.place(Drawing::of("ships", field::ships(fleet, self.first_field.0)), self.first_field.1);
        drawing
    }

    /// What a user should know before printing: what gave way, and what came out too small.
    pub fn warnings(&self, choice: &Choice<'_>) -> Vec<Diagnostic> {
        let (spec, plan) = (choice.fitter.desk.spec, &choice.fit.plan);
        let size_keys =
            ["per-page", "cell", "cell-side", "cell-corners", "label-size", "columns", "rows", "size", "paper"];
        let mut warnings = Vec::new();
        let mut warn = |keys: &[&str], message: Phrase, hint: Phrase| {
            warnings.push(spec.error(keys, message).hint(hint).into_warning())
        };
        let more_room = || say!("use larger paper or fewer cells", "возьмите бумагу крупнее или меньше сот");

        let panels = choice.fitter.panels(plan.scale);
        let mut gone: Vec<Phrase> =
            panels.iter().filter(|it| plan.thrift >= it.gives_way_at).map(|it| it.name.clone()).collect();
        gone.dedup();
        let is_bare = plan.thrift >= BAREST;
        gone.extend(
            (is_bare && spec.wording.name_line.is_some()).then(|| say!("the line for a name", "строка для имени")),
        );
        gone.extend((is_bare && spec.wording.note.is_some()).then(|| say!("the note", "примечание")));
        gone.extend((spec.wording.ruler && plan.area.w < RULER_WIDTH).then(|| say!("the ruler", "линейка")));
        if !gone.is_empty() {
            let list = |pick: fn(&Phrase) -> &str| gone.iter().map(pick).collect::<Vec<_>>().join(", ");
            let (en, ru) = (list(|it| &it.en), list(|it| &it.ru));
            warn(&size_keys, say!("left out to make room for the board: {en}", "не поместилось: {ru}"), more_room());
        }
        if let Some(em) = self.smallest_label.filter(|&em| em < READABLE - 1e-9) {
            let points = (em / PT * 10.0).floor() / 10.0;
            let message = say!(
                "labels are {points} pt, and under 6 pt they are hard to read",
                "подписи вышли {points} пт, а мельче 6 пт их трудно читать"
            );
            warn(&size_keys, message, more_room());
        }
        if spec.cell.is_none() && choice.fit.cell < 1.0 {
            warn(
                &size_keys,
                say!("cells are under 1 mm, and their lines will run together", "соты мельче 1 мм, линии сольются"),
                more_room(),
            );
        }
        if spec.printing.tile.is_some() && choice.tiling.is_none() {
            let message = say!(
                "`tile` has no effect: the sheet fits on one page",
                "разбивка не нужна: лист помещается на одной странице"
            );
            warn(
                &["tile"],
                message,
                say!("give the counts and a larger `cell`", "задайте число сот и их размер покрупнее"),
            );
        }
        warnings
    }
}
