//! The rules of sea battle, in our own words.

use super::Section;
use crate::{
    diagnostic::{Lang, say},
    games::fleet::{self, Ship},
    geom::Color,
    hex::{Board, Cell, Shape},
    sheet::{Field, address_diagram, cells_in_words},
    spec::Mark,
};

const SHIP: Color = Color::grey(165);
const WRONG: Color = Color([0xf0, 0x8a, 0x80]);
/// A field with more cells is too fine to show whole in a diagram.
const MOST_SHOWN: usize = 200;

pub fn sections(lang: Lang, field: &Field, hit: Cell, lengths: &[usize], names: &[String]) -> Vec<Section> {
    let (cells, ships) = (cells_in_words(field.board.cells().len(), lang), fleet_in_words(lengths, names, lang));
    let ([column, row], address) = (field.selector().addressing.parts(hit), field.address(hit));
    let other_way = if address.starts_with(column) { format!("{row}{column}") } else { format!("{column}{row}") };
    let row_of = |cell: Cell| field.selector().addressing.lines(cell)[1];
    let (skips, skips_ru) = match field.board.neighbours(hit).any(|next| row_of(next).abs_diff(row_of(hit)) == 2) {
        true => (" Down a column, every other row is skipped.", " В одном столбце ряды идут через один."),
        false => ("", ""),
    };
    let tries = fleet::around(&field.board, &[hit]);
    let listed = tries.iter().map(|&cell| field.address(cell)).collect::<Vec<_>>().join(", ");
    let (right, wrong) = placements(&field.board, lengths);
    let (right_word, wrong_word) = lang.pick(("Right", "Wrong: ships touch"), ("Правильно", "Нельзя: касаются"));

    vec![
        Section::new(lang, &say!("What you need", "Что нужно"), &say!(
            "Two players, each with a sheet and a pencil. Sit so that neither sees the other's sheet. The big field \
             ({cells}) is for your own ships, the small one for your shots. Whoever first sinks the whole enemy fleet wins.",
            "Играют двое, у каждого свой лист и карандаш. Сядьте так, чтобы не видеть чужой лист. Большое поле \
             ({cells}) — для своих кораблей, малое — для выстрелов. Побеждает тот, кто первым потопит весь чужой флот."
        )),
        Section::new(lang, &say!("1. Place your ships", "1. Расставьте корабли"), &say!(
            "Draw your fleet on the big field: {ships}.\nA ship is a straight line of cells, in any of the three \
             directions. No ship may stand on a cell that borders another ship.",
            "Нарисуйте на большом поле свой флот: {ships}.\nКорабль — прямая линия сот в любом из трёх направлений. \
             Ставить корабль на соту, соседнюю с другим кораблём, нельзя."
        ))
        .showing(right, Some(right_word))
        .showing(wrong, Some(wrong_word)),
        Section::new(lang, &say!("2. Read an address", "2. Найдите адрес"), &say!(
            "From the middle of a cell, follow its column to the label ({column}), then its row ({row}). Say them \
             either way round: {address} or {other_way}.{skips}",
            "От середины соты идите по столбцу до его подписи ({column}), потом по ряду до его подписи ({row}). \
             Порядок любой: {address} или {other_way}.{skips_ru}"
        ))
        .showing(address_diagram(field, hit), None),
        Section::new(lang, &say!("3. Shoot", "3. Стреляйте"), &say!(
            "Agree who starts. Call an address; the other player looks at the big field and answers “miss”, “hit” or \
             “sunk”. Mark the shot on your small field. After a miss the turn passes. After “hit” or “sunk” you shoot again.",
            "Договоритесь, кто начинает. Назовите адрес; соперник смотрит на своё большое поле и отвечает: «мимо», \
             «ранил» или «убил». Отметьте выстрел на малом поле. После «мимо» ход переходит к сопернику, после \
             «ранил» и «убил» вы стреляете снова."
        )),
        Section::new(lang, &say!("4. After a hit", "4. Если ранили"), &say!(
            "The ship goes on in a neighbouring cell. After a hit on {address}, try {listed}.",
            "Корабль продолжается в одной из соседних сот. После попадания в {address} проверяйте {listed}."
        ))
        .showing(after_a_hit(field, hit), None),
        Section::new(lang, &say!("5. After sinking a ship", "5. Если убили"), &say!(
            "Put a dot in every cell round the sunk ship. No other ship can be there, so waste no shots on them.",
            "Поставьте точки во всех сотах вокруг потопленного корабля. Других кораблей там нет, стрелять туда незачем."
        ))
        .showing(sunk(field, hit), None),
        Section::new(lang, &say!("Our suggestions, not from the book", "Наши предложения (не из книги)"), &say!(
            "Mark a hit with a cross and a miss with a dot, on both fields. Say “sunk” when the last cell of a ship is \
             hit. The size of the field, and that ships never bend, are our reading of the book.",
            "Отмечайте попадание крестиком, а промах точкой, на обоих полях. «Убил» говорят, когда подбита последняя \
             сота корабля. Размер поля и то, что корабли не изгибаются, — наше прочтение книги."
        )),
    ]
}

