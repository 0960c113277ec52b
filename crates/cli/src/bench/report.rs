//! The results, as a table for people or as JSON for scripts.

use std::io::{self, Write};

use super::measure::Measurement;

type Figure = fn(&Measurement) -> f64;

/// What is worth knowing of two scenarios: a figure of the first over that of the second.
const COMPARISONS: [(&str, [&str; 2], Figure); 5] = [
    ("simulate", ["split", "joined"], |result: &Measurement| {
        result.simulate_ms
    }),
    ("simulate", ["sparse", "dense"], |result: &Measurement| {
        result.simulate_ms
    }),
    (
        "simulate",
        ["fountain", "fountain-tenth"],
        |result: &Measurement| result.simulate_ms,
    ),
    (
        "draw",
        ["fountain", "fountain-tenth"],
        |result: &Measurement| result.draw_ms,
    ),
    (
        "draw",
        ["disc", "disc-full-quad"],
        |result: &Measurement| result.draw_ms,
    ),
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
        serde_json::to_writer_pretty(
            &mut out,
            &Report {
                adapter,
                is_software,
                results,
            },
        )?;
        return writeln!(out);
    }
    writeln!(out, "{adapter}; times are medians, in ms\n")?;
    let rows: Vec<[String; 11]> = [HEADINGS.map(String::from)]
        .into_iter()
        .chain(results.iter().map(cells))
        .collect();
    let widths: [usize; 11] = std::array::from_fn(|column| {
        rows.iter()
            .map(|row| row[column].chars().count())
            .max()
            .unwrap_or(0)
    });
    let name_width = widths[0];
    for [name, figures @ ..] in &rows {
        let figures = figures
            .iter()
            .zip(&widths[1..])
            .map(|(cell, width)| format!("  {cell:>width$}"));
        writeln!(out, "{name:name_width$}{}", figures.collect::<String>())?;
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
        writeln!(
            out,
            "{name:name_width$}  {}",
            if phases.is_empty() {
                "none timed".into()
            } else {
                phases.join(", ")
            }
        )?;
    }
    let find = |name: &str| results.iter().find(|result| result.name == name);
    let ratios = COMPARISONS
        .into_iter()
        .filter_map(|(what, [over, under], figure)| {
            Some(format!(
                "\n{over} takes {:.2} times as long as {under} to {what}",
                figure(find(over)?) / figure(find(under)?)
            ))
        });
    writeln!(out, "{}", ratios.collect::<String>())
}

fn cells(result: &Measurement) -> [String; 11] {
    let ms = |time: f64| -> String { format!("{time:.3}") };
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
