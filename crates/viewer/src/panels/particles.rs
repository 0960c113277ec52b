//! A table of particles' attributes.

use egui::Ui;
use emberwake::{EmitterSnapshot, Keep, Literal, Particle};
use emberwake_effect::Type;

use super::listing::{choose, listing};
use crate::session::{LISTED_SLOTS, Session};
use crate::widgets::plain;
use crate::widgets::theme::{EMBER, TEXT};

/// The characters that one number takes.
const CELL: usize = 9;

pub(super) fn controls(ui: &mut Ui, session: &mut Session, emitter: &mut usize) {
    let emitters = session
        .player
        .compiled()
        .into_iter()
        .flat_map(|compiled| &compiled.emitters);
    choose(
        ui,
        "Listed emitter",
        emitter,
        &emitters.map(|emitter| emitter.name()).collect::<Vec<_>>(),
    );
    let mut keeps_all = session.player.setup.keep == Keep::Written;
    let help = "The engine stores only what the effect needs later. This keeps all that it writes";
    if ui
        .checkbox(&mut keeps_all, "All attributes")
        .on_hover_text(help)
        .changed()
    {
        session.player.setup.keep = if keeps_all {
            Keep::Written
        } else {
            Keep::Needed
        };
        session.reload();
    }
    ui.weak(format!("first {LISTED_SLOTS} slots"));
}

pub(super) fn show(ui: &mut Ui, session: &Session, emitter: usize) {
    let snapshot = session
        .particles
        .as_ref()
        .and_then(|all| all.emitters.get(emitter));
    let particles: Vec<Particle<'_>> = snapshot
        .into_iter()
        .flat_map(EmitterSnapshot::particles)
        .collect();
    let (Some(first), Some(compiled)) = (particles.first(), session.player.compiled()) else {
        ui.weak("No particle is alive.");
        return;
    };
    // Each stored attribute's name, and the width of its column.
    let mut columns = Vec::new();
    for attribute in compiled.attributes() {
        let name: &str = &attribute.name;
        if name != "alive"
            && let Some(value) = first.get(name)
        {
            let width = (CELL * value.ty().words()).max(name.len() + 1) + 1;
            columns.push((name, width));
        }
    }
    let line = |slot: String, cell: &dyn Fn(&str) -> String| {
        let cells = columns
            .iter()
            .map(|&(name, width)| format!("{:>width$}", cell(name)));
        format!("{slot:>5}{}", cells.collect::<String>())
    };
    let values = |particle: &Particle<'_>| {
        line(particle.slot.to_string(), &|name: &str| {
            particle.get(name).map(cell).unwrap_or_default()
        })
    };
    listing(ui, "particles", particles.len() + 1, |index| {
        match index.checked_sub(1) {
            None => plain(line("slot".into(), &str::to_owned), EMBER),
            Some(index) => plain(values(&particles[index]), TEXT),
        }
    });
}

fn cell(value: Literal) -> String {
    let decimals = if matches!(value.ty(), Type::Int | Type::Uint | Type::Bool) {
        0
    } else {
        3
    };
    value
        .numbers()
        .into_iter()
        .map(|number| format!(" {number:>0$.decimals$}", CELL - 1))
        .collect()
}
