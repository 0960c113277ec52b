//! Targets, cameras, views and passes.

use emberwake::glam::camera::{lh, rh};
use emberwake::glam::{Mat4, UVec2, Vec3, Vec4, vec3};
use emberwake::wgpu::{self, CompareFunction, TextureFormat};
use emberwake::{Camera, Error, Selection, Spawn, Target};
use emberwake_testkit::{Canvas, Lens, Rig, assert_near, effect};

use super::{Studio, emitter};

/// Seen from +Z with a wall at z = 0: red in front of blue, green behind the wall, a soft quad half
/// faded, and the lit front of a box.
fn scene() -> String {
    let square = |name, place, color, settings| {
        emitter(
            name,
            1,
            &format!("size = 2; position = vec3f({place}); color = vec3f({color}); alpha = 0.5"),
            settings,
        )
    };
    square("near", "0, 3, 2", "1, 0, 0", "draw = 'quad'")
        + &square("far", "0, 3, 1", "0, 0, 1", "draw = 'quad'")
        + &square(
            "walled",
            "0, -3, -1",
            "0, 1, 0",
            "draw = 'quad', blend = 'add'",
        )
        + &square("soft", "3, 0, 1", "1, 1, 1", "draw = 'quad', soft = 2")
        + &square(
            "box",
            "-3, 0, 2",
            "1, 1, 1",
            "draw = 'mesh', blend = 'opaque'",
        )
}

#[test]
fn every_kind_of_target_and_camera_gives_the_same_picture() {
    let mut rig = Rig::default();
    let effect = rig.fx.load(&effect(&scene())).unwrap();
    rig.fx
        .set_light(emberwake::Light {
            direction: Vec3::Z,
            color: Vec3::X * 0.5,
            ambient: Vec3::splat(0.25),
        })
        .unwrap();
    rig.fx.spawn(effect, Spawn::default()).unwrap();
    rig.step(0.1);
    let eye = Vec3::Z * 20.0;
    let handed = [
        (
            rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y),
            [
                rh::proj::directx::perspective(0.6, 1.0, 1.0, 50.0),
                rh::proj::directx::perspective_infinite(0.6, 1.0, 1.0),
                rh::proj::directx::orthographic(-6.0, 6.0, -6.0, 6.0, 1.0, 50.0),
            ],
        ),
        (
            lh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y),
            [
                lh::proj::directx::perspective(0.6, 1.0, 1.0, 50.0),
                lh::proj::directx::perspective_infinite(0.6, 1.0, 1.0),
                lh::proj::directx::orthographic(-6.0, 6.0, -6.0, 6.0, 1.0, 50.0),
            ],
        ),
    ];
    let reversal = Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::NEG_Z, Vec4::Z + Vec4::W);
    let depths = [
        None,
        Some(CompareFunction::LessEqual),
        Some(CompareFunction::GreaterEqual),
    ];
    for (format, samples) in [TextureFormat::Rgba8UnormSrgb, TextureFormat::Rgba16Float]
        .into_iter()
        .flat_map(|format| [(format, 1), (format, 4)])
    {
        for depth in depths {
            let mut canvas = Canvas::with(
                &mut rig,
                Lens::front(64, 1.0),
                format,
                samples,
                depth.map(|test| (test, 0.0)),
                |target| target,
            );
            for (view, projection) in handed
                .into_iter()
                .flat_map(|(view, projections)| projections.map(|projection| (view, projection)))
            {
                // With no depth, either direction must do.
                let is_reversed =
                    depth.map_or(samples == 4, |test| test == CompareFunction::GreaterEqual);
                let lens = Lens {
                    view,
                    projection: if is_reversed {
                        reversal * projection
                    } else {
                        projection
                    },
                    ..canvas.lens
                };
                canvas.lens = lens;
                if let Some((_, wall)) = &mut canvas.depth {
                    *wall = lens.depth(Vec3::ZERO);
                }
                let picture = if depth.is_none() && is_reversed {
                    canvas.shoot_with(&mut rig, &lens.camera().reversed_depth())
                } else {
                    canvas.shoot(&mut rig)
                };
                let open = f32::from(depth.is_none());
                println!("{format:?}, {samples} samples, {depth:?}, {lens:?}");
                for (point, color) in [
                    (vec3(0.0, 3.0, 1.5), [0.5, 0.0, 0.25]),
                    (vec3(0.0, -3.0, -1.0), [0.0, 0.5 * open, 0.0]),
                    (vec3(3.0, 0.0, 1.0), [0.25 + 0.25 * open; 3]),
                    (vec3(-3.0, 0.0, 3.0), [0.75, 0.25, 0.25]),
                ] {
                    picture.assert_color(
                        lens.pixel(point).x as u32,
                        lens.pixel(point).y as u32,
                        color,
                    );
                }
            }
        }
    }
}

