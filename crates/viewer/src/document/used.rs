//! Finds every file that an effect is made from.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use emberwake::Effect;
use emberwake_compiler::{Options, compile};
use emberwake_effect::limits::CHILD_DEPTH;

use super::watch::Watch;

/// The effect at `path` with this text, and all that it and its child effects read. What only a
/// disabled emitter needs counts too, as its author will want that again.
pub(super) fn files(path: &Path, text: &str) -> Vec<PathBuf> {
    let watch: Arc<Watch> = Arc::default();
    if let Ok(effect) = Effect::from_bytes_with(path, text, watch.clone()) {
        let options = Options {
            ignore_host_gates: true,
            ..Options::default()
        };
        // Only the compiler reads the meshes of blocks. Its verdict does not matter here.
        compile(&effect, &options).ok();
        read_children(&effect, CHILD_DEPTH, &mut HashSet::new());
    }
    let mut files = watch.paths();
    files.push(path.into());
    files
}

/// `seen` has each link that was followed, as the parent's path and what that calls its child.
fn read_children(effect: &Effect, levels: usize, seen: &mut HashSet<(PathBuf, String)>) {
    for link in effect.emitters.iter().flat_map(|emitter| &emitter.children) {
        if levels > 0
            && seen.insert((effect.path().into(), link.effect.to_string()))
            && let Ok(child) = effect.read_child(&link.effect)
        {
            read_children(&child, levels - 1, seen);
        }
    }
}
