//! What the host gives to blocks: buffers of points, 3D textures and the scene's depth.
//!
//! They belong to an effect's handle and not to its blueprint, so they outlast a reload.

mod group;
mod points;
mod scene_depth;

use std::collections::HashMap;

use emberwake_compiler::{CompiledEmitter, Inputs};
use slotmap::SecondaryMap;

pub(crate) use self::group::InputGroup;
use self::group::{Sources, StandIns};
use self::points::BoundPoints;
pub use self::points::Points;
use self::scene_depth::Scene;
pub use self::scene_depth::SceneDepth;
use crate::loaded::{Blueprint, LoadedEmitter};
use crate::received::Receiver;
use crate::{EffectId, Error, Gpu, Simulation, Uploader};

/// What the host has set on one loaded effect, for it and its child effects, and what it receives
/// from it.
#[derive(Debug, Default)]
pub(crate) struct Attached {
    points: HashMap<String, BoundPoints>,
    volumes: HashMap<String, wgpu::TextureView>,
    pub receivers: Vec<Receiver>,
}

#[derive(Debug, Default)]
pub(crate) struct HostInputs {
    /// For each effect that the host loaded.
    pub attached: SecondaryMap<EffectId, Attached>,
    scene: Scene,
    /// Made when the first effect that has inputs is loaded.
    stand_ins: Option<StandIns>,
}

impl HostInputs {
    pub fn upload(
        &mut self,
        uploader: &mut Uploader,
        encoder: &mut wgpu::CommandEncoder,
        were_lost: bool,
    ) {
        if let Some(stand_ins) = &self.stand_ins
            && (std::mem::take(&mut self.scene.is_changed) || were_lost)
        {
            uploader.write(
                encoder,
                &stand_ins.scene,
                0,
                bytemuck::bytes_of(&self.scene.uniform),
            );
        }
    }
}

impl Simulation {
    /// Gives the `points` blocks of an effect and its child effects the buffer that they call
    /// `name`, for all instances. `None` takes it away. Writing to the buffer needs no further
    /// call.
    pub fn set_points(
        &mut self,
        effect: EffectId,
        name: &str,
        points: Option<Points>,
    ) -> Result<(), Error> {
        self.check_input_name(effect, "buffer of points", name, |inputs| {
            inputs.points.as_slice()
        })?;
        let points = points.filter(|points| !points.is_empty());
        if self.inputs.attached[effect]
            .points
            .get(name)
            .map(|bound| &bound.points)
            == points.as_ref()
        {
            return Ok(());
        }
        let bound = points
            .map(|points| points.bind(self.gpu(), name))
            .transpose()?;
        self.replace_input(effect, name, bound, |attached| &mut attached.points)
    }

    /// Gives the blocks of an effect and its child effects the 3D texture that they call `name`,
    /// for all instances. `None` takes it away. Writing to the texture needs no further call.
    ///
    /// It needs `TEXTURE_BINDING`, a format that shaders read as floats, and at least 2 texels
    /// along each axis.
    pub fn set_volume(
        &mut self,
        effect: EffectId,
        name: &str,
        texture: Option<&wgpu::Texture>,
    ) -> Result<(), Error> {
        self.check_input_name(effect, "3D texture", name, |inputs| &inputs.volumes)?;
        let view = texture
            .map(|texture| {
                float_view(
                    self.gpu(),
                    &format!("`{name}`"),
                    texture,
                    wgpu::TextureDimension::D3,
                    2,
                )
            })
            .transpose()?;
        self.replace_input(effect, name, view, |attached| &mut attached.volumes)
    }

    fn check_input_name(
        &self,
        effect: EffectId,
        kind: &'static str,
        name: &str,
        names: fn(&Inputs) -> &[String],
    ) -> Result<(), Error> {
        self.check_own(effect)?;
        let family = self.effect_family(effect);
        let emitters = family
            .iter()
            .flat_map(|&member| &self.effects[member].blueprint.compiled.emitters);
        let known = emitters
            .flat_map(|emitter| names(&emitter.inputs))
            .map(String::as_str);
        if known.clone().any(|known| known == name) {
            Ok(())
        } else {
            Err(Error::unknown(kind, name, known))
        }
    }

