//! Controls for the whole of an effect file, generated from the format's keys and the blocks'
//! fields.

mod blocks;
mod labels;
mod mixer;
mod palette;
mod settings;
mod state;

use egui::collapsing_header::CollapsingState;
use egui::{Align, Layout, RichText, Ui};
use emberwake_effect::keys::{DEFAULT, DETAIL, EMITTER, NAME, PARAMS};
use emberwake_effect::{Entry, Node, Type, Value, Variable};

use self::labels::explain;
pub(crate) use self::mixer::Mixer;
use self::state::Inspector;
use crate::document::{Place, items, value};
use crate::session::Session;
use crate::widgets::theme::EMBER;
use crate::widgets::{Form, Shape};

/// Shows the panel, and gives what the user changed in it.
pub(crate) fn show(ui: &mut Ui, session: &mut Session, mixer: &mut Mixer) -> Form {
    // Controls for an older text must not change this one.
    if !session.refresh_outline() {
        ui.disable();
    }
    let Some(root) = &session.outline else {
        return Form::default();
    };
    let emitters = value(root, EMITTER.name).map_or(&[][..], items);
    let name = |(index, emitter)| match value(emitter, NAME.name).map(Node::text) {
        Some(Ok(name)) => name.to_string(),
        _ => format!("emitter_{index}"),
    };
    let mut inspector = Inspector {
        root,
        blocks: &session.blocks,
        emitters: emitters.iter().enumerate().map(name).collect(),
        current: 0,
        form: Form::default(),
    };
    inspector.params(ui, &session.params);
    for (index, emitter) in emitters.iter().enumerate() {
        inspector.current = index;
        inspector.emitter(ui, emitter, mixer);
    }
    inspector.detail(ui);
    inspector.form
}

impl Inspector<'_> {
    fn params(&mut self, ui: &mut Ui, known: &[Variable]) {
        let Some(Ok(params @ [_, ..])) = value(self.root, PARAMS.name).map(Node::table) else {
            return;
        };
        ui.label(RichText::new("Params").size(15.0).strong());
        for Entry { key, node } in params {
            let place = Place::default().key(PARAMS.name).key(key);
            let (place, node) = match value(node, DEFAULT.name) {
                Some(default) => (place.key(DEFAULT.name), default),
                None => (place, node),
            };
            let param = known.iter().find(|param| param.name.value == key.value);
            let shape = param.map_or(Shape::ANY, shape);
            let label = self
                .form
                .entry(ui, RichText::new(&key.value), &place, node, &shape);
            explain(label, param.map_or("", |param| &param.doc));
        }
        ui.separator();
    }

    fn detail(&mut self, ui: &mut Ui) {
        let written = value(self.root, DETAIL.name);
        let empty = Node {
            value: Value::Table(Default::default()),
            span: self.root.span.clone(),
        };
        let place = Place::default().key(DETAIL.name);
        let section = egui::CollapsingHeader::new(RichText::new("Detail").size(15.0).strong())
            .default_open(written.is_some())
            .show(ui, |ui| {
                self.table(ui, &place, written.unwrap_or(&empty), DETAIL)
            });
        explain(section.header_response, &DETAIL.help());
    }

    fn emitter(&mut self, ui: &mut Ui, node: &Node, mixer: &mut Mixer) {
        let place = Place::default().key(EMITTER.name).index(self.current);
        let name = &self.emitters[self.current];
        let id = ui.scope_id().with(&place);
        let state = CollapsingState::load_with_default_open(ui.ctx(), id, true);
        let mut is_clicked = false;
        let mut header = state.show_header(ui, |ui| {
            let title = egui::Label::new(RichText::new(name).size(15.0).color(EMBER));
            is_clicked = ui.add(title.sense(egui::Sense::CLICK)).clicked();
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                mixer.switches(ui, name)
            });
        });
        if is_clicked {
            header.toggle();
        }
        header.body_unindented(|ui| self.table(ui, &place, node, EMITTER));
        ui.separator();
    }
}

fn shape(param: &Variable) -> Shape {
    let ends = [param.min, param.max];
    match param.default.ty() {
        _ if param.is_color => Shape::Color,
        Type::Int | Type::Uint => Shape::Whole(ends),
        _ => Shape::Numbers(ends),
    }
}
