//! The rules of the simulation, on the real kernels.

mod attributes;
mod call_order;
mod child_effects;
mod churn;
mod components;
mod dead_list;
mod device;
mod dropped_frames;
mod events;
mod frames;
mod game_time;
mod host_events;
mod host_shaders;
mod lifecycle;
mod loops;
mod origin;
mod params;
mod randomness;
mod reload;
mod rows;
mod spaces;
mod spawning;
mod storage;
mod strips;
mod user_blocks;
mod wild_values;

/// An effect of one emitter, from the lines of its table.
fn emitter(capacity: u32, lines: &str) -> String {
    format!("[[emitter]]\nname = 'e'\ncapacity = {capacity}\n{lines}\n")
}

/// An effect that starts `count` particles at time 0.
fn burst_of(count: u32, lines: &str) -> String {
    emitter(
        count,
        &format!("spawn = [{{ block = 'burst', count = {count} }}]\n{lines}"),
    )
}

/// A small fountain that draws at random in every context.
const FOUNTAIN: &str = r#"
[params]
rate = 300
[[emitter]]
name = "spray"
capacity = 200
spawn = [
  { block = "rate", per_second = "params.rate" },
  { block = "burst", count = [1, 9], delay = [0.05, 0.2], periodic = true },
]
init = [{ block = "sphere" }, "velocity = direction * random(2, 12)", "lifetime = random(0.1, 0.6)"]
update = [{ block = "gravity" }, "velocity += random_direction()"]
"#;
