//! The engine's views, and what the host decides about drawing.

use emberwake_render::{
    Camera, FastPaths, Light, MaterialOverride, Selection, Target, ViewId, ViewReport,
};
use emberwake_sim::{EffectId, Error};

use crate::Engine;

impl Engine {
    /// Adds a view, which is one camera's picture of all effects, and builds its pipelines for
    /// those that are loaded.
    pub fn add_view(&mut self, target: Target) -> Result<ViewId, Error> {
        let view = self.renderer.add_view(&self.simulation, target)?;
        self.simulation.population.lookouts.add_view();
        Ok(view)
    }

    /// Removes a view, and frees its memory.
    pub fn remove_view(&mut self, view: ViewId) -> Result<(), Error> {
        self.renderer.remove_view(view)?;
        let lookouts = &mut self.simulation.population.lookouts;
        lookouts.remove_view(view.number());
        Ok(())
    }

    /// Records the kernels that run the output blocks, cull and sort for one view. Call it after
    /// `simulate`, and before the pass in which the view is drawn. It changes no particle, but
    /// wakes the sleeping instances that it sees.
    ///
    /// If anything is missing from the picture, [`Engine::view_report`] says why.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: ViewId,
        camera: &Camera<'_>,
    ) {
        self.renderer
            .prepare(&mut self.simulation, encoder, view, camera);
    }

    /// Draws what the view's last `prepare` listed: opaque outputs, then layer by layer the blended
    /// and the additive.
    ///
    /// It sets the pass's pipeline, bind groups 0 to 2, index buffer and vertex buffer 0, and does
    /// not put them back.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, view: ViewId) {
        self.draw_only(pass, view, Selection::ALL);
    }

    /// As [`Engine::draw`], for the opaque outputs, the transparent ones, or some layers.
    pub fn draw_only(&self, pass: &mut wgpu::RenderPass<'_>, view: ViewId, selection: Selection) {
        self.renderer.draw(pass, view, selection);
    }

    /// How the view's last `prepare` went. Once the GPU has finished that frame, it also counts the
    /// shapes that found no room in it.
    pub fn view_report(&self, view: ViewId) -> Result<&ViewReport, Error> {
        self.renderer.view_report(view)
    }

    /// Hides or shows every emitter of this name, in all effects, from the next `prepare` on. It is
    /// still simulated.
    pub fn set_hidden(&mut self, emitter: &str, hidden: bool) {
        self.renderer.set_hidden(emitter, hidden);
    }

    /// Moves the outputs of every emitter of this name to a layer, or with `None` back to their
    /// own, from the next `prepare` on.
    pub fn set_layer(&mut self, emitter: &str, layer: Option<u8>) {
        self.renderer.set_layer(emitter, layer);
    }

    /// Sets the light that shades meshes, and other outputs that are `lit`.
    pub fn set_light(&mut self, light: Light) -> Result<(), Error> {
        self.renderer.set_light(light)
    }

    /// Supplies the texture that outputs name in `host_texture`, or with `None` gives them their
    /// own pictures back. It must be two-dimensional and filterable.
    pub fn set_texture(
        &mut self,
        name: &str,
        texture: Option<&wgpu::TextureView>,
    ) -> Result<(), Error> {
        self.renderer.set_texture(&self.simulation, name, texture)
    }

    /// Overrides the texture and the tint of an effect's plain emitters. It outlasts a reload.
    /// The first override that has a texture may build pipelines.
    pub fn set_material(
        &mut self,
        effect: EffectId,
        material: MaterialOverride,
    ) -> Result<(), Error> {
        self.renderer
            .set_material(&self.simulation, effect, material)
    }

    /// Allows or forbids the renderer's short cuts. All are allowed at first, except splatting on
    /// a GPU that blends on chip.
    pub fn set_fast_paths(&mut self, fast_paths: FastPaths) {
        self.renderer.set_fast_paths(fast_paths);
    }
}
