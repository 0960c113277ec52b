//! Meshes, buffers of points and 3D textures.

use emberwake::glam::{Quat, Vec3, vec3};
use emberwake::wgpu::{self, BufferUsages, TextureFormat, util::DeviceExt};
use emberwake::{Keep, Points, Spawn, Transform};
use emberwake_testkit::{Rig, TestDevice, assert_near3, effect, effect_with_files, errors};

use super::mesh_files::{TRIANGLE, triangle_data};
use super::{
    Bench, RATES, THROW, THROW_PARAMS, assert_share, at, burst, set, shot, texture, thrown,
};

fn buffer(rig: &Rig, floats: &[f32], usage: BufferUsages) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(floats);
    rig.gpu
        .device
        .create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: None,
            contents,
            usage,
        })
}

/// The values of `of` at the middles of the texels of a cube, which spans -2 to 2.
fn cube(side: u32, of: impl Fn(Vec3) -> Vec<f32>) -> Vec<f32> {
    let middle = |index: u32| ((index % side) as f32 + 0.5) * 4.0 / side as f32 - 2.0;
    (0..side.pow(3))
        .flat_map(|n| of(vec3(middle(n), middle(n / side), middle(n / side / side))))
        .collect()
}

#[test]
fn a_mesh_is_covered_by_area() {
    // The file's triangle twice: as it is, and three times as wide and high, at z = 1.
    let json = TRIANGLE
        .replace(r#""nodes":[0]"#, r#""nodes":[0,1]"#)
        .replace(
            r#"{"translation":[5,0,0],"children":[1]},{"scale":[2,2,2],"mesh":0}"#,
            r#"{"mesh":0},{"scale":[3,3,3],"translation":[0,0,1],"mesh":0}"#,
        );
    let keys = "init = [
        { block = 'mesh_surface', mesh = 'cylinder', scale = 2 }, 'pivot = position', \
        'scale = direction',
        { block = 'mesh_surface', mesh = 'two.gltf' },
    ]";
    let files = [
        ("two.gltf", json.as_bytes()),
        ("my data.bin", &triangle_data()),
    ];
    let mut rig = Rig::default();
    let effect = rig
        .fx
        .load_keeping(
            &effect_with_files(&burst("", 20_000, keys), &files),
            Keep::Written,
        )
        .unwrap();
    let particles = Bench { rig, effect }.born(Spawn::default());
    assert_share(&particles, 0.1, |p| at(p).z < 0.5);
    assert_share(&particles, 0.9 / 4.0, |p| at(p).z > 0.5 && at(p).x > 1.5);
    assert_share(&particles, 0.9 / 4.0, |p| {
        at(p).z > 0.5 && at(p).x + at(p).y < 1.5
    });
    assert_share(&particles, 1.0, |p| {
        p.vec3("direction").abs_diff_eq(Vec3::Z, 1e-5)
    });
    // A prism of 16 sides has caps of 3.0615 each and a side of 12.486.
    assert_share(&particles, 3.0615 / 18.609, |p| {
        p.vec3("scale").y > 0.99 && p.vec3("pivot").y > 0.9999
    });
}

#[test]
fn particles_start_at_the_hosts_points() {
    let points = |order: &str| {
        let block = format!(
            "{{ block = 'points', buffer = 'cloud', order = '{order}', world = 'params.world' }}"
        );
        Bench::burst(
            "[params]\nworld = false",
            3000,
            &format!("init = [{block}, 'color = point_data(28)']"),
        )
    };
    let records: Vec<f32> = [1.0, 2.0, 3.0]
        .into_iter()
        .flat_map(|n| [9.0, n, 0.0, 0.0, 0.0, 5.0, 0.0, n, n, 0.5])
        .collect();
    let give = |bench: &mut Bench, count: u32| {
        let cloud = Points::new(
            &buffer(&bench.rig, &records, BufferUsages::STORAGE),
            count,
            40,
        );
        bench
            .rig
            .fx
            .set_points(
                bench.effect,
                "cloud",
                Some(cloud.position_at(4).normal_at(16)),
            )
            .unwrap();
    };
    let mut bench = points("in_turn");
    assert_eq!(bench.born(Spawn::default()).len(), 0);
    give(&mut bench, 3);
    let moved = Transform {
        translation: Vec3::Z,
        rotation: Quat::from_rotation_z(1.0),
        scale: Vec3::splat(2.0),
    };
    let (in_instance, in_world) = (
        bench.born(Spawn::at(moved)),
        bench.born(Spawn::at(moved).set("world", true)),
    );
    for (index, n) in [1.0, 2.0, 3.0, 1.0].into_iter().enumerate() {
        assert_near3(
            at(&in_instance[index]),
            Vec3::Z + moved.rotation * Vec3::X * 2.0 * n,
            1e-5,
        );
        assert_near3(
            in_instance[index].vec3("direction"),
            moved.rotation * Vec3::Y,
            1e-5,
        );
        assert_near3(at(&in_world[index]), Vec3::X * n, 1e-5);
        assert_near3(in_world[index].vec3("direction"), Vec3::Y, 1e-5);
        assert_eq!(in_world[index].vec3("color"), vec3(n, n, 0.5));
    }
    give(&mut bench, 0);
    assert_eq!(bench.born(Spawn::default()).len(), 0);

    let mut bench = points("random");
    give(&mut bench, 2);
    let particles = bench.born(Spawn::default());
    for x in [1.0, 2.0] {
        assert_share(&particles, 0.5, |p| at(p).x == x);
    }
}