#[test]
fn views_share_a_submit_and_a_pass_and_looking_never_changes_a_particle() {
    let text = scene()
        + &emitter(
            "moving",
            50,
            "velocity = random_direction(); position.y = 99",
            "draw = 'quad'",
        );
    let (mut unseen, alone) = Rig::playing(&text);
    unseen.run(2, 8.0);

    let (mut rig, watched) = Rig::playing(&text);
    let front = Lens::front(32, 16.0);
    let back = Lens::orthographic(32, 16.0, Vec3::Z * -100.0, Vec3::ZERO, Vec3::Y);
    let canvas = Canvas::new(
        &mut rig,
        Lens {
            size: UVec2::new(64, 48),
            ..front
        },
    );
    let pipelines = rig.fx.gpu().counters().pipelines;
    let second = rig
        .fx
        .add_view(Target::new(TextureFormat::Rgba16Float))
        .unwrap();
    assert_eq!(
        rig.fx.gpu().counters().pipelines,
        pipelines,
        "equal targets share their pipelines"
    );
    for _ in 0..2 {
        rig.gpu.submit(|encoder| {
            rig.fx.simulate(encoder, 0.125);
            rig.fx
                .prepare(encoder, canvas.view, &front.camera().viewport([0, 0]));
            rig.fx
                .prepare(encoder, second, &back.camera().viewport([32, 16]));
            let mut pass = canvas.pass(encoder, true);
            for view in [canvas.view, second] {
                rig.fx.draw(&mut pass, view);
            }
        });
    }
    let picture = rig.gpu.picture(&canvas.color);
    picture.assert_color(16, 10, [0.5, 0.0, 0.25]);
    picture.assert_color(48, 26, [0.25, 0.0, 0.5]);
    assert_eq!(
        rig.emitter(watched, "moving"),
        unseen.emitter(alone, "moving")
    );
}

#[test]
fn parts_are_drawn_by_opacity_and_layer_and_emitters_are_hidden_or_moved_by_name() {
    let mut studio = Studio::small();
    let square = |name, color, settings| {
        emitter(
            name,
            1,
            &format!("size = 32; color = vec3f({color})"),
            &format!("draw = 'quad', {settings}"),
        )
    };
    let text = square("rock", "1, 0, 0", "blend = 'opaque'")
        + &square("under", "0, 1, 0", "blend = 'add'")
        + &square("over", "0, 0, 1", "blend = 'add', layer = 2");
    let effect = studio.load(&text);
    studio.start(effect, Spawn::default());
    let draw = |Studio { rig, canvas }: &mut Studio, selections: &[Selection]| {
        rig.gpu.submit(|encoder| {
            rig.fx.prepare(encoder, canvas.view, &canvas.lens.camera());
            for (index, selection) in selections.iter().enumerate() {
                rig.fx.draw_only(
                    &mut canvas.pass(encoder, index == 0),
                    canvas.view,
                    *selection,
                );
            }
        });
        <[f32; 3]>::from(rig.gpu.picture(&canvas.color).at(32, 32).truncate())
    };
    assert_eq!(draw(&mut studio, &[Selection::OPAQUE]), [1.0, 0.0, 0.0]);
    assert_eq!(
        draw(&mut studio, &[Selection::TRANSPARENT]),
        [0.0, 1.0, 1.0]
    );
    assert_eq!(
        draw(&mut studio, &[Selection::ALL.layers(..2)]),
        [1.0, 1.0, 0.0]
    );
    assert_eq!(
        draw(
            &mut studio,
            &[Selection::ALL.layers(..2), Selection::ALL.layers(2..)]
        ),
        [1.0; 3]
    );
    studio.rig.fx.set_layer("under", Some(3));
    studio.rig.fx.set_hidden("over", true);
    assert_eq!(
        draw(&mut studio, &[Selection::ALL.layers(2..)]),
        [0.0, 1.0, 0.0]
    );
    studio.rig.fx.set_layer("under", None);
    studio.rig.fx.set_hidden("over", false);
    assert_eq!(
        draw(&mut studio, &[Selection::ALL.layers(2..)]),
        [0.0, 0.0, 1.0]
    );
}

fn cleared(
    view: &wgpu::TextureView,
    color: wgpu::Color,
) -> Option<wgpu::RenderPassColorAttachment<'_>> {
    let ops = wgpu::Operations {
        load: wgpu::LoadOp::Clear(color),
        store: wgpu::StoreOp::Store,
    };
    Some(wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops,
    })
}

