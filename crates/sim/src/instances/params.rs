//! The values of one instance's params.

use emberwake_compiler::{CompiledEffect, Packed};
use emberwake_effect::{Literal, Type};
use glam::Vec3;

use crate::error::Error;

#[derive(Debug)]
pub(crate) struct Params {
    /// As the effect packs them.
    pub words: Vec<u32>,
    /// A bit for each param that the host has set, by its place in the file. The others follow a
    /// reload.
    set_by_host: u128,
}

impl Params {
    /// `defaults` are the effect's own, and `origin` is where the world's first origin lies now.
    pub fn new(effect: &CompiledEffect, defaults: Vec<u32>, origin: Vec3) -> Self {
        let mut params = Self {
            words: defaults,
            set_by_host: 0,
        };
        params.shift(effect, origin);
        params
    }

    pub fn has_been_set(&self) -> bool {
        self.set_by_host != 0
    }

    /// Moves those that place a collider or a field in the world.
    pub fn shift(&mut self, effect: &CompiledEffect, offset: Vec3) {
        for packed in &effect.place_params {
            shift_point(packed, &mut self.words, offset);
        }
    }

    pub fn set(
        &mut self,
        effect: &CompiledEffect,
        name: &str,
        value: Literal,
    ) -> Result<(), Error> {
        let names = effect.effect.params.iter().map(|param| &*param.name);
        let index = names.clone().position(|known| known == name);
        let Some((index, packed)) = index.zip(effect.params.find(name)) else {
            return Err(Error::unknown("param", name, names));
        };
        packed.write(&mut self.words, &converted(name, value, packed.ty)?);
        self.set_by_host |= 1 << index;
        Ok(())
    }

    /// Lays them out for `new`, with the values that the host gave them under `old` where those
    /// still fit.
    pub fn carry_over(&mut self, old: &CompiledEffect, new: &CompiledEffect, origin: Vec3) {
        let before = std::mem::replace(self, Self::new(new, new.default_params(), origin));
        for (index, param) in old.effect.params.iter().enumerate() {
            if before.set_by_host >> index & 1 == 1
                && let Some(packed) = old.params.find(&param.name)
            {
                // A param that is gone, or has another type, takes its new default.
                self.set(new, &param.name, packed.read(&before.words)).ok();
            }
        }
    }
}

pub(crate) fn as_vec3(value: &Literal) -> Vec3 {
    Vec3::from_slice(bytemuck::cast_slice(value.words()))
}

/// Adds `offset` to a `vec3f` among packed `words`.
pub(crate) fn shift_point(packed: &Packed, words: &mut [u32], offset: Vec3) {
    let point = as_vec3(&packed.read(words));
    packed.write(words, &(point + offset).into());
}

/// `value` as the type `ty` that `name` has.
pub(crate) fn converted(name: &str, value: Literal, ty: Type) -> Result<Literal, Error> {
    value.convert(ty).ok_or_else(|| {
        let (ty, numbers) = (ty.wgsl(), value.numbers());
        Error::Invalid(format!("`{name}` takes a finite `{ty}`, not {numbers:?}"))
    })
}
