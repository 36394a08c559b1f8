//! The teacher's answer key: each pupil's name, and the answers as small as they can be and still be checked.

use super::Order;
use crate::{
    content::{Figure, Node, Purpose, TextKind},
    i18n::say,
};

/// Answers under one heading. Three or four pictures are then arranged like the puzzles on the pupil's page.
const IN_A_BLOCK: usize = 4;

#[derive(Clone)]
pub enum ShortAnswer {
    Picture(Box<Figure>),
    Words(String),
}

/// The answer key's blocks. `answers` has all the first pupil's answers, then all the second's, and so on.
pub fn by_name(order: &Order, answers: Vec<ShortAnswer>) -> Vec<Node> {
    let mut blocks = Vec::new();
    for (variant, own) in order.variants.iter().zip(answers.chunks(order.count)) {
        let numbered = Vec::from_iter((1_usize..).zip(own));
        for block in numbered.chunks(IN_A_BLOCK) {
            let mut nodes = vec![Node::Text(TextKind::Heading, variant.title.clone())];
            let titled = block
                .iter()
                .map(|&(number, answer)| (say!(answer_number, number).of(order.lang), answer));
            let captioned =
                |(number, answer): (String, &ShortAnswer)| picture(answer, Some(number));
            let pictures = Vec::from_iter(titled.clone().filter_map(captioned));
            if pictures.len() == block.len() {
                let rows = pictures.chunks(if block.len() == 3 { 3 } else { 2 });
                nodes.extend(rows.map(|row| Node::Beside(row.to_vec())));
            } else {
                nodes.extend(titled.flat_map(in_a_list));
            }
            blocks.push(Node::Stack(nodes));
        }
    }
    blocks
}

fn picture(answer: &ShortAnswer, caption: Option<String>) -> Option<Node> {
    let ShortAnswer::Picture(figure) = answer else {
        return None;
    };
    Some(Node::figure(Figure::clone(figure), Purpose::Key, caption))
}

/// One answer as an item of a list: its number, and then its words or its picture.
fn in_a_list((number, answer): (String, &ShortAnswer)) -> Vec<Node> {
    let words = match answer {
        ShortAnswer::Words(words) => format!("{number}: {words}"),
        ShortAnswer::Picture(_) => format!("{number}:"),
    };
    [Node::Text(TextKind::Note, words)]
        .into_iter()
        .chain(picture(answer, None))
        .collect()
}
