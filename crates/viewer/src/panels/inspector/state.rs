//! What the parts of the inspector share during one frame.

use egui::Ui;
use emberwake_compiler::BlockInfo;
use emberwake_effect::Node;

use crate::document::Edit;
use crate::widgets::Form;

/// One frame of the panel.
pub(super) struct Inspector<'a> {
    pub root: &'a Node,
    pub blocks: &'a [BlockInfo],
    /// The names of the file's emitters.
    pub emitters: Vec<String>,
    /// The index of the emitter that is being shown.
    pub current: usize,
    pub form: Form,
}

impl Inspector<'_> {
    /// A button that makes an edit.
    pub fn offer(&mut self, ui: &mut Ui, label: &str, edit: Edit) {
        if ui.button(label).clicked() {
            self.form.edits.push(edit);
        }
    }
}
