//! The declared keys as a JSON Schema, for editors.

use serde_json::{Map, Value, json};

use super::{
    option::{Key, Kind, Scope},
    options::keys,
};

pub fn schema() -> Value {
    let mut schema = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "hexsheet sheet file" });
    let named = [Scope::Field, Scope::Cells, Scope::Section, Scope::Diagram].map(|scope| (name(scope), object(scope)));
    schema["definitions"] = Value::Object(Map::from_iter(named));
    if let (Value::Object(schema), Value::Object(top)) = (&mut schema, object(Scope::Sheet)) {
        schema.extend(top);
    }
    schema
}

fn name(scope: Scope) -> String {
    format!("{scope:?}").to_lowercase()
}

fn object(scope: Scope) -> Value {
    let mut properties = Map::new();
    for key in keys(scope) {
        properties.insert(key.name.to_owned(), property(key));
        properties.insert(key.name.replace('-', "_"), property(key));
    }
    json!({ "type": "object", "additionalProperties": false, "properties": properties })
}

fn property(key: &Key) -> Value {
    let value = match key.kind {
        Kind::Tables(scope) => {
            let items = json!({ "$ref": format!("#/definitions/{}", name(scope)) });
            return json!({ "description": key.help, "type": "array", "items": items });
        }
        Kind::Switch => json!({ "type": "boolean" }),
        Kind::Choice(choices) => json!({ "enum": choices.iter().map(|[name, _]| *name).collect::<Vec<_>>() }),
        Kind::Count(least, _) => json!({ "type": ["integer", "string"], "minimum": least }),
        Kind::Cells => json!({ "type": ["integer", "string"], "minimum": 1 }),
        Kind::Length(..) | Kind::Number(..) | Kind::Line(_) => json!({ "type": ["string", "number"] }),
        Kind::List => json!({ "type": ["array", "string", "number"] }),
        Kind::Lines(_) | Kind::Color | Kind::File | Kind::Paper => json!({ "type": "string" }),
    };
    let by_language = json!({ "type": "object", "propertyNames": { "enum": ["ru", "en"] } });
    json!({ "description": key.help, "anyOf": [value, by_language] })
}
