use serde_json::{Map, Value, json};

use super::keys::{self, Key, Kind};

/// The JSON Schema with which an editor completes and checks an event file.
pub fn schema() -> String {
    let mut schema = table(keys::EVENT);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("An agon event");
    schema["required"] = json!(["game", "engine"]);
    format!("{schema:#}")
}

fn table(keys: &[Key]) -> Value {
    let properties: Map<_, _> = keys.iter().map(|key| (key.name.into(), property(key))).collect();
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn property(key: &Key) -> Value {
    let mut property = match key.kind {
        Kind::Text => json!({ "type": "string" }),
        Kind::TextOrNumber => json!({ "type": ["string", "number"] }),
        Kind::Integer => json!({ "type": "integer", "minimum": 0 }),
        Kind::Number => json!({ "type": "number" }),
        Kind::Boolean => json!({ "type": "boolean" }),
        Kind::Word(words) => json!({ "enum": words() }),
        Kind::Words(words) => json!({ "type": "array", "items": { "enum": words() } }),
        Kind::Texts => {
            json!({ "type": ["string", "array"], "items": { "type": ["string", "number"] } })
        }
        Kind::Pairs => json!({
            "type": "object",
            "additionalProperties": { "type": ["string", "number", "boolean"] },
        }),
        Kind::Table(keys) => table(keys),
        Kind::Tables(keys) => json!({ "type": "array", "items": table(keys) }),
    };
    property["description"] = json!(key.about);
    property
}
