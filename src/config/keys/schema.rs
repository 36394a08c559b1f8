//! The declared keys as a JSON Schema, for editors.

use serde_json::{Map, Value, json};

use super::{Key, Kind, Topic, Vocabulary};

pub fn schema(vocabulary: Vocabulary) -> Value {
    let mut schema = json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "hexsheet sheet file" });
    let table = |(name, topic): (&str, &'static Topic)| {
        (name.to_owned(), object(vocabulary.keys_of(topic)))
    };
    schema["definitions"] = Value::Object(vocabulary.tables().into_iter().map(table).collect());
    if let (Value::Object(schema), Value::Object(top)) = (&mut schema, object(vocabulary.keys())) {
        schema.extend(top);
    }
    schema
}

fn object(keys: impl Iterator<Item = &'static Key>) -> Value {
    let mut properties = Map::new();
    for key in keys {
        properties.insert(key.name.to_owned(), property(key));
        properties.insert(key.name.replace('-', "_"), property(key));
    }
    json!({ "type": "object", "additionalProperties": false, "properties": properties })
}

fn property(key: &Key) -> Value {
    let value = match key.kind {
        Kind::Tables(_) => {
            let items = json!({ "$ref": format!("#/definitions/{}", key.name) });
            return json!({ "description": key.help.en, "type": "array", "items": items });
        }
        Kind::Switch => json!({ "type": "boolean" }),
        Kind::Choice(choices) => {
            json!({ "enum": choices.iter().map(|choice| choice.name).collect::<Vec<_>>() })
        }
        Kind::Count(min, _) => json!({ "type": ["integer", "string"], "minimum": min }),
        Kind::Cells => json!({ "type": ["integer", "string"], "minimum": 1 }),
        Kind::Length(..) | Kind::Number(..) | Kind::Line(_) | Kind::Lines(_) => {
            json!({ "type": ["string", "number"] })
        }
        Kind::Pairs => json!({ "type": ["object", "string"] }),
        Kind::List => json!({ "type": ["array", "string", "number"] }),
        Kind::Color | Kind::File | Kind::Paper => json!({ "type": "string" }),
    };
    let by_language = json!({ "type": "object", "propertyNames": { "enum": ["ru", "en"] } });
    json!({ "description": key.help.en, "anyOf": [value, by_language] })
}
