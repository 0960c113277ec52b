//! The tabs below the picture, which show what the engine makes of the effect.

use std::sync::{Arc, Weak};

use egui::{Panel, ScrollArea, TextBuffer, TextEdit, Ui};
use emberwake_compiler::{CompiledEffect, CompiledEmitter};

use super::listing::{choose, listing};
use super::{particles, statistics};
use crate::session::Session;
use crate::widgets::highlighted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Tab {
    #[default]
    Statistics,
    Particles,
    Wgsl,
    Text,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Statistics, "Statistics"),
    (Tab::Particles, "Particles"),
    (Tab::Wgsl, "WGSL"),
    (Tab::Text, "File text"),
];

#[derive(Debug, Default)]
pub(crate) struct Insight {
    tab: Tab,
    /// The emitter whose particles are listed, and the program whose WGSL is.
    emitter: usize,
    program: usize,
    /// That WGSL, and what it was linked from.
    wgsl: String,
    linked: (Weak<CompiledEffect>, usize),
}

impl Insight {
    /// Gives whether the user typed in the file's text.
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        // Figures need less room than text, so each remembers its own height.
        let (id, height) = if self.tab == Tab::Statistics {
            ("figures", 150.0)
        } else {
            ("listing", 290.0)
        };
        let most = (0.7 * ui.available_height()).max(30.0);
        let panel = Panel::bottom(id)
            .resizable(true)
            .default_size(height)
            .size_range(30.0..=most)
            .show(ui, |ui| {
                ui.add_space(4.0);
                let tab = self.tab;
                ui.horizontal_wrapped(|ui| {
                    for (tab, name) in TABS {
                        ui.selectable_value(&mut self.tab, tab, name);
                    }
                    ui.separator();
                    match tab {
                        Tab::Statistics => statistics::summary(ui, session),
                        Tab::Particles => particles::controls(ui, session, &mut self.emitter),
                        Tab::Wgsl => self.choose_program(ui, session),
                        Tab::Text => {}
                    }
                });
                ui.take_available_space();
                match tab {
                    Tab::Statistics => statistics::show(ui, session),
                    Tab::Particles => particles::show(ui, session, self.emitter),
                    Tab::Wgsl => self.list_wgsl(ui),
                    Tab::Text => return edit_text(ui, session),
                }
                false
            });
        session.wants_particles = self.tab == Tab::Particles;
        panel.inner
    }

    fn choose_program(&mut self, ui: &mut Ui, session: &Session) {
        let Some(compiled) = session.player.compiled() else {
            self.wgsl.clear();
            return;
        };
        let mut programs = Vec::new();
        for emitter in &compiled.emitters {
            let CompiledEmitter {
                simulation,
                outputs,
                ..
            } = emitter;
            programs.push((format!("{}: simulation", emitter.name()), simulation));
            for (number, output) in (1..).zip(outputs) {
                let name = format!("{}: output {number}", emitter.name());
                programs.push((name, &output.program));
            }
        }
        let names: Vec<&str> = programs.iter().map(|(name, _)| &**name).collect();
        choose(ui, "Program", &mut self.program, &names);
        if !self.linked.0.ptr_eq(&Arc::downgrade(compiled)) || self.linked.1 != self.program {
            self.wgsl = programs
                .get(self.program)
                .map(|(_, program)| program.wgsl())
                .unwrap_or_default();
            self.linked = (Arc::downgrade(compiled), self.program);
        }
        if ui.button("Copy").clicked() {
            ui.ctx().copy_text(self.wgsl.clone());
        }
    }

    fn list_wgsl(&self, ui: &mut Ui) {
        let lines: Vec<&str> = self.wgsl.lines().collect();
        listing(ui, "wgsl", lines.len(), |line| highlighted(lines[line]));
    }
}

fn edit_text(ui: &mut Ui, session: &mut Session) -> bool {
    let mut text: String = session.document.text().into();
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
        ui.fonts_mut(|fonts| fonts.layout_job(highlighted(text.as_str())))
    };
    let area = ScrollArea::both()
        .id_salt("text")
        .auto_shrink(false)
        .min_scrolled_height(0.0)
        .show(ui, |ui| {
            let edit = TextEdit::multiline(&mut text)
                .code_editor()
                .desired_width(f32::INFINITY);
            ui.add(edit.layouter(&mut layouter))
                .accessible_name("The file's text")
                .changed()
        });
    session.document.set_text(text.replace("\r\n", "\n"));
    area.inner
}
