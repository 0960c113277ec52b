//! Effects that between them use every block and every kind of output, so that the browser compiles
//! all of them.

use emberwake_compiler::{BlockInfo, Context, FieldType, built_in_blocks};
use emberwake_effect::primitives;

const PARENT: &str = "[[emitter]]\nname = 'parent'\ncapacity = 8\n\
                      spawn = [{ block = 'burst', count = 8 }]\n\
                      init = ['lifetime = 0.01; velocity.y = -1']\n";

/// A name and an effect file for each.
pub fn all() -> impl Iterator<Item = (String, String)> {
    let blocks = built_in_blocks()
        .iter()
        .map(|block| (format!("block {}", block.name), with_block(block)));
    blocks.chain(
        primitives::NAMES
            .iter()
            .map(|draw| (format!("output {draw}"), with_outputs(draw))),
    )
}

/// The primitive once for each way of shading and ordering it.
fn with_outputs(draw: &str) -> String {
    let materials = [
        "blend = 'add'",
        "blend = 'alpha', sprite = 'smoke', soft = 0.5, lit = true, near_fade = [0, 1]",
        "blend = 'multiply', host_texture = 'sheet', flipbook = [2, 2], frame_blend = true",
        "blend = 'opaque', alpha_clip = 0.5, pixel = ['alpha *= pixel.uv.x']",
    ];
    let segments = if draw == "segment_beam" {
        "segments = 8,"
    } else {
        ""
    };
    let outputs = materials
        .map(|material| format!("{{ draw = '{draw}', {segments} {material} }}"))
        .join(", ");
    format!("{PARENT}output = [{outputs}]")
}

/// The block once for each of its choices.
fn with_block(block: &BlockInfo) -> String {
    let mut required = format!("block = '{}'", block.name);
    let mut choices = vec![String::new()];
    for field in &block.fields {
        let value = match &field.ty {
            FieldType::Choice(names) => {
                choices.extend(
                    names[1..]
                        .iter()
                        .map(|name| format!(", {} = '{name}'", field.name)),
                );
                continue;
            }
            _ if field.default.is_some() => continue,
            FieldType::Curve => "[[0, 0], [1, 1]]",
            FieldType::Gradient => "[[0, 1, 1, 1, 1], [1, 1, 0, 0, 0]]",
            FieldType::HostEvent => "'go'",
            FieldType::Emitter => "'parent'",
            FieldType::Attribute => "'color'",
            FieldType::Attributes => "['position']",
            FieldType::Input(_) => "'cube'",
            FieldType::Distance => "'length(point) - 1'",
            _ => "1",
        };
        required += &format!(", {} = {value}", field.name);
    }
    let items: String = choices
        .iter()
        .map(|choice| format!("{{ {required}{choice} }}, "))
        .collect();
    let in_context = |contexts: &[Context]| {
        if contexts.contains(&block.contexts[0]) {
            &*items
        } else {
            ""
        }
    };
    format!(
        "{PARENT}[[emitter]]\ncapacity = 8\n\
         spawn = [{{ block = 'on_death', emitter = 'parent' }}, {}]\n\
         init = ['lifetime = 1', {}]\nupdate = [{}]\n\
         output = [{{ draw = 'quad', blocks = [{}] }}]",
        in_context(&[Context::Spawn, Context::Event]),
        in_context(&[Context::Init]),
        in_context(&[Context::Update]),
        in_context(&[Context::Output]),
    )
}
