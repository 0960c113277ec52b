//! The engine's calls in any order, with any handle that it ever gave out.

use emberwake::{Effect, EffectId, Event, Happening, InstanceId, Load, Settings, Spawn, wgpu};
use emberwake_testkit::{Canvas, Lens, Rig, TestDevice, effect_with_files};

const CHILD: &str = "[[emitter]]\ncapacity = 8\nspawn = [{ block = 'burst', count = 2 }]\n\
    init = ['lifetime = 0.3']";

/// Every size has the same WGSL, but its own memory layout.
fn family(capacity: u32, disabled: bool) -> Effect {
    let text = format!(
        "[[emitter]]\nname = 'e'\ncapacity = {capacity}\ndisabled = {disabled}\n\
         init = ['size = 4; lifetime = 0.2']
         spawn = [{{ block = 'rate', per_second = 50 }}, {{ block = 'on_event', name = 'hit' }}]
         children = [{{ effect = 'child.toml', bone = 'hand' }}, {{ effect = 'child.toml' }}]
         output = {{ draw = 'quad' }}"
    );
    effect_with_files(&text, &[("child.toml", CHILD.as_bytes())])
}

struct Game {
    rig: Rig,
    canvas: Canvas,
    versions: [Effect; 3],
    effects: Vec<EffectId>,
    instances: Vec<InstanceId>,
    random: u64,
}

impl Game {
    fn below(&mut self, end: usize) -> usize {
        self.random = self
            .random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.random >> 33) as usize % end
    }

    fn load(&mut self, version: usize) -> EffectId {
        let id = self.rig.fx.load_with(
            &self.versions[version],
            Load::default().receive("e", Happening::Death).room(4),
        );
        *self.effects.push_mut(id.unwrap())
    }

    /// Many calls are refused, because their handles are stale or a child's. None may panic.
    fn call(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let [effect, instance] =
            [self.effects.len().min(6), self.instances.len().min(24)].map(|end| self.below(end));
        let effect = self.effects[self.effects.len() - 1 - effect];
        let id = self.instances[self.instances.len() - 1 - instance];
        let (choice, version) = (self.below(200), self.below(3));
        let fx = &mut self.rig.fx;
        let _ = match choice {
            0..30 => fx
                .spawn(effect, Spawn::default())
                .map(|id| self.instances.push(id)),
            30..50 => fx
                .play(effect, Spawn::default().prewarm(0.02 * version as f64))
                .map(|id| self.instances.push(id)),
            50..65 => fx
                .children(id)
                .map(|children| self.instances.extend(children)),
            65..80 => fx.kill(id),
            80..90 => fx.release(id),
            90..100 => fx.restart(id),
            100..105 => fx.start(id),
            105..110 => fx.set_time_scale(id, version as f64),
            110..120 => fx.set_bone(id, "hand", [version as f32; 3]),
            120..140 => fx.send(id, Event::new("hit")),
            140..145 => fx.snapshot(encoder, id, 40).map(drop),
            145..150 => fx.trim(),
            150..153 => fx.shift_origin([0.5, 0.0, 0.0]),
            153..155 => fx.effect_of(id).map(|effect| self.effects.push(effect)),
            155..158 => fx.reload(effect, &self.versions[version]),
            158 => {
                let unloaded = fx.unload(effect);
                if unloaded.is_ok() {
                    self.load(version);
                }
                unloaded
            }
            159..180 => return fx.simulate(encoder, [0.0, 0.05, 0.3][version]),
            180..190 => return fx.prepare(encoder, self.canvas.view, &self.canvas.lens.camera()),
            _ => return fx.draw(&mut self.canvas.pass(encoder, true), self.canvas.view),
        };
    }
}

#[test]
fn after_calls_in_any_order_every_released_instance_frees_itself_and_all_memory_comes_back() {
    // So small a binding splits the pools.
    let gpu = TestDevice::with_limits(|limits| wgpu::Limits {
        max_storage_buffer_binding_size: 32 << 10,
        ..limits
    });
    let mut rig = Rig::new(gpu, Settings::default());
    let canvas = Canvas::new(&mut rig, Lens::front(16, 16.0));
    let versions = [family(64, false), family(256, false), family(64, true)];
    let mut game = Game {
        rig,
        canvas,
        versions,
        effects: Vec::new(),
        instances: Vec::new(),
        random: 14,
    };
    // This one stays, and keeps the pipelines.
    let kept = game.load(0);
    let idle_bytes = game.rig.fx.gpu().bytes();
    game.effects.clear();
    for version in 0..3 {
        let effect = game.load(version);
        game.instances
            .push(game.rig.fx.spawn(effect, Spawn::default()).unwrap());
    }
    for _ in 0..150 {
        let gpu = game.rig.gpu.clone();
        gpu.submit(|encoder| {
            for _ in 0..10 {
                game.call(encoder);
            }
        });
    }

    let Game {
        mut rig,
        mut instances,
        effects,
        ..
    } = game;
    instances.retain(|&id| rig.fx.exists(id));
    assert!(instances.len() > 10);
    for id in instances.iter().copied() {
        rig.fx
            .set_time_scale(id, 1.0)
            .and_then(|()| rig.fx.release(id))
            .ok();
    }
    rig.run(20, 10.0);
    assert!(!instances.iter().any(|&id| rig.fx.exists(id)));
    for effect in effects {
        _ = rig.fx.unload(effect);
    }
    rig.fx.trim().unwrap();
    assert_eq!(rig.fx.gpu().bytes(), idle_bytes);
    rig.fx.unload(kept).unwrap();
    assert_eq!(rig.fx.compiled_effects().count(), 0);
}
