//! The reference page and the JSON Schema, which are made from the blocks.

use emberwake_compiler::{Context, block_reference, built_in_blocks, helpers, schema};
use emberwake_testkit::errors;

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/blocks.md");
    let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    let current = format!(
        "{}-->\n\n{}",
        page.split_once("-->").unwrap().0,
        block_reference()
    );
    if std::env::var_os("EMBERWAKE_UPDATE_DOCS").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    assert!(
        page == current,
        "docs/blocks.md was stale; with EMBERWAKE_UPDATE_DOCS=1 this test renews it"
    );
}

#[test]
fn every_block_field_and_helper_is_explained() {
    for block in built_in_blocks() {
        assert!(
            !block.doc.is_empty() && block.fields.iter().all(|field| !field.doc.is_empty()),
            "{}",
            block.name
        );
    }
    helpers()
        .iter()
        .for_each(|helper| assert!(!helper.doc.is_empty(), "{}", helper.signature));
}

#[test]
fn every_block_compiles_with_its_defaults_in_each_of_its_contexts() {
    let required = |name: &str| match name {
        "emitter" => "'parent'",
        "attribute" => "'color'",
        "condition" => "true",
        _ => "'given'",
    };
    let parent =
        "[[emitter]]\nname = 'parent'\ncapacity = 1\nupdate = [{ block = 'collide_plane' }]\n";
    for block in built_in_blocks() {
        let needed = block.fields.iter().filter(|field| field.default.is_none());
        let fields: String = needed
            .map(|field| format!(", {} = {}", field.name, required(&field.name)))
            .collect();
        let used = format!("{{ block = '{}'{fields} }}", block.name);
        for context in &block.contexts {
            let keys = match context {
                Context::Spawn | Context::Event => format!("spawn = [{used}]"),
                Context::Output => format!("output = [{{ draw = 'quad', blocks = [{used}] }}]"),
                _ => format!(
                    "spawn = [{{ block = 'on_death', emitter = 'parent' }}]\n{} = [{used}]",
                    context.name()
                ),
            };
            let found = errors(
                &format!("{parent}[[emitter]]\nname = 'a'\ncapacity = 1\n{keys}"),
                &[],
            );
            assert!(found.is_empty(), "{keys}: {found:?}");
        }
    }
}

#[test]
fn the_schema_offers_each_block_in_its_own_contexts_with_its_fields() {
    let schema = schema();
    let offers = |context: &str, name: &str| {
        let items = schema["definitions"][context]["anyOf"].as_array().unwrap();
        items
            .iter()
            .any(|item| item["$ref"] == format!("#/definitions/{name}"))
    };
    assert!(
        offers("spawn", "block_on_death")
            && offers("init", "block_cone")
            && offers("update", "block_vortex")
    );
    assert!(
        !offers("update", "block_cone")
            && !offers("init", "block_rate")
            && offers("output", "own_block")
    );

    let on_death = &schema["definitions"]["block_on_death"];
    assert_eq!(on_death["required"].to_string(), r#"["block","emitter"]"#);
    assert_eq!(
        on_death["properties"]
            .as_object()
            .unwrap()
            .keys()
            .collect::<Vec<_>>(),
        ["block", "emitter", "count"]
    );
    assert_eq!(on_death["additionalProperties"], false);
    let space = schema
        .pointer("/properties/emitter/anyOf/0/items/properties/space/enum")
        .unwrap();
    assert_eq!(space.to_string(), r#"["world","local"]"#);

    for rest in schema.to_string().split("\"$ref\":\"#").skip(1) {
        let pointer = rest.split('"').next().unwrap();
        assert!(schema.pointer(pointer).is_some(), "{pointer} leads nowhere");
    }
}
