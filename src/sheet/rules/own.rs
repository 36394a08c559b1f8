//! Sections that a user wrote.

use super::{Diagram, Section, checkers::show_moves};
use crate::{
    diagnostic::{Result, say},
    games::{
        checkers::{Piece, Position},
        fleet,
    },
    sheet::{Arrow, Counts, Field},
    spec::{DiagramSpec, Mark, SectionSpec},
};

pub fn section(spec: &SectionSpec, visited: &mut usize) -> Result<Section> {
    let diagrams = spec.diagrams.iter().map(|spec| diagram(spec, visited)).collect::<Result<_>>()?;
    Ok(Section { heading: spec.heading.clone(), text: spec.text.clone(), diagrams })
}

fn diagram(spec: &DiagramSpec, visited: &mut usize) -> Result<Diagram> {
    let mut field = Field::new(&spec.field, Counts::open([1, 1]), visited)?;
    for typed in &spec.arrows {
        let stops = typed.with(&typed.text.replace("->", ">")).split(&['>', '→']);
        let mut path = stops.iter().map(|stop| field.selector().one(stop)).collect::<Result<Vec<_>>>()?;
        path.dedup();
        if path.len() < 2 {
            return Err(typed.must_be(&say!("two or more addresses joined by >", "не меньше двух адресов через >")));
        }
        field.arrows.push(Arrow { path, dashed: false });
    }

    let piece = |mark| if let Some(Mark::Piece { dark, king }) = mark { Some(Piece { dark, king }) } else { None };
    let pieces = field.cells().filter_map(|(cell, look)| Some((cell, piece(look.mark)?))).collect();
    let position = Position { board: &field.board, pieces };
    let mut moves = Vec::new();
    for cell in field.selector().many(&spec.moves, visited)? {
        if !position.pieces.contains_key(&cell) {
            let address = field.address(cell);
            let message = say!("no piece stands on {address}", "на соте {address} нет шашки");
            return Err(spec.moves[0]
                .error(message)
                .hint(say!("mark it `light` or `dark`", "поставьте знак light или dark")));
        }
        moves.extend(position.moves(cell));
    }
    show_moves(&mut field, &moves);

    let around = fleet::around(&field.board, &field.selector().many(&spec.around, visited)?);
    field.mark(around, Mark::Dot);
    Ok(Diagram { caption: field.frame.caption.take(), field })
}
