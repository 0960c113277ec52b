//! The editor of a curve: `[[t, value], ..]`.

use egui::{Pos2, Rect, Shape, Stroke, Ui, pos2};
use emberwake_effect::Node;

use super::form::Form;
use super::keys::Keys;
use super::number::{roomy_range, rounded, written};
use super::theme::{EMBER, FAINT};
use crate::document::{Place, items};

impl Form {
    /// Shows nothing, and gives `false`, if `node` is not a curve.
    pub(super) fn curve(&mut self, ui: &mut Ui, place: &Place, node: &Node) -> bool {
        let Some(mut keys) = Keys::of(ui, place, node) else {
            return false;
        };
        let value = |key: &Node| key.vector().ok().map(|[_, value]| f64::from(value));
        let Some(values) = keys.nodes.iter().map(value).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let range = roomy_range(ui, ui.scope_id().with(place), &values, 1.01);
        let range = *range.start() as f32..=*range.end() as f32;
        ui.vertical(|ui| {
            let canvas = Keys::canvas(ui, 76.0, "Curve");
            let rect = canvas.rect.shrink(7.0);
            let heights = rect.bottom()..=rect.top();
            let y = |value: f32| egui::remap_clamp(value, range.clone(), heights.clone());
            let value_at = |y: f32| egui::remap_clamp(y, heights.clone(), range.clone());
            let point = |(&time, &value): (&f64, &f64)| pos2(keys.x(rect, time), y(value as f32));
            let points: Vec<Pos2> = keys.times.iter().zip(&values).map(point).collect();

            ui.painter()
                .rect_filled(canvas.rect, 3.0, ui.visuals().extreme_bg_color);
            paint_scale(ui, rect, [y(0.0), y(range.end() / 2.0)], *range.end());
            paint_line(ui, rect, &points);

            let nodes = keys.nodes;
            let value_of = |index: usize| (place.index(index).index(1), &items(&nodes[index])[1]);
            for (index, center) in points.into_iter().enumerate() {
                if let Some(pointer) = self.key_handle(ui, &mut keys, (index, center), rect, EMBER)
                {
                    let (place, node) = value_of(index);
                    self.set_number(place, node, rounded(value_at(pointer.y)));
                }
            }
            if canvas.double_clicked()
                && let Some(pointer) = canvas.interact_pointer_pos()
            {
                let time = keys.time(rect, pointer.x);
                self.add_key(ui, &mut keys, time, &[value_at(pointer.y)]);
            }
            self.key_row(ui, &keys, |form, ui| {
                let (place, node) = value_of(keys.selected);
                form.drag(ui, place, node, false);
            });
        });
        true
    }
}

/// Rules at `heights`, and the value at the top.
fn paint_scale(ui: &Ui, rect: Rect, heights: [f32; 2], top: f32) {
    let painter = ui.painter();
    for y in heights {
        painter.hline(
            rect.x_range(),
            y,
            ui.visuals().widgets.noninteractive.bg_stroke,
        );
    }
    let label = written(top.into());
    let font = egui::FontId::proportional(10.0);
    painter.text(
        rect.right_top(),
        egui::Align2::RIGHT_TOP,
        label,
        font,
        FAINT,
    );
}

/// The line through `points`, which is flat before the first and after the last.
fn paint_line(ui: &Ui, rect: Rect, points: &[Pos2]) {
    let left = pos2(rect.left(), points[0].y);
    let right = pos2(rect.right(), points[points.len() - 1].y);
    let line = [&[left], points, &[right]].concat();
    ui.painter().add(Shape::line(line, Stroke::new(1.5, EMBER)));
}
