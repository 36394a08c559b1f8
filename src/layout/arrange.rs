//! Nodes on their pages: choosing the columns and the type, sharing out spare height, and drawing.

use super::{
    Context, best, figure,
    measure::{Frame, Leaf, Measurer},
    paginate::{Band, Flow, Glue, PagePlan, size_of_bands},
    problem::{PagesOf, Problem, Result, check_pages},
    proof,
    runs::Drawn,
    theme::{self, Scale},
};
use crate::{
    content::{AskedSize, Node, ParagraphKind, Purpose, TextKind},
    geom::{Point, Rect, Size},
    i18n::Lang,
    page::Bookmark,
};

/// A text of more pages than this is not tried in larger type, which could only take more.
const LONG_TEXT: usize = 8;
/// The score of a square millimetre of text, where one of a figure scores 1. See [`covered`].
const WORDS_WEIGHT: f64 = 1.4;

/// Sets `nodes` inside `room`, in the type size and the columns that cover the fewest pages best.
pub fn pages(
    context: &Context<'_>,
    nodes: &[Node],
    room: Rect,
    scale: Scale,
    cards_per_page: Option<usize>,
) -> Result<Vec<Drawn>> {
    let mut flows = with_fewest_pages(context, nodes, room.size(), scale)?;
    if let Some(count) = cards_per_page {
        flows = flows.into_iter().map(|flow| flow.counted(count)).collect();
    }
    let mut arranged = Vec::new();
    for flow in &flows {
        if let Some(plans) = flow.pages() {
            let frames = Vec::from_iter(plans.iter().map(|plan| arrange(flow, plan)));
            arranged.push((flow, frames, plans));
        }
    }
    let (flow, frames, plans) = best(arranged, |(_, frames, _)| frames.iter().map(covered).sum())
        .ok_or(Problem::NoRoomForText)?;
    check_cells(flow, &frames)?;
    let drawn = |(frame, plan)| Drawn {
        anchors: flow.anchors(plan),
        ..draw(&flow.measurer, frame, room.corner())
    };
    Ok(frames.into_iter().zip(&plans).map(drawn).collect())
}

/// The pages of a chapter, each with the bookmarks of its headings.
pub fn chapter(
    context: &Context<'_>,
    nodes: &[Node],
    room: Rect,
    scale: Scale,
) -> Result<Vec<Drawn>> {
    if !theme::MIN_TEXT_ROOM.fits(room.size()) {
        return Err(Problem::NoRoomForText);
    }
    let mut measurer = Measurer::new(context, scale, book_points(context, scale, room.size().w));
    measurer.is_chapter = true;
    let flow = Flow::new(measurer, nodes, 1, room.size());
    check_pages(flow.page_count(), PagesOf::Text)?;
    let mut pages = Vec::new();
    for plan in flow.chapter_pages().ok_or(Problem::NoRoomForText)? {
        let mut page = draw(&flow.measurer, arrange(&flow, &plan), room.corner());
        for (level, title) in flow.headings(plan.columns[0].clone()) {
            page.bookmarks.extend((level <= 2).then(|| Bookmark {
                title: title.replace('\n', " "),
                is_minor: level == 2,
            }));
        }
        page.anchors = flow.anchors(&plan);
        pages.push(page);
    }
    Ok(pages)
}

/// The size of a book's text: the smallest at which its lines fill a page of this `width`.
fn book_points(context: &Context<'_>, scale: Scale, width: f64) -> f64 {
    let [.., largest] = theme::CHAPTER_POINTS;
    let fills_page = |&points: &f64| {
        theme::CHAPTER_WIDTH_EMS * Measurer::new(context, scale, points).em >= width
    };
    theme::CHAPTER_POINTS
        .into_iter()
        .find(fills_page)
        .unwrap_or(largest)
}

/// Sets all of `nodes` on one page, inside `room`. `None` if they do not fit, or their cells are too small.
pub fn one_page(context: &Context<'_>, nodes: &[Node], room: Rect, scale: Scale) -> Option<Drawn> {
    let measurer = Measurer::new(context, scale, theme::CARD_POINTS);
    let flow = Flow::new(measurer, nodes, 1, room.size());
    let plan = flow.on_one_page().filter(|_| !flow.has_misfits())?;
    let frame = arrange(&flow, &plan);
    check_cells(&flow, std::slice::from_ref(&frame)).ok()?;
    Some(draw(&flow.measurer, frame, room.corner()))
}

