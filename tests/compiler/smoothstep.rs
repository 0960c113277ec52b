//! No `smoothstep` of an effect's reaches a driver, which may do anything with reversed edges.

use emberwake_compiler::{Options, compile};
use emberwake_testkit::effect_with_files;
use naga::{Expression, MathFunction};

use super::{assert_one_message, emitter, validated};

#[test]
fn every_call_is_replaced_wherever_it_stands() {
    let own = b"fn fade(x: vec4f) -> vec4f { return (smoothstep(vec4(1), vec4(0), x)); }";
    let lines = "spawn = { block = 'rate', per_second = 'smoothstep(1, 0, time)' }\n\
        init = 'color = smoothstep(color, vec3(smoothstep(2, 1, age)), fade(vec4f(age)).rgb)'\n\
        update = { block = 'collide_sdf', distance = 'smoothstep(1, 0, point.y)', \
        bounce = 'smoothstep(1, 0, age)' }\n\
        output = { draw = 'quad', blocks = 'size = smoothstep(1, 1, age)', \
        pixel = 'alpha = smoothstep (vec2f(1), vec2f(), pixel.uv).x * fade(pixel.texel).a' }";
    let text = format!("use = 'own.wgsl'\n{}", emitter(lines));
    let effect = effect_with_files(&text, &[("own.wgsl", own)]);
    let compiled = compile(&effect, &Options::default()).unwrap();
    let emitter = &compiled.emitters[0];
    let output = &emitter.outputs[0];
    for program in [&emitter.simulation, &output.program] {
        let (module, _) = validated(&program.wgsl());
        for (_, function) in module.functions.iter() {
            let is_built_in = |(_, expression): (_, &Expression)| {
                matches!(
                    expression,
                    Expression::Math {
                        fun: MathFunction::SmoothStep,
                        ..
                    }
                )
            };
            assert!(
                !function.expressions.iter().any(is_built_in),
                "{:?}",
                function.name
            );
        }
    }
    let pixel = output.pixel.as_ref().unwrap().wgsl();
    assert!(pixel.contains("alpha = fx_smooth2 (") && pixel.contains("(fx_smooth4(vec4(1)"));
}

#[test]
fn a_wrong_call_is_reported_as_it_was_typed() {
    assert_one_message(&[(
        "init = 'size = smoothstep(1, 0, age); color = §smoothstep(0.5, 0.1, color)'",
        "`smoothstep` cannot combine `f32` and `vec3f` (write `vec3f(0.5)`)",
    )]);
}
