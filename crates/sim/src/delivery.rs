//! Brings the host's events to the GPU, for the step that takes them.

use emberwake_gpu::Uploader;

use crate::instances::host_events::{table_words, write_table};
use crate::instances::instance::Pace;
use crate::journal::Frame;
use crate::population::Population;

/// Uploads the events of each instance that takes them in this step, and notes them in `frame`. The
/// others wait. Unless `is_shared_step`, only instances that have their own clock take the step.
pub(crate) fn deliver_host_events(
    population: &mut Population,
    frame: &mut Frame,
    is_shared_step: bool,
    uploader: &mut Uploader,
    encoder: &mut wgpu::CommandEncoder,
) {
    let Population {
        effects, instances, ..
    } = population;
    if !is_shared_step && instances.with_events.is_empty() {
        return;
    }
    let mut waiting = Vec::new();
    for id in std::mem::take(&mut instances.with_events) {
        if let Some(instance) = instances
            .all
            .get(id)
            .filter(|instance| !instance.events.is_empty())
            && let Some(seat) = instance.seat
        {
            waiting.push(((instance.effect, seat.set), id));
        }
    }
    waiting.sort_unstable();
    waiting.dedup();
    for set in effects.sets_mut() {
        set.host_event_words = 0;
    }
    for of_one_set in waiting.chunk_by(|a, b| a.0 == b.0) {
        let (effect, index) = of_one_set[0].0;
        let loaded = &mut effects.loaded[effect];
        let base = loaded.sets[index].first_host_event_word(&loaded.blueprint);
        let mut words = Vec::new();
        for &(_, id) in of_one_set {
            let instance = &instances[id];
            let takes_them = match instance.pace {
                Pace::Shared { .. } => is_shared_step,
                Pace::Own { .. } => instance.stride.is_some_and(|stride| stride.takes_events),
            };
            let compiled = &loaded.blueprint.compiled;
            if takes_them {
                let instance = instances.change(id);
                instance.event_table = base as u32 + words.len() as u32;
                write_table(compiled, &instance.events, base as u32, &mut words);
                frame.note_events(id, instance);
                instances.unsettled.push(id);
            } else {
                loaded.sets[index].host_event_words += table_words(compiled, &instance.events);
                instances.with_events.push(id);
            }
        }
        uploader.write(
            encoder,
            &loaded.sets[index].events,
            4 * base,
            bytemuck::cast_slice(&words),
        );
    }
}
