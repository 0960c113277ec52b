//! `emberwake soak`.

use super::sandbox::Sandbox;

#[test]
fn a_short_soak_reports_each_part_and_finds_memory_flat() {
    let output = Sandbox::new().run("soak tether --minutes 1.5").succeeds();
    let lines: Vec<&str> = output.lines().collect();
    // Three instances a second for 90 seconds.
    assert_eq!(
        lines[12].split_whitespace().take(2).collect::<Vec<_>>(),
        ["1.5", "270"]
    );
    assert_eq!(lines[13..], ["memory stayed flat"]);
}
