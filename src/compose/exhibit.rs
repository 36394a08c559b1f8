//! A whole sheet as a figure in a text: its fields and its legend, without its page.

use std::sync::Arc;

use super::{Composer, cutouts, figure, referee};
use crate::{
    content::{Body, Counts, Exhibit, Figure, Layer, Node, Panel, Purpose, Section, Width},
    diagnostic::Result,
    games::Draft,
    hex::Lattice,
};

impl Composer<'_> {
    /// The sheet as an exhibit with no caption, and its referee's key. A puzzle book shows its first puzzle.
    pub fn exhibit(&self, counts: Counts) -> Result<(Exhibit, Vec<Node>)> {
        let spec = self.spec;
        if self.is_tiles_only()
            && let Some(run) = cutouts::tiles(spec, true, self.work)?
            && let Body::Cutouts(tiles) = run.body
        {
            let body = Node::Tiles(Arc::new(tiles), spec.setup.cell);
            return Ok((Exhibit::of(body), Vec::new()));
        }
        let first = figure::make(
            spec,
            &spec.fields[0],
            counts,
            self.play.as_deref(),
            self.work,
        )?;
        let mut draft = Draft::default();
        draft.content.runs = self.sheets(first, counts)?;
        if let Some(play) = &self.play {
            play.finish(spec, &mut draft, self.work)?;
        }
        // The game's panels come first. They are skipped, since they describe a board that may be cropped.
        let of_the_game = self.play.as_ref().map_or(0, |it| it.panels(spec).len());
        let mut figures: Vec<Figure> = Vec::new();
        let mut legend: Vec<Panel> = Vec::new();
        for run in draft.content.runs {
            match run.body {
                Body::Boards(mut boards) => {
                    let of_first_copy = boards.variants.into_iter().take(1).flatten();
                    boards.figures[0].layers.extend(of_first_copy);
                    figures.extend(boards.figures);
                    let own = boards.aside.panels.into_iter().skip(of_the_game);
                    legend.extend(own.filter(Panel::explains_signs));
                }
                Body::Flow(nodes) if figures.is_empty() => {
                    let mut all = nodes.iter().flat_map(Node::illustrations);
                    let task = all.find(|it| it.purpose.is_task());
                    figures.extend(task.map(|it| Figure::clone(&it.figure)));
                }
                _ => {}
            }
        }
        let key = figures
            .iter()
            .flat_map(|it| referee::key(it, spec.lang))
            .flat_map(Section::nodes);
        let key = Vec::from_iter(key);
        let node = |mut figure: Figure| {
            self.make_scalable(&mut figure);
            let caption = figure.frame.caption.take();
            Node::figure(figure, Purpose::Exhibit, caption)
        };
        let body = Node::Grid(figures.into_iter().map(node).collect());
        Ok((
            Exhibit {
                legend,
                ..Exhibit::of(body)
            },
            key,
        ))
    }

    /// Drops sizes in millimetres, which suit only the sheet's own cell size. Line widths become shares
    /// of a cell, and the layout picks a readable size for text.
    fn make_scalable(&self, figure: &mut Figure) {
        let setup = &self.spec.setup;
        let unit = Lattice {
            orientation: figure.frame.orientation,
            flats: 1.0,
        };
        let cells = unit.cover(figure.frame.bounds).size();
        let filling = |page| cells.scaled_into(setup.paper.printable(page).size()).w / cells.w;
        let largest = setup
            .paper
            .turns()
            .into_iter()
            .map(filling)
            .fold(1.0, f64::max);
        let cell = setup.cell.unwrap_or(largest);
        let scale = |width: &mut Width| {
            if let Width::Exact(millimetres) = *width {
                *width = Width::Share(millimetres / cell);
            }
        };
        figure.frame.lines.overhangs.iter_mut().for_each(scale);
        figure.frame.label_size = None;
        figure.lettering.size = None;
        for layer in &mut figure.layers {
            match layer {
                Layer::Cells(_, look) => look.text_size = None,
                Layer::Edges(_, pen) | Layer::Path(_, pen, _) | Layer::Region(_, pen) => {
                    scale(&mut pen.width);
                }
                _ => {}
            }
        }
    }
}
