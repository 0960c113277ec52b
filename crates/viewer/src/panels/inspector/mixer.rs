//! Muting and soloing, which change what is drawn and leave the file alone.

use std::collections::BTreeSet;

use egui::Ui;

/// The emitters that the user has silenced or singled out.
#[derive(Debug, Default)]
pub(crate) struct Mixer {
    muted: BTreeSet<String>,
    soloed: BTreeSet<String>,
}

impl Mixer {
    /// Those of `emitters` that are not to be drawn.
    pub fn hidden(&self, emitters: &[String]) -> BTreeSet<String> {
        let has_solo = emitters.iter().any(|name| self.soloed.contains(name));
        let is_hidden = |name: &&String| {
            if has_solo {
                !self.soloed.contains(*name)
            } else {
                self.muted.contains(*name)
            }
        };
        emitters.iter().filter(is_hidden).cloned().collect()
    }

    /// The switches of emitter `name`, from right to left.
    pub(super) fn switches(&mut self, ui: &mut Ui, name: &str) {
        for (verb, names) in [("Solo", &mut self.soloed), ("Mute", &mut self.muted)] {
            let is_on = names.contains(name);
            let button = ui.selectable_label(is_on, verb);
            if !button.accessible_name(format!("{verb} {name}")).clicked() {
                continue;
            }
            if is_on {
                names.remove(name);
            } else {
                names.insert(name.into());
            }
        }
    }
}
