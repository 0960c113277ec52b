//! The reference of blocks, attributes and helpers, as Markdown.

use emberwake_effect::Type;

use crate::colliders::shared_fields;
use crate::{
    Attribute, BlockInfo, Context, Field, FieldType, Helper, built_in_blocks, helpers,
    standard_attributes,
};

const COLLIDERS: &str = "Colliders";
const SECTIONS: [&str; 7] = [
    "Spawn blocks",
    "Event blocks",
    "Init blocks",
    "Update blocks",
    COLLIDERS,
    "Output blocks",
    "Blocks for several contexts",
];

/// The reference part of `docs/blocks.md`, made from the comments of the blocks and helpers
/// themselves.
pub fn block_reference() -> String {
    let (mut index, mut sections) = (table(&["Kind", "Blocks"]), String::new());
    for title in SECTIONS {
        let blocks = built_in_blocks()
            .iter()
            .filter(|block| section(block) == title);
        let links: Vec<String> = blocks
            .clone()
            .map(|block| format!("[`{0}`](#{0})", block.name))
            .collect();
        index += &row(&[title, &links.join(", ")]);
        sections += &format!("\n## {title}\n");
        if title == COLLIDERS {
            sections += &format!(
                "\nFor `update`. Every collider has these fields too.\n{}",
                fields(&shared_fields())
            );
        }
        sections.extend(blocks.map(block_entry));
    }
    let attributes: String = standard_attributes().iter().map(attribute_row).collect();
    let helper_rows: String = helpers()
        .iter()
        .map(|Helper { signature, doc }| row(&[&format!("`{signature}`"), doc]))
        .collect();
    format!(
        "## Index\n\n{index}{sections}\n## Attributes\n\n{}{attributes}\n## Functions and values in WGSL\n\n{}{helper_rows}",
        table(&["Attribute", "Type", "Default", "Meaning"]),
        table(&["Name", "Meaning"]),
    )
}

fn section(block: &BlockInfo) -> &'static str {
    SECTIONS[match block.contexts[..] {
        [Context::Spawn] => 0,
        [Context::Event] => 1,
        [Context::Init] => 2,
        [Context::Update] => 3 + usize::from(block.is_collider),
        [Context::Output] => 5,
        _ => 6,
    }]
}

fn row(cells: &[&str]) -> String {
    cells
        .iter()
        .map(|cell| format!("| {} ", cell.replace('|', "\\|")))
        .collect::<String>()
        + "|\n"
}

fn table(headings: &[&str]) -> String {
    row(headings) + &"|---".repeat(headings.len()) + "|\n"
}

fn block_entry(block: &BlockInfo) -> String {
    let mut entry = format!("\n### {}\n\n{}", block.name, block.doc);
    if block.contexts.len() > 1 {
        let names: Vec<&str> = block
            .contexts
            .iter()
            .map(|context| context.name())
            .collect();
        entry += &format!(" For `{}`.", names.join("`, `"));
    }
    let shared = if block.is_collider {
        shared_fields()
    } else {
        Vec::new()
    };
    let own: Vec<Field> = block
        .fields
        .iter()
        .filter(|field| !shared.contains(field))
        .cloned()
        .collect();
    entry
        + "\n"
        + &if own.is_empty() {
            String::new()
        } else {
            fields(&own)
        }
}

fn fields(fields: &[Field]) -> String {
    let field_row = |Field {
                         name,
                         ty,
                         default,
                         doc,
                     }: &Field|
     -> String {
        let default = default
            .as_ref()
            .map_or("required".into(), |default| format!("`{default}`"));
        row(&[&format!("`{name}`"), &takes(ty), &default, doc])
    };
    format!(
        "\n{}{}",
        table(&["Field", "Takes", "Default", "Meaning"]),
        fields.iter().map(field_row).collect::<String>()
    )
}

fn takes(ty: &FieldType) -> String {
    match ty {
        FieldType::Value(ty) => format!("`{}`", ty.wgsl()),
        FieldType::Choice(names) => format!("`{}`", names.join("`, `")),
        FieldType::Curve => "curve".into(),
        FieldType::Gradient => "gradient".into(),
        FieldType::HostEvent | FieldType::Emitter | FieldType::Attribute | FieldType::Input(_) => {
            "name".into()
        }
        FieldType::Distance => "expression".into(),
        FieldType::Attributes => "names".into(),
    }
}

fn attribute_row(attribute: &Attribute) -> String {
    let ty = attribute.default.ty();
    let numbers: Vec<f32> = attribute
        .default
        .numbers()
        .into_iter()
        .map(|number| number as f32)
        .collect();
    let default = match numbers[..] {
        _ if attribute.is_read_only => "read-only".into(),
        [flag] if ty == Type::Bool => format!("`{}`", flag != 0.0),
        [number] => format!("`{number}`"),
        _ => format!(
            "`[{}]`",
            numbers
                .iter()
                .map(f32::to_string)
                .collect::<Vec<String>>()
                .join(", ")
        ),
    };
    row(&[
        &format!("`{}`", attribute.name),
        &format!("`{}`", ty.wgsl()),
        &default,
        &attribute.doc,
    ])
}
