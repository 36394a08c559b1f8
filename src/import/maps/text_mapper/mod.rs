//! Text Mapper's format, and its blocks in an Obsidian note: a line for each cell or path. Nothing
//! that it includes or draws in SVG is fetched or kept.

mod line;
mod paths;

use std::collections::BTreeMap;

use self::line::{Rest, Stop, World, stops};
use super::{
    map::{At, Hex, Map, Maps, Route, Style},
    words,
};
use crate::{
    config::lines::{LineWarnings, SourceLine},
    diagnostic::{Result, excerpt},
    geom::Color,
    i18n::{Phrase, say},
    import::comments,
    limits,
};

/// The max number of steps in all paths together.
const MAX_STEPS: usize = 100_000;
const FENCES: [&str; 2] = ["```", "~~~"];
/// The libraries of symbols that come with Text Mapper. They hold no cells, so they need not be read.
const LIBRARIES: [&str; 5] = ["default", "gnomeyland", "traveller", "bright", "apocalypse"];
/// The first words of lines that style the picture.
const STYLES: [&str; 8] = [
    "text", "glow", "label", "other", "url", "license", "include", "option",
];
/// The second words of lines that define a word.
const DEFINITIONS: [&str; 4] = ["attributes", "path", "lib", "xml"];
/// The prefixes of a Traveller world's words that only repeat its profile.
const PROFILE_WORDS: [&str; 8] = [
    "starport-",
    "size-",
    "atmosphere-",
    "hydrosphere-",
    "population-",
    "government-",
    "law-",
    "tech-",
];
/// Words that only a Traveller world has.
const BASES: [&str; 3] = ["gas", "naval", "scout"];

pub fn is_one(text: &str) -> bool {
    let is_cell = |line: &str| {
        let (head, _) = split(line);
        stops(head).is_some_and(|stops| stops.len() == 1) || World::parse(line).is_some()
    };
    text.lines().any(is_cell)
}

/// Whether `line` gives a cell its terrain, as `1910 forest` does and `1805 Austerlitz` does not.
fn has_terrain(line: &str) -> bool {
    let (head, rest) = split(line);
    let (word, _) = split(rest);
    let is_address =
        head.matches(|c: char| c.is_ascii_digit()).count() >= 4 && stops(head).is_some();
    let is_terrain = word.starts_with(char::is_lowercase) && words::is_known(word);
    (is_address && is_terrain) || World::parse(line).is_some()
}

/// Whether no dice roll, year or rule's number looks like `line`: it has terrain, or an address such as `0304`.
pub fn is_sure_cell(line: &str) -> bool {
    let (head, rest) = split(line);
    let is_padded = head.starts_with('0') && head.len() >= 4 && !head.contains('-');
    // A row of addresses is a board that is drawn in characters.
    let is_alone = stops(split(rest).0).is_none();
    (is_padded && is_alone && stops(head).is_some()) || has_terrain(line)
}

/// Whether Markdown is only a map: it has no line of prose, and at least half of its cells have terrain. It also
/// has an address such as `0304`, or a Traveller world: `1000 castle` alone may be a price.
pub fn is_only_map(text: &str) -> bool {
    let mut cells = Vec::new();
    for line in text.lines().map(unquoted) {
        let (head, rest) = split(line);
        let is_setting = STYLES.contains(&head) || DEFINITIONS.contains(&split(rest).0);
        match stops(head).map(|stops| stops.len()) {
            None if line.is_empty() || line.starts_with(['#', '<', '`', '~']) || is_setting => {}
            None if !has_terrain(line) => return false,
            None | Some(1) => cells.push(has_terrain(line)),
            Some(_) => {}
        }
    }
    let is_no_price = |line: &str| split(line).0.starts_with('0') || World::parse(line).is_some();
    text.lines().any(is_no_price)
        && !cells.is_empty()
        && 2 * cells.iter().filter(|&&it| it).count() >= cells.len()
}

/// Whether `text` is an Obsidian note with a `text-mapper` code block in it.
pub fn has_blocks(text: &str) -> bool {
    text.lines().map(unquoted).any(opens_block)
}

fn opens_block(line: &str) -> bool {
    let language = line.trim_start_matches(['`', '~', ' ']);
    FENCES.iter().any(|fence| line.starts_with(fence)) && language.starts_with("text-mapper")
}

/// A line without the leading `>` of a Markdown quotation or an Obsidian callout.
fn unquoted(line: &str) -> &str {
    line.trim_start_matches(['>', ' ', '\t']).trim()
}

