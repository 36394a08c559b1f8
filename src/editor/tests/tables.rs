//! What the import dialog shows.

use super::*;
use crate::{
    Lang,
    editor::table::{TablePreview, TableUse},
};

fn preview(name: &str, text: &str, headings: &str) -> TablePreview {
    TablePreview::new(name, text.as_bytes(), None, headings, Lang::En).unwrap()
}

fn roles(preview: &TablePreview) -> String {
    Vec::from_iter(preview.columns.iter().map(|it| it.role.unwrap_or("-"))).join(" ")
}

#[test]
fn a_table_is_taken_for_what_it_is_with_what_is_certain_filled_in() {
    use TableUse::*;
    for (name, text, taken_for, expected) in [
        (
            "a.csv",
            "№;ФИО;День рождения;Телефон\n1;Анна Ли;03.05;555-01-01",
            Class,
            "- name - -",
        ),
        (
            "a.csv",
            "Фамилия;Имя;Адрес\nЛи;Анна;Мира, 12",
            Class,
            "name name -",
        ),
        (
            "a.csv",
            "Name,Cell\nAnna Lee,5550101\nTom Fox,5550102",
            Class,
            "name -",
        ),
        ("a.txt", "1. Anna Lee\n2. Tom Fox", Class, "name"),
        (
            "a.csv",
            "Joan Marsh,Ida Marsh\nPat Lee,Tom Lee",
            Class,
            "- -",
        ),
        (
            "a.csv",
            "Hex,Terrain,Name,Mood\n0101,forest,Oak,grim",
            Map,
            "hex terrain name -",
        ),
        (
            "a.csv",
            "Count,Name,Notes\n2,Bee,mine",
            Counters,
            "count text -",
        ),
    ] {
        let preview = preview(name, text, "");
        assert_eq!(
            (preview.taken_for, &*roles(&preview)),
            (Some(taken_for), expected),
            "{text}"
        );
        assert_eq!(preview.result.is_some(), expected != "- -", "{text}");
    }
}

#[test]
fn only_the_chosen_columns_are_kept() {
    let key = "Hex,Terrain,Name,Description\n0101,forest,Oak,Wolves";
    let map = preview("a.csv", key, "description=none,ignore=4")
        .result
        .unwrap();
    assert!(map.contains("Oak") && !map.contains("Wolves"), "{map}");
    let counters = preview("a.csv", "Count,Name,Notes\n2,Bee,mine", "")
        .result
        .unwrap();
    assert!(
        counters.contains("Bee") && !counters.contains("mine"),
        "{counters}"
    );
    assert_eq!(laid_out(&counters).page_count(), 1);
    let class = preview(
        "a.csv",
        "Mother,Kid\nJoan Marsh,Ida Marsh",
        "name=2,heading-row=1",
    );
    assert_eq!(class.result.unwrap(), r#"["Ida Marsh"]"#);
}
