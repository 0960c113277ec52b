//! What decides whether an instance is seen, and how much of it there is.

/// The mask of an instance or a camera that has not been given one.
pub const DEFAULT_MASK: u64 = 1;

/// What `[detail]` and the budget have made of an instance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DetailState {
    /// The share of its births that it has, from 0 to 1.
    pub level: f32,
    /// Whether it is beyond its effect's `cull_distance` or `max_instances`.
    pub is_culled: bool,
    /// Whether it has given up its particles and their memory.
    pub is_asleep: bool,
}

/// What an instance has in common with its children, and the GPU is told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sight {
    pub mask: u64,
    pub is_hidden: bool,
    pub is_culled: bool,
    pub level: f32,
    /// The particles past which none of its emitters has births.
    pub allowance: u32,
}

impl Default for Sight {
    fn default() -> Self {
        Self {
            mask: DEFAULT_MASK,
            is_hidden: false,
            is_culled: false,
            level: 1.0,
            allowance: u32::MAX,
        }
    }
}

/// How far an instance's shapes reach from its position, and the scale at which they did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Radius {
    pub units: f32,
    pub scale: f32,
}

impl Radius {
    /// Forces do not shrink with an instance, so a smaller one is given as much.
    pub fn at(self, scale: f32) -> f32 {
        self.units * (scale / self.scale).max(1.0)
    }
}

/// What is kept of an instance that the host made, to decide its [`Sight`] and its sleep.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Watch {
    /// The level that `[detail]` gives it, and the share of that which the budget leaves.
    pub level: f32,
    pub share: f32,
    pub allowance: u32,
    /// The part of the budget that it keeps from less important ones.
    pub claim: f32,
    pub is_culled: bool,
    /// The engine's seconds since a camera saw it.
    pub unseen: f32,
    /// The largest that has been measured, and its own seconds since that grew by much.
    pub radius: Option<Radius>,
    pub steady: f32,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            level: 1.0,
            share: 1.0,
            allowance: u32::MAX,
            claim: 0.0,
            is_culled: false,
            unseen: 0.0,
            radius: None,
            steady: 0.0,
        }
    }
}

impl Watch {
    /// The seconds after which a radius that has not grown is trusted.
    const SETTLING: f32 = 1.0;
    /// The growth that does not count.
    const LEEWAY: f32 = 1.1;

    /// Takes in what was `measured` in a frame of `seconds`.
    pub fn measure(&mut self, measured: Option<Radius>, seconds: f32) {
        self.steady += seconds;
        if let Some(measured) = measured
            && (self.radius).is_none_or(|known| measured.units > known.at(measured.scale))
        {
            self.radius = Some(Radius {
                units: Self::LEEWAY * measured.units,
                ..measured
            });
            self.steady = 0.0;
        }
    }

    pub fn settled_radius(&self) -> Option<Radius> {
        self.radius.filter(|_| self.steady >= Self::SETTLING)
    }
}

/// All that a camera needs to know of an instance. Those of sleepers lie side by side, because
/// every `prepare` goes through them.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
    pub position: glam::Vec3,
    /// The largest channel of its scale.
    pub scale: f32,
    /// Its own so far, and whether that has stopped growing.
    pub radius: Option<Radius>,
    pub is_settled: bool,
    /// Whether the host has set a param on it, which may make it unlike its effect's others.
    pub has_own_params: bool,
    /// How far its beams run.
    pub span: f32,
    /// It is 0 while the instance has nothing to show.
    pub mask: u64,
}

impl Spot {
    /// How far it may reach, given the `usual` radius of its effect's instances.
    pub fn reach(&self, usual: Option<Radius>) -> f32 {
        let own = self.radius.map_or(0.0, |radius| radius.at(self.scale));
        let usual = usual.filter(|_| !self.has_own_params);
        match usual.map(|radius| radius.at(self.scale)) {
            _ if self.is_settled => own,
            Some(usual) if own <= usual => usual,
            _ => f32::INFINITY,
        }
    }
}
