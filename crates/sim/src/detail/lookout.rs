//! The cameras that views were last prepared with.

use glam::{Mat4, Vec3, Vec4, Vec4Swizzles};

use crate::instances::sight::{Radius, Spot};

/// A radius was measured at some moments only, so the sphere that is tested is this much larger.
const MARGIN: f32 = 1.25;

/// One view's camera.
#[derive(Clone, Copy, Debug)]
pub struct Lookout {
    /// They face inwards, and have unit normals or none.
    planes: [Vec4; 6],
    eye: Option<Vec3>,
    mask: u64,
}

impl Lookout {
    /// One without an `eye`, such as a light's, sees instances but does not make them near.
    pub fn new(clip_from_world: Mat4, eye: Option<Vec3>, mask: u64) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world.row(row));
        // An infinite far plane has no normal, and everything lies inside it.
        let unit = |plane: Vec4| plane / plane.xyz().length().max(1e-20);
        Self {
            planes: [w + x, w - x, w + y, w - y, z, w - z].map(unit),
            eye,
            mask,
        }
    }

    /// Whether an instance may show in it. `usual` is the radius of its effect's instances.
    pub(crate) fn sees(&self, spot: &Spot, usual: Option<Radius>) -> bool {
        let least = -MARGIN * spot.reach(usual) - spot.span;
        let is_inside = |plane: &Vec4| plane.dot(spot.position.extend(1.0)) >= least;
        self.mask & spot.mask != 0 && self.planes.iter().all(is_inside)
    }
}

#[derive(Debug)]
struct Entry {
    view: u64,
    lookout: Lookout,
    /// Whether its view has been prepared since the last frame was simulated.
    is_fresh: bool,
}

/// The cameras of the last frame that had any.
#[derive(Debug, Default)]
pub struct Lookouts {
    entries: Vec<Entry>,
    /// The views that exist. With none, nothing could wake a sleeper.
    views: usize,
}

impl Lookouts {
    /// Notes that a view has been added.
    pub fn add_view(&mut self) {
        self.views += 1;
    }

    /// Forgets a view that has been removed.
    pub fn remove_view(&mut self, view: u64) {
        self.views -= 1;
        self.entries.retain(|entry| entry.view != view);
    }

    pub(crate) fn has_views(&self) -> bool {
        self.views > 0
    }

    pub(crate) fn set(&mut self, view: u64, lookout: Lookout) {
        self.entries.retain(|entry| entry.view != view);
        self.entries.push(Entry {
            view,
            lookout,
            is_fresh: true,
        });
    }

    /// Forgets the views that were left out of a frame in which others were prepared.
    pub(crate) fn end_frame(&mut self) {
        if self.entries.iter().any(|entry| entry.is_fresh) {
            self.entries
                .retain_mut(|it| std::mem::take(&mut it.is_fresh));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn see(&self, spot: &Spot, usual: Option<Radius>) -> bool {
        self.entries.iter().any(|it| it.lookout.sees(spot, usual))
    }

    /// To the nearest eye, in the instance's own units. It is 0 while there is none.
    pub(crate) fn distance(&self, spot: &Spot) -> f32 {
        let eyes = self.entries.iter().filter_map(|entry| entry.lookout.eye);
        let squares = eyes.map(|eye| eye.distance_squared(spot.position));
        squares.reduce(f32::min).unwrap_or(0.0).sqrt() / spot.scale
    }

    /// Moves them, when the world's origin shifts.
    pub(crate) fn shift(&mut self, offset: Vec3) {
        for Entry { lookout, .. } in &mut self.entries {
            lookout.eye = lookout.eye.map(|eye| eye + offset);
            for plane in &mut lookout.planes {
                plane.w -= plane.xyz().dot(offset);
            }
        }
    }
}
