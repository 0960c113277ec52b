//! The reference of blocks, attributes and helpers, as Markdown.

use emberwake_effect::Type;

use crate::{Attribute, BlockInfo, Context, Field, FieldType, Helper, built_in_blocks, helpers, standard_attributes};

/// The reference part of `docs/blocks.md`, made from the comments of the blocks and helpers themselves.
pub fn block_reference() -> String {
    const SECTIONS: [(&str, &[Context]); 6] = [
        ("Spawn blocks", &[Context::Spawn]),
        ("Event blocks", &[Context::Event]),
        ("Init blocks", &[Context::Init]),
        ("Update blocks", &[Context::Update]),
        ("Output blocks", &[Context::Output]),
        ("Blocks for several contexts", &[]),
    ];
    let (mut index, mut sections): (String, String) = (table(&["Kind", "Blocks"]), String::new());
    for (title, contexts) in SECTIONS {
        let belongs =
            |block: &&BlockInfo| block.contexts == contexts || (contexts.is_empty() && block.contexts.len() > 1);
        let blocks = built_in_blocks().iter().filter(belongs);
        let links: Vec<String> = blocks.clone().map(|block: &BlockInfo| format!("[`{0}`](#{0})", block.name)).collect();
        index += &row(&[title, &links.join(", ")]);
        sections += &format!("\n## {title}\n");
        sections.extend(blocks.map(block_entry));
    }
    let attributes: String = standard_attributes().iter().map(attribute_row).collect();
    let helper_rows: String =
        helpers().iter().map(|Helper { signature, doc }: &Helper| row(&[&format!("`{signature}`"), doc])).collect();
    format!(
        "## Index\n\n{index}{sections}\n## Attributes\n\n{}{attributes}\n## Functions and values in WGSL\n\n{}{helper_rows}",
        table(&["Attribute", "Type", "Default", "Meaning"]),
        table(&["Name", "Meaning"]),
    )
}

fn row(cells: &[&str]) -> String {
    cells.iter().map(|cell: &&str| format!("| {} ", cell.replace('|', "\\|"))).collect::<String>() + "|\n"
}

fn table(headings: &[&str]) -> String {
    row(headings) + &"|---".repeat(headings.len()) + "|\n"
}

fn block_entry(block: &BlockInfo) -> String {
    let mut entry: String = format!("\n### {}\n\n{}", block.name, block.doc);
    if block.contexts.len() > 1 {
        let names: Vec<&str> = block.contexts.iter().map(|context: &Context| context.name()).collect();
        entry += &format!(" For `{}`.", names.join("`, `"));
    }
    entry += "\n";
    if !block.fields.is_empty() {
        entry += &format!("\n{}", table(&["Field", "Takes", "Default", "Meaning"]));
    }
    for Field { name, ty, default, doc } in &block.fields {
        let default: String = default.as_ref().map_or("required".into(), |default: &String| format!("`{default}`"));
        entry += &row(&[&format!("`{name}`"), &takes(ty), &default, doc]);
    }
    entry
}

fn takes(ty: &FieldType) -> String {
    match ty {
        FieldType::Value(ty) => format!("`{}`", ty.wgsl()),
        FieldType::Choice(names) => format!("`{}`", names.join("`, `")),
        FieldType::Curve => "curve".into(),
        FieldType::Gradient => "gradient".into(),
        FieldType::HostEvent | FieldType::Emitter | FieldType::Attribute => "name".into(),
        FieldType::Attributes => "names".into(),
    }
}

fn attribute_row(attribute: &Attribute) -> String {
    let ty: Type = attribute.default.ty();
    let numbers: Vec<f32> = attribute.default.numbers().into_iter().map(|number: f64| number as f32).collect();
    let default: String = match numbers[..] {
        _ if attribute.is_read_only => "read-only".into(),
        [flag] if ty == Type::Bool => format!("`{}`", flag != 0.0),
        [number] => format!("`{number}`"),
        _ => format!("`[{}]`", numbers.iter().map(f32::to_string).collect::<Vec<String>>().join(", ")),
    };
    row(&[&format!("`{}`", attribute.name), &format!("`{}`", ty.wgsl()), &default, &attribute.doc])
}
