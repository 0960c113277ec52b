//! The host's colour function, textures and overrides.

use emberwake::glam::{UVec2, Vec3, Vec4};
use emberwake::wgpu::util::DeviceExt;
use emberwake::wgpu::{self, TextureFormat};
use emberwake::{Error, MaterialOverride, Spawn, Target};
use emberwake_testkit::{Canvas, effect};

use super::{Studio, emitter};

/// It uses names that the engine and the effect have too.
const FOG: &str = "
struct Camera { color: vec4f }
@group(2) @binding(0) var<uniform> camera: Camera;
fn noise(depth: f32) -> f32 { return depth / 100.0; }
fn host_color(pixel: HostPixel) -> vec4f {
    let color = vec3f(pixel.color.r * noise(pixel.depth), pixel.position.y, f32(pixel.is_additive));
    return vec4f(color * camera.color.rgb, pixel.color.a);
}";

#[test]
fn every_primitive_passes_through_the_hosts_function_with_its_bind_group() {
    let mut studio = Studio::small();
    let device = studio.rig.gpu.device.clone();
    let ty = wgpu::BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let entries = &[wgpu::BindGroupLayoutEntry {
        binding: 0,
        visibility: wgpu::ShaderStages::FRAGMENT,
        ty,
        count: None,
    }];
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries,
    });
    let contents = &[4f32, 2.0, 3.0, 0.0].map(f32::to_le_bytes).concat();
    let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents,
        usage: wgpu::BufferUsages::UNIFORM,
    });
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &layout,
        entries: &[wgpu::BindGroupEntry {
            binding: 0,
            resource: buffer.as_entire_binding(),
        }],
    });
    let lens = studio.canvas.lens;
    let canvas = Canvas::with(
        &mut studio.rig,
        lens,
        TextureFormat::Rgba16Float,
        1,
        None,
        |target| target.host_color(FOG, Some(&layout)),
    );

    let init = "size = 12; alpha = 0.5; position = vec3f(8 * f32(particle_id), 0, 50)";
    for (count, output, red, blue) in [
        (1, "draw = 'quad', blend = 'add'", 1.0, 1.5),
        (
            1,
            "draw = 'quad', pixel = 'color.r = 2 + 0 * noise(camera.position)'",
            2.0,
            0.0,
        ),
        (2, "draw = 'ribbon'", 1.0, 0.0),
        (1, "draw = 'mesh', lit = false", 0.88, 0.0),
    ] {
        let effect = studio.load(&emitter("e", count, init, output));
        studio.start(effect, Spawn::default());
        canvas
            .shoot_with(&mut studio.rig, &lens.camera().host_bind_group(&group))
            .assert_color(34, 28, [red, 3.5, blue]);
        assert_eq!(canvas.shoot(&mut studio.rig).bounds(), None);
        assert!(
            studio
                .rig
                .fx
                .view_report(canvas.view)
                .unwrap()
                .error
                .as_ref()
                .unwrap()
                .to_string()
                .contains("host_bind_group")
        );
        studio.rig.fx.unload(effect).unwrap();
    }
    let broken = Target::new(TextureFormat::Rgba16Float).host_color(
        "\nfn host_color(pixel: HostPixel) -> vec4f { return fog; }",
        None,
    );
    let message = studio.rig.fx.add_view(broken).unwrap_err().to_string();
    assert!(
        message.contains("`fog`") && message.contains(":2:"),
        "{message}"
    );
}

/// Half-transparent green on the left, and blue on the right.
fn host_texture(studio: &Studio) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: 2,
            height: 1,
            depth_or_array_layers: 1,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let (gpu, texels) = (&studio.rig.gpu, [0, 255, 0, 128, 0, 0, 255, 255]);
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &texels)
        .create_view(&Default::default())
}

#[test]
fn a_named_texture_of_the_hosts_replaces_the_picture_while_it_is_set() {
    let mut studio = Studio::small();
    let output = "draw = 'quad', host_texture = 'screen', flipbook = [2, 1]";
    let effect = studio.load(&emitter(
        "e",
        2,
        "size = 16; tex_index = f32(particle_id); position.x = 20 * tex_index",
        output,
    ));
    studio.start(effect, Spawn::default());
    let pipelines = studio.rig.fx.gpu().counters().pipelines;
    let texture = host_texture(&studio);
    for (texture, colors) in [
        (Some(&texture), [[0.0, 0.5, 0.0], [0.0, 0.0, 1.0]]),
        (None, [[1.0; 3]; 2]),
    ] {
        studio.rig.fx.set_texture("screen", texture).unwrap();
        let picture = studio.shoot();
        picture.assert_color(39, 32, colors[0]);
        picture.assert_color(44, 32, colors[1]);
    }
    assert_eq!(studio.rig.fx.gpu().counters().pipelines, pipelines);
    let unfilterable = studio
        .rig
        .gpu
        .attachment(UVec2::ONE, TextureFormat::Rgba8Uint, 1);
    assert!(matches!(
        studio.rig.fx.set_texture("screen", Some(&unfilterable)),
        Err(Error::Gpu(_))
    ));
}

#[test]
fn material_overrides_bind_to_plain_emitters_only_and_outlast_a_reload() {
    let mut studio = Studio::small();
    let text = emitter("plain", 1, "size = 16; position.y = 16", "draw = 'quad'")
        + "[[emitter]]\nname = 'made'\ncapacity = 1\n[emitter.components]\n\
           lifetime = { spawn = [{ block = 'burst', count = 1 }] }\n\
           physics = { init = ['size = 16'] }\nrender = {}\ngeometry = { draw = 'quad' }";
    let changed = studio.load(&text);
    let other = studio.load(&text);
    studio.start(changed, Spawn::default());
    studio.start(other, Spawn::at(Vec3::X * 20.0));
    let tint = Vec4::new(1.0, 2.0, 4.0, 0.5);
    for (texture, expected) in [
        (None, [0.5, 1.0, 2.0]),
        (Some(host_texture(&studio)), [0.0, 0.0, 2.0]),
    ] {
        studio
            .rig
            .fx
            .set_material(changed, MaterialOverride { texture, tint })
            .unwrap();
        studio.rig.fx.reload(changed, &effect(&text)).unwrap();
        let picture = studio.shoot();
        picture.assert_color(38, 16, expected);
        picture.assert_color(38, 32, [1.0; 3]);
        picture.assert_color(52, 16, [1.0; 3]);
    }
}
