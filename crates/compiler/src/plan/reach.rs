//! What the simulation measures of an emitter's particles, and how far their shapes reach from it.

use emberwake_effect::output::BeamMode;
use emberwake_effect::primitives::VertexStage;
use emberwake_effect::{Emitter, Output, Space};
use emberwake_shaders::kernels::bounds::FX_MEASURED_TERMS;

use super::packing::Packing;
use super::storage::Storage;
use crate::check::behaviour::Behaviour;
use crate::check::emitter::CheckedEmitter;
use crate::check::geometry::magnitude::{Amount, Anchor, Factor, Magnitude, Product};
use crate::check::geometry::{Geometry, MEASURED_POINTS};
use crate::library::attribute::{AttributeId as Id, Spatial};
use crate::library::attribute_set::AttributeSet;
use crate::library::attributes::Attributes;

const TERMS: usize = FX_MEASURED_TERMS as usize;
/// The length of a vector whose channels are all 1.
const DIAGONAL: f32 = 1.7321;

/// What the kernels find the largest values of, over the particles of an instance.
#[derive(Clone, Debug, Default)]
pub(crate) struct Measures {
    /// The attributes that the box goes around. Nothing is measured if there are none.
    pub points: Vec<Id>,
    /// For each term, the products of which it is the largest.
    pub terms: [Vec<Product>; TERMS],
}

/// One term of a [`Reach`].
#[derive(Clone, Debug)]
struct Term {
    coefficient: f32,
    /// The params whose sizes multiply it.
    params: Vec<String>,
    /// The measured term that multiplies it. The number past the last stands for 1.
    measured: usize,
    is_scaled: bool,
}

/// How far an emitter's shapes can lie outside the box that the simulation measures.
#[derive(Clone, Debug)]
pub struct Reach {
    /// `None` if its outputs' blocks have no bound that the compiler can find.
    terms: Option<Vec<Term>>,
    /// Whether the box must also hold the instance and its target.
    pub spans_instance_and_target: bool,
    /// Differs between versions of an emitter that measure different things.
    pub signature: u32,
}

impl Reach {
    /// Whether it can differ between instances.
    pub fn reads_params(&self) -> bool {
        let mut terms = self.terms.iter().flatten();
        terms.any(|term| !term.params.is_empty())
    }

    /// What multiplies each measured term and then 1, for an instance whose params are `words`:
    /// first in the instance's units, and then in the world's. `None` if there is no bound.
    pub fn coefficients(&self, params: &Packing, words: &[u32]) -> Option<[[f32; TERMS + 1]; 2]> {
        let mut sums = [[0.0; TERMS + 1]; 2];
        for term in self.terms.as_ref()? {
            let mut coefficient = term.coefficient;
            for name in &term.params {
                let numbers = params.find(name)?.read(words).numbers();
                coefficient *= Magnitude::of_numbers(numbers).number()?;
            }
            sums[usize::from(!term.is_scaled)][term.measured] += coefficient;
        }
        let is_finite = sums.as_flattened().iter().all(|sum| sum.is_finite());
        is_finite.then_some(sums)
    }
}

pub(super) fn plan(
    attributes: &Attributes,
    emitter: &Emitter,
    checked: &CheckedEmitter,
    behaviour: &Behaviour,
    storage: &Storage,
) -> (Measures, Reach) {
    let mut measures = Measures::default();
    if !emitter.outputs.is_empty() || storage.attributes.contains(Id::POSITION) {
        let is_read = |&id: &Id| id == Id::POSITION || behaviour.drawn.contains(id);
        measures.points = MEASURED_POINTS.into_iter().filter(is_read).collect();
    }
    let mut reach = Magnitude::from(0.0);
    for (index, output) in emitter.outputs.iter().enumerate() {
        let written = &checked.outputs[index].attributes.writes | &behaviour.written;
        let geometry = checked.geometry.get(index).cloned().unwrap_or_default();
        reach = reach.max(of_output(emitter, output, &geometry, &written));
    }
    let reach = reach.substitute(|product| {
        let factors = product.iter();
        factors.fold(1.0.into(), |so_far, factor| {
            so_far * resolved(factor, attributes, emitter, storage)
        })
    });

    let mut products: Vec<Product> = Vec::new();
    let term = |(product, &coefficient): (&Product, &f32)| {
        let is_measured = |it: &&Factor| matches!(it, Factor::Attribute(_) | Factor::Place);
        let measured: Product = product.iter().filter(is_measured).cloned().collect();
        if !measured.is_empty() && !products.contains(&measured) {
            products.push(measured.clone());
        }
        let params = product.iter().filter_map(|factor| match factor {
            Factor::Param(name) => Some(name.clone()),
            _ => None,
        });
        Term {
            coefficient,
            params: params.collect(),
            measured: match products.iter().position(|known| *known == measured) {
                Some(number) => number.min(TERMS - 1),
                None => TERMS,
            },
            is_scaled: !product.contains(&Factor::Unscaled),
        }
    };
    let terms = reach.terms().map(|terms| terms.iter().map(term).collect());
    for (number, product) in products.into_iter().enumerate() {
        measures.terms[number.min(TERMS - 1)].push(product);
    }
    let reach = Reach {
        terms,
        spans_instance_and_target: emitter
            .outputs
            .iter()
            .any(Output::spans_instance_and_target),
        signature: super::step::fnv(&format!("{measures:?}")),
    };
    (measures, reach)
}

