//! `emberwake selftest`.

use super::sandbox::Sandbox;

#[test]
fn the_self_test_passes_and_describes_the_machine() {
    let outcome = Sandbox::new().run("selftest");
    assert_eq!(
        (outcome.code, &*outcome.messages),
        (0, ""),
        "{}",
        outcome.out
    );
    let version = concat!("emberwake ", env!("CARGO_PKG_VERSION"));
    for part in [
        version,
        "adapter:",
        "driver:",
        "backend:",
        "max_buffer_size",
        " 0 failed",
    ] {
        assert!(outcome.out.contains(part), "{part}");
    }
}

#[test]
fn a_mismatch_is_shown_with_both_values_and_fails_the_self_test() {
    // No sum of 60 steps in `f32` gives an exponential exactly.
    let outcome = Sandbox::new().run("selftest --tolerance 0");
    assert_eq!(outcome.code, 1);
    let mut lines = outcome.out.lines();
    let line = lines.find(|line| line.contains("way under drag")).unwrap();
    let is_shown = line.contains("expected 0.78693") && line.contains("found 0.78");
    assert!(line.starts_with("  FAIL") && is_shown, "{line}");
    assert!(
        lines.any(|line| line.starts_with("  ok")),
        "later checks still run"
    );
}