const FIELD: &str = "{ block = 'vector_field', texture = 'air', size = [4, 4, 4], strength = 2, \
    follow = 'params.a' }";

fn swirl(gpu: &TestDevice) -> wgpu::Texture {
    texture(
        gpu,
        [4; 3],
        TextureFormat::Rgba32Float,
        &cube(4, |p| vec![-p.z, p.y + 1.0, 3.0 * p.x, 0.0]),
    )
}

/// The velocity after one step, in which a particle at rest reads the field where it stands.
fn gained(bench: &mut Bench, spawn: Spawn) -> Vec3 {
    bench.run(spawn, 0.01, 100.0)[0].vec3("velocity")
}

#[test]
fn a_vector_field_is_blended_within_its_box_and_does_nothing_elsewhere() {
    let mut bench = thrown(FIELD);
    let inside = || set("p", [0.3, -0.6, 1.1]);
    assert_eq!(gained(&mut bench, inside().set("v", Vec3::X)), Vec3::X);
    bench
        .rig
        .fx
        .set_volume(bench.effect, "air", Some(&swirl(&bench.rig.gpu)))
        .unwrap();
    let field = 2.0 * vec3(-1.1, 0.4, 0.9);
    assert_near3(
        gained(&mut bench, inside().set("a", 0.0)),
        0.01 * field,
        1e-6,
    );
    assert_near3(gained(&mut bench, inside().set("a", 1e4)), field, 1e-5);
    assert_eq!(gained(&mut bench, shot([2.1, 0.0, 0.0], Vec3::X)), Vec3::X);
    let moved = Transform {
        translation: Vec3::splat(50.0),
        rotation: Quat::from_rotation_x(2.0),
        scale: Vec3::ONE,
    };
    let carried = gained(
        &mut bench,
        Spawn::at(moved).set("p", [0.3, -0.6, 1.1]).set("a", 1e4),
    );
    assert_near3(carried, moved.rotation * field, 1e-3);
    bench.rig.fx.set_volume(bench.effect, "air", None).unwrap();
    assert_eq!(gained(&mut bench, inside()), Vec3::ZERO);
}

#[test]
fn particles_bounce_off_a_distance_texture() {
    let fields = "texture = 'rock', size = [4, 4, 4], center = [10, 0, 0], rotation = [0, 0, \
        90], factor = 0.5";
    let mut bench = thrown(&format!(
        "{{ block = 'collide_sdf_texture', {fields}, bounce = 1 }}"
    ));
    let fall = || shot([10.0, 6.0, 0.0], [0.0, -100.0, 0.0]);
    assert_near3(
        at(&bench.run(fall(), 0.1, 10.0)[0]),
        [10.0, -4.0, 0.0],
        1e-4,
    );
    // A block that is 2 long on the texture's X, which is turned to the world's Y. Its values are
    // doubled.
    let block = cube(16, |p| {
        vec![2.0 * (p.abs() - vec3(1.0, 0.5, 0.5)).max_element()]
    });
    let rock = texture(&bench.rig.gpu, [16; 3], TextureFormat::R32Float, &block);
    bench
        .rig
        .fx
        .set_volume(bench.effect, "rock", Some(&rock))
        .unwrap();
    for fps in RATES {
        assert_near3(at(&bench.run(fall(), 0.1, fps)[0]), [10.0, 6.0, 0.0], 5e-3);
        assert_near3(
            at(&bench.run(fall().set("p", [10.8, 6.0, 0.0]), 0.1, fps)[0]),
            [10.8, -4.0, 0.0],
            1e-4,
        );
    }
}

