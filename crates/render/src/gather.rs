//! Making a view's jobs, from the simulation's pools and the host's choices.

use emberwake_effect::output::Blend;
use emberwake_effect::primitives::Traits;
use emberwake_effect::{Origin, Output};
use emberwake_sim::{EffectId, PoolView, Simulation, groups_to_visit};
use glam::Vec4;
use slotmap::SecondaryMap;

use crate::gpu_data::{FxJob, JobFlags};
use crate::host::HostChoices;
use crate::job::{Job, JobObjects, OutputId};
use crate::listing::Listing;
use crate::loaded::{LoadedEffect, LoadedOutput};
use crate::passes::list::Teams;
use crate::pictures::AtlasView;
use crate::schedule::Schedule;
use crate::selection::Phase;
use crate::shared::Shared;
use crate::view_id::ViewId;

/// What the jobs of one view have in common.
pub(crate) struct Gatherer<'a> {
    pub shared: &'a Shared,
    pub atlas: AtlasView,
    pub choices: &'a HostChoices,
    pub view: ViewId,
    pub has_color: bool,
    /// Whether the target's test fails at equal depth, so that what is drawn first stays.
    pub first_covers: bool,
}

impl Gatherer<'_> {
    /// Adds a job for each output of each pool that the view draws.
    pub fn gather(
        &self,
        simulation: &Simulation,
        effects: &mut SecondaryMap<EffectId, LoadedEffect>,
        schedule: &mut Schedule,
    ) {
        for pool in simulation.pools() {
            if self.choices.hidden.contains(pool.compiled().name()) {
                continue;
            }
            let effect = effects.get_mut(pool.id);
            let Some(outputs) = effect.and_then(|effect| effect.emitters.get_mut(pool.emitter))
            else {
                continue;
            };
            for (index, loaded) in outputs.iter_mut().enumerate() {
                if let Some((job, objects)) = self.job(&pool, index, loaded) {
                    schedule.add(job, objects);
                }
            }
        }
    }

    /// `None` if the output has no pipeline for this view.
    fn job(
        &self,
        pool: &PoolView<'_>,
        index: usize,
        loaded: &mut LoadedOutput,
    ) -> Option<(Job, JobObjects)> {
        let (pictures, choices) = (&self.shared.pictures, self.choices);
        let emitter = pool.compiled();
        let compiled = &emitter.outputs[index];
        let output = &compiled.output;
        let (material, primitive) = (&output.material, output.primitive());

        let is_plain = emitter.emitter.origin == Origin::Plain;
        let overrides = choices.overrides.get(&pool.id).filter(|_| is_plain);
        let replacement = overrides.and_then(|overrides| overrides.texture.as_ref());
        let hosted = replacement.or_else(|| choices.textures.get(material.host_texture.as_ref()?));
        let appearance = &mut loaded.appearance;
        let surface = appearance.surface(pictures, &self.atlas, compiled, self.view, hosted)?;

        let mesh = loaded.mesh.as_ref();
        let listing = Listing::of(emitter, compiled, self.has_color);
        let mut data = FxJob {
            flags: flags(output).bits(),
            tint: overrides.map_or(Vec4::ONE, |overrides| overrides.tint),
            mesh_reach: mesh.map_or(0.0, |mesh| mesh.reach),
            ..self.job_data(pool, output, &listing)
        };
        surface.describe(&mut data, choices.fast_paths);
        if self.first_covers && material.blend == Blend::Opaque {
            data.flags |= JobFlags::FIRST_COVERS.bits();
        }
        let slots = u64::from(emitter.contents.slots()) * u64::from(pool.awake_rows);
        let particles = pool.expected_alive.unwrap_or(slots).min(slots);
        let job = Job {
            data,
            output: OutputId {
                effect: pool.id,
                emitter: pool.emitter,
                output: index,
            },
            pool: pool.part,
            phase: self.phase(emitter.name(), output),
            paint: surface.paint,
            listing,
            is_shared: surface.is_shared,
            is_measured: primitive.traits.contains(Traits::MEASURED_LENGTH)
                && output.geometry.birth_tiling_size.is_some(),
            mesh: mesh.map(|mesh| mesh.size).unwrap_or_default(),
            expected: particles * u64::from(listing.slot_places),
            objects: 0,
            batch: 0,
        };
        let objects = JobObjects {
            kernel: loaded.kernel(&surface.paint.style)?,
            pool: pool.bind_group.clone(),
            own: surface.own,
            mixed: surface.mixed,
            mesh: mesh.map(|mesh| mesh.binding(surface.paint.style.reads_only_positions())),
        };
        Some((job, objects))
    }

    fn phase(&self, emitter: &str, Output { material, .. }: &Output) -> Phase {
        let layer = self.choices.layers.get(emitter);
        Phase {
            is_transparent: self.has_color && material.blend != Blend::Opaque,
            layer: layer.copied().unwrap_or(material.layer),
            is_additive: material.blend == Blend::Add && !material.sorted,
        }
    }

    /// The fields that follow from the pool and from the output's own settings.
    fn job_data(&self, pool: &PoolView<'_>, output: &Output, listing: &Listing) -> FxJob {
        let gpu = &self.shared.gpu;
        let emitter = pool.compiled();
        let (material, primitive) = (&output.material, output.primitive());
        let groups = emitter.contents.groups();
        let in_use = groups_to_visit(pool.expected_groups, groups, 16);
        let teams = Teams::new(
            primitive.walk,
            pool.awake_rows,
            groups,
            in_use,
            gpu.is_software,
        );
        let mut data = FxJob {
            row_places: (32 * groups).saturating_mul(listing.slot_places),
            rows: pool.awake_rows,
            teams: teams.count,
            tile: teams.tile,
            lanes: gpu.team_lanes(),
            shape_vectors: primitive.shape_vectors,
            particle_scale: emitter.emitter.particle_scale.into(),
            sort_bias: material.sort_bias,
            alpha_clip: material.alpha_clip.unwrap_or(0.0),
            trail_seconds: output.history().map_or(0.0, |history| history.seconds),
            ..FxJob::default()
        };
        if self.has_color {
            data.near_fade = material.near_fade.unwrap_or_default().into();
            data.soft = material.soft.unwrap_or_default();
        }
        // What is drawn whole or not at all cannot be made fainter, so only the rest is widened.
        // In a shadow map the rest counts where it is at least half opaque.
        if material.blend != Blend::Opaque && material.alpha_clip.is_none() {
            if self.has_color {
                data.min_pixels = output.geometry.min_pixels;
            } else {
                data.alpha_clip = 0.5;
            }
        }
        data
    }
}

fn flags(output: &Output) -> JobFlags {
    let (material, traits) = (&output.material, output.primitive().traits);
    let mut flags = match material.blend {
        Blend::Add => JobFlags::ADD,
        Blend::Premultiplied => JobFlags::PREMULTIPLIED,
        Blend::Opaque => JobFlags::OPAQUE,
        Blend::Alpha | Blend::Multiply => JobFlags::empty(),
    };
    let is_cylinder = traits.contains(Traits::CYLINDER_NORMALS);
    flags.set(JobFlags::LIT, material.lit);
    flags.set(JobFlags::BLENDS_FRAMES, material.frame_blend);
    flags.set(JobFlags::MITRES, traits.contains(Traits::MITRED_JOINTS));
    flags.set(JobFlags::CYLINDER, is_cylinder);
    flags
}
