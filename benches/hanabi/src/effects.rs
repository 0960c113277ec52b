//! The benchmarks' effects in Hanabi's terms.

use bevy::prelude::*;
use bevy_hanabi::prelude::*;
use bevy_hanabi::{AlphaMode, Gradient, SlotDimension};

/// The children that each death starts in `events`.
pub const CHILDREN: u32 = 100;

/// A fountain, and the ways in which scenarios change it.
pub struct Fountain {
    pub capacity: u32,
    pub spawner: SpawnerSettings,
    pub radius: f32,
    /// The ranges of speed and lifetime.
    pub speed: [f32; 2],
    pub lifetime: [f32; 2],
    /// A constant in the shader, so each value makes a pipeline of its own.
    pub drag: f32,
    pub size: f32,
    pub alpha_mode: AlphaMode,
    pub is_textured: bool,
    pub is_ribbon: bool,
    pub is_child: bool,
}

impl Fountain {
    /// One that settles at `particles` alive.
    pub fn new(particles: u32, size: f32) -> Self {
        Self {
            capacity: particles + particles / 4,
            spawner: SpawnerSettings::rate((particles as f32 / 2.0).into()),
            radius: 1.0,
            speed: [2.0, 12.0],
            lifetime: [1.0, 3.0],
            drag: 0.5,
            size,
            alpha_mode: AlphaMode::Add,
            is_textured: false,
            is_ribbon: false,
            is_child: false,
        }
    }

    pub fn asset(&self) -> EffectAsset {
        let writer = ExprWriter::new();
        let range = |[least, most]: [f32; 2]| -> ExprHandle {
            if least == most {
                writer.lit(least)
            } else {
                writer.lit(least).uniform(writer.lit(most))
            }
            .expr()
        };
        let center = writer.lit(Vec3::ZERO).expr();
        let position = SetPositionSphereModifier {
            center,
            radius: writer.lit(self.radius).expr(),
            dimension: ShapeDimension::Volume,
        };
        let velocity = SetVelocitySphereModifier {
            center,
            speed: range(self.speed),
        };
        let inherited = InheritAttributeModifier::new(Attribute::POSITION);
        let age = SetAttributeModifier::new(Attribute::AGE, writer.lit(0.0).expr());
        let lifetime = SetAttributeModifier::new(Attribute::LIFETIME, range(self.lifetime));
        let strip = SetAttributeModifier::new(Attribute::RIBBON_ID, writer.lit(0u32).expr());
        let gravity = AccelModifier::new(writer.lit(Vec3::new(0.0, -9.81, 0.0)).expr());
        let drag = LinearDragModifier::new(writer.lit(self.drag).expr());
        let mut gradient: Gradient<Vec4> = Gradient::new();
        gradient.add_key(0.0, Vec4::new(1.0, 0.6, 0.2, 0.2));
        gradient.add_key(1.0, Vec4::new(1.0, 0.1, 0.0, 0.0));

        let mut module = writer.finish();
        if self.is_textured {
            module.add_texture_slot("puff", SlotDimension::D2);
        }

        let mut asset = EffectAsset::new(self.capacity, self.spawner, module)
            .with_alpha_mode(self.alpha_mode)
            .with_simulation_condition(SimulationCondition::Always)
            .init(position)
            .init(velocity)
            .init(age)
            .init(lifetime)
            .update(gravity)
            .update(drag)
            .render(SetSizeModifier {
                size: Vec3::splat(self.size).into(),
            })
            .render(ColorOverLifetimeModifier::new(gradient));
        if self.is_textured {
            asset = asset.render(ParticleTextureModifier::new(0));
        }
        // A child keeps the direction that the sphere gave it, and starts where its parent died.
        if self.is_child {
            asset = asset.init(inherited);
        }
        if self.is_ribbon {
            asset = asset.init(strip);
        }
        asset
    }
}

/// Unseen particles that lie within 8 units of the origin for a quarter of a second, and start
/// children as they die.
pub fn parents(per_second: f32) -> EffectAsset {
    let writer = ExprWriter::new();
    let position = SetPositionSphereModifier {
        center: writer.lit(Vec3::ZERO).expr(),
        radius: writer.lit(8.0).expr(),
        dimension: ShapeDimension::Volume,
    };
    let age = SetAttributeModifier::new(Attribute::AGE, writer.lit(0.0).expr());
    let lifetime = SetAttributeModifier::new(Attribute::LIFETIME, writer.lit(0.25).expr());
    let burst = EmitSpawnEventModifier {
        condition: EventEmitCondition::OnDie,
        count: writer.lit(CHILDREN).expr(),
        child_index: 0,
    };
    EffectAsset::new(
        per_second as u32 + 32,
        SpawnerSettings::rate(per_second.into()),
        writer.finish(),
    )
    .with_simulation_condition(SimulationCondition::Always)
    .with_motion_integration(MotionIntegration::None)
    .with_alpha_mode(AlphaMode::Add)
    .init(position)
    .init(age)
    .init(lifetime)
    .update(burst)
    .render(SetSizeModifier {
        size: Vec3::ZERO.into(),
    })
}
