//! The JSON Schema of effect files, with which editors complete and check them.

use emberwake_effect::table::{Choice, Key, Kind};
use emberwake_effect::{EFFECT_KEYS, Node, Type, keys, limits};
use serde_json::{Map, Value, json};

use crate::library::block::{BlockInfo, Context, FieldType};
use crate::library::index::built_in_blocks;

/// A draft 7 JSON Schema of an effect file, made from the file's keys and the built-in blocks.
///
/// It knows keys and choices in lower case. A block whose name is not built in counts as the user's
/// own, and may have any fields.
pub fn schema() -> Value {
    let mut definitions = Map::new();
    for &context in Context::ALL {
        if context != Context::Event {
            definitions.insert(context.name().into(), item(context));
        }
    }
    for block in built_in_blocks() {
        definitions.insert(format!("block_{}", block.name), block_table(block));
    }
    let names: Vec<&str> = built_in_blocks().iter().map(|block| &*block.name).collect();
    let own_block = json!({
        "type": "object",
        "description": "A block from a file in `use`",
        "required": ["block"],
        "properties": { "block": { "type": "string", "not": { "enum": names } } },
    });
    definitions.insert("own_block".into(), own_block);

    let mut root = key_table(EFFECT_KEYS);
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["title"] = "Emberwake effect".into();
    root["required"] = json!([keys::EMITTER.name]);
    root["definitions"] = definitions.into();
    root
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

/// A list of `one`, or one alone.
fn several(one: Value) -> Value {
    json!({ "anyOf": [{ "type": "array", "items": one }, one] })
}

fn at_most(most: usize, one: Value) -> Value {
    let mut schema = several(one);
    schema["maxItems"] = most.into();
    schema
}

fn list(item: Value, length: usize) -> Value {
    json!({ "type": "array", "items": item, "minItems": length, "maxItems": length })
}

fn whole(least: u32, most: u32) -> Value {
    json!({ "type": "integer", "minimum": least, "maximum": most })
}

fn described(mut schema: Value, description: &str) -> Value {
    schema["description"] = description.into();
    schema
}

fn closed_table(properties: Map<String, Value>) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn key_table(keys: &[Key]) -> Value {
    let mut properties = Map::new();
    for key in keys {
        let mut schema = described(of_kind(key.kind), &key.help());
        if let Some(default) = key.default_node() {
            schema["default"] = of_node(&default);
        }
        properties.insert(key.name.into(), schema);
    }
    closed_table(properties)
}

fn of_node(node: &Node) -> Value {
    use emberwake_effect::Value::{Bool, List, Number, Table, Text};
    match &node.value {
        Bool(flag) => json!(flag),
        Number(number) if *number == f64::from(*number as i32) => json!(*number as i32),
        Number(number) => json!(number),
        Text(text) => json!(text.value),
        List(items) => items.iter().map(of_node).collect(),
        Table(entries) => entries
            .iter()
            .map(|entry| (&*entry.key, of_node(&entry.node)))
            .collect(),
    }
}

fn of_kind(kind: Kind) -> Value {
    match kind {
        Kind::Bool => json!({ "type": "boolean" }),
        Kind::Number => json!({ "type": "number" }),
        Kind::NumberIn(least, most) => {
            json!({ "type": "number", "minimum": least, "maximum": most })
        }
        Kind::WholeIn(least, most) => whole(least, most),
        Kind::WholesIn(names, least, most) => list(whole(least, most), names.len()),
        Kind::Vector(length) => list(of_kind(Kind::Number), length),
        Kind::Text => json!({ "type": "string" }),
        Kind::Choice(names) => json!({ "enum": names }),
        Kind::NumberedChoice(names, most) => {
            json!({ "anyOf": [{ "enum": names }, whole(0, most)] })
        }
        Kind::Literal | Kind::Field(_) | Kind::Gradient => {
            json!({ "type": ["number", "boolean", "string", "array"] })
        }
        Kind::Items(context) => at_most(limits::LIST_ITEMS, reference(context)),
        Kind::Table(keys) => key_table(&keys()),
        Kind::Map(value) => json!({ "type": "object", "additionalProperties": of_kind(*value) }),
        Kind::Several(one, _, most) => at_most(most, of_kind(*one)),
        Kind::Either(kinds) => {
            let choices: Vec<Value> = kinds.iter().copied().map(of_kind).collect();
            json!({ "anyOf": choices })
        }
    }
}

/// One item of a context's list. Event blocks are listed under `spawn`.
fn item(context: Context) -> Value {
    let fits = |block: &&BlockInfo| {
        block.contexts.contains(&context)
            || (context == Context::Spawn && block.contexts.contains(&Context::Event))
    };
    let blocks = built_in_blocks()
        .iter()
        .filter(fits)
        .map(|block| reference(&format!("block_{}", block.name)));
    let others = [
        reference("own_block"),
        json!({ "type": "string", "description": "WGSL statements" }),
    ];
    json!({ "anyOf": blocks.chain(others).collect::<Vec<Value>>() })
}

fn block_table(block: &BlockInfo) -> Value {
    let mut properties = Map::new();
    let name = json!({ "const": block.name, "description": block.doc });
    properties.insert("block".into(), name);
    let mut required = vec!["block"];
    for field in &block.fields {
        let mut help = field.doc.clone();
        match &field.default {
            Some(default) => help += &format!(" (default: {default})"),
            None => required.push(&field.name),
        }
        properties.insert(field.name.clone(), described(of_field(&field.ty), &help));
    }
    let mut table = closed_table(properties);
    table["required"] = required.into();
    described(table, &block.doc)
}

fn of_field(ty: &FieldType) -> Value {
    let keys = |shortest: usize, longest: usize| -> Value {
        let key = json!({ "type": "array", "minItems": shortest, "maxItems": longest });
        json!({ "type": "array", "minItems": 1, "items": key })
    };
    match ty {
        FieldType::Value(Type::Bool) => json!({ "type": ["boolean", "string"] }),
        FieldType::Value(Type::Int | Type::Uint) => json!({ "type": ["number", "string"] }),
        // A list of two is a range, and a vector that takes four numbers also takes a colour of
        // three.
        FieldType::Value(ty) => {
            let most = ty.words().max(2);
            json!({ "type": ["number", "string", "array"], "minItems": 2, "maxItems": most })
        }
        FieldType::Curve => keys(2, 2),
        FieldType::Gradient => keys(2, 5),
        FieldType::Choice(names) => json!({ "enum": names }),
        FieldType::HostEvent
        | FieldType::Emitter
        | FieldType::Attribute
        | FieldType::Input(_)
        | FieldType::Distance => of_kind(Kind::Text),
        FieldType::Attributes => several(of_kind(Kind::Text)),
    }
}