/// The first word of a line, and the rest.
fn split(line: &str) -> (&str, &str) {
    let line = unquoted(line);
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}

/// The lines of one map, and the heading that it stands under in a note.
struct Block<'a> {
    heading: Option<&'a str>,
    lines: Vec<&'a SourceLine>,
}

/// A note's `text-mapper` blocks, or else the whole file.
fn blocks(lines: &[SourceLine]) -> Vec<Block<'_>> {
    let mut blocks: Vec<Block<'_>> = Vec::new();
    let mut heading = None;
    let mut is_inside = false;
    for line in lines {
        let text = unquoted(line.text());
        if FENCES.iter().any(|fence| text.starts_with(fence)) {
            is_inside = opens_block(text);
            if is_inside {
                blocks.push(Block {
                    heading: heading.take(),
                    lines: Vec::new(),
                });
            }
        } else if is_inside && let Some(block) = blocks.last_mut() {
            block.lines.push(line);
        } else if text.starts_with('#')
            && let Some(words) = text.trim_start_matches('#').strip_prefix(' ')
        {
            heading = Some(words);
        }
    }
    if blocks.is_empty() {
        blocks.push(Block {
            heading: None,
            lines: lines.iter().collect(),
        });
    }
    blocks
}

pub fn read(name: &str, text: &str) -> Result<Maps> {
    let lines = SourceLine::all(name, &comments::blanked(name, text)?);
    let mut file = Maps::default();
    let mut steps_left = MAX_STEPS;
    for (number, block) in (1..).zip(blocks(&lines)) {
        let common = read_settings(&block, &mut file)?;
        let mut reader = Reader {
            style: &common.style,
            levels: BTreeMap::new(),
            steps_left: &mut steps_left,
        };
        block.lines.iter().try_for_each(|line| reader.add(line))?;
        let levels = reader.levels;
        let has_levels = levels.len() > 1;
        for (level, map) in levels {
            let mut caption = match block.heading {
                Some(heading) => Phrase::verbatim(|_| excerpt(heading)),
                None => say!(map_number, number),
            };
            if has_levels {
                caption = say!(map_level, map = caption, level);
            }
            file.maps.push(Map {
                caption: Some(caption),
                style: common.style.clone(),
                colors: common.colors.clone(),
                tints_terrain: common.tints_terrain,
                ..map
            });
        }
    }
    Ok(file)
}

/// A map with no cells, but with the options and the colours that hold for all levels of `block`.
fn read_settings(block: &Block<'_>, file: &mut Maps) -> Result<Map> {
    let mut map = Map::default();
    let mut has_include = false;
    for line in &block.lines {
        match split(line.text()) {
            ("include", address) => {
                has_include = true;
                check_include(address.trim(), line, &mut file.faults)?;
            }
            ("license", xml) => file.credit = credit(xml),
            ("option", option) => {
                if set_option(&mut map.style, option).is_none() {
                    let message = say!(
                        option_not_followed,
                        line = line.number,
                        option = excerpt(option)
                    );
                    file.faults.add(line, message, None);
                }
            }
            (word, rest) => map.colors.extend(color(word, &Rest::parse(rest))),
        }
    }
    // The map's colours may be in an included file, which is not read, so the built-in ones stand in.
    map.tints_terrain = has_include || map.colors.is_empty();
    Ok(map)
}

/// Nothing is fetched, so an included file is known only by its name.
fn check_include(address: &str, line: &SourceLine, faults: &mut LineWarnings) -> Result<()> {
    let file = address
        .rsplit('/')
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let library = excerpt(address);
    if file.contains("square") || file.starts_with("gridmapper") {
        return Err(line.error(say!(square_grid, line = line.number, library)));
    }
    if !LIBRARIES.contains(&file.trim_end_matches(".txt")) {
        let message = say!(include_not_read, line = line.number, library);
        faults.add(line, message, say!(include_not_read_hint));
    }
    Ok(())
}

/// Applies an `option` line to `style`. `None` if the option is not supported.
fn set_option(style: &mut Style, option: &str) -> Option<()> {
    match split(option) {
        ("horizontal", _) => style.is_pointy = true,
        ("swap-even-odd", _) => style.is_swapped = true,
        // This option only names the elements of the Obsidian plug-in's own picture.
        ("global", _) => {}
        ("coordinates-format", format) => {
            let format = format.to_lowercase();
            let between = |first, second| format.strip_prefix(first)?.strip_suffix(second);
            let separator = between("{x}", "{y}").or(between("{y}", "{x}"))?;
            if separator.len() > 2 || separator.contains(char::is_alphanumeric) {
                return None;
            }
            style.separator = separator.to_owned();
            style.is_row_first = format.starts_with("{y}");
        }
        _ => return None,
    }
    Some(())
}