fn fleet_in_words(lengths: &[usize], names: &[String], lang: Lang) -> String {
    let kind = |same: &[usize]| {
        let (count, size) = (same.len(), cells_in_words(same[0], lang));
        let name = names.get(same[0] - 1).map_or(lang.pick("ship", "корабль"), String::as_str);
        format!("{count}\u{a0}×\u{a0}{name}\u{a0}({size})")
    };
    lengths.chunk_by(|a, b| a == b).map(kind).collect::<Vec<_>>().join(", ")
}

/// A legal placement, and the same with its last ship moved against another. They show the sheet's own field and
/// fleet where that can be done.
fn placements(board: &Board, lengths: &[usize]) -> (Field, Field) {
    let pair = |board: &Board, lengths: &[usize]| {
        let right = fleet::place(board, lengths, 0, 0).ok()?;
        let (last, others) = right.split_last()?;
        let is_free = |ship: &Ship| others.iter().flatten().all(|cell| !ship.contains(cell));
        let beside = fleet::around(board, others.first()?).into_iter().rev();
        let mut moved =
            beside.flat_map(|bow| fleet::headings(board).map(|way| fleet::ship_at(board, bow, way, last.len())));
        let wrong = [others, &[moved.find_map(|ship| ship.filter(is_free))?]].concat();
        Some((placed(board, &right), placed(board, &wrong)))
    };
    let own = (board.cells().len() <= MOST_SHOWN).then(|| pair(board, lengths)).flatten();
    let stand_in = || pair(&Board::new(Shape::rectangle(5, 5), board.orientation())?, &[3, 2, 1]);
    own.or_else(stand_in).expect("three small ships fit on 5 × 5")
}

fn placed(board: &Board, ships: &[Ship]) -> Field {
    let mut field = Field::blank(board.clone());
    field.paint(ships.iter().flatten().copied(), |look| look.fill = Some(SHIP));
    field.paint(fleet::touching(board, ships), |look| (look.fill, look.struck) = (Some(WRONG), true));
    field
}

fn after_a_hit(field: &Field, hit: Cell) -> Field {
    let mut diagram = field.excerpt(field.board.near(hit, 1));
    diagram.paint([hit], |look| (look.fill, look.mark) = (Some(SHIP), Some(Mark::Cross)));
    for cell in fleet::around(&field.board, &[hit]) {
        diagram.paint([cell], |look| look.text = Some(field.address(cell).into()));
    }
    diagram
}

/// The book's ship lies on 9Д and 8Г: up and to the left of the hit.
fn sunk(field: &Field, hit: Cell) -> Field {
    let ship = fleet::ship_at(&field.board, hit, (-1, -1), 2).unwrap_or_else(|| vec![hit]);
    let dots = fleet::around(&field.board, &ship);
    let shown = field.board.part(|cell| ship.contains(&cell) || dots.contains(&cell));
    let mut diagram = field.excerpt(shown.expect("the hit is on the board"));
    diagram.paint(ship, |look| (look.fill, look.mark) = (Some(SHIP), Some(Mark::Cross)));
    diagram.mark(dots, Mark::Dot);
    diagram
}
