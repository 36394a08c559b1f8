//! Reading one table by the declared keys, and noticing the keys that nothing read.

use std::{cell::RefCell, collections::BTreeSet};

use super::{
    layers::merge,
    option::{Key, Kind, Scope},
    options::{TOPICS, keys},
    tree::{Entry, Node, Rank, Value},
    typed::Typed,
};
use crate::{
    diagnostic::{Diagnostic, Lang, Phrase, Result, excerpt, nearest, say},
    limits,
};

/// What the reading of one sheet has met so far.
#[derive(Default)]
pub struct Log<'a> {
    seen: RefCell<Vec<(&'a Entry, &'static Key)>>,
    used: RefCell<BTreeSet<*const Entry>>,
    warnings: RefCell<Vec<Diagnostic>>,
}

impl Log<'_> {
    /// The warnings raised, and one for each key of the user's that had no effect.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let (seen, mut used) = (self.seen.borrow(), self.used.borrow_mut());
        let idle = seen.iter().filter(|(entry, _)| entry.rank > Rank::Template && used.insert(*entry));
        self.warnings.take().into_iter().chain(idle.map(|(entry, key)| no_effect(entry, key).into_warning())).collect()
    }
}

fn no_effect(entry: &Entry, key: &Key) -> Diagnostic {
    let name = key.name;
    let message = match key.needs {
        Some([en, ru]) => {
            say!("`{name}` has no effect: it needs {en}", "«{name}» ни на что не влияет. Требуется: {ru}")
        }
        None => say!("`{name}` has no effect on this sheet", "«{name}» на этом листе ни на что не влияет"),
    };
    Diagnostic::error(message).at(&entry.key_place).about(name)
}

/// Refuses the first key that a table of `scope` does not take.
pub fn check_keys<'a>(entries: impl IntoIterator<Item = &'a Entry>, scope: Scope) -> Result<()> {
    let Some(entry) = entries.into_iter().find(|entry| keys(scope).all(|key| key.name != entry.key)) else {
        return Ok(());
    };
    let name = excerpt(&entry.key);
    let home = TOPICS.iter().find(|topic| topic.keys.iter().any(|key| key.name == entry.key));
    let hint = match home.map(|topic| (topic.scope, topic.title[0])) {
        Some((Scope::Sheet | Scope::Board, _)) => {
            say!("move it above the first [[table]] of the file", "перенесите его выше первой [[таблицы]]")
        }
        Some((_, table)) => say!("it belongs in a {table} table", "его место — в таблице {table}"),
        None => nearest(&entry.key, keys(scope).map(|key| key.name))
            .unwrap_or_else(|| say!("`hexsheet make --help` lists the keys", "ключи перечислены в docs/format.md")),
    };
    Err(Diagnostic::error(say!("unknown key `{name}`", "неизвестный ключ «{name}»")).at(&entry.key_place).hint(hint))
}

/// The value for `lang`, if `node` is a table such as `{ ru = "…", en = "…" }`.
pub fn in_language(node: &Node, lang: Lang) -> &Node {
    match &node.value {
        Value::Table(entries) if entries.iter().all(|entry| Lang::from_code(&entry.key).is_some()) => {
            let own = entries.iter().find(|entry| entry.key == lang.code());
            own.or(entries.first()).map_or(node, |entry| &entry.node)
        }
        _ => node,
    }
}

pub struct Table<'a, 'l> {
    entries: Vec<(&'a Entry, &'static Key)>,
    pub lang: Lang,
    log: &'l Log<'a>,
}

impl<'a, 'l> Table<'a, 'l> {
    pub fn new(entries: Vec<&'a Entry>, scope: Scope, lang: Lang, log: &'l Log<'a>) -> Result<Self> {
        check_keys(entries.iter().copied(), scope)?;
        let declared = |entry: &'a Entry| Some((entry, keys(scope).find(|key| key.name == entry.key)?));
        let entries: Vec<_> = entries.into_iter().filter_map(declared).collect();
        log.seen.borrow_mut().extend(&entries);
        Ok(Self { entries, lang, log })
    }

