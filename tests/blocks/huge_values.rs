//! Fields that are huge but finite leave every attribute finite.

use emberwake::Spawn;
use emberwake_compiler::{BlockInfo, Context, FieldType, built_in_blocks};
use emberwake_effect::Type;

use super::Bench;

const HUGE: [f32; 4] = [1e30, -1e30, 1e19, 3e38];

/// A use of `block` whose number `n` is `params.huge` for the particle `n`, and all of whose
/// numbers are for the particle 15. `None` if it needs something from the host.
fn swept(block: &BlockInfo) -> Option<String> {
    let mut fields = String::new();
    let mut number = 0;
    for field in &block.fields {
        let swept =
            format!("select(0.7, params.huge, particle_id == {number} || particle_id == 15)");
        let value = match &field.ty {
            FieldType::Value(Type::Float) => swept,
            FieldType::Value(Type::Vec3) => format!("vec3f(1, 0.5, 0.25) * {swept}"),
            FieldType::Attribute => {
                fields += ", attribute = 'color'";
                continue;
            }
            FieldType::Input(_) if field.default.is_none() => return None,
            _ => continue,
        };
        fields += &format!(", {} = '{value}'", field.name);
        number += 1;
    }
    assert!(number <= 15, "{}", block.name);
    Some(format!("{{ block = '{}'{fields} }}", block.name))
}

fn assert_finite(context: Context, lists: impl Fn(&str) -> String) {
    let mut faults = Vec::new();
    for block in built_in_blocks() {
        let Some(used) = swept(block).filter(|used| used.contains("params.huge")) else {
            continue;
        };
        if block.contexts[0] != context {
            continue;
        }
        let mut bench = Bench::burst("[params]\nhuge = 1.0", 16, &lists(&used));
        for huge in HUGE {
            let instance = bench.start(Spawn::default().set("huge", huge));
            for seconds in [0.016, 0.3, 0.004, 0.3] {
                bench.rig.step(seconds);
            }
            let snapshot = bench.rig.snapshot(instance);
            let emitter = &snapshot.emitters[0];
            assert_eq!(emitter.counts.spawned, 16);
            for particle in emitter.particles() {
                for name in emitter.written() {
                    let numbers = particle.get(name).unwrap().numbers();
                    if !numbers.iter().all(|number| number.is_finite()) {
                        faults.push(format!(
                            "{} {huge:e} #{}: {name}",
                            block.name, particle.slot
                        ));
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn huge_fields_of_init_blocks_leave_every_attribute_finite() {
    assert_finite(Context::Init, |used| format!("init = [{used}]"));
}

#[test]
fn huge_fields_of_update_blocks_leave_every_attribute_finite() {
    assert_finite(Context::Update, |used| {
        format!(
            "init = ['position = vec3f(2, 3, 2); velocity = vec3f(-6, -8, -6); lifetime = 9']\n\
             update = [{{ block = 'gravity' }}, {used}]"
        )
    });
}
