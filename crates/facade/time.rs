//! Stepping, and the clocks.

use emberwake_sim::{Error, InstanceId, Skip};

use crate::engine::Engine;

impl Engine {
    /// Records `seconds` of simulation into `encoder`. Call it once for each frame, however many
    /// views there are.
    ///
    /// A time of 0 changes nothing, and neither does one that is negative or NaN. Encoders must be
    /// submitted in the order in which they were recorded.
    pub fn simulate(&mut self, encoder: &mut wgpu::CommandEncoder, seconds: f64) {
        self.simulation.simulate(encoder, seconds);
    }

    /// Records the changes made since the last `simulate`, such as a kill or a move, and takes no
    /// step. The renderer does this itself; a host that reads the buffers in its own shaders can
    /// too.
    pub fn flush(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.simulation.flush(encoder);
    }

    /// Moves an instance's time ahead in the next `simulate`, as if it had played for so long.
    /// That takes at most 120 steps, however far it is.
    pub fn skip(&mut self, id: InstanceId, skip: impl Into<Skip>) -> Result<(), Error> {
        self.simulation.population.skip(id, skip.into())
    }

    /// The steps that it has taken, and the seconds that they cover.
    pub fn time(&self, id: InstanceId) -> Result<(u32, f64), Error> {
        self.simulation.population.time(id)
    }

    /// The steps that the engine has taken, and the seconds that they cover.
    pub fn global_time(&self) -> (u32, f64) {
        self.simulation.population.global_time()
    }

    /// Sets `global_time` and `global_frame` back to 0, so that a replay sees what the first run
    /// saw. Instances keep their own times.
    pub fn reset_global_time(&mut self) {
        self.simulation.population.reset_global_time();
    }
}
