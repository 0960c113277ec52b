//! Blocks and helpers from an effect's own files.

use emberwake::{Block, Effect, EffectId, EmitterBuilder, Keep, Spawn, Table};
use emberwake_testkit::{Rig, assert_near, assert_near3, effect_with_files};

use super::spawning::{firing_frames, totals};
use super::{FOUNTAIN, burst_of, emitter};

const BLOCKS: &str = "
struct once_state { due: f32, asleep: bool }

/// context: spawn
fn once(state: ptr<function, once_state>, count: f32, delay: f32) {
    if spawner.new_loop { *state = once_state(delay, false); }
    if !state.asleep && spawner.playing && spawner.total_time >= state.due {
        spawn_count += count;
        state.asleep = true;
    }
}

struct again_state { due: f32 }

/// context: spawn
fn again(state: ptr<function, again_state>, count: f32, delay: f32) {
    if spawner.new_loop { state.due = delay; }
    if spawner.playing && spawner.total_time >= state.due {
        state.due += delay;
        spawn_count += count;
    }
}

struct hooks_state { plays: u32, updates: vec2<i32> }

/// context: spawn
/// - on_stop = 1000: What stopping emits
fn hooks(state: ptr<function, hooks_state>, on_stop: f32) { state.updates.y++; }
fn hooks_on_play(state: ptr<function, hooks_state>) { state.plays++; \
spawn_count += f32(state.plays); }
fn hooks_on_stop(state: ptr<function, hooks_state>, \
on_stop: f32) { spawn_count += on_stop * f32(state.updates.y); }

struct triplet_state { fired: u32 }

/// context: spawn
fn triplet(state: ptr<function, triplet_state>) {
    emit_burst(2.0, 0.01 * f32(state.fired + 1u));
    state.fired++;
    if state.fired < 3u { run_again(); } else { spawner.done = true; }
}

/// context: spawn
/// - name = 'ping': The event
fn double_event(name: EventName) { on_event(name, 2.0); }

/// Hides the built-in block of this name.
/// context: update, init
/// - axis = up | right: Where it pushes
/// - amount = 2: How hard
fn gravity(amount: f32) { position.y += twice(amount); }
fn gravity_right(amount: f32) { position.x += amount; }
fn twice(value: f32) -> f32 { return 2.0 * value * PI / PI; }
fn hash(value: f32) -> f32 { return value; }
const PI: f32 = 3.0;
";

fn load(rig: &mut Rig, text: &str) -> EffectId {
    let effect = effect_with_files(
        &format!("use = ['own.wgsl']\n{text}"),
        &[("own.wgsl", BLOCKS.as_bytes())],
    );
    rig.fx.load_keeping(&effect, Keep::Written).unwrap()
}

fn both_ways(rig: &mut Rig, own: &str, periodic: bool, delay: f64, fps: f64) -> [Vec<u64>; 2] {
    [
        format!("block = '{own}'"),
        format!("block = 'burst', periodic = {periodic}"),
    ]
    .map(|block| {
        let lines = format!(
            "loop = {{ duration = 1, delay_before = 0.125 }}\n\
             spawn = [{{ {block}, count = 2.5, delay = {delay} }}]"
        );
        let loaded = load(rig, &emitter(1, &lines));
        totals(rig, loaded, Spawn::default(), 3 * fps as u32, fps)
    })
}

#[test]
fn hand_written_bursts_match_the_built_in_one() {
    let mut rig = Rig::default();
    for (own, periodic, bursts) in [("once", false, 3), ("again", true, 10)] {
        let [by_hand, built_in] = both_ways(&mut rig, own, periodic, 0.25, 64.0);
        assert_eq!(by_hand, built_in);
        assert_eq!(firing_frames(&built_in).len(), bursts);

        let [by_hand, built_in] =
            both_ways(&mut rig, own, periodic, 0.3, 60.0).map(|totals| firing_frames(&totals));
        assert_eq!(by_hand.len(), built_in.len());
        assert!(
            by_hand
                .iter()
                .zip(&built_in)
                .all(|(a, b)| a.abs_diff(*b) <= 1),
            "{by_hand:?} {built_in:?}"
        );
    }
}

