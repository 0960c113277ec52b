//! Runs the same scenarios on Emberwake and on Hanabi, turn and turn about, and prints the ratios.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::shell::{self, Run, cargo, command, root};
use crate::{chart, setup};

/// The scenarios that Hanabi can run too: what `benches/hanabi` calls each, and the size of its
/// particles.
const SHARED: [(&str, &str, &str); 12] = [
    ("tiny", "fountain", "0.06"),
    ("fountain", "fountain", "0.06"),
    ("fountain-depth", "fountain", "0.06"),
    ("crowd", "fountain", "0.06"),
    ("variety", "variety", "0.06"),
    ("ribbons", "ribbons", "0.06"),
    ("smoke", "fountain", "2"),
    ("events", "events", "0.06"),
    ("churn", "churn", "0.06"),
    ("fountain-3x", "fountain", "0.06"),
    ("fountain-16x", "fountain", "0.06"),
    ("ribbons-10x", "ribbons", "0.06"),
];
/// How many of those run unless others are named.
const USUAL: usize = 9;
/// Engines whose lit pixels differ by more than this factor did not do the same work.
const SAME_PICTURE: f64 = 1.25;

#[derive(clap::Args)]
pub struct Args {
    /// Scenarios to run [default: all but the last three]
    #[arg(value_parser = SHARED.map(|scenario: (&str, &str, &str)| scenario.0), ignore_case = true)]
    scenarios: Vec<String>,
    /// Runs of each engine; each figure is the best of them
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Multiplies the sizes of the scenarios
    #[arg(long, default_value = "1")]
    scale: String,
    /// Also write a chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// A built `emberwake`, instead of building one
    #[arg(long, value_name = "PROGRAM")]
    ours: Option<PathBuf>,
    /// A built `hanabi-peer`, instead of building one
    #[arg(long, value_name = "PROGRAM")]
    peer: Option<PathBuf>,
    /// The rustup toolchain that builds the peer, which needs a newer Rust than Emberwake does
    #[arg(long, value_name = "NAME")]
    toolchain: Option<String>,
}

/// What both engines print.
#[derive(Clone, Copy, Deserialize)]
pub struct Times {
    pub simulate_ms: f64,
    pub draw_ms: f64,
    pub host_ms: f64,
    lit_pixels: u64,
}

impl Times {
    fn best(self, other: Self) -> Self {
        Self {
            simulate_ms: self.simulate_ms.min(other.simulate_ms),
            draw_ms: self.draw_ms.min(other.draw_ms),
            host_ms: self.host_ms.min(other.host_ms),
            ..self
        }
    }
}

/// One scenario on both engines.
pub struct Row {
    pub name: String,
    pub size: String,
    pub ours: Times,
    pub peer: Times,
}

impl Row {
    /// Hanabi's time over ours: to simulate, to draw, and on the host. `None` where that would say
    /// nothing.
    pub fn ratios(&self) -> [Option<f64>; 3] {
        let lit = self.peer.lit_pixels as f64 / self.ours.lit_pixels as f64;
        let is_same_work = (1.0 / SAME_PICTURE..=SAME_PICTURE).contains(&lit);
        self.pairs()
            .map(|[ours, peer]| (is_same_work && peer > 0.0).then_some(peer / ours))
    }

    fn pairs(&self) -> [[f64; 2]; 3] {
        let Self { ours, peer, .. } = self;
        [
            [ours.simulate_ms, peer.simulate_ms],
            [ours.draw_ms, peer.draw_ms],
            [ours.host_ms, peer.host_ms],
        ]
    }
}

#[derive(Deserialize)]
struct OurReport {
    adapter: String,
    is_software: bool,
    results: [OurResult; 1],
}

#[derive(Deserialize)]
struct OurResult {
    instances: u32,
    particles_each: u32,
    #[serde(flatten)]
    times: Times,
}

#[derive(Deserialize)]
struct PeerReport {
    adapter: String,
    #[serde(flatten)]
    times: Times,
}

