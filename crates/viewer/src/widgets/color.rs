//! Colours, written as `"#rrggbb"` or as linear channels that may be brighter than white.

use egui::{Color32, DragValue, Rgba, Ui};
use emberwake::Literal;
use emberwake_effect::{Node, Type, hex_color};

use super::form::{Form, quoted};
use super::number::{rounded, shown};
use crate::document::{Edit, Place};

/// A colour as it is written: one string, or three or four numbers.
pub(super) struct WrittenColor<'a> {
    nodes: &'a [Node],
    places: Vec<Place>,
    /// Linear, with straight alpha.
    pub rgba: [f32; 4],
}

impl<'a> WrittenColor<'a> {
    /// A whole value.
    pub fn of(place: &Place, node: &'a Node) -> Option<Self> {
        match node.list() {
            Ok(_) => Self::in_list(place, node, 0),
            Err(_) => Self::new(std::slice::from_ref(node), vec![place.clone()]),
        }
    }

    /// The items of a list from number `first` on.
    pub fn in_list(place: &Place, list: &'a Node, first: usize) -> Option<Self> {
        let nodes = list.list().ok()?;
        let places = (first..nodes.len()).map(|index| place.index(index));
        Self::new(nodes.get(first..)?, places.collect())
    }

    fn new(nodes: &'a [Node], places: Vec<Place>) -> Option<Self> {
        let channels = match nodes {
            [hex] if hex.text().is_ok() => Literal::read(hex, Type::Vec4).ok()?.numbers(),
            [_, _, _] | [_, _, _, _] => nodes
                .iter()
                .map(|node| node.number().ok())
                .collect::<Option<_>>()?,
            _ => return None,
        };
        let channel = |index: usize| channels.get(index).map_or(1.0, |channel| *channel as f32);
        Some(Self {
            nodes,
            places,
            rgba: std::array::from_fn(channel),
        })
    }

    /// How many times brighter it is than a screen can show; 1 or more.
    fn brightness(&self) -> f32 {
        self.rgba[..3].iter().copied().fold(1.0, f32::max)
    }
}

/// The hue of a linear colour, dimmed to what a screen can show.
pub(super) fn swatch([red, green, blue, _]: [f32; 4]) -> Color32 {
    let peak = red.max(green).max(blue).max(1.0);
    Rgba::from_rgb(red / peak, green / peak, blue / peak).into()
}

impl Form {
    /// A picker, with a factor for brightness and an alpha where the colour's spelling has them.
    pub(super) fn color(&mut self, ui: &mut Ui, color: &WrittenColor<'_>) {
        // While the picker is open the factor stays, or darkening the hue would feed back into it.
        let id = ui.scope_id().with((&color.places[0], "brightness"));
        let held = ui
            .data(|data| data.get_temp(id))
            .filter(|_| egui::Popup::is_any_open(ui.ctx()));
        let mut brightness = color.brightness().max(held.unwrap_or(1.0));
        ui.data_mut(|data| data.insert_temp(id, brightness));

        let mut hue: [f32; 3] =
            std::array::from_fn(|index| (color.rgba[index] / brightness).max(0.0));
        let mut alpha = color.rgba[3];
        let hex = color.nodes[0].text().ok().map(|text| &**text);
        let has_alpha = hex
            .and_then(hex_color)
            .map_or(color.nodes.len(), |channels| channels.len())
            == 4;
        let mut is_changed = ui.color_edit_button_rgb(&mut hue).changed();
        if hex.is_none() {
            is_changed |= drag_factor(ui, &mut brightness, 1e4, "× ", "Brightness");
        }
        if has_alpha {
            is_changed |= drag_factor(ui, &mut alpha, 1.0, "a ", "Alpha");
        }
        if !is_changed {
            return;
        }
        if hex.is_some() {
            let text = hex_text(hue, has_alpha.then_some(alpha));
            self.edits
                .push(Edit::Set(color.places[0].clone(), quoted(&text)));
        } else {
            let [red, green, blue] = hue.map(|channel| channel * brightness);
            let written = color.places.iter().zip(color.nodes);
            for ((place, node), channel) in written.zip([red, green, blue, alpha]) {
                self.set_number(place.clone(), node, rounded(channel));
            }
        }
    }
}

/// A box for a number from 0 to `most`. Gives whether it changed.
fn drag_factor(ui: &mut Ui, number: &mut f32, most: f32, prefix: &str, name: &str) -> bool {
    let speed = number.max(0.5) / 100.0;
    let drag = DragValue::new(number)
        .speed(speed)
        .range(0.0..=most)
        .clamp_existing_to_range(false)
        .custom_formatter(shown)
        .prefix(prefix);
    ui.add(drag)
        .accessible_name(name)
        .on_hover_text(name)
        .changed()
}

/// A linear colour as `#rrggbb` or `#rrggbbaa` in sRGB.
fn hex_text([red, green, blue]: [f32; 3], alpha: Option<f32>) -> String {
    let [red, green, blue, _] = Color32::from(Rgba::from_rgb(red, green, blue)).to_array();
    let mut text = format!("#{red:02x}{green:02x}{blue:02x}");
    if let Some(alpha) = alpha {
        text += &format!("{:02x}", (alpha * 255.0).round() as u8);
    }
    text
}
