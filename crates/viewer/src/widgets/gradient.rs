//! The editor of a gradient: `[[t, r, g, b, a], ..]`.

use egui::{Color32, Mesh, Rect, Response, Ui, pos2};
use emberwake_effect::Node;
use glam::Vec4;

use super::Form;
use super::color::{WrittenColor, swatch};
use super::keys::Keys;
use crate::Place;

/// The columns that the bar is painted in. Keys mix in linear light, which vertex colours do not.
const COLUMNS: u32 = 64;

impl Form {
    /// `None`, with nothing shown, if `node` is not a gradient.
    pub(super) fn gradient(&mut self, ui: &mut Ui, place: &Place, node: &Node) -> Option<()> {
        let mut keys = Keys::of(ui, place, node)?;
        let colors: Vec<WrittenColor<'_>> = (keys.nodes.iter().enumerate())
            .map(|(index, key)| WrittenColor::in_list(&place.index(index), key, 1))
            .collect::<Option<_>>()?;
        let sample = |(from, to, share): (usize, usize, f32)| -> [f32; 4] {
            Vec4::from(colors[from].rgba)
                .lerp(colors[to].rgba.into(), share)
                .into()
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
            for (band, shows_alpha) in [
                (bar.with_max_y(bar.center().y), false),
                (bar.with_min_y(bar.center().y), true),
            ] {
                let mut mesh = Mesh::default();
                for column in 0..=COLUMNS {
                    let x = egui::lerp(bar.x_range(), column as f32 / COLUMNS as f32);
                    let rgba = sample(keys.around(keys.time(bar, x)));
                    let color = swatch(rgba).gamma_multiply(if shows_alpha {
                        rgba[3].clamp(0.0, 1.0)
                    } else {
                        1.0
                    });
                    mesh.colored_vertex(pos2(x, band.top()), color);
                    mesh.colored_vertex(pos2(x, band.bottom()), color);
                }
                (0..2 * COLUMNS).for_each(|first| mesh.add_triangle(first, first + 1, first + 2));
                ui.painter().add(mesh);
            }
            for (index, color) in colors.iter().enumerate() {
                let center = pos2(keys.x(bar, keys.times[index]), bar.bottom() + 1.0);
                self.key_handle(ui, &mut keys, (index, center), bar, swatch(color.rgba));
            }
            if let Some(pointer) = canvas
                .interact_pointer_pos()
                .filter(|_| canvas.double_clicked())
            {
                let time = keys.time(bar, pointer.x);
                let rgba = sample(keys.around(time));
                self.add_key(ui, &mut keys, time, &rgba);
            }
            self.key_row(ui, &keys, |form, ui| form.color(ui, &colors[keys.selected]));
        });
        Some(())
    }
}
