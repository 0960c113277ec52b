//! The calls by which the host changes how effects look.

use emberwake_effect::output::Filter;
use emberwake_sim::{EffectId, Error, Simulation};

use crate::host::{FastPaths, Light, MaterialOverride};
use crate::renderer::Renderer;

impl Renderer {
    /// Hides or shows every emitter of this name, in all effects.
    pub fn set_hidden(&mut self, emitter: &str, hidden: bool) {
        if !hidden {
            self.choices.hidden.remove(emitter);
        } else if !self.choices.hidden.contains(emitter) {
            self.choices.hidden.insert(emitter.into());
        }
    }

    /// Moves the outputs of every emitter of this name to a layer, or with `None` back to their
    /// own.
    pub fn set_layer(&mut self, emitter: &str, layer: Option<u8>) {
        match layer {
            Some(layer) => self.choices.layers.insert(emitter.into(), layer),
            None => self.choices.layers.remove(emitter),
        };
    }

    /// Sets the light of the outputs that are `lit`.
    pub fn set_light(&mut self, light: Light) -> Result<(), Error> {
        if !(light.direction.is_finite() && light.color.is_finite() && light.ambient.is_finite()) {
            return Err(Error::Invalid(format!(
                "a light must be finite, but is {light:?}"
            )));
        }
        self.choices.light = light;
        Ok(())
    }

    /// Allows or forbids the short cuts.
    pub fn set_fast_paths(&mut self, fast_paths: FastPaths) {
        self.choices.fast_paths = fast_paths;
    }

    /// Supplies or withdraws the texture that outputs name in `host_texture`.
    pub fn set_texture(
        &mut self,
        simulation: &Simulation,
        name: &str,
        texture: Option<&wgpu::TextureView>,
    ) -> Result<(), Error> {
        self.check_texture(simulation, texture)?;
        match texture {
            Some(texture) => self.choices.textures.insert(name.into(), texture.clone()),
            None => self.choices.textures.remove(name),
        };
        Ok(())
    }

    /// Overrides the materials of an effect's plain emitters.
    pub fn set_material(
        &mut self,
        simulation: &Simulation,
        effect: EffectId,
        material: MaterialOverride,
    ) -> Result<(), Error> {
        simulation.compiled(effect)?;
        self.check_texture(simulation, material.texture.as_ref())?;
        if !material.tint.is_finite() {
            return Err(Error::Invalid(format!(
                "a tint must be finite, but is {}",
                material.tint
            )));
        }
        let is_first_texture = material.texture.is_some() && !self.choices.overrides_textures();
        let before = self.choices.overrides.insert(effect, material);
        if is_first_texture && let Err(error) = self.complete_effects() {
            let before = before.unwrap_or_default();
            self.choices.overrides.insert(effect, before);
            self.publish_needs();
            return Err(error);
        }
        Ok(())
    }

    /// Fails unless a sampler can filter the texture.
    fn check_texture(
        &mut self,
        simulation: &Simulation,
        texture: Option<&wgpu::TextureView>,
    ) -> Result<(), Error> {
        if let Some(texture) = texture {
            let shared = self.shared(simulation)?;
            let bind = || shared.pictures.bind_hosted(texture, None, Filter::Linear);
            shared.gpu.guarded(bind)?;
        }
        Ok(())
    }
}
