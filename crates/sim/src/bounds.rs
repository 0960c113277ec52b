//! The bounds that the GPU measures, as the host reads them. `kernels/bounds.wgsl` makes them.

use emberwake_compiler::{CompiledEffect, CompiledEmitter};
use emberwake_effect::Space;
use glam::{Mat3, Vec3, Vec4};

use crate::error::Error;
use crate::gpu_data::{FxReach, FxTally};
use crate::handles::InstanceId;
use crate::instances::instance::Instance;
use crate::population::Population;

/// A box along the world's axes around what an instance has drawn in its last steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
    /// Whether it holds every shape whole. If not, an output's blocks can move or enlarge its
    /// particles without a limit that the compiler can find, and it holds only their positions.
    pub is_complete: bool,
}

impl Bounds {
    fn join(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
            is_complete: self.is_complete && other.is_complete,
        }
    }
}

impl FxReach {
    /// That of an instance whose params are `words`.
    pub(crate) fn new(effect: &CompiledEffect, emitter: &CompiledEmitter, words: &[u32]) -> Self {
        let coefficients = emitter.reach.coefficients(&effect.params, words);
        let [scaled, unscaled] = coefficients.unwrap_or_default().map(Vec4::from);
        Self {
            scaled,
            unscaled,
            is_known: coefficients.is_some().into(),
            spans: emitter.reach.spans_instance_and_target.into(),
            signature: emitter.reach.signature,
        }
    }

    /// One that serves the instances of both.
    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            scaled: self.scaled.max(other.scaled),
            unscaled: self.unscaled.max(other.unscaled),
            is_known: self.is_known & other.is_known,
            ..self
        }
    }
}

impl Population {
    /// The bounds of an instance and its children, as last heard. `None` if they had no particle.
    pub fn bounds(&self, id: InstanceId) -> Result<Option<Bounds>, Error> {
        let instance = self.instances.get(id)?;
        let loaded = &self.effects.loaded[instance.effect];
        let compiled = &loaded.blueprint.compiled;
        let mut all = Vec::new();
        for (emitter, tally) in compiled.emitters.iter().zip(loaded.tallies(instance)) {
            let reach = FxReach::new(compiled, emitter, &instance.params.words);
            all.extend(self.emitter_bounds(instance, emitter, &tally.latest, reach));
        }
        for child in &instance.children {
            all.extend(self.bounds(child.id)?);
        }
        Ok(all.into_iter().reduce(Bounds::join))
    }

    /// As `fx_may_be_in_view` works them out.
    fn emitter_bounds(
        &self,
        instance: &Instance,
        emitter: &CompiledEmitter,
        tally: &FxTally,
        reach: FxReach,
    ) -> Option<Bounds> {
        if tally.bounds[0] == 0 || tally.is_empty(emitter.contents.history.is_some()) {
            return None;
        }
        let faces = |first: usize, value: fn(u32) -> f32| {
            Vec3::from([0, 1, 2].map(|axis| value(tally.bounds[first + axis])))
        };
        let (low, high) = (faces(3, |face| from_rising(!face)), faces(0, from_rising));
        let (mut centre, mut half) = (0.5 * high + 0.5 * low, 0.5 * high - 0.5 * low);
        let transform = instance.course.to;
        if emitter.contents.space == Space::World {
            centre += self.origin.as_vec3();
        } else {
            centre = transform.point(centre);
            half = Mat3::from_quat(transform.rotation).abs() * (half * transform.scale.abs());
        }
        let (mut min, mut max) = (centre - half, centre + half);
        if reach.spans != 0 {
            min = min.min(transform.translation).min(instance.target);
            max = max.max(transform.translation).max(instance.target);
        }
        let is_complete = reach.is_known != 0 && reach.signature == tally.signature;
        let coefficients = reach.scaled * transform.largest_scale() + reach.unscaled;
        let reach = coefficients.dot(faces(6, f32::from_bits).extend(1.0));
        let margin = if is_complete { reach } else { 0.0 };
        Some(Bounds {
            min: min - margin,
            max: max + margin,
            is_complete,
        })
    }
}

/// The float that a face stands for.
fn from_rising(face: u32) -> f32 {
    f32::from_bits(if face >> 31 == 1 {
        face ^ 1 << 31
    } else {
        !face
    })
}
