//! The teacher's key: each pupil's name, and the answers in as little room as lets them be checked.

use super::Order;
use crate::{
    book::{Figure, Node, Purpose, TextKind},
    wording::say,
};

/// The answers under one name. Three or four pictures then lie as the puzzles do on the pupil's page.
const IN_A_BLOCK: usize = 4;

#[derive(Clone)]
pub enum ShortAnswer {
    Picture(Box<Figure>),
    Words(String),
}

/// `answers` are one pupil's after another's.
pub fn by_name(order: &Order, answers: Vec<ShortAnswer>) -> Vec<Node> {
    let mut blocks = Vec::new();
    for (variant, own) in order.variants.iter().zip(answers.chunks(order.count)) {
        let numbered = Vec::from_iter((1_usize..).zip(own));
        for block in numbered.chunks(IN_A_BLOCK) {
            let mut nodes = vec![Node::Text(TextKind::Heading, variant.title.clone())];
            let in_a_row = if block.len() == 3 { 3 } else { 2 };
            for &(number, answer) in block {
                add(
                    &mut nodes,
                    say!(answer_number, number).of(order.lang),
                    answer,
                    in_a_row,
                );
            }
            blocks.push(Node::Stack(nodes));
        }
    }
    blocks
}

fn add(nodes: &mut Vec<Node>, number: String, answer: &ShortAnswer, in_a_row: usize) {
    match answer {
        ShortAnswer::Words(words) => {
            nodes.push(Node::Text(TextKind::Note, format!("{number}: {words}")))
        }
        ShortAnswer::Picture(figure) => {
            let picture = Node::figure(Figure::clone(figure), Purpose::Key, Some(number));
            match nodes.last_mut() {
                Some(Node::Beside(row)) if row.len() < in_a_row => row.push(picture),
                _ => nodes.push(Node::Beside(vec![picture])),
            }
        }
    }
}