#[test]
fn each_use_of_a_spawn_block_has_its_own_state_and_hooks() {
    let mut rig = Rig::default();
    let loaded = load(
        &mut rig,
        &emitter(
            1,
            "spawn = [{ block = 'hooks' }, { block = 'hooks', on_stop = 100 }]",
        ),
    );
    let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    let born_after = |rig: &mut Rig, frames| {
        rig.run(frames, 60.0);
        let counts = rig.particles(instance).counts;
        counts.spawned + counts.dropped
    };
    assert_eq!(born_after(&mut rig, 3), 2);
    rig.fx.stop(instance).unwrap();
    assert_eq!(born_after(&mut rig, 20), 2 + 3300);
    rig.fx.start(instance).unwrap();
    assert_eq!(born_after(&mut rig, 1), 2 + 3300 + 4);
}

#[test]
fn a_spawn_block_can_place_its_births_inside_the_step() {
    let mut rig = Rig::default();
    let loaded = load(
        &mut rig,
        &emitter(
            9,
            "spawn = [{ block = 'triplet' }]\ninit = ['lifetime = 1']",
        ),
    );
    let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.run(2, 10.0);
    let particles = rig.particles(instance);
    assert_eq!(particles.len(), 6);
    for (particle, age) in particles.iter().zip([0.19, 0.19, 0.18, 0.18, 0.17, 0.17]) {
        assert_near(particle.number("age"), age, 1e-6);
    }
}

#[test]
fn a_spawn_block_can_hear_a_host_event_by_its_default_name() {
    let mut rig = Rig::default();
    let loaded = load(
        &mut rig,
        &emitter(
            9,
            "spawn = [{ block = 'on_event', name = 'other' }, { block = 'double_event' }]",
        ),
    );
    let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.fx
        .send(instance, emberwake::Event::new("ping"))
        .unwrap();
    rig.step(0.1);
    assert_eq!(rig.particles(instance).len(), 2);
}

#[test]
fn an_effects_own_names_hide_the_engines() {
    let mut rig = Rig::default();
    let lines = "init = [{ block = 'gravity' }, { block = 'gravity', axis = 'Right', \
        amount = 7 }, 'velocity.z = hash(8.0); size = random(1, 2)']
                 update = [{ block = 'drag', coefficient = 'drag' }]";
    let loaded = load(
        &mut rig,
        &format!("[attributes]\ndrag = 10\n{}", burst_of(1, lines)),
    );
    let instance = rig.fx.spawn(loaded, Spawn::default()).unwrap();
    rig.step(0.1);
    let particle = &rig.particles(instance)[0];
    assert_near3(
        particle.vec3("position"),
        [7.0, 4.0, 0.8 * (1.0 - (-1.0_f32).exp())],
        1e-5,
    );
    assert_near(particle.number("size"), 1.5, 0.5);
}

#[test]
fn an_effect_built_in_rust_is_the_same_as_its_file() {
    let spray = EmitterBuilder::new("spray", 200)
        .spawn(Block::new("rate").set("per_second", "params.rate"))
        .spawn(
            Block::new("burst")
                .set("count", [1, 9])
                .set("delay", [0.05_f32, 0.2])
                .set("periodic", true),
        )
        .init(Block::new("sphere"))
        .init("velocity = direction * random(2, 12)")
        .init("lifetime = random(0.1, 0.6)")
        .update(Block::new("gravity"))
        .update("velocity += random_direction()")
        .output(Table::output("quad").push("blocks", "size = 2"));
    let built = Effect::builder("built")
        .param("rate", 300)
        .emitter(spray)
        .build()
        .unwrap();
    let (mut rig, from_file) = Rig::playing(FOUNTAIN);
    let loaded = rig.fx.load_keeping(&built, Keep::Written).unwrap();
    let from_rust = rig.fx.spawn(loaded, Spawn::default().seed(0)).unwrap();
    rig.run(30, 60.0);
    assert!(rig.particles(from_rust).len() > 50);
    assert_eq!(rig.particles(from_rust), rig.particles(from_file));
}

#[test]
fn what_a_hook_emits_keeps_its_moment_beside_a_rate() {
    let mut rig = Rig::default();
    let lines = "spawn = [{ block = 'hooks' }, { block = 'rate', per_second = 2 }]\n\
        init = ['lifetime = 9']";
    let effect = load(&mut rig, &emitter(8, lines));
    let instance = rig.fx.spawn(effect, Spawn::default()).unwrap();
    rig.step(1.25);
    let particles = rig.particles(instance);
    assert_eq!(particles.len(), 3);
    for (particle, age) in particles.iter().zip([1.25, 0.75, 0.25]) {
        assert_near(particle.number("age"), age, 1e-5);
    }
}
