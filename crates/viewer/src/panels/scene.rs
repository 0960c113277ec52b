//! What a game would decide: where the effect is, the host's settings, and the look of the stage.

use egui::{ComboBox, DragValue, RichText, Slider, Ui};
use emberwake::Palette;
use glam::Vec3;

use crate::document::{Edit, Place};
use crate::player::{Route, Setup};
use crate::session::Session;
use crate::take::Take;
use crate::widgets::{Form, row};

const ROUTES: [(Route, &str); 4] = [
    (Route::Still, "None"),
    (Route::Circle, "Circle"),
    (Route::FigureEight, "Figure eight"),
    (Route::ToAndFro, "To and fro"),
];

pub(super) fn show(ui: &mut Ui, session: &mut Session) -> Form {
    let before = session.player.setup.clone();
    let setup = &mut session.player.setup;
    ui.spacing_mut().slider_width = (ui.available_width() - 170.0).max(40.0);
    section(ui, "Placing");
    placing(ui, setup);
    section(ui, "The game's settings");
    settings(ui, setup);
    section(ui, "Replay");
    row(ui, "Seed", |ui| {
        ui.add(DragValue::new(&mut setup.seed).speed(0.1));
    });
    row(ui, "Steps a second", |ui| {
        for fps in [15, 30, 60, 120, 240] {
            ui.selectable_value(&mut setup.fps, fps, fps.to_string());
        }
    });

    let after = setup.clone();
    let mut form = Form {
        is_costly: after.settings != before.settings,
        ..Form::default()
    };
    if after.settings != before.settings {
        session.reload();
    }
    if (after.seed, after.fps, after.settings.palette)
        != (before.seed, before.fps, before.settings.palette)
    {
        let frame = u64::from(session.transport.frame(&session.player)) * u64::from(after.fps)
            / u64::from(before.fps);
        session.transport.finish = None;
        session.transport.reach = 0;
        session.transport.seek(if session.transport.is_playing {
            0
        } else {
            frame as u32
        });
    }
    if after != before {
        session.note_change();
    }

    section(ui, "Stage");
    row(ui, "Bloom", |ui| {
        ui.add(Slider::new(&mut session.look.bloom, 0.0..=2.0));
    });
    ui.checkbox(&mut session.look.ground, "Ground");
    ui.checkbox(&mut session.look.tone_map, "Tone mapping");
    ui.checkbox(&mut session.look.supersample, "Smooth edges")
        .on_hover_text("Draws four samples for each pixel");
    ui.add_space(6.0);
    let help = "Writes the camera, the target and the time into the file's [preview]";
    if ui.button("Keep this view").on_hover_text(help).clicked() {
        form.edits = preview(session);
        session.player.setup.origin = Vec3::ZERO;
    }
    form
}

fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title).size(15.0).strong());
}

fn placing(ui: &mut Ui, setup: &mut Setup) {
    for (label, point) in [
        ("Emitter", &mut setup.origin),
        ("Target", &mut setup.target),
    ] {
        row(ui, label, |ui| {
            for coordinate in point.as_mut() {
                ui.add(
                    DragValue::new(coordinate)
                        .speed(0.05)
                        .range(-1e6..=1e6)
                        .max_decimals(2),
                );
            }
        });
    }
    row(ui, "Path", |ui| {
        ComboBox::from_id_salt("path")
            .selected_text(ROUTES[setup.route as usize].1)
            .show_ui(ui, |ui| {
                for (route, name) in ROUTES {
                    ui.selectable_value(&mut setup.route, route, name);
                }
            });
    });
    ui.add_enabled_ui(setup.route != Route::Still, |ui| {
        for (label, value) in [
            ("Radius", &mut setup.radius),
            ("Seconds", &mut setup.period),
        ] {
            row(ui, label, |ui| {
                ui.add(Slider::new(value, 0.1..=50.0).logarithmic(true));
            });
        }
    });
}

fn settings(ui: &mut Ui, setup: &mut Setup) {
    let settings = &mut setup.settings;
    row(ui, "Quality", |ui| {
        ui.add(Slider::new(&mut settings.quality, 0.0..=2.0));
    })
    .on_hover_text("Multiplies the ribs of segment beams");
    row(ui, "Palette", |ui| {
        ui.selectable_value(&mut settings.palette, Palette::Normal, "Normal");
        ui.selectable_value(&mut settings.palette, Palette::Colorblind, "Colour-blind");
    });
    ui.checkbox(&mut settings.spectator, "Spectator");
}

fn preview(session: &Session) -> Vec<Edit> {
    let Session {
        player, viewpoint, ..
    } = session;
    let rounded = |number: f32| (number * 100.0).round() / 100.0 + 0.0;
    // A preview has its instance at the origin.
    let point = |point: Vec3| {
        let Vec3 { x, y, z } = (point - player.setup.origin).map(rounded);
        format!("[{x}, {y}, {z}]")
    };
    let mut values = vec![
        ("eye", point(viewpoint.eye)),
        ("look_at", point(viewpoint.look_at)),
    ];
    if player.setup.target != Vec3::ZERO {
        values.push(("target", point(player.setup.target)));
    }
    let seconds = (f64::from(player.frame) / player.fps()).min(3600.0);
    values.push(("time", rounded(seconds as f32).to_string()));
    values
        .into_iter()
        .map(|(key, value)| Edit::Set(Place::default().key("preview").key(key), value))
        .collect()
}
