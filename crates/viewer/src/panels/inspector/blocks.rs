//! A context's list of blocks and statements.

use std::ops::Range;

use egui::{Align, Frame, Layout, RichText, Ui};
use emberwake_compiler::{BlockInfo, Field, FieldType, Requirement};
use emberwake_effect::table::Key;
use emberwake_effect::{Literal, Node, Source, Type, Value};

use super::labels::{explain, heading, quiet_button};
use super::palette::unit;
use super::state::Inspector;
use crate::document::{Edit, Place, items, value};
use crate::widgets::theme::CARD;
use crate::widgets::{Icon, Shape, icon_button, quoted};

/// A block with more fields than this shows only those that the file gives, until it is asked for
/// the rest.
const UNFOLDED_FIELDS: usize = 4;

impl Inspector<'_> {
    pub(super) fn list(
        &mut self,
        ui: &mut Ui,
        place: &Place,
        node: Option<&Node>,
        key: Key,
        context: &str,
    ) {
        let list = node.map_or(&[][..], items);
        heading(ui, key.name, &key.help(), |ui| {
            let name = format!("Add to {context} of {}", self.emitters[self.current]);
            let button = icon_button(ui, Icon::Plus, 18.0, &name);
            if let Some(item) = self.palette(&button, context) {
                self.form
                    .edits
                    .push(Edit::Insert(place.clone(), list.len(), item));
            }
        });
        let card = Frame::new()
            .fill(CARD)
            .corner_radius(4)
            .inner_margin(egui::Margin::symmetric(6, 3));
        for index in 0..list.len() {
            card.show(ui, |ui| self.item(ui, place, list, index));
        }
    }

    fn item(&mut self, ui: &mut Ui, place: &Place, list: &[Node], index: usize) {
        let item = &list[index];
        let name = value(item, "block")
            .and_then(|name| name.text().ok())
            .map_or("statement", |name| name);
        let block = self
            .blocks
            .iter()
            .find(|block| block.name.eq_ignore_ascii_case(name));
        ui.horizontal_top(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                self.arrange(ui, place, index..list.len(), name);
                ui.with_layout(Layout::left_to_right(Align::Min), |ui| match item.text() {
                    Ok(code) => self
                        .form
                        .text(ui, &place.index(index), code)
                        .accessible_name("WGSL statement"),
                    Err(_) => explain(ui.strong(name), block.map_or("", |block| &block.doc)),
                });
            });
        });
        if let Some(block) = block {
            self.fields(ui, &place.index(index), item, block);
        }
    }

    fn fields(&mut self, ui: &mut Ui, place: &Place, item: &Node, block: &BlockInfo) {
        let id = ui.scope_id().with((place, &block.name));
        let is_short = block.fields.len() <= UNFOLDED_FIELDS;
        let is_unfolded = is_short || ui.data(|data| data.get_temp(id)).unwrap_or(false);
        let mut absent = 0;
        for field in &block.fields {
            let written = value(item, &field.name);
            absent += usize::from(written.is_none());
            if is_unfolded || written.is_some() || field.default.is_none() {
                let shape = self.shape(field, &block.requirements);
                self.field(ui, &place.key(&field.name), written, field, &shape);
            }
        }
        let label = if is_unfolded {
            "Fewer fields".into()
        } else {
            format!("{absent} more…")
        };
        if !is_short && absent > 0 && quiet_button(ui, &label).clicked() {
            ui.data_mut(|data| data.insert_temp(id, !is_unfolded));
        }
    }

    /// The buttons that move and remove the first item of `rest`, from right to left.
    fn arrange(&mut self, ui: &mut Ui, list: &Place, rest: Range<usize>, name: &str) {
        let index = rest.start;
        let remove = Some(Edit::Remove(list.index(index)));
        let down = (rest.len() > 1).then(|| Edit::Swap(list.clone(), index));
        let up = (index > 0).then(|| Edit::Swap(list.clone(), index - 1));
        let buttons = [
            (Icon::Cross, format!("Remove {name}"), remove),
            (Icon::Down, format!("Move {name} down"), down),
            (Icon::Up, format!("Move {name} up"), up),
        ];
        ui.spacing_mut().item_spacing.x = 0.0;
        for (icon, name, edit) in buttons {
            let button = ui.add_enabled_ui(edit.is_some(), |ui| icon_button(ui, icon, 17.0, &name));
            if button.inner.clicked()
                && let Some(edit) = edit
            {
                self.form.edits.push(edit);
            }
        }
    }

    fn shape(&self, field: &Field, requirements: &[Requirement]) -> Shape {
        let bound = |sign: char| -> Option<f64> {
            let applies =
                |rule: &&Requirement| rule.field == field.name && rule.comparison.starts_with(sign);
            requirements.iter().find(applies).map(|rule| rule.bound)
        };
        match &field.ty {
            FieldType::Value(Type::Vec3 | Type::Vec4)
                if field.name.contains("color") || field.name == "tint" =>
            {
                Shape::Color
            }
            FieldType::Value(Type::Int | Type::Uint) => Shape::Whole([bound('>'), bound('<')]),
            FieldType::Curve | FieldType::Gradient => Shape::Curve,
            FieldType::Choice(names) => Shape::Choice(names.clone()),
            FieldType::Emitter => Shape::Choice(self.emitters.clone()),
            _ => Shape::Numbers([bound('>'), bound('<')]),
        }
    }

    /// A field that the file leaves out shows its default, and is written in when it is first
    /// changed.
    fn field(
        &mut self,
        ui: &mut Ui,
        place: &Place,
        written: Option<&Node>,
        field: &Field,
        shape: &Shape,
    ) {
        let Some(node) = written.cloned().or_else(|| default_node(field)) else {
            return;
        };
        let earlier = self.form.edits.len();
        let mut name = RichText::new(&field.name);
        if written.is_none() {
            name = name.weak();
        }
        let label = self.form.entry(ui, name, place, &node, shape);
        if written.is_none() && self.form.edits.len() > earlier {
            self.form
                .edits
                .insert(earlier, Edit::Set(place.clone(), node.span.text().into()));
        }
        explain(label, &field.doc).context_menu(|ui| {
            if let FieldType::Value(ty) = field.ty {
                for (label, value) in other_forms(&node, ty) {
                    self.offer(ui, label, Edit::Set(place.clone(), value));
                }
            }
            ui.add_enabled_ui(written.is_some() && field.default.is_some(), |ui| {
                self.offer(ui, "Reset to default", Edit::Remove(place.clone()));
            });
        });
    }
}

/// A block's comment writes a default as TOML, but a name or an expression without its quotes.
fn default_node(field: &Field) -> Option<Node> {
    let parse = |text: &str| Node::parse_value(&Source::new("", text)).ok();
    let text = field.default.as_deref().unwrap_or_default();
    parse(text).or_else(|| parse(&quoted(text)))
}

/// The same value as a constant, a range or an expression, whichever it is not.
fn other_forms(node: &Node, ty: Type) -> Vec<(&'static str, String)> {
    let text = node.span.text();
    match (Literal::read(node, ty), &node.value) {
        (Ok(literal), _) if matches!(ty, Type::Float | Type::Vec2 | Type::Vec3 | Type::Vec4) => {
            vec![
                ("Make a random range", format!("[{text}, {text}]")),
                ("Make an expression", quoted(&literal.wgsl())),
            ]
        }
        (Ok(literal), _) => vec![("Make an expression", quoted(&literal.wgsl()))],
        (_, Value::List(ends)) if ends.len() == 2 => {
            vec![("Make a constant", ends[0].span.text().into())]
        }
        _ => vec![("Make a constant", unit(ty))],
    }
}
