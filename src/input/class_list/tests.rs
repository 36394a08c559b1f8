use super::read;
use crate::{Lang, input::Value};

fn names(text: &str) -> Vec<String> {
    read("class.csv", text.as_bytes(), &[]).unwrap().names
}

#[test]
fn a_register_gives_its_names_and_nothing_else() {
    for list in [
        "№;Фамилия;Имя;Телефон\n1;Иванова;Анна;+7 900 000-00-00\n2;Ёлкин;Пётр;+7 900 000-00-01",
        "Список 5 «А» класса;;\n;;\n№ п/п;Ф.И.О. ученика;ФИО родителя\n1;Иванова Анна;Иванова Ольга\n2;Ёлкин Пётр;Ёлкин Иван\n3;;\nВсего: 2;;",
        "ФИО\nИванова Анна\n\nЁлкин Пётр\n",
        "\"Фамилия, имя\",Дата рождения\nИванова Анна,01.02.2015\nЁлкин Пётр,03.04.2015",
        "Иванова;Анна\nЁлкин;Пётр",
        "1\tИванова\tАнна\t89000000000\n2\tЁлкин\tПётр\t89000000001",
        "5 А\n1. Иванова Анна*\n2. Ёлкин Пётр?",
        "1. Иванова Анна 2. Ёлкин Пётр",
        "Иванова Анна и Ёлкин Пётр.",
        "№;ФИО\n１;Иванова Анна\n２;Ёлкин Пётр",
        "5Б класс\n1) Иванова Анна\n2) Ёлкин Пётр",
        "Иванова Анна тел. 8-900-000-00-00\nЁлкин Пётр (аллергия)",
    ] {
        assert_eq!(names(list), ["Иванова Анна", "Ёлкин Пётр"], "{list}");
    }
    for list in [
        "First name,Last name,Email\nIda,Marsh,ida@example.org\nTom,O'Neil,tom@example.org",
        "Name\nIda Marsh\nTom O'Neil",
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
        "Ida Marsh,555-0100\nTom O'Neil,555-0101",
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
fn a_doubtful_column_is_asked_about_and_the_answer_is_taken() {
    for (list, answer) in [
        ("Ida Marsh,Joan Marsh\nTom Lee,Pat Lee", "1"),
        ("Name,Name\nIda Marsh,Joan Marsh\nTom Lee,Pat Lee", "A"),
        ("Kid,Phone\nIda Marsh,555-0100\nTom Lee,555-0101", "kid"),
        ("Ida Marsh,asthma\nTom Lee,none", "1"),
    ] {
        let error = read("class.csv", list.as_bytes(), &[]).err().unwrap();
        assert_eq!(error.code(), "name-column-in-doubt", "{list}");
        assert_eq!(
            error.remedies()[0].remedy,
            [("name-column", Some("1".into()))]
        );
        let chosen = [Value::built_in("name-column", answer)];
        let answered = read("class.csv", list.as_bytes(), &chosen).unwrap();
        assert_eq!(answered.names, ["Ida Marsh", "Tom Lee"], "{list}");
    }
}

#[test]
fn a_line_without_a_name_is_pointed_at_and_a_list_without_any_is_refused() {
    let list = read("a.csv", b"Name,Phone\nIda,1\n\n,555-0100\nTom,2", &[]).unwrap();
    assert_eq!(
        Vec::from_iter(list.warnings.iter().map(|it| it.line())),
        [Some(4)]
    );
    assert_eq!(
        list.summary.get(Lang::En),
        "read 2 names from a.csv, in column “Name”"
    );
    for empty in ["", "\n\n", "Name\n", "555-0100\n555-0101"] {
        let error = read("a.csv", empty.as_bytes(), &[]).err().unwrap();
        assert_eq!(error.code(), "no-names", "{empty}");
    }
}

#[test]
fn remarks_teachers_and_subheadings_are_left_out_with_a_warning() {
    for list in [
        "Ida Marsh ADHD\nTom van Lee nut allergy",
        "Ida Marsh Dyslexia\nTom van Lee PP",
        "Mrs Thompson\nIda Marsh\nTom van Lee",
        "Girls\nIda Marsh\nBoys\nTom van Lee",
        "Jane Thompson\n1. Ida Marsh\n2. Tom van Lee",
        "Name,Role\nJane Thompson,Teacher\nIda Marsh,Student\nTom van Lee,Student",
        "Name,Phone\nIda Marsh,1\nTom van Lee,2\n\nParent's name,Phone\nJoan Marsh,3",
        "Ida Marsh\nTom van Lee\n\nРодители\nJoan Marsh\nPat Lee",
        "№;ФИО\n1;Ida Marsh\n2;Tom van Lee\n;\nКомитет;\n№;ФИО\n1;Joan Marsh",
        "№;ФИО\n1;Ida Marsh\n;\nГруппа 2;\n№;ФИО\n1;Tom van Lee",
        "| # | Name |\n|--|--|\n| 1 | **Ida Marsh** |\n| 2 | [[Tom van Lee]] |\n\n| Name | Day |\n| Joan Marsh | Monday |",
        "Name,Role\nJoan Marsh,Parent\nIda Marsh,\nTom van Lee,\nPat Lee,Teaching assistant",
        "Ida Marsh (parent to call)\nTom van Lee\nпапа Ким Сергей",
        "Name,Mark\nIda Marsh,5\nTom van Lee,4\nClass average,4.5",
    ] {
        let read = read("class.csv", list.as_bytes(), &[]).unwrap();
        assert_eq!(read.names, ["Ida Marsh", "Tom van Lee"], "{list}");
        assert!(!read.warnings.is_empty(), "{list}");
    }
    let side_by_side = "№;ФИО;№;ФИО\n1;Ida Marsh;3;Pat Lee\n2;Tom Lee;;".as_bytes();
    let doubt = read("a.csv", side_by_side, &[]).err().unwrap();
    assert_eq!(
        doubt.remedies()[2].remedy,
        [("name-column", Some("2,4".into()))]
    );
    let both = ["2", "4"].map(|number| Value::built_in("name-column", number));
    assert_eq!(
        read("a.csv", side_by_side, &both).unwrap().names,
        ["Ida Marsh", "Tom Lee", "Pat Lee"]
    );
    let in_parts = "Имя;Фамилия;;Имя;Фамилия\nIda;Marsh;;Pat;Lee\nTom;Lee".as_bytes();
    let all = ["1", "2", "4", "5"].map(|number| Value::built_in("name-column", number));
    assert_eq!(
        read("a.csv", in_parts, &all).unwrap().names,
        ["Ida Marsh", "Tom Lee", "Pat Lee"]
    );
}

#[test]
fn what_may_be_a_remark_or_a_third_name_is_asked_about() {
    let list = "Ida Marsh\nTom van Lee\nPat Lee Glasses\nAnn B. Cole\nЁлкин Пётр Ильич\nAbsentees"
        .as_bytes();
    let warnings = read("a.txt", list, &[]).unwrap().warnings;
    let told = Vec::from_iter(warnings.iter().map(|it| (it.code(), it.line())));
    assert_eq!(told, [("odd-name", Some(3)), ("odd-name", Some(6))]);
    let chosen = [Value::built_in("name-column", "1")];
    assert!(read("a.txt", list, &chosen).unwrap().warnings.is_empty());
    let error = read("a.csv", b"Ida,Vegan\nTom,Glasses", &[]).err().unwrap();
    assert_eq!(error.code(), "name-column-in-doubt");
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
    let error = read("5a.rtf", br"{\rtf1 Anna}", &[]).err().unwrap();
    assert_eq!(error.code(), "list-in-document");
}
