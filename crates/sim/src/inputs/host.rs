//! The inputs that the host has set. They belong to an effect's handle and not to its blueprint, so
//! they outlast a reload.

use std::collections::HashMap;

use emberwake_compiler::Inputs;
use emberwake_gpu::{Uploader, encode};
use slotmap::SecondaryMap;
use wgpu::TextureDimension;

use crate::effects::registry::Effects;
use crate::error::Error;
use crate::handles::EffectId;
use crate::inputs::group::{Attached, Sources, StandIns};
use crate::inputs::points::Points;
use crate::inputs::scene_depth::{Scene, SceneDepth};
use crate::inputs::texture::float_view;

/// What the host feeds to blocks.
#[derive(Debug, Default)]
pub struct HostInputs {
    /// For each effect that the host loaded.
    attached: SecondaryMap<EffectId, Attached>,
    scene: Scene,
    /// Made when the first effect that has inputs is loaded.
    stand_ins: Option<StandIns>,
}

impl HostInputs {
    /// Sets or removes the buffer of points that a family of effects calls `name`.
    pub fn set_points(
        &mut self,
        effects: &mut Effects,
        effect: EffectId,
        name: &str,
        points: Option<Points>,
    ) -> Result<(), Error> {
        check_name(effects, effect, "buffer of points", name, |inputs| {
            inputs.points.as_slice()
        })?;
        let points = points.filter(|points| !points.is_empty());
        let present = self.attached[effect].points.get(name);
        if present.map(|bound| &bound.points) == points.as_ref() {
            return Ok(());
        }
        let bound = points
            .map(|points| points.bind(effects.gpu(), name))
            .transpose()?;
        self.replace(effects, effect, name, bound, |attached| {
            &mut attached.points
        })
    }

    /// Sets or removes the 3D texture that a family of effects calls `name`.
    pub fn set_volume(
        &mut self,
        effects: &mut Effects,
        effect: EffectId,
        name: &str,
        texture: Option<&wgpu::Texture>,
    ) -> Result<(), Error> {
        check_name(effects, effect, "3D texture", name, |inputs| {
            &inputs.volumes
        })?;
        let what = format!("`{name}`");
        let view = |texture| float_view(effects.gpu(), &what, texture, TextureDimension::D3, 2);
        let view = texture.map(view).transpose()?;
        self.replace(effects, effect, name, view, |attached| {
            &mut attached.volumes
        })
    }

    /// Sets or removes the depth that every effect reads.
    pub fn set_scene_depth(
        &mut self,
        effects: &mut Effects,
        depth: Option<SceneDepth>,
    ) -> Result<(), Error> {
        let uniform = match &depth {
            Some(depth) => depth.uniform()?,
            None => Scene::default().uniform,
        };
        let texture = depth.as_ref().map(|depth| &depth.texture);
        if self.scene.view.as_ref().map(wgpu::TextureView::texture) == texture {
            self.scene.is_changed |= self.scene.uniform != uniform;
            self.scene.uniform = uniform;
            return Ok(());
        }
        let what = "the scene's depth";
        let view = |texture| float_view(effects.gpu(), what, texture, TextureDimension::D2, 3);
        let scene = Scene {
            view: texture.map(view).transpose()?,
            uniform,
            is_changed: true,
        };
        let earlier = std::mem::replace(&mut self.scene, scene);
        let outcome = self.bind_all(effects);
        if outcome.is_err() {
            self.scene = earlier;
            self.bind_all(effects).ok();
        }
        outcome
    }

    /// If the device refuses the new value, the old one stays.
    fn replace<T>(
        &mut self,
        effects: &mut Effects,
        effect: EffectId,
        name: &str,
        value: Option<T>,
        map: fn(&mut Attached) -> &mut HashMap<String, T>,
    ) -> Result<(), Error> {
        let put = |attached: &mut Attached, value: Option<T>| match value {
            Some(value) => map(attached).insert(name.to_owned(), value),
            None => map(attached).remove(name),
        };
        let earlier = put(&mut self.attached[effect], value);
        let outcome = self.bind(effects, effect);
        if outcome.is_err() {
            put(&mut self.attached[effect], earlier);
            self.bind(effects, effect).ok();
        }
        outcome
    }

    fn bind_all(&mut self, effects: &mut Effects) -> Result<(), Error> {
        for effect in self.attached.keys().collect::<Vec<_>>() {
            self.bind(effects, effect)?;
        }
        Ok(())
    }

    /// Makes the bind groups of a family of effects anew. One that the device refuses stays as it
    /// was.
    pub(crate) fn bind(&mut self, effects: &mut Effects, effect: EffectId) -> Result<(), Error> {
        let attached = self
            .attached
            .entry(effect)
            .ok_or(Error::Stale("effect"))?
            .or_default();
        for member in effects.family(effect) {
            let blueprint = &mut effects.loaded[member].blueprint;
            let gpu = &blueprint.common.gpu;
            for (emitter, compiled) in blueprint
                .emitters
                .iter_mut()
                .zip(&blueprint.compiled.emitters)
            {
                let Some(group) = &mut emitter.inputs else {
                    continue;
                };
                let stand_ins = match &mut self.stand_ins {
                    Some(stand_ins) => stand_ins,
                    none => none.insert(StandIns::new(gpu)?),
                };
                let sources = Sources {
                    attached,
                    scene: &self.scene,
                    stand_ins,
                };
                group.bind(gpu, &emitter.label, &compiled.inputs, &sources)?;
            }
        }
        Ok(())
    }

    pub(crate) fn forget(&mut self, effect: EffectId) {
        self.attached.remove(effect);
    }

    pub(crate) fn forget_uploads(&mut self) {
        self.scene.is_changed = true;
    }

    pub(crate) fn upload(&mut self, uploader: &mut Uploader, encoder: &mut wgpu::CommandEncoder) {
        if let Some(stand_ins) = &self.stand_ins
            && std::mem::take(&mut self.scene.is_changed)
        {
            uploader.write(encoder, &stand_ins.scene, 0, &encode(&self.scene.uniform));
        }
    }
}

/// Fails unless an emitter of the family has `name` among its `names`.
fn check_name(
    effects: &Effects,
    effect: EffectId,
    kind: &'static str,
    name: &str,
    names: fn(&Inputs) -> &[String],
) -> Result<(), Error> {
    effects.check_own(effect)?;
    let mut known = Vec::new();
    for member in effects.family(effect) {
        for emitter in &effects.compiled(member)?.emitters {
            known.extend(names(&emitter.inputs).iter().map(String::as_str));
        }
    }
    if !known.contains(&name) {
        return Err(Error::unknown(kind, name, known));
    }
    Ok(())
}
