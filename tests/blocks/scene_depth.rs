//! Collisions with the host's depth buffer.

use emberwake::glam::{Mat4, Vec3, vec3, vec4};
use emberwake::wgpu::{self, TextureFormat};
use emberwake::{SceneDepth, Spawn, Transform};
use emberwake_testkit::{Rig, TestDevice, assert_near, assert_near3};

use super::{Bench, THROW, THROW_PARAMS, at, shot, texture, thrown};

const SIDE: u32 = 128;
const COLLIDER: &str = "{ block = 'collide_depth', bounce = 'params.a' }";

/// A camera that looks down at the origin at 45 degrees, from a distance of 14.
fn view() -> Mat4 {
    Mat4::from_translation(vec3(0.0, 0.0, -14.0)) * Mat4::from_rotation_x(45f32.to_radians())
}

/// Clip depth is `z * slope + offset`, and `w` is `-z`, or 1 without perspective.
fn projection(perspective: bool, slope: f32, offset: f32) -> Mat4 {
    let (zoom, w) = if perspective {
        (1.5, 1.0)
    } else {
        (0.125, 0.0)
    };
    Mat4::from_cols(
        vec4(zoom, 0.0, 0.0, 0.0),
        vec4(0.0, zoom, 0.0, 0.0),
        vec4(0.0, 0.0, slope, -w),
        vec4(0.0, 0.0, offset, 1.0 - w),
    )
}

/// The depth of a table top at y = 0 that spans -3 to 3, before a background at the depth `far`.
fn table(gpu: &TestDevice, to_clip: Mat4, far: f32) -> SceneDepth {
    let depth = |index: u32| {
        let [x, y] = [index % SIDE, index / SIDE]
            .map(|pixel| (pixel as f32 + 0.5) * 2.0 / SIDE as f32 - 1.0);
        let [a, b] = [0.1, 0.6].map(|z| to_clip.inverse().project_point3(vec3(x, -y, z)));
        let hit = a.lerp(b, a.y / (a.y - b.y));
        if hit.abs().max_element() < 3.0 {
            to_clip.project_point3(hit).z
        } else {
            far
        }
    };
    let texels: Vec<f32> = (0..SIDE * SIDE).map(depth).collect();
    let depth = SceneDepth::new(
        &texture(gpu, [SIDE, SIDE, 1], TextureFormat::R32Float, &texels),
        to_clip,
    );
    if far == 0.0 { depth.reversed() } else { depth }
}

fn height_after(bench: &mut Bench, start: [f32; 3], fps: f64) -> f32 {
    at(&bench.run(shot(start, [0.0, -50.0, 0.0]), 0.1, fps)[0]).y
}

#[test]
fn particles_bounce_off_what_any_camera_sees() {
    let mut bench = thrown(COLLIDER);
    assert_near(height_after(&mut bench, [1.0, 2.0, 1.0], 10.0), -3.0, 1e-4);
    let mirror = Mat4::from_scale(vec3(-1.0, 1.0, 1.0));
    for (lens, far) in [
        (projection(true, -50.0 / 49.0, -50.0 / 49.0), 1.0),
        (projection(true, 0.0, 1.0), 0.0),
        (projection(true, 0.0, 1.0) * mirror, 0.0),
        (projection(false, -1.0 / 30.0, 0.0), 1.0),
        (projection(false, 1.0 / 30.0, 1.0), 0.0),
    ] {
        bench
            .rig
            .fx
            .set_scene_depth(Some(table(&bench.rig.gpu, lens * view(), far)))
            .unwrap();
        for fps in [10.0, 30.0, 240.0] {
            assert_near(height_after(&mut bench, [1.0, 2.0, 1.0], fps), 3.0, 0.03);
        }
        // Beside the table, off the screen, and hidden well below the table.
        for start in [[4.0, 2.0, 0.0], [50.0, 2.0, 0.0], [0.0, -1.0, -1.0]] {
            assert_near(
                height_after(&mut bench, start, 30.0),
                f64::from(start[1]) - 5.0,
                1e-4,
            );
        }
    }
    bench.rig.fx.set_scene_depth(None).unwrap();
    assert_near(height_after(&mut bench, [1.0, 2.0, 1.0], 10.0), -3.0, 1e-4);
}

#[test]
fn a_particle_in_local_space_comes_to_rest_on_the_depth() {
    let keys = format!(
        "space = 'local'\ninit = [{THROW}]\nupdate = [{{ block = 'gravity' }}, {COLLIDER}]"
    );
    let mut rig = Rig::default();
    rig.fx
        .set_scene_depth(Some(table(
            &rig.gpu,
            projection(true, 0.0, 1.0) * view(),
            0.0,
        )))
        .unwrap();
    let mut bench = Bench {
        effect: rig.load(&super::burst(THROW_PARAMS, 1, &keys)),
        rig,
    };
    let raised = Transform {
        translation: vec3(1.0, 2.0, 0.0),
        scale: Vec3::splat(2.0),
        ..Transform::default()
    };
    let p = &bench.run(Spawn::at(raised).set("a", 0.3), 2.0, 60.0)[0];
    assert_near3(at(p), [0.0, -1.0, 0.0], 0.01);
    assert_near3(p.vec3("velocity"), Vec3::ZERO, 5e-3);
}

fn cleared(
    rig: &Rig,
    format: TextureFormat,
    sample_count: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    let texture = rig.gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: 64,
            height: 64,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    let depth_stencil_attachment = Some(wgpu::RenderPassDepthStencilAttachment {
        view: &texture.create_view(&Default::default()),
        depth_ops: Some(wgpu::Operations {
            load: wgpu::LoadOp::Clear(0.5),
            store: wgpu::StoreOp::Store,
        }),
        stencil_ops: None,
    });
    let pass = wgpu::RenderPassDescriptor {
        depth_stencil_attachment,
        ..Default::default()
    };
    rig.gpu
        .submit(|encoder| drop(encoder.begin_render_pass(&pass)));
    texture
}

#[test]
fn real_depth_attachments_serve_and_follow_the_camera() {
    let mut bench = thrown(COLLIDER);
    // A depth of 0.5 is a wall 2 in front of the camera.
    let lens = projection(true, 0.0, 1.0);
    for (format, samples) in [
        (TextureFormat::Depth32Float, 4),
        (TextureFormat::Depth24PlusStencil8, 1),
    ] {
        let wall = cleared(
            &bench.rig,
            format,
            samples,
            wgpu::TextureUsages::TEXTURE_BINDING,
        );
        for eye in [0.0, 1.0] {
            let to_clip = lens * Mat4::from_translation(-eye * Vec3::Z);
            bench
                .rig
                .fx
                .set_scene_depth(Some(SceneDepth::new(&wall, to_clip).reversed()))
                .unwrap();
            let p = &bench.run(shot([0.0, 0.0, -0.5], [0.0, 0.0, -20.0]), 0.1, 30.0)[0];
            assert_near3(at(p), [0.0, 0.0, 2.0 * eye - 1.5], 0.02);
        }
        let error = bench
            .rig
            .fx
            .set_scene_depth(Some(SceneDepth::new(&wall, Mat4::ZERO)))
            .unwrap_err();
        assert!(error.to_string().contains("have an inverse"));
    }
    let unreadable = cleared(
        &bench.rig,
        TextureFormat::Depth32Float,
        1,
        wgpu::TextureUsages::empty(),
    );
    let error = bench
        .rig
        .fx
        .set_scene_depth(Some(SceneDepth::new(&unreadable, lens)))
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "the texture for the scene's depth must have the usage TEXTURE_BINDING"
    );
}
