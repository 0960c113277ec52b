//! The reference of blocks, attributes and helpers, as Markdown.

use emberwake_effect::Type;
use emberwake_effect::manual::{code_list, table};

use crate::library::attribute::Attribute;
use crate::library::attributes::standard_attributes;
use crate::library::block::{BlockInfo, Context, Field, FieldType};
use crate::library::collider_fields::shared_fields;
use crate::library::helpers::{Helper, helpers};
use crate::library::index::built_in_blocks;

const SPAWN: &str = "Spawn blocks";
const EVENT: &str = "Event blocks";
const INIT: &str = "Init blocks";
const UPDATE: &str = "Update blocks";
const COLLIDERS: &str = "Colliders";
const OUTPUT: &str = "Output blocks";
const SEVERAL: &str = "Blocks for several contexts";
const SECTIONS: [&str; 7] = [SPAWN, EVENT, INIT, UPDATE, COLLIDERS, OUTPUT, SEVERAL];

/// The reference part of `docs/blocks.md`, made from the comments of the blocks and helpers
/// themselves.
pub fn block_reference() -> String {
    let mut page = String::from("## Index\n\n");
    page += &table(["Kind", "Blocks"], SECTIONS.map(index_row));
    for title in SECTIONS {
        page += &format!("\n## {title}\n");
        if title == COLLIDERS {
            page += "\nFor `update`. Every collider has these fields too.\n\n";
            page += &field_table(&shared_fields());
        }
        for block in blocks_under(title) {
            page += &block_entry(block);
        }
    }
    page += "\n## Attributes\n\n";
    let headings = ["Attribute", "Type", "Default", "Meaning"];
    page += &table(headings, standard_attributes().iter().map(attribute_row));
    page += "\n## Functions and values in WGSL\n\n";
    page += &table(["Name", "Meaning"], helpers().iter().map(helper_row));
    page
}

fn section(block: &BlockInfo) -> &'static str {
    match block.contexts[..] {
        [Context::Spawn] => SPAWN,
        [Context::Event] => EVENT,
        [Context::Init] => INIT,
        [Context::Update] if block.is_collider() => COLLIDERS,
        [Context::Update] => UPDATE,
        [Context::Output] => OUTPUT,
        _ => SEVERAL,
    }
}

fn blocks_under(title: &str) -> impl Iterator<Item = &'static BlockInfo> {
    built_in_blocks()
        .iter()
        .filter(move |block| section(block) == title)
}

fn index_row(title: &str) -> [String; 2] {
    let link = |block: &BlockInfo| format!("[`{0}`](#{0})", block.name);
    let links: Vec<String> = blocks_under(title).map(link).collect();
    [title.into(), links.join(", ")]
}

fn block_entry(block: &BlockInfo) -> String {
    let mut entry = format!("\n### {}\n\n{}", block.name, block.doc);
    if block.contexts.len() > 1 {
        let names: Vec<&str> = block
            .contexts
            .iter()
            .map(|context| context.name())
            .collect();
        entry += &format!(" For {}.", code_list(&names));
    }
    entry += "\n";
    let mut own = block.fields.clone();
    if block.is_collider() {
        let shared = shared_fields();
        own.retain(|field| !shared.contains(field));
    }
    if !own.is_empty() {
        entry += &format!("\n{}", field_table(&own));
    }
    entry
}

fn field_table(fields: &[Field]) -> String {
    let row = |field: &Field| {
        let default = match &field.default {
            Some(default) => format!("`{default}`"),
            None => "required".into(),
        };
        [
            format!("`{}`", field.name),
            takes(&field.ty),
            default,
            field.doc.clone(),
        ]
    };
    table(
        ["Field", "Takes", "Default", "Meaning"],
        fields.iter().map(row),
    )
}

fn takes(ty: &FieldType) -> String {
    match ty {
        FieldType::Value(ty) => format!("`{}`", ty.wgsl()),
        FieldType::Choice(names) => code_list(names),
        FieldType::Curve => "curve".into(),
        FieldType::Gradient => "gradient".into(),
        FieldType::HostEvent | FieldType::Emitter | FieldType::Attribute | FieldType::Input(_) => {
            "name".into()
        }
        FieldType::Distance => "expression".into(),
        FieldType::Attributes => "names".into(),
    }
}

fn attribute_row(attribute: &Attribute) -> [String; 4] {
    let ty = attribute.default.ty();
    let numbers = attribute.default.numbers();
    let channels: Vec<f32> = numbers.into_iter().map(|number| number as f32).collect();
    let default = match channels[..] {
        _ if attribute.is_read_only() => "read-only".into(),
        [flag] if ty == Type::Bool => format!("`{}`", flag != 0.0),
        [number] => format!("`{number}`"),
        _ => {
            let channels: Vec<String> = channels.iter().map(f32::to_string).collect();
            format!("`[{}]`", channels.join(", "))
        }
    };
    let name = format!("`{}`", attribute.name);
    [
        name,
        format!("`{}`", ty.wgsl()),
        default,
        attribute.doc.to_string(),
    ]
}

fn helper_row(helper: &Helper) -> [String; 2] {
    [format!("`{}`", helper.signature), helper.doc.to_string()]
}