pub fn run(args: &Args) -> Result<()> {
    let ours = args.ours.clone().map_or_else(shell::build_release, Ok)?;
    let peer = args
        .peer
        .clone()
        .map_or_else(|| build_peer(args.toolchain.as_deref()), Ok)?;
    setup::provide_adapter(&ours)?;
    let is_named = |name: &str| {
        args.scenarios
            .iter()
            .any(|named| named.eq_ignore_ascii_case(name))
    };
    let scenarios = (SHARED.into_iter().enumerate()).filter(|&(index, (name, ..))| {
        if args.scenarios.is_empty() {
            index < USUAL
        } else {
            is_named(name)
        }
    });

    // What Bevy spends on a frame with next to no particles is not Hanabi's.
    let (mut adapter, mut bevy_ms) = (String::new(), f64::INFINITY);
    for _ in 0..args.runs {
        let idle = run_peer(&peer, ["fountain", "1", "100", "0.06"])?;
        (adapter, bevy_ms) = (idle.adapter, bevy_ms.min(idle.times.host_ms));
    }
    let mut rows = Vec::new();
    for (_, (name, kind, quad_size)) in scenarios {
        let mut best: Option<Row> = None;
        for run in 1..=args.runs {
            eprintln!("{name}: run {run} of {}", args.runs);
            let report: OurReport = serde_json::from_str(
                &command(&ours)
                    .args(["bench", name, "--json", "--scale", &args.scale])
                    .read()?,
            )?;
            ensure!(
                report.adapter == adapter,
                "Emberwake ran on {}, but Hanabi on {adapter}",
                report.adapter
            );
            let [
                OurResult {
                    instances,
                    particles_each,
                    times,
                },
            ] = report.results;
            let mut theirs = run_peer(
                &peer,
                [
                    kind,
                    &instances.to_string(),
                    &particles_each.to_string(),
                    quad_size,
                ],
            )?
            .times;
            // On a software adapter Bevy's frame can wait for the drawing, so its time is not the
            // host's alone.
            theirs.host_ms = if name == "tiny" || report.is_software {
                0.0
            } else {
                (theirs.host_ms - bevy_ms).max(0.0)
            };
            let size = format!("{instances} x {particles_each}");
            let row = best.get_or_insert(Row {
                name: name.into(),
                size,
                ours: times,
                peer: theirs,
            });
            (row.ours, row.peer) = (row.ours.best(times), row.peer.best(theirs));
        }
        rows.extend(best);
    }
    let caption = format!("{adapter}, best of {}", args.runs);
    println!("{caption}. Times are in ms, and a ratio is Hanabi's time over Emberwake's.");
    println!(
        "Hanabi's host time is less the {bevy_ms:.2} ms that Bevy takes for `tiny`, and is left out on a software adapter.\n\n{}",
        table(&rows)
    );
    args.svg.iter().try_for_each(|path| {
        std::fs::write(path, chart::svg(&caption, &rows))
            .with_context(|| format!("cannot write {}", path.display()))
    })
}

fn build_peer(toolchain: Option<&str>) -> Result<PathBuf> {
    let folder = root().join("benches/hanabi");
    let target = std::env::var_os("CARGO_TARGET_DIR")
        .map_or(Ok(folder.join("target")), std::path::absolute)?;
    let mut cargo = cargo(&folder);
    cargo.args(toolchain.map(|name| format!("+{name}")));
    (cargo
        .args([
            "build",
            "--release",
            "--locked",
            "--ignore-rust-version",
            "--target-dir",
        ])
        .arg(&target)
        .run())
    .context(
        "cannot build the peer; if this Rust is too old for Hanabi, name another with --toolchain",
    )?;
    Ok(shell::program_in(&target.join("release"), "hanabi-peer"))
}

fn run_peer(program: &Path, arguments: [&str; 4]) -> Result<PeerReport> {
    Ok(serde_json::from_str(
        &command(program).args(arguments).read()?,
    )?)
}

fn table(rows: &[Row]) -> String {
    let mut text =
        "| Scenario | Size | Simulate | Hanabi | Ratio | Draw | Hanabi | Ratio | Host | Hanabi | Ratio \
                            | Lit pixels | Hanabi |\n|---|---|"
            .to_owned()
            + &"--:|".repeat(11);
    for row in rows {
        text += &format!("\n| `{}` | {} |", row.name, row.size);
        for ([ours, peer], ratio) in row.pairs().into_iter().zip(row.ratios()) {
            let ratio = ratio.map_or("-".into(), |ratio| format!("{ratio:.1}x"));
            let peer = if peer > 0.0 {
                format!("{peer:.3}")
            } else {
                "-".into()
            };
            text += &format!(" {ours:.3} | {peer} | {ratio} |");
        }
        text += &format!(" {} | {} |", row.ours.lit_pixels, row.peer.lit_pixels);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(peer_lit: u64) -> Row {
        Row {
            name: "crowd".into(),
            size: "5 x 200".into(),
            ours: Times {
                simulate_ms: 0.5,
                draw_ms: 8.0,
                host_ms: 0.25,
                lit_pixels: 1000,
            },
            peer: Times {
                simulate_ms: 2.0,
                draw_ms: 4.0,
                host_ms: 0.0,
                lit_pixels: peer_lit,
            },
        }
    }

    #[test]
    fn a_ratio_is_the_peers_time_over_ours() {
        let line = "| `crowd` | 5 x 200 | 0.500 | 2.000 | 4.0x | 8.000 | 4.000 | 0.5x | 0.250 | - | - | 1000 | 990 |";
        assert_eq!(table(&[row(990)]).lines().last(), Some(line));
    }

    #[test]
    fn engines_that_drew_different_pictures_get_no_ratio() {
        assert_eq!(row(0).ratios(), [None; 3]);
        assert_eq!(row(2000).ratios(), [None; 3]);
    }

    #[test]
    fn the_chart_shows_wins_and_losses_and_keeps_the_adapters_name_as_text() {
        let svg = chart::svg("A<B> & C", &[row(1000)]);
        assert!(
            svg.contains("A&lt;B> &amp; C") && svg.contains(">4.0x<") && svg.contains(">0.5x<"),
            "{svg}"
        );
    }
}
