//! The results, as a table for people or as JSON for scripts.

use std::io::{self, Write};

use super::measure::Measurement;

type Figure = fn(&Measurement) -> f64;

const SIMULATE: (&str, Figure) = ("simulate", |result| result.simulate_ms);
const DRAW: (&str, Figure) = ("draw", |result| result.draw_ms);
const FRAME: (&str, Figure) = ("frame", |result| result.simulate_ms + result.draw_ms);
const MEMORY: (&str, Figure) = ("memory", |result| result.gpu_bytes as f64);

/// What is worth knowing of two scenarios: a figure of the first over that of the second.
const COMPARISONS: [((&str, Figure), [&str; 2]); 8] = [
    (SIMULATE, ["split", "joined"]),
    (SIMULATE, ["sparse", "dense"]),
    (SIMULATE, ["fountain", "fountain-tenth"]),
    (DRAW, ["fountain", "fountain-tenth"]),
    (DRAW, ["disc", "disc-full-quad"]),
    (FRAME, ["world", "world-near"]),
    (MEMORY, ["world", "world-near"]),
    (DRAW, ["crowd-unseen", "crowd"]),
];

const HEADINGS: [&str; 11] = [
    "",
    "alive",
    "simulate",
    "floor",
    "draw",
    "host",
    "dispatches",
    "draws",
    "GPU MiB",
    "lit pixels",
    "load",
];

#[derive(serde::Serialize)]
struct Report<'a> {
    adapter: &'a str,
    is_software: bool,
    results: &'a [Measurement],
}

pub fn print(
    adapter: &str,
    is_software: bool,
    results: &[Measurement],
    as_json: bool,
) -> io::Result<()> {
    let mut out = io::stdout().lock();
    if as_json {
        let report = Report {
            adapter,
            is_software,
            results,
        };
        serde_json::to_writer_pretty(&mut out, &report)?;
        return writeln!(out);
    }
    writeln!(out, "{adapter}; times are medians, in ms\n")?;
    let mut rows = vec![HEADINGS.map(String::from)];
    rows.extend(results.iter().map(cells));
    let widths: [usize; 11] = std::array::from_fn(|column| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    });
    let name_width = widths[0];
    for [name, figures @ ..] in &rows {
        write!(out, "{name:name_width$}")?;
        for (cell, width) in figures.iter().zip(&widths[1..]) {
            write!(out, "  {cell:>width$}")?;
        }
        writeln!(out)?;
    }
    writeln!(out, "\nCompute passes, each timed alone:")?;
    for Measurement {
        name, phases_ms, ..
    } in results
    {
        let phases: Vec<String> = phases_ms
            .iter()
            .map(|(phase, ms)| format!("{phase} {ms:.3}"))
            .collect();
        let phases = if phases.is_empty() {
            "none timed".into()
        } else {
            phases.join(", ")
        };
        writeln!(out, "{name:name_width$}  {phases}")?;
    }
    for cold_ms in results.iter().filter_map(|result| result.cold_ms) {
        write!(
            out,
            "\nA further emitter takes {cold_ms:.0} ms from `load` to its first frame"
        )?;
    }
    let find = |name: &str| results.iter().find(|result| result.name == name);
    for ((what, figure), [over, under]) in COMPARISONS {
        if let (Some(first), Some(second)) = (find(over), find(under)) {
            let ratio = figure(first) / figure(second);
            write!(
                out,
                "\n{over} takes {ratio:.2} times as long as {under} to {what}"
            )?;
        }
    }
    writeln!(out)
}

fn cells(result: &Measurement) -> [String; 11] {
    let ms = |time: f64| format!("{time:.3}");
    [
        result.name.clone(),
        result.alive.to_string(),
        ms(result.simulate_ms),
        result.floor_ms.map_or("-".into(), ms),
        ms(result.draw_ms),
        ms(result.host_ms),
        format!(
            "{} + {}",
            result.simulate_dispatches,
            result.dispatches.saturating_sub(result.simulate_dispatches)
        ),
        result.draws.to_string(),
        format!("{:.1}", result.gpu_bytes as f64 / f64::from(1 << 20)),
        result.lit_pixels.to_string(),
        format!("{:.0}", result.load_ms),
    ]
}
