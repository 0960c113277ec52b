//! The built-in effects.

use std::path::Path;
use std::sync::Arc;

use emberwake::{Effect, Engine, Event, Settings, Spawn};
use emberwake_assets::{EFFECTS, PARTS};
use emberwake_viewer::Headless;

use super::sandbox::Sandbox;

/// These hold a million particles, so they take fewer and longer steps.
const HEAVY: [&str; 2] = ["fountain", "nebula"];
/// Weather surrounds the camera, so it runs over the picture's edges.
const WEATHER: [&str; 2] = ["rain", "snow"];

#[test]
fn every_effect_passes_check_with_no_warning() {
    assert!(EFFECTS.len() >= 20);
    for effect in EFFECTS {
        let outcome = Sandbox::new().run_without_adapter(&format!("check {}", effect.name));
        assert_eq!(outcome.code, 0, "{outcome:?}");
        assert!(
            !outcome.messages.contains("warning") && !outcome.out.contains("warning"),
            "{outcome:?}"
        );
    }
}

#[test]
fn no_effect_drops_a_particle_in_eight_seconds() {
    let gpu = Headless::new().unwrap();
    let children = PARTS
        .iter()
        .map(|part| part.0.to_owned())
        .filter(|path| path.ends_with(".fx.toml"));
    for path in EFFECTS.iter().map(|effect| effect.path()).chain(children) {
        let effect = Effect::from_files(&path, Arc::new(emberwake_assets::read)).unwrap();
        let mut fx = Engine::new(&gpu.device, &gpu.queue, Settings::default()).unwrap();
        let loaded = fx.load(&effect).unwrap();
        let target = glam::Vec3::from(effect.preview.target.unwrap_or_default());
        let instance = fx
            .spawn(loaded, Spawn::at(glam::Vec3::ZERO).target(target).seed(1))
            .unwrap();
        let fps = if HEAVY.iter().any(|name| path.starts_with(name)) {
            5
        } else {
            30
        };
        // Counts arrive a few frames late, so the last steps take no time.
        for step in std::iter::repeat_n(1.0 / f64::from(fps), 8 * fps as usize).chain([0.0; 3]) {
            gpu.submit(|encoder| fx.simulate(encoder, step)).unwrap();
        }
        let counts = fx.instance_counts(instance).unwrap();
        assert!(
            counts.iter().any(|(_, counts)| counts.spawned > 0),
            "{path}: {counts:?}"
        );
        assert!(
            counts.iter().all(|(_, counts)| counts.dropped == 0),
            "{path}: {counts:?}"
        );
    }
}

#[test]
fn every_effect_is_lit_and_well_framed() {
    const SIZE: [u32; 2] = [160, 90];
    let sandbox = Sandbox::new();
    let mut faults = Vec::new();
    for name in EFFECTS.iter().map(|effect| effect.name) {
        let pace = if HEAVY.contains(&name) { "--fps 5" } else { "" };
        sandbox
            .run(&format!(
                "render {name} -o still.png --size {}x{} {pace}",
                SIZE[0], SIZE[1]
            ))
            .succeeds();
        let picture = image::open(sandbox.path().join("still.png"))
            .unwrap()
            .into_rgb8();
        // The backdrop and its grid stay below this level.
        let lit = picture
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0.iter().any(|&level| level > 70));
        let lit: Vec<[f32; 2]> = lit
            .map(|(x, y, _)| {
                [
                    (x as f32 + 0.5) / SIZE[0] as f32,
                    (y as f32 + 0.5) / SIZE[1] as f32,
                ]
            })
            .collect();
        let share = lit.len() as f32 / (SIZE[0] * SIZE[1]) as f32;
        let along = |axis: usize| lit.iter().map(move |point| point[axis]);
        let middle = [0, 1].map(|axis| along(axis).sum::<f32>() / lit.len() as f32);
        let span =
            [0, 1].map(|axis| along(axis).fold(0.0, f32::max) - along(axis).fold(1.0, f32::min));
        let at_edge = lit
            .iter()
            .filter(|point| point.iter().any(|at| (at - 0.5).abs() > 0.48))
            .count();
        let at_edge = at_edge as f32 / lit.len() as f32;
        let is_good = (0.01..0.7).contains(&share)
            && middle.iter().all(|at| (0.25..0.75).contains(at))
            && span.iter().any(|&span| span > 0.5)
            && (at_edge < 0.05 || WEATHER.contains(&name));
        if !is_good {
            faults.push(format!(
                "{name}: {share} lit, around {middle:?}, across {span:?}, {at_edge} at the edge"
            ));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_gallery_page_shows_every_effect() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let page = std::fs::read_to_string(docs.join("gallery.md")).unwrap();
    for effect in EFFECTS {
        let picture = format!("images/gallery/{}.jpg", effect.name);
        let is_shown = page.contains(&picture)
            && page.contains(effect.summary)
            && docs.join(picture).is_file();
        assert!(is_shown, "run `cargo xtask gallery {}`", effect.name);
    }
    assert_eq!(page.matches("images/gallery/").count(), EFFECTS.len());
}

#[test]
fn the_sparks_answer_the_event_that_their_file_names() {
    let gpu = Headless::new().unwrap();
    let mut fx = Engine::new(&gpu.device, &gpu.queue, Settings::default()).unwrap();
    let sparks = fx
        .load(&Effect::from_files("sparks.fx.toml", Arc::new(emberwake_assets::read)).unwrap())
        .unwrap();
    let instance = fx.spawn(sparks, Spawn::at(glam::Vec3::ZERO)).unwrap();
    fx.send(instance, Event::new("hit").set("position", glam::Vec3::Y))
        .unwrap();
    for step in [0.02, 0.0, 0.0, 0.0] {
        gpu.submit(|encoder| fx.simulate(encoder, step)).unwrap();
    }
    let counts = fx.instance_counts(instance).unwrap();
    assert_eq!(
        counts
            .iter()
            .find(|(name, _)| *name == "hits")
            .unwrap()
            .1
            .alive,
        60
    );
}