    /// If the device refuses the new value, the old one stays.
    fn replace_input<T>(
        &mut self,
        effect: EffectId,
        name: &str,
        value: Option<T>,
        map: fn(&mut Attached) -> &mut HashMap<String, T>,
    ) -> Result<(), Error> {
        let put = |simulation: &mut Self, value: Option<T>| -> (Option<T>, Result<(), Error>) {
            let values = map(&mut simulation.inputs.attached[effect]);
            let earlier = values.remove(name);
            values.extend(value.map(|value| (name.to_owned(), value)));
            (earlier, simulation.bind_inputs(effect))
        };
        let (earlier, outcome) = put(self, value);
        outcome.inspect_err(|_| drop(put(self, earlier)))
    }

    /// Readies an effect that has just been loaded.
    pub(crate) fn attach(&mut self, effect: EffectId) -> Result<(), Error> {
        let receivers = Receiver::all_of(self.gpu(), &self.effects[effect].blueprint)?;
        self.inputs.attached.insert(
            effect,
            Attached {
                receivers,
                ..Attached::default()
            },
        );
        self.bind_inputs(effect)
            .inspect_err(|_| drop(self.inputs.attached.remove(effect)))
    }

    /// Binds what `effect` has to the version that it has taken over from `fresh`. Events on their
    /// way still arrive.
    pub(crate) fn reattach(&mut self, effect: EffectId, fresh: EffectId) -> Result<(), Error> {
        if let Some([kept, new]) = self.inputs.attached.get_disjoint_mut([effect, fresh]) {
            Receiver::carry_over(&mut kept.receivers, std::mem::take(&mut new.receivers));
        }
        self.bind_inputs(effect)
    }

    /// Makes the bind groups of an effect and its child effects anew. One that the device refuses
    /// stays as it was.
    fn bind_inputs(&mut self, effect: EffectId) -> Result<(), Error> {
        for member in self.effect_family(effect) {
            let Blueprint {
                compiled, emitters, ..
            } = &mut self.effects[member].blueprint;
            for (
                LoadedEmitter {
                    label,
                    inputs: group,
                    ..
                },
                emitter,
            ) in emitters.iter_mut().zip(&compiled.emitters)
            {
                let Some(group) = group else { continue };
                let stand_ins = match &mut self.inputs.stand_ins {
                    Some(stand_ins) => stand_ins,
                    none => none.insert(StandIns::new(&self.resources.gpu)?),
                };
                let sources = Sources {
                    attached: &self.inputs.attached[effect],
                    scene: &self.inputs.scene,
                    stand_ins,
                };
                group.bind(&self.resources.gpu, label, emitter, &sources)?;
            }
        }
        Ok(())
    }
}

/// A view of a texture of the host's, which messages call `what`, if a shader can read it as
/// floats.
fn float_view(
    gpu: &Gpu,
    what: &str,
    texture: &wgpu::Texture,
    dimension: wgpu::TextureDimension,
    least_side: u32,
) -> Result<wgpu::TextureView, Error> {
    use wgpu::{TextureAspect, TextureSampleType};
    let (format, size) = (texture.format(), texture.size());
    let aspect = if format.has_depth_aspect() {
        TextureAspect::DepthOnly
    } else {
        TextureAspect::All
    };
    let is_3d = dimension == wgpu::TextureDimension::D3;
    let need = if texture.dimension() != dimension || (!is_3d && size.depth_or_array_layers > 1) {
        Some(
            if is_3d {
                "be a 3D texture"
            } else {
                "be a 2D texture with one layer"
            }
            .into(),
        )
    } else if !texture
        .usage()
        .contains(wgpu::TextureUsages::TEXTURE_BINDING)
    {
        Some("have the usage TEXTURE_BINDING".into())
    } else if !matches!(
        format.sample_type(Some(aspect), None),
        Some(TextureSampleType::Float { .. } | TextureSampleType::Depth)
    ) {
        Some(format!(
            "have a format that shaders read as floats, not {format:?}"
        ))
    } else if size.width.min(size.height) < least_side
        || (is_3d && size.depth_or_array_layers < least_side)
    {
        Some(format!("have at least {least_side} texels along each axis"))
    } else {
        None
    };
    if let Some(need) = need {
        return Err(Error::Invalid(format!(
            "the texture for {what} must {need}"
        )));
    }
    Ok(gpu.guarded(|| {
        texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some("emberwake input"),
            aspect,
            ..Default::default()
        })
    })?)
}
