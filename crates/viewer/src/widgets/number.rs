//! Numbers: how they are dragged, and how they are written.

use std::ops::RangeInclusive;

use egui::{DragValue, Id, Slider, SliderClamping, Ui};
use emberwake_effect::Node;

use super::form::Form;
use crate::document::{Edit, Place};

/// A number as a file would have it: with no more digits than an `f32` holds, and no `.0`.
pub(super) fn written(number: f64) -> String {
    let number = number as f32 + 0.0;
    if number.abs() < 1e9 {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

/// `number` to three decimals, which is as fine as a hand can point.
pub(super) fn rounded(number: f32) -> f64 {
    (f64::from(number) * 1e3).round() / 1e3
}

/// The least of 1, 2, 5, 10, 20 and so on that is `least` or more.
fn round_up(least: f64) -> f64 {
    let decade = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|step| step * decade)
        .find(|end| *end >= least)
        .unwrap_or(10.0 * decade)
}

/// A range from 0 with room for `values`, `headroom` times over. It is remembered under `id`, and
/// changes only between drags and when the values have outgrown it, so that nothing slips from
/// under the pointer.
pub(super) fn roomy_range(ui: &Ui, id: Id, values: &[f64], headroom: f64) -> RangeInclusive<f64> {
    let end = |sign: f64| values.iter().map(|value| sign * value).fold(0.0, f64::max);
    let below = end(-1.0);
    let above = end(1.0);
    let reach = below.max(above);
    let size = if reach > 0.0 {
        round_up(headroom * reach)
    } else {
        1.0
    };
    let least = if below > 0.0 { -size } else { 0.0 };
    let is_dragging = ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
    let fits = |range: &RangeInclusive<f64>| {
        is_dragging || (-below >= *range.start() && above < *range.end())
    };
    ui.data_mut(|data| {
        let range = data.get_temp(id).filter(fits).unwrap_or(least..=size);
        data.insert_temp(id, range.clone());
        range
    })
}

pub(super) fn shown(number: f64, _decimals: RangeInclusive<usize>) -> String {
    written(number)
}

impl Form {
    /// Notes an edit, unless `node` already is `number`.
    pub(super) fn set_number(&mut self, place: Place, node: &Node, number: f64) {
        if (number as f32).is_finite()
            && node.number().ok().map(|old| old as f32) != Some(number as f32)
        {
            self.edits.push(Edit::Set(place, written(number)));
        }
    }

    /// A box to drag or to type in. The larger the number, the faster it moves.
    pub(super) fn drag(&mut self, ui: &mut Ui, place: Place, node: &Node, is_whole: bool) {
        let mut number = node.number().unwrap_or_default();
        let speed = (number.abs() / 100.0).max(if is_whole { 0.1 } else { 0.005 });
        let drag = DragValue::new(&mut number)
            .speed(speed)
            .custom_formatter(shown);
        if ui.add(drag).changed() {
            self.set_number(place, node, if is_whole { number.round() } else { number });
        }
    }

    /// A slider, with a box in which any number can be typed.
    pub(super) fn slider(
        &mut self,
        ui: &mut Ui,
        place: &Place,
        node: &Node,
        ends: [Option<f64>; 2],
        is_whole: bool,
    ) {
        let mut number = node.number().unwrap_or_default();
        let roomy = roomy_range(ui, ui.scope_id().with(place), &[number], 2.0);
        let least = ends[0].unwrap_or(*roomy.start());
        let range = least..=ends[1].unwrap_or(roomy.end().max(least + 1e-3));
        ui.spacing_mut().slider_width = (ui.available_width() - 72.0).max(40.0);
        let slider = Slider::new(&mut number, range)
            .clamping(SliderClamping::Never)
            .custom_formatter(shown);
        if ui.add(slider).changed() {
            let number = if is_whole { number.round() } else { number };
            self.set_number(place.clone(), node, number);
        }
    }
}
