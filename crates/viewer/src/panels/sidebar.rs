//! The panel on the right.

use egui::{ScrollArea, Ui};

use super::inspector::{self, Mixer};
use super::scene;
use crate::session::Session;
use crate::widgets::Form;

/// What the panel on the right shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Sidebar {
    /// What is saved in the file.
    #[default]
    Effect,
    /// What a game would decide.
    Scene,
}

impl Sidebar {
    pub fn show(&mut self, ui: &mut Ui, session: &mut Session, mixer: &mut Mixer) -> Form {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.selectable_value(self, Self::Effect, "Effect");
            ui.selectable_value(self, Self::Scene, "Scene");
        });
        ui.separator();
        // Each effect has its own folds, selections and slider ranges.
        let page = ui.push_id((*self, session.document.path().to_owned()), |ui| {
            let margin = egui::Margin {
                right: 8,
                ..egui::Margin::ZERO
            };
            ScrollArea::vertical()
                .auto_shrink(false)
                .content_margin(margin)
                .show(ui, |ui| match self {
                    Self::Effect => inspector::show(ui, session, mixer),
                    Self::Scene => scene::show(ui, session),
                })
        });
        page.inner.inner
    }
}
