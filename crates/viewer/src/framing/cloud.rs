//! Where a sample of an effect's particles is.

use anyhow::{Context, Result};
use emberwake::{EmitterSnapshot, Engine, InstanceId, Transform};
use emberwake_effect::{Emitter, Output, Space, Type};
use glam::{Mat3, Vec3};

use super::bounds::Bounds;
use crate::headless::Headless;

/// The slots of each emitter, and the instances, that stand for them all.
const SAMPLED_SLOTS: u32 = 2048;
const SAMPLED_INSTANCES: usize = 16;

/// Points along a camera's axes, and the box around most of each emitter's.
pub(super) struct Cloud {
    pub points: Vec<Vec3>,
    pub bounds: Bounds,
}

/// The first few of `family` and of their child effects' instances.
pub(super) fn sampled_family(fx: &Engine, mut family: Vec<InstanceId>) -> Result<Vec<InstanceId>> {
    for index in 0..SAMPLED_INSTANCES {
        let Some(&id) = family.get(index) else { break };
        family.splice(index + 1..index + 1, fx.children(id)?);
    }
    family.truncate(SAMPLED_INSTANCES);
    Ok(family)
}

impl Cloud {
    /// `None` if no particle that is drawn is alive.
    pub fn of(
        gpu: &Headless,
        fx: &mut Engine,
        roots: Vec<InstanceId>,
        axes: Mat3,
    ) -> Result<Option<Self>> {
        let mut all = Vec::new();
        let mut boxes = Vec::new();
        for id in sampled_family(fx, roots)? {
            let mut pending = gpu.submit(|encoder| fx.snapshot(encoder, id, SAMPLED_SLOTS))??;
            let snapshot = pending.try_take()?.context("the GPU sent no particles")?;
            for emitter in &snapshot.emitters {
                let points = points(emitter, fx.transform(id)?, fx.target(id)?, axes.transpose());
                boxes.extend(Bounds::around_most(&points));
                all.extend(points);
            }
        }
        Ok(boxes.into_iter().reduce(Bounds::union).map(|bounds| Self {
            points: all,
            bounds,
        }))
    }
}

/// Points that an emitter's outputs reach, taken from the world by `to_axes`.
fn points(
    snapshot: &EmitterSnapshot,
    transform: Transform,
    target: Vec3,
    to_axes: Mat3,
) -> Vec<Vec3> {
    let Emitter { outputs, space, .. } = &snapshot.compiled().emitter;
    let to_world = if *space == Space::Local {
        transform
    } else {
        Transform::IDENTITY
    };
    let mut points = Vec::new();
    for particle in snapshot.particles().filter(|_| !outputs.is_empty()) {
        let vector = |name: &str| -> Option<Vec3> {
            let value = particle.get(name)?.convert(Type::Vec3)?;
            Some(Vec3::from_slice(bytemuck::cast_slice(value.words())))
        };
        let corner = vector("size").unwrap_or(Vec3::splat(0.1)).with_z(0.0) / 2.0;
        let center = to_axes * to_world.point(vector("position").unwrap_or_default());
        points.extend([center - corner, center + corner]);
        if outputs.iter().any(Output::spans_instance_and_target) {
            points.extend([to_axes * transform.translation, to_axes * target]);
        }
    }
    points.retain(|point| point.abs().cmplt(Vec3::splat(1e12)).all());
    points
}
