use super::{ClassList, read};
use crate::{Lang, config::Value, diagnostic::Result, import::Headings};

fn with(headings: &str, text: &str) -> Result<ClassList> {
    let given = Headings::parse(&Value::built_in("headings", headings))?;
    read("class.csv", text.as_bytes(), &given)
}

fn names(text: &str) -> Vec<String> {
    match with("", text) {
        Ok(list) => list.names,
        Err(error) => panic!("{text}\n{error}"),
    }
}

#[test]
fn a_register_gives_its_names_and_nothing_else() {
    for list in [
        "№;Фамилия;Имя;Телефон\n1;Иванова;Анна;+7 900 000-00-00\n2;Ёлкин;Пётр;+7 900 000-00-01",
        "Список 5 «А» класса;;\n;;\n№ п/п;Ф.И.О. ученика;ФИО родителя\n1;Иванова Анна;Иванова Ольга\n2;Ёлкин Пётр;Ёлкин Иван\n3;;\nВсего: 2;;",
        "ФИО\nИванова Анна\n\nЁлкин Пётр\nИтого: 2",
        "1;Иванова Анна\n2;Ёлкин Пётр",
        "№;ФИО;Адрес;Cell\n1;Иванова Анна;Мира, 5;0101\n2;Ёлкин Пётр;Мира, 7;0102",
        "\"Фамилия, имя\",Дата рождения\nИванова Анна,01.02.2015\nЁлкин Пётр,03.04.2015",
        "1. Иванова Анна*\n2. Ёлкин Пётр?",
        "1. Иванова Анна 2. Ёлкин Пётр",
        "Иванова Анна и Ёлкин Пётр.",
        "№;ФИО\n１;Иванова Анна\n２;Ёлкин Пётр",
        "1) Иванова Анна\n2) Ёлкин Пётр",
        "Иванова Анна тел. 8-900-000-00-00\nЁлкин Пётр (аллергия)",
    ] {
        assert_eq!(names(list), ["Иванова Анна", "Ёлкин Пётр"], "{list}");
    }
    for list in [
        "First name,Last name,Email\nIda,Marsh,ida@example.org\nTom,O'Neil,tom@example.org",
        "Name\nIda Marsh\nTom O'Neil",
        "Ida Marsh ADHD\nTom O'Neil nut allergy",
        "Legal Forename,Legal Surname\nIda,Marsh\nTom,O'Neil",
        "sep=;\nName;Surname;Parent's name\nIda;Marsh;Joan Marsh\nTom;O'Neil;Pat O'Neil",
        "Class 4B, autumn\nStudent ID,Student name,Student email\n1001,Ida Marsh,a@example.org\n1002,Tom O'Neil,b@example.org\nTotal,2,",
        "Full name,First name,Last name\nIda Marsh,Ida,Marsh\nTom O'Neil,Tom,O'Neil",
        "Vorname;Nachname\nIda;Marsh\nTom;O'Neil",
        "Vorname;Name;Telefon\nIda;Marsh;0100\nTom;O'Neil;0101",
        "Prénom;Nom\nIda;Marsh\nTom;O'Neil",
        "Name,First name\nIda Marsh,Ida\nTom O'Neil,Tom",
        "1. Ida Marsh\n2. Tom O'Neil",
        "Ida Marsh, Tom O'Neil",
        "Ida Marsh <ida@example.org>\nTom O'Neil - absent",
    ] {
        assert_eq!(names(list), ["Ida Marsh", "Tom O'Neil"], "{list}");
    }
    assert_eq!(names("Anna, Boris, Vera"), ["Anna", "Boris", "Vera"]);
    assert_eq!(names("Anna, Boris and Vera."), ["Anna", "Boris", "Vera"]);
    assert_eq!(
        names("No.,Name\n1,Anna\n,Boris\n3,Vera"),
        ["Anna", "Boris", "Vera"]
    );
    assert_eq!(
        names("No.,Name\n,Anna\n2,Boris\n3,Vera"),
        ["Anna", "Boris", "Vera"]
    );
    assert_eq!(names("Team 1\nTeam 2"), ["Team 1", "Team 2"]);
}

