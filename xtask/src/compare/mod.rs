//! Runs the same scenarios on Emberwake and on Hanabi, turn and turn about, and prints the ratios.

mod chart;
mod row;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use self::row::{Row, Times, table};
use crate::setup;
use crate::shell::{self, Run, cargo, command, root};

/// The scenarios that Hanabi can run too: what `benches/hanabi` calls each, and the size of its
/// particles.
const SHARED: [(&str, &str, &str); 18] = [
    ("glow", "glow", "2"),
    ("cloud", "cloud", "2"),
    ("puffs", "cloud", "0.3"),
    ("debris", "debris", "0.2"),
    ("tiny", "fountain", "0.06"),
    ("fountain", "fountain", "0.06"),
    ("fountain-depth", "fountain", "0.06"),
    ("fountain-plain", "fountain", "0.06"),
    ("crowd", "fountain", "0.06"),
    ("variety", "variety", "0.06"),
    ("cold", "cold", "0.06"),
    ("ribbons", "ribbons", "0.06"),
    ("smoke", "fountain", "2"),
    ("events", "events", "0.06"),
    ("churn", "churn", "0.06"),
    ("fountain-3x", "fountain", "0.06"),
    ("fountain-16x", "fountain", "0.06"),
    ("ribbons-10x", "ribbons", "0.06"),
];
/// How many of those run unless others are named.
const USUAL: usize = SHARED.len() - 3;

#[derive(clap::Args)]
pub struct Args {
    /// Scenarios to run [default: all but the last three]
    #[arg(value_parser = SHARED.map(|(name, ..)| name), ignore_case = true)]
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
    let ours = match &args.ours {
        Some(program) => program.clone(),
        None => shell::build_release()?,
    };
    let peer = match &args.peer {
        Some(program) => program.clone(),
        None => build_peer(args.toolchain.as_deref())?,
    };
    setup::provide_adapter(&ours)?;
    let is_named = |name: &str| {
        args.scenarios
            .iter()
            .any(|named| named.eq_ignore_ascii_case(name))
    };
    let scenarios = if args.scenarios.is_empty() {
        SHARED[..USUAL].to_vec()
    } else {
        SHARED
            .into_iter()
            .filter(|(name, ..)| is_named(name))
            .collect()
    };

    // What Bevy spends on a frame with next to no particles is not Hanabi's.
    let mut adapter = String::new();
    let mut bevy_ms = f64::INFINITY;
    for _ in 0..args.runs {
        let idle = run_peer(&peer, ["fountain", "1", "100", "0.06"])?;
        adapter = idle.adapter;
        bevy_ms = bevy_ms.min(idle.times.host_ms);
    }
    let mut rows = Vec::new();
    for (name, kind, quad_size) in scenarios {
        let mut best = None;
        for run in 1..=args.runs {
            eprintln!("{name}: run {run} of {}", args.runs);
            let arguments = ["bench", name, "--json", "--scale", &args.scale];
            let report: OurReport = serde_json::from_str(&command(&ours).args(arguments).read()?)?;
            ensure!(
                report.adapter == adapter,
                "Emberwake ran on {}, but Hanabi on {adapter}",
                report.adapter
            );
            let [result] = report.results;
            let instances = result.instances.to_string();
            let particles_each = result.particles_each.to_string();
            let mut theirs = run_peer(&peer, [kind, &instances, &particles_each, quad_size])?.times;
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
                ours: result.times,
                peer: theirs,
            });
            row.ours = row.ours.best(result.times);
            row.peer = row.peer.best(theirs);
        }
        rows.extend(best);
    }
    let caption = format!("{adapter}, best of {}", args.runs);
    println!("{caption}. Times are in ms, and a ratio is Hanabi's time over Emberwake's.");
    println!(
        "Hanabi's host time is less the {bevy_ms:.2} ms that Bevy takes for `tiny`, \
         and is left out on a software adapter.\n\n{}",
        table(&rows)
    );
    if let Some(path) = &args.svg {
        std::fs::write(path, chart::svg(&caption, &rows))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn build_peer(toolchain: Option<&str>) -> Result<PathBuf> {
    let folder = root().join("benches/hanabi");
    let target = std::env::var_os("CARGO_TARGET_DIR")
        .map_or(Ok(folder.join("target")), std::path::absolute)?;
    let mut cargo = cargo(&folder);
    cargo.args(toolchain.map(|name| format!("+{name}")));
    cargo.args(["build", "--release", "--locked", "--ignore-rust-version"]);
    cargo.arg("--target-dir").arg(&target).run().context(
        "cannot build the peer; if this Rust is too old for Hanabi, name another with --toolchain",
    )?;
    Ok(shell::program_in(&target.join("release"), "hanabi-peer"))
}

fn run_peer(program: &Path, arguments: [&str; 4]) -> Result<PeerReport> {
    Ok(serde_json::from_str(
        &command(program).args(arguments).read()?,
    )?)
}
