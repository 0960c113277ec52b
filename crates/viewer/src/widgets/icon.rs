//! Buttons with a drawn sign, which needs no font and is sharp at any scale.

use egui::{Pos2, Response, Shape, Stroke, Ui, Vec2, vec2};

use super::theme::{FAINT, TEXT};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Icon {
    Play,
    Pause,
    Start,
    Back,
    Forward,
    Up,
    Down,
    Cross,
    Plus,
}

impl Icon {
    /// Open paths, in a square from -1 to 1 with Y down.
    fn paths(self) -> &'static [&'static [[f32; 2]]] {
        match self {
            Self::Play => &[&[[-0.7, -1.0], [1.0, 0.0], [-0.7, 1.0]]],
            Self::Pause => &[&[[-0.5, -1.0], [-0.5, 1.0]], &[[0.5, -1.0], [0.5, 1.0]]],
            Self::Start => &[
                &[[-0.8, -1.0], [-0.8, 1.0]],
                &[[0.8, -1.0], [-0.2, 0.0], [0.8, 1.0]],
            ],
            Self::Back => &[&[[0.4, -1.0], [-0.6, 0.0], [0.4, 1.0]]],
            Self::Forward => &[&[[-0.4, -1.0], [0.6, 0.0], [-0.4, 1.0]]],
            Self::Up => &[&[[-1.0, 0.5], [0.0, -0.5], [1.0, 0.5]]],
            Self::Down => &[&[[-1.0, -0.5], [0.0, 0.5], [1.0, -0.5]]],
            Self::Cross => &[&[[-0.8, -0.8], [0.8, 0.8]], &[[-0.8, 0.8], [0.8, -0.8]]],
            Self::Plus => &[&[[-1.0, 0.0], [1.0, 0.0]], &[[0.0, -1.0], [0.0, 1.0]]],
        }
    }
}

/// A square button of `side` points. `name` is its tooltip, and what a screen reader says.
pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, side: f32, name: &str) -> Response {
    let button = egui::Button::new("")
        .min_size(Vec2::splat(side))
        .frame_when_inactive(side > 20.0);
    let response = ui.add(button).accessible_name(name).on_hover_text(name);
    let color = if side > 20.0 || response.hovered() {
        TEXT
    } else {
        FAINT
    };
    for path in icon.paths() {
        let points: Vec<Pos2> = path
            .iter()
            .map(|&[x, y]| response.rect.center() + vec2(x, y) * side * 0.21)
            .collect();
        ui.painter().add(match icon {
            Icon::Play => Shape::convex_polygon(points, color, Stroke::NONE),
            Icon::Pause => Shape::line(points, Stroke::new(3.0, color)),
            _ => Shape::line(points, Stroke::new(1.5, color)),
        });
    }
    response
}
