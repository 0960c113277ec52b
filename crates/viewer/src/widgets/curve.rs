//! The editor of a curve: `[[t, value], ..]`.

use std::ops::RangeInclusive;

use egui::{Pos2, Rect, Response, Shape, Stroke, Ui, pos2};
use emberwake_effect::Node;

use super::Form;
use super::keys::Keys;
use super::number::{roomy_range, rounded, written};
use super::theme::{EMBER, FAINT};
use crate::Place;
use crate::document::items;

impl Form {
    /// `None`, with nothing shown, if `node` is not a curve.
    pub(super) fn curve(&mut self, ui: &mut Ui, place: &Place, node: &Node) -> Option<()> {
        let mut keys: Keys<'_> = Keys::of(ui, place, node)?;
        let values: Vec<f64> = keys
            .nodes
            .iter()
            .map(|key: &Node| Some(key.vector::<2>().ok()?[1].into()))
            .collect::<Option<_>>()?;
        let range = roomy_range(ui, ui.scope_id().with(place), &values, 1.01);
        let range = *range.start() as f32..=*range.end() as f32;
        ui.vertical(|ui| {
            let canvas = Keys::canvas(ui, 76.0, "Curve");
            let rect = canvas.rect.shrink(7.0);
            let y = |value: f64| {
                egui::remap_clamp(value as f32, range.clone(), rect.bottom()..=rect.top())
            };
            let value = |y: f32| egui::remap_clamp(y, rect.bottom()..=rect.top(), range.clone());
            let points: Vec<Pos2> = keys
                .times
                .iter()
                .zip(&values)
                .map(|(time, value)| pos2(keys.x(rect, *time), y(*value)))
                .collect();

            let painter = ui.painter();
            painter.rect_filled(canvas.rect, 3.0, ui.visuals().extreme_bg_color);
            for level in [0.0, f64::from(*range.end()) / 2.0] {
                painter.hline(
                    rect.x_range(),
                    y(level),
                    ui.visuals().widgets.noninteractive.bg_stroke,
                );
            }
            let (top, font) = (
                written((*range.end()).into()),
                egui::FontId::proportional(10.0),
            );
            painter.text(rect.right_top(), egui::Align2::RIGHT_TOP, top, font, FAINT);
            let ends = [
                pos2(rect.left(), points[0].y),
                pos2(rect.right(), points[points.len() - 1].y),
            ];
            painter.add(Shape::line(
                [&ends[..1], &points, &ends[1..]].concat(),
                Stroke::new(1.5, EMBER),
            ));

            for (index, center) in points.into_iter().enumerate() {
                if let Some(pointer) = self.key_handle(ui, &mut keys, (index, center), rect, EMBER)
                {
                    self.set_number(
                        place.index(index).index(1),
                        &items(&keys.nodes[index])[1],
                        rounded(value(pointer.y)),
                    );
                }
            }
            if let Some(pointer) = canvas
                .interact_pointer_pos()
                .filter(|_| canvas.double_clicked())
            {
                let time = keys.time(rect, pointer.x);
                self.add_key(ui, &mut keys, time, &[value(pointer.y)]);
            }
            self.key_row(ui, &keys, |form, ui| {
                form.drag(
                    ui,
                    place.index(keys.selected).index(1),
                    &items(&keys.nodes[keys.selected])[1],
                    false,
                );
            });
        });
        Some(())
    }
}
