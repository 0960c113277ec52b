//! The JSON Schema of effect files, with which editors complete and check them.

use emberwake_effect::table::{Choice, Key, Kind};
use emberwake_effect::{EFFECT_KEYS, Type};
use serde_json::{Map, Value, json};

use crate::{BlockInfo, Context, Field, FieldType, built_in_blocks};

/// A draft 7 JSON Schema of an effect file, made from the file's keys and the built-in blocks.
///
/// It knows keys and choices in lower case. A block whose name is not built in counts as the user's
/// own, and may have any fields.
pub fn schema() -> Value {
    let mut definitions = Map::new();
    for &context in Context::ALL
        .iter()
        .filter(|context| **context != Context::Event)
    {
        definitions.insert(context.name().into(), item(context));
    }
    definitions.extend(
        built_in_blocks()
            .iter()
            .map(|block| (format!("block_{}", block.name), block_table(block))),
    );
    let names: Vec<&str> = built_in_blocks().iter().map(|block| &*block.name).collect();
    let own_block = json!({
        "type": "object",
        "description": "A block from a file in `use`",
        "required": ["block"],
        "properties": { "block": { "type": "string", "not": { "enum": names } } },
    });
    definitions.insert("own_block".into(), own_block);

    let mut root = of_kind(Kind::Table(&[EFFECT_KEYS]));
    root["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    root["title"] = "Emberwake effect".into();
    root["required"] = json!(["emitter"]);
    root["definitions"] = definitions.into();
    root
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/definitions/{name}") })
}

fn several(one: Value) -> Value {
    json!({ "anyOf": [{ "type": "array", "items": one }, one] })
}

fn described(mut schema: Value, description: &str) -> Value {
    schema["description"] = description.into();
    schema
}

fn closed_table(properties: Map<String, Value>) -> Value {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn of_kind(kind: Kind) -> Value {
    match kind {
        Kind::Bool => json!({ "type": "boolean" }),
        Kind::Number => json!({ "type": "number" }),
        Kind::Vector(size) => {
            json!({ "type": "array", "items": { "type": "number" }, "minItems": size, "maxItems": size })
        }
        Kind::Text => json!({ "type": "string" }),
        Kind::Choice(names) => json!({ "enum": names }),
        Kind::Literal | Kind::Field => json!({ "type": ["number", "boolean", "string", "array"] }),
        Kind::Items(context) => several(reference(context)),
        Kind::Table(lists) => {
            let property = |key: &Key| (key.name.to_owned(), described(of_kind(key.kind), key.doc));
            closed_table(lists.iter().copied().flatten().map(property).collect())
        }
        Kind::Map(value) => json!({ "type": "object", "additionalProperties": of_kind(*value) }),
        Kind::Several(one) => several(of_kind(*one)),
        Kind::Either(kinds) => {
            json!({ "anyOf": kinds.iter().copied().map(of_kind).collect::<Vec<Value>>() })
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
    let name: (String, Value) = (
        "block".into(),
        json!({ "const": block.name, "description": block.doc }),
    );
    let property = |field: &Field| -> (String, Value) {
        let default: String = field
            .default
            .iter()
            .map(|default| format!(" (default: {default})"))
            .collect();
        (
            field.name.clone(),
            described(of_field(&field.ty), &format!("{}{default}", field.doc)),
        )
    };
    let needed = block
        .fields
        .iter()
        .filter(|field| field.default.is_none())
        .map(|field| &*field.name);
    let mut table = closed_table(
        [name]
            .into_iter()
            .chain(block.fields.iter().map(property))
            .collect(),
    );
    table["required"] = ["block"].into_iter().chain(needed).collect();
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
            json!({ "type": ["number", "string", "array"], "minItems": 2, "maxItems": ty.words().max(2) })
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