/// Fails if any figure's cells came out below their minimum. The error names the smallest.
fn check_cells(flow: &Flow<'_>, pages: &[Frame<'_>]) -> Result<()> {
    let mut too_small = Vec::new();
    for (_, leaf) in pages.iter().flat_map(|page| &page.drawing) {
        let Leaf::Figure(illustration, sizer, measure) = leaf else {
            continue;
        };
        let mut wanted = flow.measurer.extent(illustration).min;
        if flow.is_counted && flow.measurer.context.setup.cell.is_none() {
            wanted = wanted.min(theme::SMALLEST_ASKED_CELL);
        }
        let largest = measure.cell / sizer.frame.scale.share;
        if largest < wanted - 1e-9 {
            too_small.push((wanted, largest));
        }
    }
    match best(too_small, |(_, largest)| -largest) {
        Some((wanted, largest)) => Err(Problem::CellsTooLarge {
            wanted,
            largest,
            is_counted: flow.is_counted,
        }),
        None => Ok(()),
    }
}

/// Of the ways to set `nodes` in lines of a good length, those that take the fewest pages. One that leaves a
/// row or a diagram out counts only if all do.
fn with_fewest_pages<'a>(
    context: &'a Context<'a>,
    nodes: &[Node],
    room: Size,
    scale: Scale,
) -> Result<Vec<Flow<'a>>> {
    if !nodes.iter().any(has_prose) {
        let measurer = Measurer::new(context, scale, theme::CARD_POINTS);
        let flow = Flow::new(measurer, nodes, 1, room);
        check_pages(flow.page_count(), PagesOf::Text)?;
        return Ok(vec![flow]);
    }
    if !theme::MIN_TEXT_ROOM.fits(room) {
        return Err(Problem::NoRoomForText);
    }
    let mut flows = Vec::new();
    let (mut has_misfits, mut fewest) = (true, usize::MAX);
    // Type that suits A4 would rival the title of a small page.
    let largest =
        theme::BODY_POINTS[theme::BODY_POINTS.len() - 1] * scale.at_least(theme::SMALL_SCALE).0;
    let mut sizes = Vec::from_iter(theme::BODY_POINTS.into_iter().filter(|&it| it <= largest));
    if context.setup.is_book || context.setup.body_size.is_some() {
        sizes = vec![book_points(context, scale, room.w)];
    }
    // A page break ends a column.
    let has_breaks = nodes.iter().any(|node| matches!(node, Node::PageBreak));
    let max_columns = if has_breaks { 1 } else { theme::MAX_COLUMNS };
    for points in sizes {
        // English letters are narrower, so their lines stay long enough on small paper too.
        let is_roomy = scale.0 > theme::SMALL_SCALE || context.setup.lang == Lang::En;
        let is_tight = points == theme::BODY_POINTS[0] && is_roomy;
        let min_ems = if is_tight {
            theme::NARROWEST_TEXT_EMS
        } else {
            theme::NARROW_TEXT_EMS
        };
        for columns in (1..=max_columns).rev() {
            let measurer = Measurer::new(context, scale, points);
            let gap = theme::COLUMN_GAP_EMS * measurer.em;
            let width = (room.w + gap) / columns as f64 - gap;
            let is_last_resort = columns == 1 && has_misfits;
            let is_long = fewest > LONG_TEXT && !has_misfits;
            let is_too_wide = |node: &Node| match node {
                Node::Exhibit(_) => measurer.width(node, 1.0) > width,
                Node::Table(table) => measurer.narrowest_table(table) > width,
                Node::Paragraph(it) if it.kind == ParagraphKind::Verbatim => {
                    measurer.narrowest_diagram(&it.words.text) > width
                }
                _ => false,
            };
            let is_cramped = || columns > 1 && nodes.iter().any(is_too_wide);
            if is_long || (width < min_ems * measurer.em && !is_last_resort) || is_cramped() {
                continue;
            }
            let flow = Flow::new(measurer, nodes, columns, Size::new(width, room.h));
            let rank = (flow.has_misfits(), flow.page_count());
            if rank < (has_misfits, fewest) {
                flows.clear();
                (has_misfits, fewest) = rank;
            }
            if rank == (has_misfits, fewest) {
                flows.push(flow);
            }
        }
    }
    check_pages(fewest, PagesOf::Text)?;
    Ok(flows)
}

/// Whether `node` has running text. The words on a grid's cards do not count.
fn has_prose(node: &Node) -> bool {
    match node {
        Node::Text(kind, _) => matches!(kind, TextKind::Prose | TextKind::Heading),
        Node::Paragraph(_) | Node::Table(_) => true,
        Node::Grid(_) | Node::Beside(_) | Node::Exhibit(_) => false,
        _ => node.children().iter().any(has_prose),
    }
}

