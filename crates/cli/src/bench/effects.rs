//! The effects that scenarios play. Most are the built-in fountain, resized. `benches/hanabi` has
//! the same ones.

use std::path::Path;
use std::sync::Arc;

use emberwake::{Block, Diagnostics, Effect, EmitterBuilder, Table};

/// The children that each death starts in [`events`].
const CHILDREN: u32 = 100;

/// An effect of these emitters.
pub fn effect(emitters: impl IntoIterator<Item = EmitterBuilder>) -> Result<Effect, Diagnostics> {
    let puff = |_: &Path| Ok(include_bytes!("puff.png").to_vec());
    let mut builder = Effect::builder("bench").files(Arc::new(puff));
    for emitter in emitters {
        builder = builder.emitter(emitter);
    }
    builder.build()
}

/// An additive output of `size` that fades from orange.
pub fn glowing(draw: &str, size: f32) -> Table {
    let fade = Block::new("color_over_life").set(
        "gradient",
        [[0.0, 1.0, 0.6, 0.2, 0.2], [1.0, 1.0, 0.1, 0.0, 0.0]],
    );
    Table::output(draw)
        .set("blend", "add")
        .push("blocks", format!("size = {size:?}"))
        .push("blocks", fade)
}

/// The fountain's own output.
pub fn sparks() -> Table {
    glowing("quad", 0.06)
}

/// Quads of `size` that show a soft white puff of 128x128 pixels.
pub fn puffs(blend: &str, size: f32) -> Table {
    let textured = glowing("quad", size).set("texture", "puff.png");
    textured.set("blend", blend)
}

fn falling(name: &str, capacity: u32) -> EmitterBuilder {
    EmitterBuilder::new(name, capacity)
        .update(Block::new("gravity"))
        .update(Block::new("drag").set("coefficient", 0.5))
}

fn with_room(particles: u32) -> u32 {
    particles.saturating_add(particles / 4)
}

/// Lives are 2 s long on average, so this rate keeps `particles` alive.
fn rate_for(particles: u32) -> Block {
    Block::new("rate").set("per_second", f64::from(particles) / 2.0)
}

fn spray(capacity: u32, lifetime: &str) -> EmitterBuilder {
    falling("spray", capacity)
        .init(Block::new("sphere").set("radius", 1))
        .init("velocity = direction * random(2, 12)")
        .init(format!("lifetime = {lifetime}"))
}

/// The fountain with `particles` alive, and no output yet.
pub fn fountain(particles: u32) -> EmitterBuilder {
    spray(with_room(particles), "random(1, 3)").spawn(rate_for(particles))
}

/// A fountain that stirs and bounces.
pub fn turbulent(particles: u32) -> EmitterBuilder {
    let plane = |point: [i32; 3], normal: [i32; 3]| {
        Block::new("collide_plane")
            .set("point", point)
            .set("normal", normal)
            .set("bounce", 0.5)
    };
    fountain(particles)
        .update(
            Block::new("turbulence")
                .set("strength", 10)
                .set("frequency", 0.3),
        )
        .update(plane([0, -15, 0], [0, 1, 0]))
        .update(
            Block::new("collide_sphere")
                .set("center", [0, -7, 0])
                .set("radius", 3)
                .set("bounce", 0.5),
        )
        .update(
            Block::new("collide_box")
                .set("center", [-8, -10, 0])
                .set("size", [4, 4, 4])
                .set("bounce", 0.5),
        )
        .update(
            Block::new("collide_capsule")
                .set("start", [6, -10, -4])
                .set("end", [6, -10, 4])
                .set("radius", 2)
                .set("bounce", 0.5),
        )
        .output(sparks())
}

/// One burst that lives for half a second.
pub fn one_shot(particles: u32) -> EmitterBuilder {
    spray(particles, "0.5")
        .spawn(Block::new("burst").set("count", particles))
        .output(sparks())
}

/// A strip through `points` that fall from rest for 2 s.
pub fn ribbon(points: u32) -> EmitterBuilder {
    falling("ribbon", with_room(points))
        .spawn(rate_for(points))
        .init("lifetime = 2.0")
        .output(glowing("ribbon", 0.06))
}

/// A beam to the target: straight with one particle, and otherwise jittering, with a rib for each.
pub fn beam(particles: u32) -> EmitterBuilder {
    let emitter = EmitterBuilder::new("beam", particles)
        .spawn(Block::new("burst").set("count", particles))
        .init("size = 0.06; color = vec3f(1, 0.6, 0.2); alpha = 0.2");
    match particles {
        1 => emitter.output(Table::output("beam").set("blend", "add")),
        ribs => emitter
            .update("position = 0.1 * random_direction()")
            .output(
                Table::output("segment_beam")
                    .set("segments", ribs)
                    .set("blend", "add"),
            ),
    }
}

/// Unseen parents, each of whose deaths starts children that fly as the fountain's do; `children`
/// of those are alive.
pub fn events(children: u32) -> [EmitterBuilder; 2] {
    let deaths = f64::from(children) / 2.0 / f64::from(CHILDREN);
    [
        EmitterBuilder::new("parent", deaths as u32 + 32)
            .spawn(Block::new("rate").set("per_second", deaths))
            .init(Block::new("sphere").set("radius", 8))
            .init("lifetime = 0.25"),
        falling("child", with_room(children))
            .spawn(
                Block::new("on_death")
                    .set("emitter", "parent")
                    .set("count", CHILDREN),
            )
            .init(Block::new("inherit").set("attributes", ["position"]))
            .init("velocity = random_direction() * random(2, 12)")
            .init("lifetime = random(1, 3)")
            .output(sparks()),
    ]
}
