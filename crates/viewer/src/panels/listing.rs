//! Lists and figures, as several panels show them.

use egui::text::LayoutJob;
use egui::{ComboBox, ScrollArea, TextStyle, Ui};

/// A drop-down list that is called `name`.
pub(super) fn choose(ui: &mut Ui, name: &str, index: &mut usize, names: &[&str]) {
    if let Some(last) = names.len().checked_sub(1) {
        *index = last.min(*index);
        ComboBox::from_id_salt(name)
            .show_index(ui, index, names.len(), |index| names[index])
            .accessible_name(name);
    }
}

/// Lines of code or figures, of which only those in view are made.
pub(super) fn listing(ui: &mut Ui, id: &str, lines: usize, line: impl Fn(usize) -> LayoutJob) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = ui.text_style_height(&TextStyle::Monospace);
    let area = ScrollArea::both()
        .id_salt(id)
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    area.show_rows(ui, height, lines, |ui, shown| {
        for index in shown {
            let job = LayoutJob {
                first_row_min_height: height,
                ..line(index)
            };
            ui.add(egui::Label::new(job).extend().selectable(true));
        }
    });
}

/// A count with its thousands set apart.
pub(super) fn grouped(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", grouped(count / 1000), count % 1000)
    }
}
