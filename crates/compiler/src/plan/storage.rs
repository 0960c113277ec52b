//! Decides what an update does by itself, and which attributes take memory.

use std::collections::BTreeSet;

use emberwake_effect::{Emitter, Implicit, Output, Space, Type};

use crate::check::analysis::{Body, Checked};
use crate::check::outputs::drawn_attributes;
use crate::check::scope::Scope;
use crate::check::usage::{Access, Usage};
use crate::library::attributes::{Attribute, Spatial, TRAIL_ATTRIBUTES};
use crate::plan::packing::Packing;

pub(crate) type Names = BTreeSet<String>;
pub(crate) type Values = Vec<(String, Type)>;

fn names<'a>(names: impl IntoIterator<Item = &'a str>) -> Names {
    names.into_iter().map(str::to_owned).collect()
}

/// What happens to an emitter's attributes, whether or not they are stored.
pub(crate) struct Behaviour {
    /// The implied parts of the update that run.
    pub implied: Implicit,
    pub saves_old_position: bool,
    /// The attributes that init or update writes, implied writes included.
    pub written: Names,
    /// The attributes that are taken into world space at birth.
    pub transformed: Names,
    /// The attributes that an update can change.
    pub changing: Names,
    /// The attributes whose values must last from one step to the next, or to an output.
    needed: Names,
}

impl Behaviour {
    /// `read_by_others` is what children and the host read of a particle.
    pub fn new(
        scope: &Scope,
        emitter: &Emitter,
        checked: &Checked,
        read_by_others: &Names,
    ) -> Self {
        let (init, update) = (&checked.init.usage, &checked.update.usage);
        let mut after_update = read_by_others.clone();
        for (_, Body { usage, .. }) in &checked.events {
            after_update.extend(names(
                usage.names(Access::Read).chain(usage.source_members()),
            ));
        }
        let mut drawn = Names::new();
        for (output, Body { usage, .. }) in emitter.outputs.iter().zip(&checked.outputs) {
            drawn.extend(&usage.needs | &(&names(drawn_attributes(output)) - &usage.defines));
        }
        for (blocks, pixel) in checked.outputs.iter().zip(&checked.pixels) {
            drawn.extend(&pixel.usage.needs - &blocks.usage.defines);
        }
        let mut changing = names(update.names(Access::Write));
        let mut written = &changing | &names(init.names(Access::Write));
        let in_contexts =
            &written | &names(init.names(Access::Read).chain(update.names(Access::Read)));
        let read = &(&after_update | &drawn) | &names(update.names(Access::Read));
        let is_used = |name: &str| in_contexts.contains(name) || read.contains(name);

        let allowed = emitter.implicit;
        let implied = Implicit {
            velocity: allowed.velocity && in_contexts.contains("velocity"),
            angular_velocity: allowed.angular_velocity && in_contexts.contains("angular_velocity"),
            aging: allowed.aging
                && (written.contains("lifetime")
                    || read.contains("age")
                    || init.names(Access::Read).any(|name| name == "age")),
            reaping: allowed.reaping && written.contains("lifetime"),
        };
        let saves_old_position = is_used("old_position");

        // What the engine reads after the blocks needs no storage where the blocks always write it
        // first.
        let mut after_blocks = Names::new();
        for (runs, reads, writes) in [
            (implied.velocity, &["position", "velocity"][..], "position"),
            (
                implied.angular_velocity,
                &["angle", "angular_velocity"],
                "angle",
            ),
            (implied.aging, &["age"], "age"),
            (implied.reaping, &["age", "lifetime"], "alive"),
            (saves_old_position, &[], "old_position"),
        ] {
            after_blocks.extend(names(reads.iter().copied().filter(|_| runs)));
            changing.extend(runs.then(|| writes.to_owned()));
        }
        let mut needed = &(&update.needs | &after_update) | &(&after_blocks - &update.defines);
        // The kernel sets these before every update.
        needed.retain(|name| !matches!(&**name, "old_position" | "simulated_frame_fraction"));
        needed.extend(drawn);
        if saves_old_position || needed.contains("fx_travelled") {
            needed.insert("position".into());
        }
        if needed.contains("seed") || needed.contains("fx_random_state") {
            needed.insert("particle_id".into());
        }
        // These come from elsewhere: the bits, `particle_id`, and the slot.
        needed.retain(|name| !matches!(&**name, "alive" | "seed" | "particle_index_in_strip"));

        let is_transformed = |attribute: &&Attribute| match (&*attribute.name, attribute.spatial) {
            (_, Spatial::No) | ("old_position", _) => false,
            ("position", _) => true,
            ("direction" | "target_position", _) => is_used(&attribute.name),
            _ => written.contains(&attribute.name),
        };
        let in_world = scope
            .attributes
            .iter()
            .filter(|_| emitter.space == Space::World);
        let transformed = names(
            in_world
                .filter(is_transformed)
                .map(|attribute| &*attribute.name),
        );
        written.extend(changing.iter().chain(&transformed).cloned());
        written.retain(|name| scope.attribute(name).is_some());
        Self {
            implied,
            saves_old_position,
            written,
            transformed,
            changing,
            needed,
        }
    }
}

/// The layout of a slot. What an update can change comes first, so that the vectors after it are
/// written only once.
pub(crate) struct Storage {
    pub packing: Packing,
    pub changing_vectors: usize,
}

impl Storage {
    /// `kept` is what the host asks for, which is stored even if it never changes.
    pub fn new(scope: &Scope, emitter: &Emitter, behaviour: &Behaviour, kept: &Names) -> Self {
        let has_trail = emitter
            .outputs
            .iter()
            .any(|output| output.history().is_some());
        let kernel_changes = |name: &str| {
            matches!(
                name,
                "simulated_frame_fraction" | "particle_index_in_strip" | "fx_travelled"
            ) || TRAIL_ATTRIBUTES.contains(&name)
        };
        let is_stored = |attribute: &&Attribute| -> bool {
            let name: &str = &attribute.name;
            let varies =
                behaviour.written.contains(name) || attribute.is_read_only || kernel_changes(name);
            (varies && behaviour.needed.contains(name))
                || (kept.contains(name) && name != "alive")
                || (has_trail && TRAIL_ATTRIBUTES.contains(&name))
        };
        let (changing, fixed): (Values, Values) = (scope.attributes.iter().filter(is_stored))
            .map(|attribute| (attribute.name.clone(), attribute.default.ty()))
            .partition(|(name, _)| behaviour.changing.contains(name) || kernel_changes(name));
        let mut packing = Packing::new(changing);
        let changing_vectors = packing.vectors();
        packing.extend(fixed);
        Self {
            packing,
            changing_vectors,
        }
    }
}
