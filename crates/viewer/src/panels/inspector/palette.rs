//! The searchable list from which blocks are added.

use egui::{Key, Popup, PopupCloseBehavior, Response, RichText, ScrollArea, TextEdit, Ui};
use emberwake_compiler::{BlockInfo, Context, Field, FieldType};
use emberwake_effect::Type;

use super::state::Inspector;
use crate::widgets::quoted;

/// One thing that can be added.
struct Offer<'a> {
    name: &'a str,
    doc: &'a str,
    /// The list item, as TOML.
    item: String,
}

impl Offer<'_> {
    /// Its name, as a button, and the first sentence of its help. Gives whether it was clicked.
    fn show(&self, ui: &mut Ui) -> bool {
        let button = egui::Button::new(RichText::new(self.name).strong())
            .frame_when_inactive(false)
            .right_text("")
            .min_size(egui::vec2(ui.available_width(), 0.0));
        let is_clicked = ui.add(button).clicked();
        let summary = self.doc.split_inclusive(". ").next().unwrap_or_default();
        ui.indent(self.name, |ui| {
            ui.label(RichText::new(summary).size(11.5).weak())
        });
        is_clicked
    }
}

/// A plain value of a type, as TOML.
pub(super) fn unit(ty: Type) -> String {
    match ty {
        Type::Bool => "false".into(),
        Type::Vec3 => "[0, 1, 0]".into(),
        Type::Vec2 | Type::Vec4 => format!("{:?}", vec![1; ty.words()]),
        Type::Matrix => "[[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]".into(),
        Type::Float | Type::Int | Type::Uint => "1".into(),
    }
}

impl Inspector<'_> {
    /// Opens below `button`. Gives the item that the user has just chosen for a list of `context`.
    pub(super) fn palette(&self, button: &Response, context: &str) -> Option<String> {
        let popup = Popup::from_toggle_button_response(button)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.width(300.0).show(|ui| {
            ui.set_width(300.0);
            let id = button.id.with("search");
            let mut search: String = ui
                .data(|data| data.get_temp(id))
                .filter(|_| !button.clicked())
                .unwrap_or_default();
            let is_entered = ui.input(|input| input.key_pressed(Key::Enter)) && !button.clicked();
            let edit = TextEdit::singleline(&mut search)
                .hint_text("Search blocks")
                .desired_width(f32::INFINITY);
            ui.add(edit)
                .accessible_name("Search blocks")
                .request_focus();
            ui.data_mut(|data| data.insert_temp(id, search.clone()));

            let offers = self.offers(context, &search.trim().to_lowercase());
            let mut chosen = offers.first().filter(|_| is_entered);
            let list = ScrollArea::vertical()
                .max_height(320.0)
                .min_scrolled_height(320.0)
                .auto_shrink(false);
            list.show(ui, |ui| {
                for offer in &offers {
                    if offer.show(ui) {
                        chosen = Some(offer);
                    }
                }
            });
            if chosen.is_some() {
                ui.close();
            }
            chosen.map(|offer| offer.item.clone())
        });
        shown?.inner
    }

    /// What a list of `context` can hold and `search` finds, with the matches by name first.
    fn offers(&self, context: &str, search: &str) -> Vec<Offer<'_>> {
        let fits = |known: &Context| {
            known.name() == context || (*known == Context::Event && context == "spawn")
        };
        let mut offers: Vec<Offer<'_>> = self
            .blocks
            .iter()
            .filter(|block| block.contexts.iter().any(fits))
            .map(|block| Offer {
                name: &block.name,
                doc: &block.doc,
                item: self.first_use(block),
            })
            .collect();
        offers.push(Offer {
            name: "WGSL statement",
            doc: "Any code, such as `size = 0.2`",
            item: quoted(""),
        });
        offers.retain(|offer| {
            [offer.name, offer.doc]
                .iter()
                .any(|text| text.to_lowercase().contains(search))
        });
        offers.sort_by_key(|offer| offer.name.to_lowercase().find(search).unwrap_or(usize::MAX));
        offers
    }

    /// A use of `block`, with a value for each field that has no default.
    fn first_use(&self, block: &BlockInfo) -> String {
        let has_gradient = block
            .fields
            .iter()
            .any(|field| field.ty == FieldType::Gradient);
        let emitter_above = self
            .current
            .checked_sub(1)
            .unwrap_or(self.emitters.len() - 1);
        let value = |field: &Field| -> String {
            match field.ty {
                FieldType::Value(ty) => unit(ty),
                FieldType::Curve => "[[0, 1], [1, 0]]".into(),
                FieldType::Gradient => "[[0, 1, 1, 1, 1], [1, 1, 1, 1, 0]]".into(),
                FieldType::Emitter => quoted(&self.emitters[emitter_above]),
                FieldType::Attribute => quoted(if has_gradient { "color" } else { "size" }),
                FieldType::Attributes => "[\"position\"]".into(),
                _ => quoted(&field.name),
            }
        };
        let needed = block.fields.iter().filter(|field| field.default.is_none());
        let fields: String = needed
            .map(|field| format!(", {} = {}", field.name, value(field)))
            .collect();
        format!("{{ block = {}{fields} }}", quoted(&block.name))
    }
}
