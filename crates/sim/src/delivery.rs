//! Brings the host's events to the GPU, for the step that takes them.

use emberwake_gpu::Uploader;

use crate::effects::loaded::Loaded;
use crate::handles::InstanceId;
use crate::instances::host_events::{QueuedEvent, directory_words, write_table};
use crate::instances::registry::Instances;
use crate::population::Population;

/// Uploads the events of each instance that takes this step. Those of a paused instance wait.
pub(crate) fn deliver_host_events(
    population: &mut Population,
    uploader: &mut Uploader,
    encoder: &mut wgpu::CommandEncoder,
) {
    let Population {
        effects, instances, ..
    } = population;
    let mut waiting = Vec::new();
    for id in std::mem::take(&mut instances.with_events) {
        if let Some(instance) = instances
            .all
            .get(id)
            .filter(|instance| !instance.events.is_empty())
        {
            waiting.push(((instance.effect, instance.seat.set), id));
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
            add_table(loaded, instances, id, base as u32, &mut words);
        }
        uploader.write(
            encoder,
            &loaded.sets[index].events,
            4 * base,
            bytemuck::cast_slice(&words),
        );
    }
}

fn add_table(
    loaded: &mut Loaded,
    instances: &mut Instances,
    id: InstanceId,
    base: u32,
    words: &mut Vec<u32>,
) {
    let compiled = &loaded.blueprint.compiled;
    let instance = &instances[id];
    if instance.stands_still() {
        let events: u64 = instance.events.iter().map(QueuedEvent::words).sum();
        loaded.sets[instance.seat.set].host_event_words += directory_words(compiled) + events;
        instances.with_events.push(id);
    } else {
        let instance = instances.change(id);
        instance.event_table = base + words.len() as u32;
        write_table(compiled, &std::mem::take(&mut instance.events), base, words);
        instances.unsettled.push(id);
    }
}