#[test]
fn a_list_that_is_not_plain_is_asked_about_and_every_answer_works() {
    for (list, answer) in [
        ("Ida Marsh,Joan Marsh\nTom Lee,Pat Lee", "name=1"),
        ("Name,Name\nIda Marsh,Joan Marsh\nTom Lee,Pat Lee", "name=1"),
        ("Kid,Phone\nIda Marsh,555-0100\nTom Lee,555-0101", "name=1"),
        ("Ida Marsh,555-0100\nTom Lee,555-0101", "name=1"),
        ("Ida;Marsh;Orphan\nTom;Lee;Junior", "name=1+2"),
        (
            "Real name,Player name\nIda Marsh,Red\nTom Lee,Blue",
            "name=1",
        ),
        ("№;ФИО;№;ФИО\n1;Ida Marsh;2;Tom Lee", "name=2+4"),
    ] {
        let Err(question) = with("", list) else {
            panic!("{list}")
        };
        assert_eq!(question.code(), "name-column-in-doubt", "{list}");
        assert!(question.to_string().contains("Ida"), "{question}");
        let offered = question.remedies().iter().flat_map(|hint| &hint.remedy);
        let offered = Vec::from_iter(offered.flat_map(|(_, value)| value.as_deref()));
        assert!(offered.contains(&answer), "{question}");
        assert!(
            offered.iter().all(|it| with(it, list).is_ok()),
            "{question}"
        );
        let names = with(answer, list).unwrap().names;
        assert!(
            names.ends_with(&["Ida Marsh".into(), "Tom Lee".into()]),
            "{list}"
        );
    }
}

#[test]
fn a_column_that_is_named_is_taken_whatever_it_holds() {
    for headings in ["name=1", "name=A", "name=Login"] {
        let list = with(headings, "Login;Room\nida_2015;4\nt.lee@school;5\n40417;6");
        assert_eq!(list.unwrap().names, ["ida_2015", "t.lee@school", "40417"]);
    }
    let in_parts = "Имя;Фамилия;;Имя;Фамилия\nIda;Marsh;;Pat;Lee\nTom;Lee";
    let list = with("name=1+2+4+5", in_parts).unwrap();
    assert_eq!(list.names, ["Ida Marsh", "Tom Lee", "Pat Lee"]);
    let error = with("name=Pupil", "Kid\nIda").err().unwrap();
    assert_eq!(error.code(), "no-such-column");
}

#[test]
fn no_row_is_dropped_for_its_words() {
    for pupil in [
        "Luc Parent",
        "Child",
        "Sum Yee",
        "Mrs Thompson",
        "Nom",
        "Dr Total",
    ] {
        let list = format!("1. Ida Marsh\n{pupil}\n3. Tom van Lee\nPat Lee");
        assert_eq!(names(&list), ["Ida Marsh", pupil, "Tom van Lee", "Pat Lee"]);
    }
    assert_eq!(
        names("Name\nMarsh, Ida\nLee, Tom"),
        ["Marsh, Ida", "Lee, Tom"]
    );
    let error = with("", "Ida Marsh\ntom@example.org").err().unwrap();
    assert_eq!((error.code(), error.line()), ("not-a-name", Some(2)));
}

#[test]
fn two_names_never_become_one() {
    assert_eq!(
        names("Anna (K)\nAnna (M)\nIda (PP)"),
        ["Anna (K)", "Anna (M)", "Ida"]
    );
    assert_eq!(names("Anna\nAnna"), ["Anna", "Anna"]);
    let error = with("", "Anna (asthma)\nAnna +7 900 555-01-10")
        .err()
        .unwrap();
    assert_eq!((error.code(), error.line()), ("names-alike", Some(2)));
}

#[test]
fn typed_names_lose_their_phone_numbers_too() {
    let typed = [
        "Анна +7 900 555-01-10",
        "8-900-555-01-11",
        "Борис89005550112",
        "Red team",
        "7",
    ];
    let names = super::typed(&typed.map(|text| Value::built_in("names", text)));
    assert_eq!(names.unwrap(), ["Анна", "Борис", "Red team", "7"]);
}

#[test]
fn a_line_without_a_name_is_pointed_at_and_a_list_without_any_is_refused() {
    let list = with("", "No,Name,Phone\n1,Ida,1\n\n2,,555-0100\n3,Tom,2").unwrap();
    let lines = Vec::from_iter(list.warnings.iter().map(|it| it.line()));
    assert_eq!(lines, [Some(4)]);
    let summary = "read 2 names from class.csv, in column “Name”";
    assert_eq!(list.summary.get(Lang::En), summary);
    for empty in ["", "\n\n", "Name\n", "555-0100\n555-0101"] {
        assert_eq!(with("", empty).err().unwrap().code(), "no-names", "{empty}");
    }
}

#[test]
fn a_files_name_is_never_taken_for_a_pupils() {
    for file in [
        "5a.docx",
        "LIST.DOCX",
        "list.md",
        "./list",
        r"C:\class\list",
    ] {
        assert!(super::is_file_name(file), "{file}");
    }
    for name in ["Anna", "A.Petrov", "Петров А.Б.", "Ida Marsh Jr."] {
        assert!(!super::is_file_name(name), "{name}");
    }
    let error = read("5a.rtf", br"{\rtf1 Anna}", &Headings::default())
        .err()
        .unwrap();
    assert_eq!(error.code(), "list-in-document");
}
