//! The buttons and the ruler that control time.

use egui::{Align2, DragValue, FontId, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::command::Command;
use crate::session::Session;
use crate::take::Take;
use crate::widgets::theme::{EMBER, FAINT};
use crate::widgets::{Icon, icon_button};

/// The least that the ruler covers of an endless effect, in seconds. It doubles as playing passes
/// its end.
const SHORTEST_SPAN: f64 = 5.0;

pub(crate) fn show(ui: &mut Ui, session: &mut Session) -> Option<Command> {
    let mut chosen = None;
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        let Session {
            transport, player, ..
        } = session;
        let (icon, verb) = if transport.is_playing {
            (Icon::Pause, "Pause")
        } else {
            (Icon::Play, "Play")
        };
        for (icon, name, command) in [
            (Icon::Start, "Restart", Command::Restart),
            (Icon::Back, "Step back", Command::StepBack),
            (icon, verb, Command::PlayOrPause),
            (Icon::Forward, "Step forward", Command::StepForward),
        ] {
            let keys = command.shortcut_text(ui.ctx());
            if icon_button(ui, icon, 24.0, name)
                .on_hover_text(keys)
                .clicked()
            {
                chosen = Some(command);
            }
        }
        let frame = transport.frame(player);
        ui.monospace(format!("{:6.2} s", f64::from(frame) / player.fps()));
        ui.weak(format!("frame {frame}"));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let shown = |seconds: f64, _| {
                if seconds > 0.0 {
                    format!("{seconds:.2} s")
                } else {
                    "auto".into()
                }
            };
            let length = DragValue::new(&mut transport.length)
                .range(0.0..=3600.0)
                .speed(0.02);
            let length = length
                .custom_formatter(shown)
                .custom_parser(|text| text.trim_end_matches([' ', 's']).parse().ok());
            ui.add(length)
                .accessible_name("Length")
                .on_hover_text("When it loops or stops. At 0, that is when the effect finishes");
            ui.checkbox(&mut transport.is_looping, "Loop");
            ui.add_space(8.0);
            let speed = DragValue::new(&mut transport.speed)
                .range(0.01..=8.0)
                .speed(0.01)
                .suffix("×");
            ui.add(speed.max_decimals(2))
                .labelled_by(ui.weak("Speed").id);
        });
    });
    ruler(ui, session);
    ui.add_space(2.0);
    chosen
}

fn ruler(ui: &mut Ui, session: &mut Session) {
    let Session {
        transport, player, ..
    } = session;
    let seconds = |frame: u32| f64::from(frame) / player.fps();
    let span = match transport.finish {
        _ if transport.length > 0.0 => transport.length,
        Some(finish) if finish > 0 && transport.frame(player) <= finish + player.frames_in(0.2) => {
            seconds(finish)
        }
        _ => {
            let spans = (seconds(transport.reach) / SHORTEST_SPAN).max(1.0);
            SHORTEST_SPAN * spans.log2().ceil().exp2()
        }
    };
    let response =
        ui.allocate_response(vec2(ui.available_width(), 24.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::slider(true, seconds(transport.frame(player)), "Timeline"));
    let rect = response.rect;
    if let Some(pointer) = response.interact_pointer_pos() {
        let frame = player
            .frames_in(span * f64::from(egui::remap_clamp(pointer.x, rect.x_range(), 0.0..=1.0)));
        transport.is_playing = false;
        if frame != transport.frame(player) {
            transport.seek(frame);
        }
    }

    let x = |time: f64| egui::lerp(rect.x_range(), (time / span).min(1.0) as f32);
    let painter = ui.painter_at(rect.expand(1.0));
    painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
    // The fill is what has been simulated, so it shows a replay catching up with the playhead.
    painter.rect_filled(
        rect.with_max_x(x(seconds(player.frame))),
        3.0,
        EMBER.gamma_multiply(0.16),
    );
    let decade = 10f64.powf((span / 2.0).log10().floor());
    let interval = if span / decade > 10.0 {
        2.0 * decade
    } else if span / decade > 5.0 {
        decade
    } else {
        decade / 2.0
    };
    for tick in 0..=(span / interval * 5.0) as u32 {
        let time = f64::from(tick) * interval / 5.0;
        let height = if tick % 5 == 0 { 10.0 } else { 4.0 };
        painter.vline(
            x(time),
            rect.bottom() - height..=rect.bottom(),
            Stroke::new(1.0, FAINT.gamma_multiply(0.5)),
        );
        if tick % 5 == 0 && x(time) < rect.right() - 20.0 {
            let label = (time as f32).to_string();
            painter.text(
                pos2(x(time) + 3.0, rect.top() + 2.0),
                Align2::LEFT_TOP,
                label,
                FontId::proportional(10.5),
                FAINT,
            );
        }
    }
    painter.vline(
        x(seconds(transport.frame(player))),
        rect.y_range(),
        Stroke::new(2.0, EMBER),
    );
    response.on_hover_cursor(egui::CursorIcon::ResizeHorizontal);
}
