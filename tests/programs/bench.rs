//! `bench`. No test here judges a time, beyond its being one.

use super::sandbox::Sandbox;

#[test]
fn every_scenario_does_its_work() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("bench --help").succeeds();
    let listed = help.split_once("Scenarios, at").unwrap().1.lines().skip(1);
    let listed: Vec<_> = listed
        .filter_map(|line| line.split_whitespace().next())
        .collect();
    // A scenario that misses its live count, or draws nothing, fails the command.
    let report = sandbox.json("bench --all --scale 0.005 --frames 1 --json");
    let results = report["results"].as_array().unwrap();
    assert_eq!(
        results
            .iter()
            .map(|result| result["name"].as_str().unwrap())
            .collect::<Vec<_>>(),
        listed
    );
    for name in
        "tiny fountain crowd variety ribbons smoke sorted beams events turbulence churn".split(' ')
    {
        assert!(listed.contains(&name), "{name}");
    }
    let result = |name: &str| {
        results
            .iter()
            .find(|result| result["name"] == name)
            .unwrap()
    };
    assert_eq!(result("idle")["dispatches"], 0);
    assert!(result("cold")["cold_ms"].as_f64().unwrap() > 0.0);
    assert!(result("variety")["cold_ms"].is_null());
    assert_eq!(
        (&result("split")["instances"], &result("ribbons")["alive"]),
        (&10.into(), &90.into())
    );
}

/// Still squares. One unit is 1080 / (2 * 40 * tan(22.5 degrees)) = 32.6 pixels from the
/// benchmarks' camera.
const SQUARES: &str = "
params = { count = 1 }
[[emitter]]
capacity = 64
spawn = [{ block = 'burst', count = 'params.count' }]
init = ['size = 2']
output = [{ draw = 'quad', blend = 'add' }]
";

#[test]
fn an_effect_is_timed_with_its_instances_and_params() {
    let report = Sandbox::with(SQUARES)
        .json("bench test.fx.toml --instances 4 --set count=5 --frames 3 --json");
    let result = &report["results"][0];
    assert!(!report["adapter"].as_str().unwrap().is_empty());
    assert_eq!(
        (&result["name"], &result["alive"]),
        (&"test.fx.toml".into(), &20.into())
    );
    assert!(
        (4 * 65 * 65..=4 * 66 * 66).contains(&result["lit_pixels"].as_u64().unwrap()),
        "{result}"
    );
    for figure in [
        "simulate_ms",
        "draw_ms",
        "host_ms",
        "floor_ms",
        "dispatches",
        "draws",
        "gpu_bytes",
    ] {
        assert!(
            result[figure].as_f64().unwrap() > 0.0,
            "{figure} in {result}"
        );
    }
}

#[test]
fn the_table_has_a_row_for_each_scenario_and_compares_pairs() {
    let out = Sandbox::new()
        .run("bench SPLIT joined --scale 0.002 --frames 1")
        .succeeds();
    let starts: Vec<_> = out
        .lines()
        .skip(2)
        .take(3)
        .map(|line| line.split_whitespace().next().unwrap())
        .collect();
    assert_eq!(starts, ["alive", "split", "joined"]);
    assert!(out.contains("times as long as joined to simulate"), "{out}");
}

#[test]
fn wrong_calls_are_refused_before_anything_is_timed() {
    let sandbox = Sandbox::new();
    sandbox
        .run("bench tiny crwod")
        .fails(1, &["did you mean `crowd`?"]);
    sandbox
        .run("bench gone.fx.toml")
        .fails(1, &["cannot read gone.fx.toml"]);
    sandbox
        .run("bench crowd --instances 2")
        .fails(2, &["--scale"]);
    sandbox
        .run("bench fountain --set rat=1")
        .fails(2, &["`rate`"]);
    sandbox.run("bench --scale 0").fails(2, &["--scale"]);
    sandbox
        .run_without_adapter("bench")
        .fails(1, &["no graphics adapter"]);
    sandbox
        .run("bench fountain --instances 100000")
        .fails(1, &["cannot time `fountain`", "limit"]);
}