    fn find(&self, name: &str) -> Option<(&'a Entry, &'static Key)> {
        self.entries.iter().copied().find(|(_, key)| key.name == name)
    }

    /// Who gave the key, if anyone. Asking does not count as using it.
    pub fn rank(&self, name: &str) -> Option<Rank> {
        self.find(name).map(|(entry, _)| entry.rank)
    }

    /// An error about a key, shown at its place if it was given.
    pub fn error(&self, name: &str, message: Phrase) -> Diagnostic {
        let error = Diagnostic::error(message).about(name);
        self.find(name).map_or(error.clone(), |(entry, _)| error.at(&entry.node.place))
    }

    pub fn warn(&self, warning: Diagnostic) {
        self.log.warnings.borrow_mut().push(warning.into_warning());
    }

    /// An error if the user gave a key that this sheet cannot honour.
    pub fn refuse(&self, name: &str) -> Result<()> {
        let given = self.find(name).filter(|(entry, _)| entry.rank > Rank::Template);
        given.map_or(Ok(()), |(entry, key)| Err(no_effect(entry, key)))
    }

    /// The same table, with nothing that is read from it counted as used.
    pub fn aside<'m>(&self, log: &'m Log<'a>) -> Table<'a, 'm> {
        Table { entries: self.entries.clone(), lang: self.lang, log }
    }

    /// Every plain value, for messages that come after reading.
    pub fn values(&self) -> Vec<Typed> {
        let value = |(entry, key): &(&Entry, &'static Key)| {
            let node = in_language(&entry.node, self.lang);
            let text = node.text().map_or_else(String::new, str::to_owned);
            Typed { text, key: key.name, place: node.place.clone(), rank: entry.rank }
        };
        self.log.seen.borrow().iter().map(value).collect()
    }

    fn take(&self, name: &str) -> Option<(&'a Node, &'a Entry, &'static Key)> {
        let (entry, key) = self.find(name)?;
        self.log.used.borrow_mut().insert(entry);
        Some((in_language(&entry.node, self.lang), entry, key))
    }

    fn single(node: &Node, entry: &Entry, key: &'static Key) -> Result<Typed> {
        let typed = |text: String| Typed { text, key: key.name, place: node.place.clone(), rank: entry.rank };
        match node.text() {
            Some(text) => Ok(typed(text.to_owned())),
            None => Err(typed(node.to_toml()).must_be(&say!("a single value", "одно значение"))),
        }
    }

    /// A key's one value. Text is checked against its limit; a blank value counts as none.
    pub fn value(&self, name: &str) -> Result<Option<(Typed, Kind)>> {
        let Some((node, entry, key)) = self.take(name) else { return Ok(None) };
        let typed = Self::single(node, entry, key)?;
        if let Kind::Line(most) | Kind::Lines(most) = key.kind {
            if typed.text.chars().count() > most {
                return Err(typed.error(say!(
                    "`{name}` is longer than the limit of {most} characters",
                    "текст длиннее предела в {most} символов"
                )));
            }
            return Ok(Some((typed, key.kind)));
        }
        if typed.text.trim().is_empty() && key.kind != Kind::File {
            let example = key.example;
            let error = typed.error(say!("`{name}` is empty", "значение не указано"));
            return Err(error.hint(say!("give a value such as {example}, or leave the key out", "например: {example}")));
        }
        Ok(Some((typed, key.kind)))
    }

    fn read<T>(&self, name: &str, read: impl FnOnce(&Typed, Kind) -> Result<T>) -> Result<Option<T>> {
        self.value(name)?.map(|(typed, kind)| read(&typed, kind)).transpose()
    }

    /// A value that is not blank.
    pub fn typed(&self, name: &str) -> Result<Option<Typed>> {
        Ok(self.value(name)?.map(|(typed, _)| typed).filter(|typed| !typed.text.trim().is_empty()))
    }

    pub fn text(&self, name: &str) -> Result<Option<String>> {
        Ok(self.typed(name)?.map(|typed| typed.text.trim().to_owned()))
    }

    pub fn switch(&self, name: &str) -> Result<Option<bool>> {
        self.read(name, |typed, _| typed.switch())
    }

    pub fn is_on(&self, name: &str) -> Result<bool> {
        Ok(self.switch(name)? == Some(true))
    }

    /// `None` also for `auto`.
    pub fn count(&self, name: &str) -> Result<Option<u64>> {
        let count = self.read(name, |typed, kind| match kind {
            Kind::Count(least, most) => typed.count(least, most).map(Some),
            _ if typed.is("auto") => Ok(None),
            _ => typed.count(1, limits::SIDE).map(Some),
        });
        Ok(count?.flatten())
    }

    /// A length in millimetres, or a plain number, as the key is declared.
    pub fn measure(&self, name: &str) -> Result<Option<f64>> {
        self.read(name, |typed, kind| match kind {
            Kind::Number(least, most) => typed.number(least, most),
            Kind::Length(least, most) => typed.length(least, most),
            _ => unreachable!("`{name}` is not declared as a measure"),
        })
    }

    pub fn choice(&self, name: &str) -> Result<Option<&'static str>> {
        self.read(name, |typed, kind| match kind {
            Kind::Choice(choices) => typed.choice(choices),
            _ => unreachable!("`{name}` is not declared as a choice"),
        })
    }

    pub fn color(&self, name: &str) -> Result<Option<Option<crate::geom::Color>>> {
        self.read(name, |typed, _| typed.color())
    }

    /// The items of a TOML list, or the one string that stands for it.
    pub fn items(&self, name: &str) -> Result<Option<Vec<Typed>>> {
        let Some((node, entry, key)) = self.take(name) else { return Ok(None) };
        let nodes = if let Value::List(nodes) = &node.value { nodes.as_slice() } else { std::slice::from_ref(node) };
        nodes.iter().map(|node| Self::single(node, entry, key)).collect::<Result<_>>().map(Some)
    }

    /// [`Self::items`], each cut further at `separators`.
    pub fn list(&self, name: &str, separators: &[char]) -> Result<Option<Vec<Typed>>> {
        Ok(self.items(name)?.map(|items| items.iter().flat_map(|item| item.split(separators)).collect()))
    }

    /// The `[[name]]` tables. A field also gets this table's board keys.
    pub fn tables(&self, name: &str) -> Result<Vec<Self>> {
        let Some((node, _, Key { kind: Kind::Tables(scope), .. })) = self.take(name) else { return Ok(Vec::new()) };
        let nodes = if let Value::List(nodes) = &node.value { nodes.as_slice() } else { std::slice::from_ref(node) };
        let most = if matches!(scope, Scope::Field | Scope::Diagram) { limits::FIELDS } else { limits::TABLES };
        if nodes.len() > most {
            let message =
                say!("there are more `{name}` tables than the limit of {most}", "таблиц «{name}» больше {most}");
            return Err(self.error(name, message));
        }
        let is_passed_on = |key: &Key| *scope == Scope::Field && keys(Scope::Board).any(|it| it.name == key.name);
        let inherited: Vec<&Entry> = self.entries.iter().filter(|(_, key)| is_passed_on(key)).map(|it| it.0).collect();
        let table = |node: &'a Node| match &node.value {
            Value::Table(entries) => {
                check_keys(entries, *scope)?;
                Self::new(merge(inherited.iter().copied(), entries), *scope, self.lang, self.log)
            }
            _ => Err(self
                .error(name, say!("`{name}` must be a table", "«{name}» должно быть таблицей"))
                .hint(say!("start it with a line [[{name}]]", "начните её строкой [[{name}]]"))
                .hint(nearest(name, keys(Scope::Sheet).map(|key| key.name).filter(|other| *other != name)))),
        };
        nodes.iter().map(table).collect()
    }
}
