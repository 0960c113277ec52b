//! `dump`, and with it the flags that `render` shares.

use serde_json::{Value, json};

use super::sandbox::Sandbox;

/// Four births a second, which record the instance as they found it.
const RECORDER: &str = r##"
[params]
number = 1
Whole = { default = 0, type = "int" }
flag = false
point = [0, 0, 0]
tint = "#ffffffff"

[attributes]
seen_number = 0.0
seen_whole = { default = 0, type = "int" }
seen_flag = false
seen_tint = [0, 0, 0, 0]
luck = 0.0

[preview]
time = 0.5
target = [7, 8, 9]

[[emitter]]
name = "dot \"é\""
capacity = 4
spawn = [{ block = "rate", per_second = 4 }]
init = [
  "position = params.point; target_position = instance.target_position",
  "seen_number = params.number; seen_whole = params.Whole",
  "seen_flag = params.flag; seen_tint = params.tint",
  "luck = random(0, 1)",
]
"##;

fn particles(flags: &str) -> Vec<Value> {
    let dump = Sandbox::with(RECORDER).json(&format!("dump test.fx.toml {flags}"));
    dump["emitters"][0]["particles"].as_array().unwrap().clone()
}

#[test]
fn dump_has_the_counts_and_just_the_written_attributes() {
    let sandbox = Sandbox::with(
        r#"
        [attributes]
        odd = [0, 0, 0]
        basis = [[0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]
        [params]
        huge = 3e38
        [[emitter]]
        name = "off"
        capacity = 1
        disabled = true
        [[emitter]]
        name = "sparks \"é\""
        capacity = 1
        spawn = [{ block = "burst", count = 3 }]
        init = ["odd = vec3f(params.huge * params.huge, 0.1, 16777215)", "basis[1].z = 5"]
        output = [{ draw = "quad", blocks = ["size = 2"] }]
        [[emitter]]
        name = "empty"
        capacity = 1
        "#,
    );
    let particle = |instance| {
        let basis = [[0.0; 4], [0.0, 0.0, 5.0, 0.0], [0.0; 4], [0.0; 4]];
        json!({
            "instance": instance, "particle_id": 0, "position": [0.0, 0.0, 0.0],
            "odd": [null, 0.1, 16777215.0], "basis": basis,
        })
    };
    let dump = sandbox.json("dump test.fx.toml --instances 2.0");
    let expected = json!({ "frame": 60, "time": 1.0, "emitters": [
        { "name": "sparks \"é\"", "alive": 2, "spawned": 2, "dropped": 4,
          "particles": [particle(0), particle(1)] },
        { "name": "empty", "alive": 0, "spawned": 0, "dropped": 0, "particles": [] },
    ] });
    assert_eq!(dump, expected);
}

#[test]
fn the_preview_gives_the_time_and_target_unless_flags_do() {
    let sandbox = Sandbox::with(RECORDER);
    let summary = |flags| {
        let dump = sandbox.json(&format!("dump test.fx.toml {flags}"));
        let emitter = &dump["emitters"][0];
        json!([
            dump["frame"],
            dump["time"],
            emitter["alive"],
            emitter["particles"][0]["target_position"]
        ])
    };
    assert_eq!(summary("--fps 8"), json!([4, 0.5, 2, [7.0, 8.0, 9.0]]));
    assert_eq!(
        summary("--frames 45 --target -1,-2,-.5"),
        json!([45, 0.75, 3, [-1.0, -2.0, -0.5]])
    );
    assert_eq!(summary("--frames 0"), json!([0, 0.0, 0, null]));
}

#[test]
fn instances_start_at_one_place_and_move_from_the_first_step() {
    // Births at 0.25 s and 0.5 s: the first is in the middle of the only step.
    let moved = particles("--frames 1 --fps 2 --instances 2 --at -1,2,3 --move -8,0,4");
    let positions: Vec<_> = moved
        .iter()
        .map(|particle| particle["position"].clone())
        .collect();
    assert_eq!(
        json!(positions),
        json!([
            [-3.0, 2.0, 4.0],
            [-5.0, 2.0, 5.0],
            [-3.0, 2.0, 4.0],
            [-5.0, 2.0, 5.0]
        ])
    );
}

#[test]
fn each_of_many_instances_gets_the_next_seed() {
    let many = particles("--seed 5 --instances 600");
    let numbers: Vec<_> = many
        .iter()
        .map(|particle| json!([particle["instance"], particle["particle_id"]]))
        .collect();
    assert_eq!(
        numbers,
        (0..1200)
            .map(|index| json!([index / 2, index % 2]))
            .collect::<Vec<_>>()
    );
    let alone = particles("--seed 604");
    assert_eq!(
        (&many[1198]["luck"], &many[1199]["luck"]),
        (&alone[0]["luck"], &alone[1]["luck"])
    );
    assert_ne!(many[0]["luck"], many[2]["luck"]);
}

#[test]
fn set_reads_a_value_by_the_type_of_its_param() {
    let seen = |flags| {
        let particle = &particles(flags)[0];
        json!(
            [
                "seen_number",
                "seen_whole",
                "seen_flag",
                "position",
                "seen_tint"
            ]
            .map(|name| &particle[name])
        )
    };
    assert_eq!(
        seen(
            "--set number=-.5 --set whole=-3.0 --set flag=TRUE \
             --set point=-1,2,3 --set tint=#FF000000"
        ),
        json!([-0.5, -3, true, [-1.0, 2.0, 3.0], [1.0, 0.0, 0.0, 0.0]])
    );
    assert_eq!(
        seen("--set number=9 --set NUMBER=1e3 --set point=2 --set tint=[4,2,0]"),
        json!([1000.0, 0, false, [2.0, 2.0, 2.0], [4.0, 2.0, 0.0, 1.0]])
    );
}

#[test]
fn flags_set_the_quality_and_the_gates() {
    let gated = [
        ("watchers", "spectator_policy = 'spectating'"),
        ("players", "spectator_policy = 'playing'"),
        ("aid", "colorblind_visibility = 'colorblind'"),
        ("snow", "keywords_required = ['winter']"),
        ("minor", "importance = 1"),
    ];
    let emitters = gated.map(|(name, gate)| {
        format!(
            "[[emitter]]\nname = '{name}'\ncapacity = 1\n\
             spawn = [{{ block = 'burst', count = 1 }}]\n{gate}\n"
        )
    });
    let beam = "[[emitter]]\nname = 'ribs'\nspawn = [{ block = 'burst', count = 99 }]\n\
                output = [{ draw = 'segment_beam', segments = 20 }]";
    let sandbox = Sandbox::with(&(emitters.concat() + beam));
    let alive = |flags| -> Value {
        let dump = sandbox.json(&format!("dump test.fx.toml --frames 1 {flags}"));
        let emitters = dump["emitters"].as_array().unwrap().iter();
        emitters
            .map(|emitter| (emitter["name"].as_str().unwrap(), emitter["alive"].clone()))
            .collect()
    };
    assert_eq!(
        alive(""),
        json!({ "players": 1, "aid": 0, "minor": 1, "ribs": 20 })
    );
    assert_eq!(
        alive("--spectator --palette ColorBlind --keyword winter --min-importance 2 --quality 0.5"),
        json!({ "watchers": 1, "aid": 1, "snow": 1, "minor": 0, "ribs": 10 })
    );
}

#[test]
fn instances_are_scaled_and_then_turned_about_z_x_and_y() {
    // (-2, 2, 9) turns to (-2, -2, 9), then to (-2, 9, 2), and then to (2, 9, 2).
    let flags = "--set point=1,2,3 --scale -2,1,3 --rotation -90,90,90 --at 10,0,0";
    let position = &particles(flags)[0]["position"];
    for (axis, expected) in [12.0, 9.0, 2.0].into_iter().enumerate() {
        let found = position[axis].as_f64().unwrap();
        assert!((found - expected).abs() < 1e-4, "{position}");
    }
}

#[test]
fn a_prewarm_is_over_before_the_first_step() {
    assert_eq!(particles("--prewarm 0.6 --frames 0").len(), 2);
    assert_eq!(particles("--prewarm 0.6 --frames 12").len(), 3);
    let outcome = Sandbox::with(RECORDER).run("dump test.fx.toml --prewarm -1");
    outcome.fails(2, &["--prewarm", "from 0"]);
}
