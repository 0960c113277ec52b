//! Where an instance is.

use glam::{Affine3A, Mat3, Mat4, Quat, Vec3};

use crate::error::Error;

/// A scale, then a rotation, then a translation. Positions and matrices convert into it; a matrix
/// loses any shear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// World units.
    pub translation: Vec3,
    /// Normalised by the engine.
    pub rotation: Quat,
    /// May be 0 or negative on any axis.
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    /// No change.
    pub const IDENTITY: Self = Self {
        translation: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        scale: Vec3::ONE,
    };

    /// Takes a point from the transform's own space to the space around it.
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.translation + self.rotation * (local * self.scale)
    }

    /// The size of the largest channel of its scale. It is never quite 0.
    pub(crate) fn largest_scale(&self) -> f32 {
        self.scale.abs().max_element().max(1e-12)
    }

    /// `inner`, which is given in this transform's space, in the space around it.
    pub(crate) fn around(&self, inner: &Self) -> Self {
        Self {
            translation: self.point(inner.translation),
            rotation: self.rotation * inner.rotation,
            scale: self.scale * inner.scale,
        }
    }

    /// The transform that is `share` of the way to `other`.
    pub(crate) fn towards(&self, other: &Self, share: f32) -> Self {
        if share >= 1.0 {
            return *other;
        }
        if share <= 0.0 || self == other {
            return *self;
        }
        Self {
            translation: self.translation.lerp(other.translation, share),
            rotation: self.rotation.slerp(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }

    pub(crate) fn checked(self) -> Result<Self, Error> {
        let rotation = self.rotation.normalize();
        if self.translation.is_finite()
            && self.scale.is_finite()
            && rotation.is_finite()
            && rotation.is_normalized()
        {
            Ok(Self { rotation, ..self })
        } else {
            Err(Error::Invalid(format!(
                "a transform must be finite, with a rotation that is not zero, but is {self:?}"
            )))
        }
    }
}

impl From<Vec3> for Transform {
    fn from(translation: Vec3) -> Self {
        Self {
            translation,
            ..Self::IDENTITY
        }
    }
}

impl From<[f32; 3]> for Transform {
    fn from(translation: [f32; 3]) -> Self {
        Vec3::from(translation).into()
    }
}

impl From<Affine3A> for Transform {
    fn from(affine: Affine3A) -> Self {
        Mat4::from(affine).into()
    }
}

/// Column by column.
impl From<[[f32; 4]; 4]> for Transform {
    fn from(columns: [[f32; 4]; 4]) -> Self {
        Mat4::from_cols_array_2d(&columns).into()
    }
}

impl From<Mat4> for Transform {
    fn from(matrix: Mat4) -> Self {
        // glam's own decomposition gives NaN for a flattened matrix, which is a fair thing to
        // animate towards.
        let columns = [0, 1, 2].map(|index| matrix.col(index).truncate());
        let longest = Vec3::from(columns.map(Vec3::length)).max_position();
        let (next, last) = ((longest + 1) % 3, (longest + 2) % 3);
        let mut axes = Vec3::AXES;
        if let Some(first) = columns[longest].try_normalize() {
            axes[longest] = first;
            let across = first.cross(columns[next]).cross(first);
            axes[next] = across
                .try_normalize()
                .or(columns[last].cross(first).try_normalize())
                .unwrap_or(first.any_orthonormal_vector());
            axes[last] = first.cross(axes[next]);
        }
        Self {
            translation: matrix.w_axis.truncate(),
            rotation: Quat::from_mat3(&Mat3::from_cols(axes[0], axes[1], axes[2])),
            scale: [0, 1, 2]
                .map(|index| columns[index].dot(axes[index]))
                .into(),
        }
    }
}

/// `point`, which messages call `what`, if it is finite.
pub(crate) fn finite(what: &str, point: Vec3) -> Result<Vec3, Error> {
    if !point.is_finite() {
        return Err(Error::Invalid(format!(
            "{what} must be finite, but is {point}"
        )));
    }
    Ok(point)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirrored_or_flattened_matrix_still_puts_points_where_it_did() {
        for scale in [[2.0, -3.0, 0.5], [0.0, 1.0, 2.0], [0.0, 0.0, 4.0], [0.0; 3]] {
            let matrix = Mat4::from_scale_rotation_translation(
                scale.into(),
                Quat::from_rotation_z(0.7),
                Vec3::X,
            );
            let point = Vec3::new(1.0, 2.0, 3.0);
            let moved = Transform::from(matrix).point(point);
            assert!(
                moved.abs_diff_eq(matrix.transform_point3(point), 1e-5),
                "{scale:?}"
            );
        }
    }
}
