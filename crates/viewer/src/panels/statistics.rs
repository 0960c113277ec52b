//! Counts, memory and GPU time.

use egui::{Color32, Grid, RichText, ScrollArea, Ui};
use egui_plot::{AxisHints, Line, Plot, PlotPoints};
use emberwake::Counts;

use super::listing::grouped;
use crate::frame_times::{FrameTimes, HISTORY, PARTS};
use crate::session::Session;
use crate::widgets::theme::{EMBER, MOSS, SKY, TEXT};

const COLORS: [Color32; PARTS.len()] = [EMBER, SKY, MOSS];
/// The frames over which the figure beside the plot is averaged.
const AVERAGED: usize = 20;

pub(super) fn summary(ui: &mut Ui, session: &Session) {
    ui.label(format!(
        "{:.1} MiB",
        session.player.fx.gpu().bytes() as f64 / f64::from(1 << 20)
    ))
    .on_hover_text("The GPU memory that the engine holds");
    ui.add(
        egui::Label::new(
            RichText::new(format!("on {}", session.gpu.adapter.get_info().name)).weak(),
        )
        .truncate(),
    );
}

pub(super) fn show(ui: &mut Ui, session: &Session) {
    ui.columns_const(|[left, right]| {
        ScrollArea::both()
            .id_salt("counts")
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(left, |ui| counts(ui, session));
        if let Some(frames) = &session.times {
            times(right, frames);
        } else {
            right.weak("This adapter cannot time its work.");
        }
    });
}

fn counts(ui: &mut Ui, session: &Session) {
    let player = &session.player;
    let (Some((_, instance)), Some(compiled)) = (player.loaded, player.compiled()) else {
        return;
    };
    let Ok(counts) = player.fx.instance_counts(instance) else {
        return;
    };
    let emitters = counts.into_iter().zip(&compiled.emitters);
    Grid::new("counts")
        .striped(true)
        .min_col_width(76.0)
        .show(ui, |ui| {
            for title in ["Emitter", "Live", "Capacity", "Dropped"] {
                ui.weak(title);
            }
            ui.end_row();
            for ((name, Counts { alive, dropped, .. }), emitter) in emitters {
                ui.label(name);
                ui.label(grouped(alive));
                ui.label(grouped(emitter.contents.capacity.into()));
                let red = ui.visuals().error_fg_color;
                ui.colored_label(if dropped > 0 { red } else { TEXT }, grouped(dropped))
                    .on_hover_text("Births that found the emitter full");
                ui.end_row();
            }
        });
}

fn times(ui: &mut Ui, frames: &FrameTimes) {
    let part = |index: usize| frames.history.iter().rev().map(move |frame| frame[index]);
    ui.horizontal(|ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
        ui.weak("GPU ms");
        for (index, name) in PARTS.into_iter().enumerate() {
            // An empty `sum` is -0, which would show with its sign.
            let total = part(index)
                .take(AVERAGED)
                .fold(0.0, |total, time| total + time);
            let mean = total / frames.history.len().clamp(1, AVERAGED) as f64;
            ui.colored_label(COLORS[index], format!("{name} {mean:.2}"));
        }
    });
    // One slow frame, such as the first with a new pipeline, must not flatten the rest.
    let mut sorted: Vec<f64> = frames.history.iter().flatten().copied().collect();
    sorted.sort_by(f64::total_cmp);
    let ceiling = 2.0 * sorted.get(sorted.len() * 9 / 10).unwrap_or(&0.0);
    let plot = Plot::new("times")
        .show_axes([false, true])
        .show_grid([false, true])
        .show_x(false)
        .min_size(egui::Vec2::ZERO);
    let plot = plot
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    let plot = plot.custom_y_axes(vec![
        AxisHints::new_y()
            .min_thickness(28.0)
            .label_spacing(10.0..=16.0),
    ]);
    plot.include_y(0.0)
        .include_x(0.0)
        .include_x(HISTORY as f64)
        .show(ui, |plot| {
            for (index, name) in PARTS.into_iter().enumerate() {
                let points: PlotPoints<'_> = part(index)
                    .enumerate()
                    .map(|(age, time)| [(HISTORY - age) as f64, time.min(ceiling)])
                    .collect();
                plot.line(Line::new(name, points).color(COLORS[index]));
            }
        });
}
