//! The picture, with the camera's controls and the handles in it.

use egui::emath::GuiRounding;
use egui::{
    Align2, Color32, FontId, PointerButton, Pos2, Rect, Response, Role, Sense, Stroke, TextureId,
    Ui, WidgetInfo, pos2, vec2,
};
use emberwake::Effect;
use emberwake_effect::Output;
use glam::{Vec2, Vec3};

use super::listing::grouped;
use crate::player::Route;
use crate::session::Session;
use crate::viewpoint::Viewpoint;
use crate::widgets::theme::{FAINT, MOSS, SKY, TEXT};

/// Radians for each point that the pointer moves.
const ORBIT_SPEED: f32 = 0.006;
const HINT: &str = "Drag to orbit  ·  right-drag to pan  ·  scroll to zoom  ·  F to frame";

/// The picture's place on the screen.
struct PictureArea {
    rect: Rect,
    viewpoint: Viewpoint,
}

impl PictureArea {
    fn place(&self, point: Vec3) -> Option<Pos2> {
        let shown = self.viewpoint.project(point, self.rect.aspect_ratio())?;
        Some(self.rect.center() + vec2(shown.x, -shown.y) * self.rect.size() / 2.0)
    }

    /// The motion that keeps `point` under a pointer that has moved by `delta`.
    fn motion(&self, point: Vec3, delta: egui::Vec2) -> Vec3 {
        self.viewpoint
            .motion_at(point, Vec2::new(delta.x, -delta.y) / self.rect.height())
    }

    /// A ring that drags `point` across the picture, or with Shift along the ground. Gives whether
    /// it moved.
    fn handle(&self, ui: &Ui, name: &str, color: Color32, point: &mut Vec3) -> bool {
        let Some(center) = self
            .place(*point)
            .filter(|center| self.rect.contains(*center))
        else {
            return false;
        };
        let response = ui.interact(
            Rect::from_center_size(center, vec2(20.0, 20.0)),
            ui.scope_id().with(name),
            Sense::DRAG,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} handle")));
        let is_active = response.hovered() || response.dragged();
        // They keep out of the picture until the pointer comes into it.
        let strength = if is_active {
            1.0
        } else if ui.rect_contains_pointer(self.rect) {
            0.7
        } else {
            0.25
        };
        ui.painter().circle_stroke(
            center,
            7.0,
            Stroke::new(1.5, color.gamma_multiply(strength)),
        );
        if is_active {
            ui.painter().text(
                center + vec2(12.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                FontId::proportional(12.0),
                color,
            );
        }
        let delta = response
            .on_hover_cursor(egui::CursorIcon::Move)
            .drag_delta();
        let mut motion = self.motion(*point, delta);
        if ui.input(|input| input.modifiers.shift) {
            let axes = self.viewpoint.axes();
            motion = motion.project_onto_normalized(axes.x_axis)
                + Vec3::Y.cross(axes.x_axis) * motion.dot(axes.y_axis);
        }
        *point += motion;
        delta != egui::Vec2::ZERO
    }
}

pub(crate) fn show(ui: &mut Ui, session: &mut Session, picture: TextureId) {
    let scale = ui.pixels_per_point();
    let rect = ui.max_rect().round_to_pixels(scale);
    let limit = session.gpu.device.limits().max_texture_dimension_2d;
    session.size =
        [rect.width(), rect.height()].map(|side| ((side * scale).round() as u32).clamp(1, limit));
    if !rect.is_positive() {
        return;
    }
    ui.painter().image(
        picture,
        rect,
        Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
        Color32::WHITE,
    );
    let response = ui.interact(rect, ui.scope_id().with("viewport"), Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Viewport"));
    steer(ui, &response, &mut session.viewpoint);

    let area = PictureArea {
        rect,
        viewpoint: session.viewpoint,
    };
    let has_target = session.effect().is_some_and(uses_target);
    let setup = &mut session.player.setup;
    if setup.route != Route::Still {
        let points =
            (0..=64).map(|index: u8| area.place(setup.along_route(f32::from(index) / 64.0)));
        ui.painter().line(
            points.collect::<Option<_>>().unwrap_or_default(),
            Stroke::new(1.0, MOSS.gamma_multiply(0.25)),
        );
    }
    let is_target_moved = has_target && area.handle(ui, "Target", SKY, &mut setup.target);
    if area.handle(ui, "Emitter", MOSS, &mut setup.origin) || is_target_moved {
        session.note_change();
    }

    if let Some((effect, _)) = session.player.loaded
        && let Ok(counts) = session.player.fx.counts(effect)
    {
        let alive: u64 = counts.iter().map(|(_, counts)| counts.alive).sum();
        let text = format!(
            "{} particle{}",
            grouped(alive),
            if alive == 1 { "" } else { "s" }
        );
        caption(ui, rect, Align2::RIGHT_BOTTOM, text, TEXT);
    }
    if rect.width() > 520.0 {
        caption(ui, rect, Align2::LEFT_BOTTOM, HINT.into(), FAINT);
    }
}

/// Text in a corner, on a backing that keeps it legible over any effect.
fn caption(ui: &Ui, picture: Rect, corner: Align2, text: String, color: Color32) {
    let text = ui
        .painter()
        .layout_no_wrap(text, FontId::proportional(12.0), color);
    let rect = corner.align_size_within_rect(text.size(), picture.shrink2(vec2(13.0, 10.0)));
    ui.painter().rect_filled(
        rect.expand2(vec2(6.0, 3.0)),
        4.0,
        Color32::from_rgba_unmultiplied(14, 15, 20, 200),
    );
    ui.painter().galley(rect.min, text, color);
}

fn steer(ui: &Ui, response: &Response, viewpoint: &mut Viewpoint) {
    let delta = response.drag_delta();
    let is_shifted = ui.input(|input| input.modifiers.shift);
    let scrolled = ui.input(|input| input.smooth_scroll_delta.y);
    let pinched = ui.input(|input| input.zoom_delta());
    if response.dragged_by(PointerButton::Primary) && !is_shifted {
        viewpoint.orbit(-delta.x * ORBIT_SPEED, delta.y * ORBIT_SPEED);
    } else if response.dragged() {
        let area = PictureArea {
            rect: response.rect,
            viewpoint: *viewpoint,
        };
        viewpoint.shift(area.motion(viewpoint.look_at, -delta));
    }
    let factor = pinched * (scrolled / 300.0).exp();
    if response.contains_pointer() && factor != 1.0 {
        viewpoint.zoom(factor);
    }
}

fn uses_target(effect: &Effect) -> bool {
    let mut outputs = effect.emitters.iter().flat_map(|emitter| &emitter.outputs);
    effect.preview.target.is_some()
        || outputs.any(Output::spans_instance_and_target)
        || effect.source.text.contains("instance.target")
}
