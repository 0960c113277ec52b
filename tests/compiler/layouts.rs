//! The host's structs have the fields, types and offsets that naga gives their WGSL twins.

use emberwake_compiler::step::Role;
use emberwake_compiler::{Happening, Options, Reports, compile};
use emberwake_effect::limits;
use emberwake_shaders::kernels::{buffers, pool};
use emberwake_sim::gpu_data::*;
use glam::{Mat4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};

use super::{compiled, emitter, validated};

/// A Rust type, as WGSL spells its twin.
pub trait Twin {
    fn wgsl() -> String;
}

macro_rules! twins {
    ($($ty:ty = $wgsl:literal),*) => {
        $(impl Twin for $ty {
            fn wgsl() -> String {
                $wgsl.into()
            }
        })*
    };
}

twins!(u32 = "u32", i32 = "i32", f32 = "f32", Mat4 = "mat4x4<f32>");
twins!(Vec2 = "vec2<f32>", Vec3 = "vec3<f32>", Vec4 = "vec4<f32>");
twins!(
    UVec2 = "vec2<u32>",
    UVec3 = "vec3<u32>",
    UVec4 = "vec4<u32>"
);
twins!(
    FxChannel = "FxChannel",
    FxWork = "FxWork",
    FxReach = "FxReach",
    InstanceFlags = "u32"
);

impl<T: Twin, const N: usize> Twin for [T; N] {
    fn wgsl() -> String {
        format!("array<{}, {N}>", T::wgsl())
    }
}

pub fn type_of<S, T: Twin>(_field: fn(&S) -> &T) -> String {
    T::wgsl()
}

/// Each member's name, type and offset, and the size. An atomic counts as what it holds.
pub fn wgsl_layout(module: &naga::Module, name: &str) -> (Vec<(String, String, u64)>, u64) {
    use naga::common::wgsl::TypeContext;
    let mut types = module.types.iter().map(|(_, ty)| ty);
    let ty = types.find(|ty| ty.name.as_deref() == Some(name)).unwrap();
    let naga::TypeInner::Struct { members, span } = &ty.inner else {
        panic!("{name} is no struct")
    };
    let member = |member: &naga::StructMember| {
        let ty = module
            .to_ctx()
            .type_to_string(member.ty)
            .replace("atomic<u32>", "u32");
        (member.name.clone().unwrap(), ty, member.offset.into())
    };
    (members.iter().map(member).collect(), (*span).into())
}

/// Compares a struct that is written with `encase` or with `bytemuck` to its twin in `module`.
macro_rules! assert_layout {
    ($module:expr, encase $ty:ident: $($field:ident)*) => {
        let metadata = || <$ty as encase::ShaderType>::METADATA;
        let offsets = (0..).map(|index| metadata().offset(index));
        let size = metadata().min_size().get();
        assert_layout!($module, stringify!($ty), $ty, offsets, size, $($field)*);
    };
    ($module:expr, bytemuck $ty:ident: $($field:ident)*) => {
        let offsets = [$(std::mem::offset_of!($ty, $field) as u64),*];
        assert_layout!($module, stringify!($ty), $ty, offsets, size_of::<$ty>() as u64, $($field)*);
    };
    ($module:expr, $name:expr, $ty:ident, $offsets:expr, $size:expr, $($field:ident)*) => {{
        use $crate::compiler::layouts::{type_of, wgsl_layout};
        // The pattern fails to compile if a field is left out.
        let _ = |$ty { $($field: _),* }: $ty| ();
        let fields = [$((stringify!($field), type_of::<$ty, _>(|value| &value.$field))),*];
        let fields = fields.into_iter().zip($offsets);
        let fields = fields.map(|((name, ty), offset)| (name.to_owned(), ty, offset)).collect();
        assert_eq!(wgsl_layout($module, $name), (fields, $size), "{}", $name);
    }};
}
pub(crate) use assert_layout;

/// The simulation of an emitter that uses every struct.
fn simulation() -> naga::Module {
    let text =
        emitter("init = { block = 'points', buffer = 'p' }\nupdate = { block = 'collide_depth' }");
    let reports = Reports {
        wanted: vec![("e".into(), Happening::Death)],
        room: 8,
    };
    let effect = compile(
        &text.parse().unwrap(),
        &Options {
            reports,
            ..Options::default()
        },
    )
    .unwrap();
    validated(&effect.emitters[0].simulation.wgsl()).0
}

#[test]
fn shared_structs_have_the_same_fields_on_both_sides() {
    let module = &simulation();
    assert_layout!(module, encase FxStep:
        clock frame exact_seconds seconds motion_share motion_after lag origin);
    assert_layout!(module, encase FxChannel: groups events ranks record_vectors);
    assert_layout!(module, encase FxWork: rows teams lanes tile rank_teams roster used_rows);
    assert_layout!(module, encase FxReach: scaled unscaled is_known spans signature);
    assert_layout!(module, encase FxPool: work reach groups capacity emitter salt ranks_stride
        events_stride trail_interval trail_seconds channels);
    assert_layout!(module, encase FxScene: to_clip to_world extent near is_multisampled);
    assert_layout!(module, bytemuck FxInstance: position generation rotation scale seed moved plays
        turned flags grown host_events target_position jumps emitters clock frame
        exact_seconds seconds released_at fade mask detail allowance);
    assert_layout!(module, bytemuck FxTally:
        generation plays spent spawned dropped died freed extent ring_head signature bounds);
    assert_layout!(module, bytemuck FxPointsLayout: count stride position normal);
    assert_layout!(module, bytemuck FxReport: position row velocity generation normal impacts);

    let (reader, _) = validated(&compiled(&emitter("")).emitters[0].reader.wgsl());
    assert_eq!(
        wgsl_layout(&reader, "FxCounts"),
        wgsl_layout(module, "FxTally")
    );
    let (shift, _) = validated(&emberwake_sim::shift_wgsl());
    assert_layout!(&shift, encase FxShift: offset slots points vectors trail_points);
}

#[test]
fn the_sizes_that_the_plan_counts_with_are_those_of_the_structs() {
    let module = simulation();
    let size = |name| wgsl_layout(&module, name).1 as u32;
    assert_eq!(size("FxInstance"), pool::FX_INSTANCE_BYTES);
    assert_eq!(size("FxTally"), buffers::FX_TALLY_BYTES);
    assert_eq!(size("FxRun"), buffers::FX_RUN_BYTES);
    assert_eq!(
        u64::from(
            Reports {
                wanted: Vec::new(),
                room: 1
            }
            .words()
        ),
        1 + size_of::<FxReport>() as u64 / 4
    );
    assert_eq!(limits::EVENT_CHANNELS, pool::FX_MOST_CHANNELS as usize);
}

#[test]
fn generated_structs_have_the_size_that_the_host_allocates() {
    let blocks = [
        "{ block = 'burst' },",
        "{ block = 'on_event', name = 'a' },",
        "{ block = 'variable_rate' },",
    ];
    for count in 0..7 {
        let spawn: String = blocks.into_iter().cycle().take(count).collect();
        let effect = compiled(&emitter(&format!("spawn = [{spawn}]")));
        let built = &effect.emitters[0];
        let (module, _) = validated(&built.simulation.wgsl());
        let size = |name| wgsl_layout(&module, name).1;
        assert_eq!(
            size("FxSpawner"),
            effect.plan.pools[0].row_bytes(Role::Spawners)
        );
        assert_eq!(size("FxRecord"), effect.plan.record_bytes);
        assert_eq!(size("FxConstants"), built.constants.len() as u64);
    }
}
