//! What the WGSL types of fields, states and variables stand for.

use emberwake_effect::Type;
use emberwake_effect::table::Choice;

use super::block::{FieldType, InputKind};
use super::declarations::Member;

/// Spells `vec3<f32>` as `vec3f`.
fn short_spelling(written: &str) -> String {
    written
        .replace("<f32>", "f")
        .replace("<u32>", "u")
        .replace("<i32>", "i")
}

pub(crate) fn value_type(written: &str) -> Option<Type> {
    let spelling = short_spelling(written);
    Type::ALL.iter().copied().find(|ty| ty.wgsl() == spelling)
}

/// The field type that a WGSL type stands for.
pub(crate) fn field_type(written: &str) -> Option<FieldType> {
    match written {
        "Curve" => Some(FieldType::Curve),
        "Gradient" => Some(FieldType::Gradient),
        "EventName" => Some(FieldType::HostEvent),
        "AttributeNames" => Some(FieldType::Attributes),
        "MeshName" => Some(FieldType::Input(InputKind::Mesh)),
        "PointsName" => Some(FieldType::Input(InputKind::Points)),
        "VolumeName" => Some(FieldType::Input(InputKind::Volume)),
        "DistanceFunction" => Some(FieldType::Distance),
        _ => value_type(written).map(FieldType::Value),
    }
}

/// Each scalar of a struct's member, by its path. `None` for a type that is no scalar or vector.
pub(crate) fn scalars(member: &Member) -> Option<Vec<(String, Type)>> {
    let spelling = short_spelling(&member.ty);
    let [b'v', b'e', b'c', size @ b'2'..=b'4', letter] = *spelling.as_bytes() else {
        return value_type(&spelling).map(|ty| vec![(member.name.clone(), ty)]);
    };
    let scalar = value_type(&format!("{}32", char::from(letter)))?;
    let channels = "xyzw".chars().take(usize::from(size - b'0'));
    let paths = channels.map(|channel| (format!("{}.{channel}", member.name), scalar));
    Some(paths.collect())
}

pub(crate) fn is_vector(ty: Type) -> bool {
    matches!(ty, Type::Vec2 | Type::Vec3 | Type::Vec4)
}
