//! `emberwake soak`.

#[test]
fn a_short_soak_reports_each_part_and_finds_memory_flat() {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_emberwake"));
    let output = command.args(["soak", "tether", "--minutes", "1.5"]).assert().success().get_output().stdout.clone();
    let lines: Vec<&str> = std::str::from_utf8(&output).unwrap().lines().collect();
    // Three instances a second for 90 seconds.
    assert_eq!(lines[12].split_whitespace().take(2).collect::<Vec<_>>(), ["1.5", "270"]);
    assert_eq!(lines[13..], ["memory stayed flat"]);
}