struct Reader<'a> {
    style: &'a Style,
    levels: BTreeMap<i32, Map>,
    steps_left: &'a mut usize,
}

impl Reader<'_> {
    fn add(&mut self, line: &SourceLine) -> Result<()> {
        let (head, tail) = split(line.text());
        if head.starts_with(['#', '<']) || STYLES.contains(&head) {
            return Ok(());
        }
        let rest = Rest::parse(tail);
        if let Some(world) = World::parse(unquoted(line.text())) {
            let hex = self.hex(0, world.at, line);
            hex.is_world = true;
            world.labels.iter().for_each(|label| hex.add_label(label));
            return Ok(());
        }
        match stops(head).as_deref() {
            Some([only]) => self.add_cell(only, &rest, line),
            Some(stops) => self.add_path(stops, &rest, line)?,
            None if rest
                .words
                .first()
                .is_some_and(|word| DEFINITIONS.contains(word)) => {}
            // Text Mapper ignores any other line, but one that starts with mostly digits is a mistyped address.
            None if 2 * head.matches(|c: char| c.is_ascii_digit()).count() > head.len().max(4) => {
                let message = say!(unread_line, line = line.number, found = excerpt(head));
                return Err(line.error(message).hint(say!(unread_line_hint)));
            }
            None => {}
        }
        Ok(())
    }

    fn hex(&mut self, level: i32, at: At, line: &SourceLine) -> &mut Hex {
        let hex = Hex::named_by(line, at, self.levels.entry(level).or_default());
        hex.is_public = true;
        hex
    }

    fn add_cell(&mut self, stop: &Stop, rest: &Rest<'_>, line: &SourceLine) {
        let hex = self.hex(stop.level, stop.at, line);
        rest.labels().iter().for_each(|label| hex.add_label(label));
        let mut words = rest.terms();
        let is_of_profile =
            |word: &String| PROFILE_WORDS.iter().any(|start| word.starts_with(start));
        let has_profile = rest.tagged("uwp").is_some();
        if has_profile
            || words
                .iter()
                .any(|it| is_of_profile(it) || BASES.contains(&&**it))
        {
            hex.is_world = true;
            words.retain(|word| !has_profile || !is_of_profile(word));
            // What a cell has no room for goes into the referee's key.
            let small_print = words.join(" ");
            if hex.labels.concat().len() + hex.labels.len() + small_print.len() <= limits::CELL_TEXT
            {
                hex.add_label(&small_print);
            } else {
                hex.descriptions.push(small_print);
            }
        } else {
            hex.words.extend(words);
        }
    }

    fn add_path(&mut self, stops: &[Stop], rest: &Rest<'_>, line: &SourceLine) -> Result<()> {
        let Some(cells) = paths::walk(stops, self.style, self.steps_left) else {
            let message = say!(paths_too_long, line = line.number, max = MAX_STEPS);
            return Err(line.error(message));
        };
        self.levels
            .entry(stops[0].level)
            .or_default()
            .routes
            .push(Route {
                cells,
                word: rest
                    .terms()
                    .into_iter()
                    .next()
                    .unwrap_or_else(|| "trail".into()),
                label: rest.labels().join(" ").replace(char::is_control, " "),
                line: line.clone(),
            });
        Ok(())
    }
}

/// The colour in `WORD attributes fill="…"` or `WORD path attributes stroke="…"`, as an entry of `Map::colors`.
fn color(word: &str, rest: &Rest<'_>) -> Option<(String, String)> {
    let (key, tag) = match rest.words[..] {
        ["attributes", ..] => (word.to_lowercase(), "fill"),
        ["path", "attributes", ..] => (format!("{} path", word.to_lowercase()), "stroke"),
        _ => return None,
    };
    let color = rest.tagged(tag).filter(|&color| color != "none")?;
    Color::parse(color).map(|_| (key, color.to_owned()))
}

/// A licence's text without its tags, if that fits on a line.
fn credit(xml: &str) -> Option<String> {
    let text = xml
        .split('<')
        .map(|part| part.split_once('>').map_or(part, |(_, text)| text))
        .flat_map(str::split_whitespace)
        .collect::<Vec<_>>()
        .join(" ");
    (1..=limits::LINE)
        .contains(&text.chars().count())
        .then_some(text)
}