#[test]
fn inputs_outlast_a_reload_and_reach_child_effects() {
    let text = |capacity: u32| {
        burst(
            THROW_PARAMS,
            capacity,
            &format!("init = [{THROW}]\nupdate = [{FIELD}]"),
        )
    };
    let mut bench = Bench::new(&text(1));
    bench
        .rig
        .fx
        .set_volume(bench.effect, "air", Some(&swirl(&bench.rig.gpu)))
        .unwrap();
    for capacity in [1, 100] {
        bench
            .rig
            .fx
            .reload(bench.effect, &effect(&text(capacity)))
            .unwrap();
        assert_near3(gained(&mut bench, set("a", 1e4)), [0.0, 2.0, 0.0], 1e-5);
    }

    // The child's particle dies once the field has moved it.
    let child = text(1).replace(
        &format!("{FIELD}]"),
        &format!("{FIELD}, 'alive = velocity.y == 0']"),
    );
    let parent = "[[emitter]]\nname = 'a'\ncapacity = 1\nloop = { count = 0 }\n\
        children = [{ effect = 'child.toml' }]";
    let parent = bench
        .rig
        .fx
        .load(&effect_with_files(
            parent,
            &[("child.toml", child.as_bytes())],
        ))
        .unwrap();
    let instance = bench.rig.fx.play(parent, Spawn::default()).unwrap();
    bench.rig.run(12, 60.0);
    assert!(bench.rig.fx.exists(instance));
    bench
        .rig
        .fx
        .set_volume(parent, "air", Some(&swirl(&bench.rig.gpu)))
        .unwrap();
    bench.rig.run(12, 60.0);
    assert!(!bench.rig.fx.exists(instance));
}

#[test]
fn wrong_inputs_are_refused_and_the_effect_plays_on() {
    let keys = format!("init = [{{ block = 'points', buffer = 'cloud' }}]\nupdate = [{FIELD}]");
    let mut bench = Bench::burst(THROW_PARAMS, 1, &keys);
    let (rig, id) = (&mut bench.rig, bench.effect);
    let (good, destroyed) = (
        buffer(rig, &[0.0; 6], BufferUsages::STORAGE),
        buffer(rig, &[0.0; 6], BufferUsages::STORAGE),
    );
    destroyed.destroy();
    rig.fx
        .set_points(id, "cloud", Some(Points::new(&good, 2, 12)))
        .unwrap();
    rig.fx
        .set_volume(id, "air", Some(&swirl(&rig.gpu)))
        .unwrap();
    for (name, points, message) in [
        (
            "clod",
            Points::new(&good, 2, 12),
            "unknown buffer of points `clod`; did you mean `cloud`?",
        ),
        (
            "cloud",
            Points::new(&good, 3, 12),
            "fit their buffer of 24 bytes, but take 36",
        ),
        ("cloud", Points::new(&good, 1, 14), "multiples of 4"),
        (
            "cloud",
            Points::new(&good, 1, 20).normal_at(12),
            "within the stride",
        ),
        (
            "cloud",
            Points::new(&buffer(rig, &[0.0; 6], BufferUsages::VERTEX), 1, 12),
            "usage STORAGE",
        ),
        ("cloud", Points::new(&destroyed, 1, 12), "the GPU refused"),
    ] {
        let error = rig
            .fx
            .set_points(id, name, Some(points))
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
    for (name, size, format, message) in [
        (
            "cloud",
            [2, 2, 2],
            TextureFormat::R32Float,
            "unknown 3D texture `cloud`",
        ),
        (
            "air",
            [4, 2, 1],
            TextureFormat::R32Float,
            "must be a 3D texture",
        ),
        ("air", [2, 2, 2], TextureFormat::R32Uint, "not R32Uint"),
        (
            "air",
            [1, 4, 2],
            TextureFormat::R32Float,
            "at least 2 texels",
        ),
    ] {
        let error = rig
            .fx
            .set_volume(id, name, Some(&texture(&rig.gpu, size, format, &[0.0; 8])))
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
    assert_near3(gained(&mut bench, set("a", 1e4)), [0.0, 2.0, 0.0], 1e-5);
    bench.rig.fx.unload(id).unwrap();
    assert_eq!(
        bench
            .rig
            .fx
            .set_volume(id, "air", None)
            .unwrap_err()
            .to_string(),
        "this effect no longer exists"
    );
}

#[test]
fn inputs_that_cannot_be_bound_are_errors_at_their_lines() {
    let points = |name: &str| format!("{{ block = 'points', buffer = '{name}' }}");
    for (init, message) in [
        (
            "{ block = 'mesh_surface', mesh = 'gone.glb' }".into(),
            "6:42: cannot read gone.glb",
        ),
        (
            format!("{}, {}", points("a"), points("b")),
            "6:74: an emitter reads one buffer of points, and has `a`",
        ),
        (
            format!("{{ block = 'mesh_surface' }}, {}", points("a")),
            "6:66: an emitter can read meshes or a buffer",
        ),
        (
            "'color = point_data(0)'".into(),
            "3:8: `p` reads points, but none of its blocks names any",
        ),
    ] {
        let said = errors(&burst("", 1, &format!("init = [{init}]")), &[]);
        assert!(said.len() == 1 && said[0].contains(message), "{said:?}");
    }
}
