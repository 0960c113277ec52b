//! The layouts of a whole effect.

use super::channel::{Channel, EventRecord};
use super::emitter::EmitterPlan;
use super::packing::Packing;
use super::step::StepPlan;
use crate::check::effect::CheckedEffect;
use crate::library::attribute::Flags;
use crate::library::attribute_set::AttributeSet;
use crate::options::Options;

pub(crate) struct EffectPlan {
    pub params: Packing,
    pub emitters: Vec<EmitterPlan>,
    /// All host events have one layout.
    pub host_event: EventRecord,
    /// For each link of the graph.
    pub events: Vec<EventRecord>,
}

impl EffectPlan {
    pub fn new(effect: &CheckedEffect<'_>, options: &Options) -> Self {
        let CheckedEffect { scope, graph, .. } = effect;
        let mut emitters = Vec::new();
        let mut heard = AttributeSet::default();
        for (index, emitter) in effect.emitters.iter().enumerate() {
            emitters.push(EmitterPlan::new(effect, index, options));
            if graph.hears_host[index] {
                heard |= &emitter.source_reads();
            }
        }

        let read_only = scope.attributes.flagged(Flags::READ_ONLY);
        let mut events = Vec::new();
        for (number, link) in graph.links.iter().enumerate() {
            // What the parent cannot make differ from its default need not travel.
            let varying = &emitters[link.parent].behaviour.written | &read_only;
            let sent = &effect.emitters[link.listener].source_reads() & &varying;
            let block = &effect.emitters[link.parent].events[&number];
            events.push(EventRecord::of_parent(
                &scope.attributes,
                sent,
                &block.usage,
                &effect.emitters[link.parent].update.usage,
            ));
        }

        let params = scope.params.iter();
        Self {
            params: Packing::new(params.map(|param| (param.name.to_string(), param.default.ty()))),
            emitters,
            host_event: EventRecord::of_host(&scope.attributes, heard),
            events,
        }
    }

    pub fn step(&self, effect: &CheckedEffect<'_>) -> StepPlan {
        let pools = self
            .emitters
            .iter()
            .map(|plan| plan.contents.clone())
            .collect();
        StepPlan::new(
            pools,
            &self.channels(effect),
            &self.params,
            &effect.graph.host_events,
            &self.host_event.packing,
        )
    }

    fn channels(&self, effect: &CheckedEffect<'_>) -> Vec<Channel> {
        let links = effect.graph.links.iter().zip(&self.events);
        links
            .map(|(link, event)| Channel {
                parent: link.parent,
                listener: link.listener,
                record: event.packing.clone(),
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use emberwake_effect::{Diagnostics, Effect};

    use super::*;
    use crate::check::graph::Graph;
    use crate::check::scope::Scope;
    use crate::options::Keep;

    /// The plan of an emitter `e` with these `keys`, and of whatever follows them.
    fn plan(keys: &str, keep: Keep) -> Result<EffectPlan, Diagnostics> {
        let effect: Effect = format!("[[emitter]]\nname = 'e'\ncapacity = 9\n{keys}").parse()?;
        let options = Options {
            keep,
            ..Options::default()
        };
        let mut report = Diagnostics::default();
        let scope = Scope::new(&effect, &mut report);
        let graph = Graph::new(&effect, &scope, &options, &mut report);
        let checked = CheckedEffect::new(scope, graph, &mut report).ok_or(report)?;
        Ok(EffectPlan::new(&checked, &options))
    }

    fn names(packing: &Packing) -> Vec<&str> {
        packing.values().iter().map(|value| &*value.name).collect()
    }

    const MOVING: &str = "space = 'local'\ninit = ['velocity.y = 1; lifetime = 2; mass = 3']";

    #[test]
    fn a_slot_holds_what_is_read_later_with_what_changes_first() -> Result<(), Diagnostics> {
        let storage = &plan(MOVING, Keep::Needed)?.emitters[0].storage;
        assert_eq!(
            names(&storage.packing),
            ["position", "age", "velocity", "lifetime"]
        );
        assert_eq!(storage.changing_vectors, 1);
        Ok(())
    }

    #[test]
    fn the_host_can_keep_more_but_never_alive() -> Result<(), Diagnostics> {
        let storage = &plan(MOVING, Keep::Written)?.emitters[0].storage;
        assert_eq!(names(&storage.packing)[4..], ["mass", "particle_id"]);
        Ok(())
    }

    #[test]
    fn a_value_that_is_always_written_first_takes_no_memory() -> Result<(), Diagnostics> {
        for (update, stored) in [
            ("size = 1; alive = size > 0", &[][..]),
            ("if time > 1 { size = 1; } alive = size > 0", &["size"]),
            ("alive = random(0, 1) > 0.5", &["particle_id"]),
        ] {
            let plan = plan(&format!("update = ['{update}']"), Keep::Needed)?;
            assert_eq!(names(&plan.emitters[0].storage.packing), stored, "{update}");
        }
        Ok(())
    }

    #[test]
    fn an_event_carries_its_spacing_only_if_its_block_spreads_births() -> Result<(), Diagnostics> {
        let [ago, spacing, drift] = ["fx_event_ago", "fx_event_spacing", "fx_event_drift"];
        let [parent, number] = ["fx_event_parent", "fx_event_number"];
        for (block, init, record) in [
            (
                "on_death",
                "position = source.position",
                &["source.position", ago, parent, number][..],
            ),
            (
                "over_time",
                "size = source.size",
                &[ago, parent, number, spacing],
            ),
            (
                "over_time",
                "position = source.position",
                &["source.position", ago, drift, parent, number, spacing],
            ),
        ] {
            let spawn = format!("spawn = [{{ block = '{block}', emitter = 'e' }}]");
            let listener = format!("[[emitter]]\ncapacity = 9\n{spawn}\ninit = ['{init}']");
            assert_eq!(
                names(&plan(&listener, Keep::Needed)?.events[0].packing),
                record
            );
        }
        Ok(())
    }

    #[test]
    fn pixel_code_is_handed_only_what_it_reads() -> Result<(), Diagnostics> {
        let pixel = "alpha *= time + instance.scale.x + f32(frame)";
        let plan = plan(
            &format!("output = {{ draw = 'quad', pixel = '{pixel}' }}"),
            Keep::Needed,
        )?;
        let carried = &plan.emitters[0].carried[0];
        assert_eq!(names(&carried.smooth), ["instance.scale", "time"]);
        assert_eq!(names(&carried.flat), ["frame"]);
        Ok(())
    }
}
