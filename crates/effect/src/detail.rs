//! The `[detail]` table.

use crate::limits;
use crate::table::{Key, Kind, Reader, keys};

const DISTANCE: Kind = Kind::NumberIn(0.0, 1e9);

keys! {
    pub(crate) KEYS:
    /// The distance from the camera up to which an instance has all its particles. Beyond it there
    /// are ever fewer.
    FULL_DISTANCE = Key::new("full_distance", DISTANCE).otherwise("`cull_distance`").example("20");
    /// The distance beyond which an instance emits nothing and is not drawn.
    CULL_DISTANCE = Key::new("cull_distance", DISTANCE).example("100");
    /// With `unseen`, an endless instance that no camera sees gives up its particles, and gets them
    /// back when one does.
    SLEEP = Key::choice::<Sleep>("sleep").example("\"unseen\"");
    /// The most instances that show at once. The nearest do, and the others are culled.
    MAX_INSTANCES =
        Key::new("max_instances", Kind::WholeIn(1, limits::INSTANCES as u32)).example("16");
    /// Under the host's budget of particles, effects of lower priority give way first.
    PRIORITY = Key::new("priority", Kind::NumberIn(-1e6, 1e6)).default("0");
}

crate::choice! {
    /// When an instance is not simulated.
    Sleep {
        /// It always is.
        Never = "never",
        /// While no camera sees it.
        Unseen = "unseen",
    }
}

/// How an effect's instances give way when they are far, unseen or many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Detail {
    /// The distance up to which an instance is not thinned.
    pub full_distance: Option<f32>,
    /// The distance beyond which it is culled.
    pub cull_distance: Option<f32>,
    /// When it is not simulated.
    pub sleep: Sleep,
    /// The most instances that are not culled.
    pub max_instances: Option<u32>,
    /// Its rank under the budget of particles.
    pub priority: f32,
}

impl Detail {
    pub(crate) fn read(reader: &mut Reader<'_, '_>) -> Self {
        let detail = Self {
            full_distance: reader.optional(FULL_DISTANCE),
            cull_distance: reader.optional(CULL_DISTANCE),
            sleep: reader.get(SLEEP),
            max_instances: reader.optional(MAX_INSTANCES),
            priority: reader.get(PRIORITY),
        };
        if let (Some(full), Some(cull)) = (detail.full_distance, detail.cull_distance)
            && full > cull
            && let Some(node) = reader.node(FULL_DISTANCE)
        {
            let message = format!("`full_distance` is beyond the `cull_distance` of {cull}");
            reader.report.push(node.span.error(message));
        }
        detail
    }

    /// Whether it asks for anything without a budget of particles.
    pub fn is_set(&self) -> bool {
        let priority = self.priority;
        *self
            != Self {
                priority,
                ..Self::default()
            }
    }

    /// Whether an instance at `distance` is culled.
    pub fn culls(&self, distance: f32) -> bool {
        self.cull_distance.is_some_and(|cull| distance > cull)
    }

    /// The share of its births that an instance has at `distance`.
    pub fn level(&self, distance: f32) -> f32 {
        match (self.full_distance, self.cull_distance) {
            _ if self.culls(distance) => 0.0,
            (Some(full), Some(cull)) if distance > full => (cull - distance) / (cull - full),
            (Some(full), None) if distance > full => full / distance,
            _ => 1.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::Effect;

    fn read(keys: &str) -> Result<Effect, crate::Diagnostics> {
        format!("[detail]\n{keys}\n[[emitter]]\ncapacity = 1").parse()
    }

    #[test]
    fn the_level_falls_from_the_full_distance_to_the_cull_distance() {
        for (keys, levels) in [
            (
                "full_distance = 10\ncull_distance = 50",
                [1.0, 0.75, 0.0, 0.0],
            ),
            ("full_distance = 10", [1.0, 0.5, 0.2, 0.1]),
            ("cull_distance = 50", [1.0, 1.0, 1.0, 0.0]),
            (
                "full_distance = 50\ncull_distance = 50",
                [1.0, 1.0, 1.0, 0.0],
            ),
            ("priority = 3", [1.0; 4]),
        ] {
            let detail = read(keys).unwrap().detail;
            assert_eq!([10.0, 20.0, 50.0, 100.0].map(|at| detail.level(at)), levels);
        }
    }

    #[test]
    fn a_full_distance_beyond_the_cull_distance_is_refused_at_its_line() {
        let error = read("full_distance = 9\ncull_distance = 8").unwrap_err();
        assert!(error.to_string().contains("effect:2:17"), "{error}");
    }
}
