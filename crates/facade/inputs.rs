//! What the host feeds to blocks.

use emberwake_sim::{EffectId, Error, Points, SceneDepth};

use crate::engine::Engine;

impl Engine {
    /// Gives the `points` blocks of an effect and its child effects the buffer that they call
    /// `name`, for all instances. `None` takes it away. Writing to the buffer needs no further
    /// call.
    pub fn set_points(
        &mut self,
        effect: EffectId,
        name: &str,
        points: Option<Points>,
    ) -> Result<(), Error> {
        let effects = &mut self.simulation.population.effects;
        self.simulation
            .inputs
            .set_points(effects, effect, name, points)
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
        let effects = &mut self.simulation.population.effects;
        self.simulation
            .inputs
            .set_volume(effects, effect, name, texture)
    }

    /// Gives `collide_depth` in every effect the depth that it reads in the steps that follow. Call
    /// it again when the camera has moved, with the matrix that the texture's present contents were
    /// drawn with. `None` takes it away.
    pub fn set_scene_depth(&mut self, depth: Option<SceneDepth>) -> Result<(), Error> {
        let effects = &mut self.simulation.population.effects;
        self.simulation.inputs.set_scene_depth(effects, depth)
    }
}
