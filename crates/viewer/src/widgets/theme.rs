//! The window's colours and spacing.

use egui::{Color32, CornerRadius, Stroke, Theme, vec2};

pub(crate) const EMBER: Color32 = Color32::from_rgb(255, 150, 60);
pub(crate) const SKY: Color32 = Color32::from_rgb(110, 185, 255);
pub(crate) const MOSS: Color32 = Color32::from_rgb(140, 210, 130);
pub(crate) const TEXT: Color32 = Color32::from_rgb(206, 210, 220);
pub(crate) const FAINT: Color32 = Color32::from_rgb(134, 140, 155);
/// The background of a block.
pub(crate) const CARD: Color32 = Color32::from_rgb(33, 36, 45);

pub(crate) fn apply(context: &egui::Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(6.0, 2.0);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.indent = 14.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(23, 25, 32);
        visuals.window_fill = Color32::from_rgb(28, 31, 39);
        visuals.extreme_bg_color = Color32::from_rgb(14, 15, 20);
        visuals.faint_bg_color = CARD;
        visuals.weak_text_color = Some(FAINT);
        visuals.error_fg_color = Color32::from_rgb(255, 125, 115);
        visuals.selection.bg_fill = Color32::from_rgb(150, 76, 22);
        visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 232, 210));
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
        visuals.indent_has_left_vline = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = TEXT;
        widgets.noninteractive.bg_stroke.color = Color32::from_rgb(44, 48, 59);
        widgets.inactive.fg_stroke.color = TEXT;
        for (state, gray) in [
            (&mut widgets.inactive, 48),
            (&mut widgets.open, 48),
            (&mut widgets.hovered, 66),
        ] {
            let fill = Color32::from_rgb(gray, gray + 4, gray + 16);
            state.bg_fill = fill;
            state.weak_bg_fill = fill;
            state.corner_radius = CornerRadius::same(3);
        }
    });
}
