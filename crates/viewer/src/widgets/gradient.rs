//! The editor of a gradient: `[[t, r, g, b, a], ..]`.

use egui::{Color32, Mesh, Rect, Ui, pos2};
use emberwake_effect::Node;
use glam::Vec4;

use super::color::{WrittenColor, swatch};
use super::form::Form;
use super::keys::Keys;
use crate::document::Place;

/// The columns that the bar is painted in. Keys mix in linear light, which vertex colours do not.
const COLUMNS: u32 = 64;

impl Form {
    /// Shows nothing, and gives `false`, if `node` is not a gradient.
    pub(super) fn gradient(&mut self, ui: &mut Ui, place: &Place, node: &Node) -> bool {
        let Some(mut keys) = Keys::of(ui, place, node) else {
            return false;
        };
        let color = |(index, key)| WrittenColor::in_list(&place.index(index), key, 1);
        let colors: Option<Vec<_>> = keys.nodes.iter().enumerate().map(color).collect();
        let Some(colors) = colors else {
            return false;
        };
        let sample = |keys: &Keys<'_>, time: f64| {
            let (from, to, share) = keys.around(time);
            Vec4::from(colors[from].rgba)
                .lerp(colors[to].rgba.into(), share)
                .to_array()
        };
        ui.vertical(|ui| {
            let canvas = Keys::canvas(ui, 36.0, "Gradient");
            let bar = canvas
                .rect
                .shrink2(egui::vec2(6.0, 0.0))
                .with_max_y(canvas.rect.bottom() - 8.0);
            ui.painter()
                .rect_filled(bar, 0.0, ui.visuals().extreme_bg_color);

            // The colour is above, and below it is the same with its alpha.
            let rgba_at = |x| sample(&keys, keys.time(bar, x));
            paint_band(ui, bar.with_max_y(bar.center().y), |x| swatch(rgba_at(x)));
            paint_band(ui, bar.with_min_y(bar.center().y), |x| {
                let rgba = rgba_at(x);
                swatch(rgba).gamma_multiply(rgba[3].clamp(0.0, 1.0))
            });

            for (index, color) in colors.iter().enumerate() {
                let center = pos2(keys.x(bar, keys.times[index]), bar.bottom() + 1.0);
                self.key_handle(ui, &mut keys, (index, center), bar, swatch(color.rgba));
            }
            if canvas.double_clicked()
                && let Some(pointer) = canvas.interact_pointer_pos()
            {
                let time = keys.time(bar, pointer.x);
                let rgba = sample(&keys, time);
                self.add_key(ui, &mut keys, time, &rgba);
            }
            self.key_row(ui, &keys, |form, ui| form.color(ui, &colors[keys.selected]));
        });
        true
    }
}

fn paint_band(ui: &Ui, band: Rect, color_at: impl Fn(f32) -> Color32) {
    let mut mesh = Mesh::default();
    for column in 0..=COLUMNS {
        let x = egui::lerp(band.x_range(), column as f32 / COLUMNS as f32);
        let color = color_at(x);
        mesh.colored_vertex(pos2(x, band.top()), color);
        mesh.colored_vertex(pos2(x, band.bottom()), color);
    }
    for first in 0..2 * COLUMNS {
        mesh.add_triangle(first, first + 1, first + 2);
    }
    ui.painter().add(mesh);
}