/// `factor` as the simulation can measure it.
fn resolved(
    factor: &Factor,
    table: &Attributes,
    emitter: &Emitter,
    storage: &Storage,
) -> Magnitude {
    // The distance from the world's origin says nothing of use, and changes when that shifts.
    let is_world = emitter.space == Space::World;
    match *factor {
        Factor::Place if is_world || emitter.history().is_some() => Magnitude::UNBOUNDED,
        Factor::Attribute(id) if is_world && table[id].spatial == Spatial::Point => {
            Magnitude::UNBOUNDED
        }
        Factor::Attribute(id) if !storage.attributes.contains(id) => {
            Magnitude::of_numbers(table[id].default.numbers())
        }
        _ => factor.clone().into(),
    }
}

/// How far the shapes of one output reach along any axis of the world, before the instance's
/// scale. It follows `draw/list/place.wgsl`, and `written` are the attributes that can vary.
fn of_output(
    emitter: &Emitter,
    output: &Output,
    geometry: &Geometry,
    written: &AttributeSet,
) -> Magnitude {
    let is_world = emitter.space == Space::World;
    let reads = output.drawn_attributes();
    let particle_scale = Magnitude::of_numbers(emitter.particle_scale.map(f64::from));
    let extent = geometry.extent.clone() * particle_scale;
    let end_offset = geometry.end_offset.clone() * DIAGONAL;
    if output.spans_instance_and_target() {
        let displacement = match (reads.contains(&"position"), is_world) {
            (false, _) => 0.0.into(),
            (true, false) => geometry.position.size() * DIAGONAL,
            (true, true) => Magnitude::UNBOUNDED,
        };
        // A flat beam leans by the displacement, where a segment beam is moved by it.
        return end_offset
            + match output.geometry.mode {
                BeamMode::Flat => extent * 0.5 * (displacement.clone() + 1.0) + displacement,
                BeamMode::CameraFacing => extent * 0.5 + displacement,
            };
    }

    let offset = |point: &Amount| match emitter.space {
        Space::World => point.offset(Anchor::Whole) * Factor::Unscaled,
        Space::Local => point.offset(Anchor::Whole) * DIAGONAL,
    };
    let mut moved = offset(&geometry.position);
    if reads.contains(&"target_position") {
        moved = moved.max(offset(&geometry.target_position));
    }
    let stage = output.primitive().vertex_stage;
    let shape = match stage {
        // A mitre is up to twice as wide as its rib.
        VertexStage::Strip => 1.0.into(),
        _ if reads.contains(&"pivot") => of_box(output, geometry, written, is_world),
        _ => 0.5.into(),
    };
    moved + end_offset + extent * shape
}

/// How far the particle's box reaches, for each unit of its extent.
fn of_box(
    output: &Output,
    geometry: &Geometry,
    written: &AttributeSet,
    is_world: bool,
) -> Magnitude {
    let mesh = output.geometry.mesh.as_ref();
    let (edges, half_edge) = match mesh.and_then(|asset| asset.contents.as_ref()) {
        Some(mesh) => (3.0_f32, mesh.reach()),
        None => (2.0, 0.5),
    };
    let pivot = geometry.pivot.clone();
    let axes = [Id::AXIS_X, Id::AXIS_Y, Id::AXIS_Z];
    if !axes.into_iter().any(|axis| written.contains(axis)) {
        // The edges are at right angles.
        return pivot * DIAGONAL + edges.sqrt() * half_edge;
    }
    let turned = if written.contains(Id::ANGLE) {
        DIAGONAL
    } else {
        1.0
    };
    let into_world = if is_world { 1.0 } else { DIAGONAL };
    (pivot * 3.0 + edges * half_edge) * geometry.axes.clone() * (turned * into_world)
}
