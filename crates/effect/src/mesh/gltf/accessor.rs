//! Reads an accessor's elements, however they are stored.

use super::file::File;
use super::schema::{Accessor, Whole, find};
use crate::limits;

/// A closed surface has two triangles for each vertex.
pub(super) const INDICES_FOR_A_VERTEX: usize = 6;

pub(super) fn check_size(vertices: usize) -> Result<(), String> {
    let limit = limits::MESH_VERTICES;
    if vertices > limit {
        let triangles = 2 * limit;
        return Err(format!(
            "it is over the limit of {limit} vertices and {triangles} triangles"
        ));
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    pub fn from_code(code: Whole) -> Option<Self> {
        match code.0 {
            5120 => Some(Self::I8),
            5121 => Some(Self::U8),
            5122 => Some(Self::I16),
            5123 => Some(Self::U16),
            5125 => Some(Self::U32),
            5126 => Some(Self::F32),
            _ => None,
        }
    }

    fn of_index(code: Whole) -> Option<Self> {
        Self::from_code(code).filter(|found| matches!(found, Self::U8 | Self::U16 | Self::U32))
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// An `f64` holds every one of them exactly.
    fn decode(self, bytes: &[u8], is_normalized: bool) -> f64 {
        let half = || [bytes[0], bytes[1]];
        let word = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        let (value, largest): (f64, f64) = match self {
            Self::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
            Self::U8 => (bytes[0].into(), u8::MAX.into()),
            Self::I16 => (i16::from_le_bytes(half()).into(), i16::MAX.into()),
            Self::U16 => (u16::from_le_bytes(half()).into(), u16::MAX.into()),
            Self::U32 => return u32::from_le_bytes(word()).into(),
            Self::F32 => return f32::from_le_bytes(word()).into(),
        };
        if is_normalized {
            (value / largest).max(-1.0)
        } else {
            value
        }
    }
}

/// How one element is stored.
#[derive(Clone, Copy)]
struct Element {
    component: Component,
    components: usize,
    is_normalized: bool,
}

impl File<'_> {
    pub fn accessor(&self, index: Whole) -> Result<&Accessor, String> {
        find(&self.root.accessors, index, "an accessor")
    }

    pub fn read_indices(&self, index: Whole) -> Result<Vec<usize>, String> {
        if Component::of_index(self.accessor(index)?.component_type).is_none() {
            return Err(wrong_type("indices"));
        }
        let indices = self.read(index, "indices")?;
        Ok(indices.iter().map(|&[index]| index as usize).collect())
    }

    /// The elements of an accessor of `N` components. Three will do for four, as a colour may have
    /// no alpha, and the fourth is then 0. Messages call them `what`.
    pub fn read<const N: usize>(&self, index: Whole, what: &str) -> Result<Vec<[f64; N]>, String> {
        let accessor = self.accessor(index)?;
        let Whole(count) = accessor.count;
        let components = match (accessor.element_type.as_str(), N) {
            ("SCALAR", 1) | ("VEC2", 2) | ("VEC3", 3) | ("VEC4", 4) | ("MAT4", 16) => N,
            ("VEC3", 4) => 3,
            _ => return Err(wrong_type(what)),
        };
        let component = Component::from_code(accessor.component_type);
        let element = Element {
            component: component.ok_or_else(|| wrong_type(what))?,
            components,
            is_normalized: accessor.normalized,
        };
        check_size(if N == 1 {
            count / INDICES_FOR_A_VERTEX
        } else {
            count
        })?;
        self.spend_objects(1)?;
        self.spend(count * N)?;

        let mut elements = match accessor.buffer_view {
            Some(view) => self.read_view(view, accessor.byte_offset, count, element, what)?,
            None => vec![[0.0; N]; count],
        };
        let Some(sparse) = &accessor.sparse else {
            return Ok(elements);
        };
        let component = Component::of_index(sparse.indices.component_type);
        let index = Element {
            component: component.ok_or_else(|| wrong_type(what))?,
            components: 1,
            is_normalized: false,
        };
        let misplaced = || format!("its sparse {what} replace elements that do not exist");
        let Whole(replaced) = sparse.count;
        if replaced > count {
            return Err(misplaced());
        }
        let (places, values) = (&sparse.indices, &sparse.values);
        let places = self.read_view(
            places.buffer_view,
            places.byte_offset,
            replaced,
            index,
            what,
        )?;
        let values = self.read_view(
            values.buffer_view,
            values.byte_offset,
            replaced,
            element,
            what,
        )?;
        for ([place], value) in places.into_iter().zip(values) {
            *elements.get_mut(place as usize).ok_or_else(misplaced)? = value;
        }
        Ok(elements)
    }

    fn read_view<const N: usize>(
        &self,
        view: Whole,
        Whole(offset): Whole,
        count: usize,
        element: Element,
        what: &str,
    ) -> Result<Vec<[f64; N]>, String> {
        let view = find(&self.root.buffer_views, view, "a buffer view")?;
        let size = element.components * element.component.size();
        let stride = match view.byte_stride {
            Whole(0) => size,
            Whole(stride) if stride >= size => stride,
            _ => return Err(wrong_type(what)),
        };
        let bytes = self.bytes(view)?.get(offset..).unwrap_or_default();
        let mut stored = bytes.chunks(stride);
        let mut elements = vec![[0.0; N]; count];
        for values in &mut elements {
            let Some(stored) = stored.next().and_then(|stored| stored.get(..size)) else {
                return Err(format!("its {what} lie outside its buffers"));
            };
            for (value, bytes) in values
                .iter_mut()
                .zip(stored.chunks(element.component.size()))
            {
                *value = element.component.decode(bytes, element.is_normalized);
            }
        }
        Ok(elements)
    }
}

fn wrong_type(what: &str) -> String {
    format!("its {what} have a wrong type or stride")
}
