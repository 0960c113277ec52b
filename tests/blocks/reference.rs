//! The comments of the blocks, and the JSON Schema that is made from them and from the keys.

use emberwake_compiler::{Context, built_in_blocks, helpers, schema};
use emberwake_testkit::errors;
use serde_json::{Value, json};

#[test]
fn every_block_field_and_helper_is_explained() {
    for block in built_in_blocks() {
        assert!(
            !block.doc.is_empty() && block.fields.iter().all(|field| !field.doc.is_empty()),
            "{}",
            block.name
        );
    }
    for helper in helpers() {
        assert!(!helper.doc.is_empty(), "{}", helper.signature);
    }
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
            let mortal = "init = ['lifetime = 1']";
            let listening = "spawn = [{ block = 'on_death', emitter = 'parent' }]";
            let keys = match context {
                Context::Spawn | Context::Event => format!("spawn = [{used}]"),
                Context::Output => {
                    format!("{mortal}\noutput = [{{ draw = 'quad', blocks = [{used}] }}]")
                }
                Context::Init => format!("{listening}\ninit = ['lifetime = 1', {used}]"),
                _ => format!("{listening}\n{mortal}\n{} = [{used}]", context.name()),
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

#[test]
fn the_schema_has_the_ranges_and_defaults_of_the_keys() {
    let schema = schema();
    let emitter = &schema["properties"]["emitter"]["anyOf"][0]["items"]["properties"];
    let output = &emitter["output"]["anyOf"][0]["items"]["properties"];
    let facts = |key: &Value| json!([key["type"], key["minimum"], key["maximum"], key["default"]]);
    assert_eq!(facts(&output["points"]), json!(["integer", 2, 1024, 16]));
    assert_eq!(
        facts(&output["seconds"]),
        json!(["number", 0.001, 3600.0, 0.5])
    );
    assert_eq!(
        facts(&emitter["capacity"]),
        json!(["integer", 1, 134_217_728, null])
    );
    assert_eq!(output["blend"]["default"], "alpha");
    assert_eq!(output["flipbook"]["default"], json!([1, 1]));
    assert_eq!(output["flipbook"]["items"]["maximum"], 256);
    assert_eq!(emitter["output"]["maxItems"], 16);
}
