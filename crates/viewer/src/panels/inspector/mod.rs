//! Controls for the whole of an effect file, generated from the format's keys and the blocks'
//! fields.

mod blocks;
mod palette;
mod settings;

use std::collections::BTreeSet;

use egui::collapsing_header::CollapsingState;
use egui::{Align, Layout, Response, RichText, Ui};
use emberwake::Effect;
use emberwake_compiler::BlockInfo;
use emberwake_effect::table::{Key, Kind};
use emberwake_effect::{EFFECT_KEYS, Entry, Node, Type, Variable};

use crate::Place;
use crate::document::{entry, items};
use crate::session::Session;
use crate::widgets::theme::EMBER;
use crate::widgets::{Form, Shape};

/// The emitters that the user has silenced or singled out.
#[derive(Debug, Default)]
pub(crate) struct Mixer {
    muted: BTreeSet<String>,
    soloed: BTreeSet<String>,
}

impl Mixer {
    /// Those of `emitters` that are not to be drawn.
    pub fn hidden(&self, emitters: &[String]) -> BTreeSet<String> {
        let has_solo = emitters.iter().any(|name| self.soloed.contains(name));
        let is_hidden = |name: &&String| {
            if has_solo {
                !self.soloed.contains(*name)
            } else {
                self.muted.contains(*name)
            }
        };
        emitters.iter().filter(is_hidden).cloned().collect()
    }
}

/// One frame of the panel.
struct Inspector<'a> {
    root: &'a Node,
    blocks: &'a [BlockInfo],
    /// The names of the file's emitters, and the index of the one that is being shown.
    emitters: Vec<String>,
    current: usize,
    form: Form,
}

/// Shows the panel, and gives what the user changed in it.
pub(crate) fn show(ui: &mut Ui, session: &mut Session, mixer: &mut Mixer) -> Form {
    // Controls for an older text must not change this one.
    if !session.refresh_outline() {
        ui.disable();
    }
    let Some(root) = &session.outline else {
        return Form::default();
    };
    let emitters: &[Node] = entry(root, "emitter").map_or(&[], |entry: &Entry| items(&entry.node));
    let name = |(index, emitter): (usize, &Node)| -> String {
        let name = entry(emitter, "name");
        name.and_then(|name| name.node.text().ok())
            .map_or(format!("emitter_{index}"), ToString::to_string)
    };
    let names: Vec<String> = emitters.iter().enumerate().map(name).collect();
    let mut inspector = Inspector {
        root,
        blocks: &session.blocks,
        emitters: names,
        current: 0,
        form: Form::default(),
    };
    inspector.params(ui, session.effect().map_or(&[], |effect| &effect.params));
    for (index, emitter) in emitters.iter().enumerate() {
        inspector.current = index;
        inspector.emitter(ui, emitter, mixer);
    }
    inspector.form
}

impl Inspector<'_> {
    fn params(&mut self, ui: &mut Ui, known: &[Variable]) {
        let params = entry(self.root, "params")
            .and_then(|entry| entry.node.table().ok())
            .unwrap_or_default();
        if params.is_empty() {
            return;
        }
        ui.label(RichText::new("Params").size(15.0).strong());
        for Entry { key, node } in params {
            let place = Place::default().key("params").key(key);
            let (place, node) = entry(node, "default").map_or((place.clone(), node), |default| {
                (place.key("default"), &default.node)
            });
            let param = known.iter().find(|param| param.name.value == key.value);
            let shape = match param {
                Some(Variable { is_color: true, .. }) => Shape::Color,
                Some(Variable {
                    default, min, max, ..
                }) if matches!(default.ty(), Type::Int | Type::Uint) => Shape::Whole([*min, *max]),
                Some(Variable { min, max, .. }) => Shape::Numbers([*min, *max]),
                None => Shape::ANY,
            };
            let label = self
                .form
                .entry(ui, RichText::new(&key.value), &place, node, &shape);
            explain(label, param.map_or("", |param| &param.doc));
        }
        ui.separator();
    }

    fn emitter(&mut self, ui: &mut Ui, node: &Node, mixer: &mut Mixer) {
        let place = Place::default().key("emitter").index(self.current);
        let name = self.emitters[self.current].clone();
        let mut is_clicked = false;
        let state =
            CollapsingState::load_with_default_open(ui.ctx(), ui.scope_id().with(&place), true);
        let mut header = state.show_header(ui, |ui| {
            let title = RichText::new(&name).size(15.0).color(EMBER);
            is_clicked = ui
                .add(egui::Label::new(title).sense(egui::Sense::CLICK))
                .clicked();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                for (verb, names) in [("Solo", &mut mixer.soloed), ("Mute", &mut mixer.muted)] {
                    let button = ui.selectable_label(names.contains(&name), verb);
                    if button.accessible_name(format!("{verb} {name}")).clicked()
                        && !names.remove(&name)
                    {
                        names.insert(name.clone());
                    }
                }
            });
        });
        if is_clicked {
            header.toggle();
        }
        header.body_unindented(|ui| {
            let kind = EFFECT_KEYS
                .iter()
                .find(|key| key.name == "emitter")
                .map(|key| key.kind);
            if let Some(Kind::Several(Kind::Table(keys))) = kind {
                self.table(ui, &place, node, keys);
            }
        });
        ui.separator();
    }
}

/// Gives a label its help, if it has any.
fn explain(label: Response, doc: &str) -> Response {
    if doc.is_empty() {
        label
    } else {
        label.on_hover_text(doc)
    }
}

/// The small heading of a list or a table, with room for buttons at its right.
fn heading(ui: &mut Ui, title: &str, doc: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        explain(
            ui.label(
                RichText::new(title.to_uppercase())
                    .size(11.0)
                    .extra_letter_spacing(1.0)
                    .weak(),
            ),
            doc,
        );
        ui.with_layout(Layout::right_to_left(Align::Center), buttons);
    });
}

/// A button that looks like a footnote.
fn quiet_button(ui: &mut Ui, label: &str) -> Response {
    let button = egui::Button::new(RichText::new(label).size(11.5).weak())
        .small()
        .frame(false);
    ui.add(button)
        .on_hover_cursor(egui::CursorIcon::PointingHand)
}