#[test]
fn extra_attachments_are_left_untouched_and_a_shadow_map_gets_the_outputs_that_cast() {
    let square = |name, x, settings| {
        emitter(
            name,
            1,
            &format!("size = 12; position = vec3f({x}, 0, 50)"),
            settings,
        )
    };
    let text = square("solid", -24, "draw = 'quad', blend = 'opaque'")
        + &square(
            "cut",
            -8,
            "draw = 'quad', sprite = 'disc', cast_shadow = true",
        )
        + &square("smoke", 8, "draw = 'quad'")
        + &square(
            "ghost",
            24,
            "draw = 'quad', blend = 'opaque', cast_shadow = false",
        );
    let (mut rig, _) = Rig::playing(&text);
    rig.step(0.1);
    let lens = Lens::front(64, 64.0);
    let formats = [
        TextureFormat::Rgba8Unorm,
        TextureFormat::Rgba16Float,
        TextureFormat::Depth32Float,
    ];
    let [color, extra, depth] = formats.map(|format| rig.gpu.attachment(lens.size, format, 1));
    let main = rig
        .fx
        .add_view(Target::new(formats[0]).extra_color(formats[1]))
        .unwrap();
    let shadow = rig
        .fx
        .add_view(Target::depth_only(formats[2], CompareFunction::Less))
        .unwrap();
    rig.gpu.submit(|encoder| {
        for view in [main, shadow] {
            rig.fx.prepare(encoder, view, &lens.camera());
        }
        let color_attachments = &[
            cleared(&color, wgpu::Color::BLACK),
            cleared(&extra, wgpu::Color::GREEN),
        ];
        rig.fx.draw(
            &mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments,
                ..Default::default()
            }),
            main,
        );
        let depth_ops = Some(wgpu::Operations {
            load: wgpu::LoadOp::Clear(1.0),
            store: wgpu::StoreOp::Store,
        });
        let depth_stencil_attachment = Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth,
            depth_ops,
            stencil_ops: None,
        });
        rig.fx.draw(
            &mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                depth_stencil_attachment,
                ..Default::default()
            }),
            shadow,
        );
    });
    assert_eq!(rig.gpu.picture(&color).bounds(), Some([2, 26, 62, 38]));
    assert!(
        rig.gpu
            .picture(&extra)
            .pixels
            .iter()
            .all(|pixel| *pixel == Vec4::new(0.0, 1.0, 0.0, 1.0))
    );
    let depths = rig.gpu.picture(&depth);
    for (x, y, expected) in [
        (8, 32, 0.25),
        (24, 32, 0.25),
        (18, 26, 1.0),
        (40, 32, 1.0),
        (56, 32, 1.0),
    ] {
        assert_near(depths.at(x, y).x, expected, 1e-6);
    }
}

#[test]
fn a_target_that_cannot_be_used_is_refused_and_a_bad_camera_draws_nothing_and_says_why() {
    let mut studio = Studio::small();
    for target in [
        Target::new(TextureFormat::Rgba32Uint),
        Target::new(TextureFormat::Rgba8Unorm).samples(3),
    ] {
        assert!(matches!(studio.rig.fx.add_view(target), Err(Error::Gpu(_))));
    }
    let effect = studio.load(&emitter("e", 1, "size = 8", "draw = 'quad'"));
    studio.start(effect, Spawn::default());
    let Studio { rig, canvas } = &mut studio;
    let Lens {
        view,
        projection,
        size,
    } = canvas.lens;
    for (camera, is_wrong) in [
        (Camera::new(Mat4::NAN, projection, size), true),
        (Camera::new(view, Mat4::ZERO, size), true),
        (Camera::new(view, projection, [u32::MAX, 1]), true),
        (Camera::new(view, projection, [0, 0]), false),
    ] {
        assert_eq!(canvas.shoot_with(rig, &camera).bounds(), None);
        assert_eq!(
            rig.fx.view_report(canvas.view).unwrap().error.is_some(),
            is_wrong
        );
        assert_eq!(canvas.shoot(rig).bounds(), Some([28, 28, 36, 36]));
    }
    rig.fx.remove_view(canvas.view).unwrap();
    assert!(matches!(
        rig.fx.remove_view(canvas.view),
        Err(Error::Stale("view"))
    ));
    assert_eq!(canvas.shoot(rig).bounds(), None);
}

#[test]
fn a_scene_depth_that_shaders_cannot_read_draws_nothing_and_says_why() {
    let mut studio = Studio::small();
    let [hard, soft] = ["", ", soft = 1"].map(|keys| {
        studio.load(&emitter(
            "e",
            1,
            "size = 8",
            &format!("draw = 'quad'{keys}"),
        ))
    });
    let integers = studio
        .rig
        .gpu
        .attachment(UVec2::splat(64), TextureFormat::R32Uint, 1);
    for effect in [hard, soft] {
        studio.start(effect, Spawn::default());
        let Studio { rig, canvas } = &mut studio;
        assert_eq!(
            canvas
                .shoot_with(rig, &canvas.lens.camera().scene_depth(&integers))
                .bounds(),
            None
        );
        assert!(matches!(
            rig.fx.view_report(canvas.view).unwrap().error,
            Some(Error::Gpu(_))
        ));
        assert_eq!(canvas.shoot(rig).bounds(), Some([28, 28, 36, 36]));
    }
}

#[test]
fn a_view_recovers_from_an_encoder_that_was_dropped() {
    let mut studio = Studio::small();
    let effect = studio.load(&emitter("e", 1, "size = 8", "draw = 'quad'"));
    studio.start(effect, Spawn::default());
    let mut encoder = studio
        .rig
        .gpu
        .device
        .create_command_encoder(&Default::default());
    studio.rig.fx.prepare(
        &mut encoder,
        studio.canvas.view,
        &studio.canvas.lens.camera(),
    );
    drop(encoder);
    assert_eq!(studio.shoot().bounds(), Some([28, 28, 36, 36]));
}
