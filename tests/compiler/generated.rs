//! The WGSL that the compiler writes.

use emberwake_compiler::{
    CompiledEmitter, Context, Field, Happening, Options, Reports, built_in_blocks, compile, helpers,
};

use super::{compiled, emitter, validated};

#[test]
fn the_fountains_contexts_read_like_its_file() {
    let wgsl = compiled(emberwake_assets::find("fountain").unwrap().text).emitters[0]
        .simulation
        .wgsl();
    insta::assert_snapshot!(wgsl[..wgsl.find("// What joins").unwrap()]);
}

#[test]
fn effects_that_differ_only_in_literals_and_names_have_the_same_wgsl() {
    let variant = |name: &str, drag: u32, keys: &str| {
        let text = emitter(&format!(
            "update = [{{ block = 'drag', coefficient = {drag} }}]
             [[emitter.output]]
             draw = 'quad'
             blocks = {{ block = 'size_over_life', curve = [{keys}] }}"
        ));
        compiled(&text.replace("\"e\"", &format!("\"{name}\"")))
            .emitters
            .remove(0)
    };
    let a = variant("a", 1, "[0, 1]");
    let b = variant("*/ \\n fn }", 2, "[0, 1], [0.5, 3], [1, 0]");
    assert!(
        a.simulation.wgsl() == b.simulation.wgsl()
            && a.outputs[0].program.wgsl() == b.outputs[0].program.wgsl()
    );
    assert_ne!(a.constants, b.constants);
}

#[test]
fn every_module_scope_name_of_the_kernels_belongs_to_the_engine() {
    // Any other name could collide with an attribute or a function of the user's.
    let wgsl = compiled(&emitter("")).emitters[0].simulation.wgsl();
    let declared = |line: &str| {
        Some(
            line.strip_prefix("fn ")
                .or(line.strip_prefix("struct "))
                .or(line.strip_prefix("const "))?
                .to_lowercase(),
        )
    };
    let names: Vec<String> = wgsl[wgsl.find("// kernels/").unwrap()..]
        .lines()
        .filter_map(declared)
        .collect();
    assert!(
        names.len() > 50 && names.iter().all(|name| name.starts_with("fx")),
        "{names:?}"
    );
}

#[test]
fn every_built_in_effects_shaders_translate_to_spirv_msl_and_hlsl() {
    assert!(!emberwake_assets::EFFECTS.is_empty());
    let mut distinct = std::collections::BTreeSet::new();
    for built_in in emberwake_assets::EFFECTS {
        let effect = emberwake::Effect::from_files(
            built_in.path(),
            std::sync::Arc::new(emberwake_assets::read),
        )
        .unwrap();
        for emitter in compile(&effect, &Options::default()).unwrap().emitters {
            distinct.extend(modules(&emitter));
        }
    }
    for wgsl in &distinct {
        translate(wgsl);
    }
}

#[test]
fn the_shaders_that_all_effects_share_translate_too() {
    translate(&emberwake_sim::shift_wgsl());
    for module in emberwake_render::fixed_modules() {
        translate(&module.wgsl);
    }
}

#[test]
fn any_library_file_can_join_any_shader() {
    // Files are linked by mention, so a param with the name of a block or a helper brings that file
    // in everywhere.
    let blocks = built_in_blocks().iter().map(|block| block.name.clone());
    let helpers = helpers()
        .into_iter()
        .filter_map(|helper| Some(helper.signature.split_once('(')?.0.to_owned()));
    let names: Vec<String> = blocks.chain(helpers).collect();
    for names in names.chunks(100) {
        let params: String = names.iter().map(|name| format!("{name} = 1\n")).collect();
        let effect = compiled(&emitter(&format!(
            "output = {{ draw = 'quad', pixel = 'alpha *= 0.5' }}\n[params]\n{params}"
        )));
        for wgsl in modules(&effect.emitters[0]) {
            validated(&wgsl);
        }
    }
}

/// Every shader that is built for an emitter.
fn modules(emitter: &CompiledEmitter) -> impl Iterator<Item = String> {
    let drawn = emitter
        .outputs
        .iter()
        .flat_map(|output| emberwake_render::output_modules(output).map(|module| module.wgsl));
    drawn.chain([emitter.simulation.wgsl()])
}

#[test]
fn every_block_translates_to_spirv_msl_and_hlsl() {
    let list = |context: Context, left_out: &str| -> String {
        let blocks = built_in_blocks()
            .iter()
            .filter(|block| block.contexts.contains(&context));
        let given = |field: &Field| format!(", {} = 'color'", field.name);
        blocks
            .filter(|block| ![left_out, "clone"].contains(&&*block.name))
            .map(|block| {
                let fields: String = block
                    .fields
                    .iter()
                    .filter(|field| field.default.is_none())
                    .map(given)
                    .collect();
                format!("{{ block = '{}'{fields} }},", block.name)
            })
            .collect()
    };
    for left_out in ["points", "mesh_surface"] {
        let keys = format!(
            "init = [{}]\nupdate = [{}]",
            list(Context::Init, left_out),
            list(Context::Update, "")
        );
        let wanted = [Happening::Death, Happening::Collision]
            .map(|happening| ("e".into(), happening))
            .into();
        let options = Options {
            reports: Reports { wanted, room: 8 },
            ..Options::default()
        };
        translate(
            &compile(&emitter(&keys).parse().unwrap(), &options)
                .unwrap()
                .emitters[0]
                .simulation
                .wgsl(),
        );
    }
}

fn translate(wgsl: &str) {
    use naga::back::{hlsl, msl, spv};
    let (module, info) = validated(wgsl);
    spv::write_vec(&module, &info, &spv::Options::default(), None).unwrap();
    let options = msl::Options {
        lang_version: (2, 1),
        ..Default::default()
    };
    let (_, translation) =
        msl::write_string(&module, &info, &options, &Default::default()).unwrap();
    assert!(translation.entry_point_names.iter().all(Result::is_ok));
    let reflection =
        hlsl::Writer::new(&mut String::new(), &Default::default(), &Default::default())
            .write(&module, &info, None)
            .unwrap();
    assert!(reflection.entry_point_names.iter().all(Result::is_ok));
}