fn arrange<'a>(flow: &'a Flow<'_>, plan: &PagePlan) -> Frame<'a> {
    let pitch = flow.column.w + theme::COLUMN_GAP_EMS * flow.measurer.em;
    let mut page = Frame::default();
    for (index, pieces) in plan.columns.iter().enumerate() {
        let bands = flow.bands(pieces.clone(), plan.growth);
        let shares = spare_shares(flow, &bands);
        let mut at = Point::new(index as f64 * pitch, 0.0);
        for (band, share) in bands.into_iter().zip(shares) {
            at.y += share + band.gap;
            let height = band.frame.size.h;
            page.place(band.frame, at);
            at.y += height;
        }
    }
    page
}

/// Vertical justification: how much of a column's spare height goes before each band. `Node::Space`s take it
/// all. Without any, it goes round rows of cards, or between and after sections.
fn spare_shares(flow: &Flow<'_>, bands: &[Band<'_>]) -> Vec<f64> {
    let spare = flow.column.h - size_of_bands(bands).h;
    let has_spaces = bands.iter().any(|band| band.is_space);
    let is_sparse = spare > theme::SPARSE_PAGE * flow.column.h;
    // In a book, a few last cards stay at the top, as the last lines of a chapter do.
    let stays_up = (is_sparse || bands.len() == 1) && flow.measurer.context.setup.is_book;
    let is_cards = !stays_up && bands.iter().all(|band| band.is_row);
    let weight = |(index, band): (usize, &Band<'_>)| match band.glue {
        _ if has_spaces => f64::from(band.is_space),
        _ if index == 0 && is_cards => 0.5,
        _ if index == 0 => 0.0,
        Glue::Section => 1.0,
        Glue::Paragraph | Glue::Line | Glue::Spaced(_) => 0.0,
    };
    let weights = Vec::from_iter(bands.iter().enumerate().map(weight));
    let at_the_foot = if has_spaces { 0.0 } else { 0.5 };
    let mut unit = spare / (weights.iter().sum::<f64>() + at_the_foot);
    if !has_spaces && !is_cards {
        let max = if flow.measurer.is_chapter || is_sparse {
            theme::SPARE_CHAPTER_GAP_EMS
        } else {
            theme::SPARE_SECTION_GAP_EMS
        };
        unit = unit.min(max * flow.measurer.em);
    }
    weights.into_iter().map(|weight| weight * unit).collect()
}

/// The score of a page: the weighted area that its words and figures cover.
fn covered(page: &Frame<'_>) -> f64 {
    let area = |(_, leaf): &(Point, Leaf<'_>)| match leaf {
        Leaf::Drawn(block) => WORDS_WEIGHT * block.size.area(),
        Leaf::Figure(_, _, measure) => measure.ink.size().area(),
    };
    page.drawing.iter().map(area).sum()
}

fn draw(measurer: &Measurer<'_>, frame: Frame<'_>, corner: Point) -> Drawn {
    let mut page = Drawn {
        problems: measurer.problems.take(),
        ..Drawn::default()
    };
    for (at, leaf) in frame.drawing {
        let at = corner + at;
        let (illustration, sizer, measure) = match leaf {
            Leaf::Figure(illustration, sizer, measure) => (illustration, sizer, measure),
            Leaf::Drawn(block) => {
                page.drawing.place(block.drawing.clone(), at);
                continue;
            }
        };
        let shown = &illustration.figure;
        let (drawing, warning) =
            figure::draw(measurer.context, shown, &sizer, &measure, measure.grid);
        page.problems.extend(warning);
        if let Some(origin) = &illustration.origin
            && proof::small_words(&drawing).is_some()
        {
            page.problems
                .push(Problem::FigureUnreadable(origin.clone()));
        }
        if let (Some(origin), Some(AskedSize::Cell(asked))) =
            (&illustration.origin, illustration.size)
            && let cell = measure.cell / sizer.frame.scale.share
            && cell < asked - 0.011
        {
            page.problems
                .push(Problem::FigureShrunk(origin.clone(), cell));
        }
        let mut name = "diagram".to_owned();
        if illustration.purpose.is_task() || illustration.purpose == Purpose::Answer {
            page.places
                .push(figure::place(page.places.len(), shown, &measure, at));
            name = format!("card-{}", page.places.len());
        }
        page.drawing.place(drawing.part_of(&name), at);
    }
    page
}
