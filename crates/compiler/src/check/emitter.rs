//! Checks one emitter: writes its contexts, has naga validate them, and finds what each reads and
//! writes.

use std::collections::{BTreeMap, BTreeSet};

use emberwake_effect::{Diagnostic, Diagnostics, Emitter, Item, Space, limits};

use super::code::{Code, Renaming};
use super::constants::Constants;
use super::contexts::spawn::{self, SpawnContext};
use super::contexts::writer::Writer;
use super::contexts::{body, output};
use super::geometry::{Geometry, Surveyor};
use super::graph::Graph;
use super::inputs::InputTable;
use super::motion::Motion;
use super::prelude::prelude;
use super::rules::Rules;
use super::scope::Scope;
use super::usage::{Access, AttributeUsage, Usage};
use super::warnings::{arithmetic, capacity, indexed_writes, lifetime};
use super::{smoothstep, validate, walk};
use crate::library::attribute::AttributeId;
use crate::library::attribute_set::AttributeSet;
use crate::library::block::Context;
use crate::library::variables::Input;

/// The body of a context's function, and what it does.
#[derive(Default)]
pub(crate) struct Body {
    pub code: Code,
    pub usage: Usage,
    pub attributes: AttributeUsage,
}

impl From<Code> for Body {
    fn from(code: Code) -> Self {
        Self {
            code,
            ..Self::default()
        }
    }
}

/// An emitter whose WGSL is known to be right. Planning and writing accept nothing else.
pub(crate) struct CheckedEmitter {
    pub constants: Constants,
    pub inputs: InputTable,
    pub spawn: SpawnContext,
    pub motion: Motion,
    /// The params that place a collider or a field in the world.
    pub place_params: BTreeSet<String>,
    /// Whether its particles can come from other particles.
    pub is_listener: bool,
    pub init: Body,
    pub update: Body,
    /// The event blocks of its listeners, by their indices in [`Graph::links`].
    pub events: BTreeMap<usize, Body>,
    pub outputs: Vec<Body>,
    /// What each output's blocks can make of a particle.
    pub geometry: Vec<Geometry>,
    /// The `pixel` code of each output.
    pub pixels: Vec<Body>,
    /// What its own code has had renamed, and the effect's files still need to.
    pub renaming: Renaming,
}

impl CheckedEmitter {
    /// Checks emitter number `index` of `graph`. `cloned` is what `clone` would copy.
    pub fn new(
        scope: &Scope,
        graph: &Graph<'_>,
        index: usize,
        cloned: AttributeSet,
        report: &mut Diagnostics,
    ) -> Option<Self> {
        let emitter = graph.emitters[index];
        let has_parent = emitter.spawn.len() > graph.spawn_items[index].len();
        let writer = Writer {
            scope,
            report,
            effect: graph.effect,
            constants: Constants::default(),
            inputs: InputTable::default(),
            colliders: 0,
            motion: Motion::default(),
            space: emitter.space,
            place_params: BTreeSet::new(),
            host_events: &graph.host_events,
            has_source: has_parent || graph.hears_host[index],
            cloned: has_parent.then_some(cloned),
        };
        let mut checked = Self::write(writer, graph, index);
        if checked.constants.bytes().len() > limits::FIELD_BYTES {
            let limit = limits::FIELD_BYTES;
            let message =
                format!("this emitter's fields and keys take more than the limit of {limit} bytes");
            report.push(error_at(emitter, message));
            return None;
        }
        checked.analyse(scope, graph, emitter, report)?;
        checked.check_inputs(emitter, report);
        checked.warn_of_silent_events(graph, emitter, report);
        Some(checked)
    }

    /// The attributes of `source` that its init reads. `spawn_count` comes with the event, and not
    /// from the parent.
    pub fn source_reads(&self) -> AttributeSet {
        let mut read = self.init.attributes.source_reads.clone();
        read.remove(AttributeId::SPAWN_COUNT);
        read
    }

    /// The order of writing decides the layout of the constants, and each range's random numbers.
    fn write(mut writer: Writer<'_>, graph: &Graph<'_>, index: usize) -> Self {
        let emitter = graph.emitters[index];
        let spawn = spawn::write(&mut writer, &emitter.looping, &graph.spawn_items[index]);
        let mut init = body::write(&mut writer, Context::Init, &emitter.init);
        let update = body::write(&mut writer, Context::Update, &emitter.update);
        let mut events = BTreeMap::new();
        for (number, link) in graph.links.iter().enumerate() {
            if link.parent == index {
                let item = Item::Block(link.block.clone());
                let code = body::write(&mut writer, Context::Event, &[item]);
                events.insert(number, code.into());
            }
        }
        let mut pixels = Vec::new();
        for output in &emitter.outputs {
            pixels.push(body::write(&mut writer, Context::Output, &output.material.pixel).into());
        }
        let mut outputs = Vec::new();
        for (number, output) in emitter.outputs.iter().enumerate() {
            outputs.push(output::write(&mut writer, number, output).into());
        }
        init.append(&output::birth_settings(&mut writer, &emitter.outputs));
        Self {
            constants: writer.constants,
            inputs: writer.inputs,
            motion: writer.motion,
            place_params: writer.place_params,
            is_listener: writer.cloned.is_some(),
            spawn,
            init: init.into(),
            update: update.into(),
            events,
            outputs,
            geometry: Vec::new(),
            pixels,
            renaming: Renaming::default(),
        }
    }

    /// Each body with its context, and whether it is `pixel` code.
    fn bodies(&mut self) -> Vec<(&mut Body, Context, bool)> {
        let mut bodies = vec![
            (&mut self.init, Context::Init, false),
            (&mut self.update, Context::Update, false),
        ];
        bodies.extend(
            self.events
                .values_mut()
                .map(|body| (body, Context::Event, false)),
        );
        bodies.extend(
            self.outputs
                .iter_mut()
                .map(|body| (body, Context::Output, false)),
        );
        bodies.extend(
            self.pixels
                .iter_mut()
                .map(|body| (body, Context::Output, true)),
        );
        bodies
    }

    /// Validates all contexts as one module, and fills in each body's usage.
    fn analyse(
        &mut self,
        scope: &Scope,
        graph: &Graph<'_>,
        emitter: &Emitter,
        report: &mut Diagnostics,
    ) -> Option<()> {
        let host_events = graph.host_events.len();
        let mut code = Code::from(prelude(scope, &self.constants, host_events, emitter.space));
        code.push(&output::own_variables(&emitter.outputs));
        code.append(&scope.files);
        code.append(&self.inputs.code());
        code.append(&self.spawn.code);
        let bodies = self.bodies();
        for (number, (body, ..)) in bodies.iter().enumerate() {
            code.append(&body.code.in_function(&format!("fx_context_{number}()")));
        }
        if code.typed_statements() > limits::STATEMENTS {
            let limit = limits::STATEMENTS;
            let message =
                format!("this emitter has more WGSL statements than the limit of {limit}");
            report.push(error_at(emitter, message));
            return None;
        }
        let user_bytes = code.text().len();
        code.push(&scope.linker().dependencies(code.text(), 0, &[]));

        let tree = validate::validate(scope, emitter, &mut code, report)?;
        let module = &tree.module;
        let usages = walk::usages(module, user_bytes);
        let rules = Rules {
            scope,
            module,
            code: &code,
        };
        let mut check = |name: &str, context: Context, is_pixel: bool| {
            let mut functions = module.functions.iter();
            let index =
                functions.position(|(_, function)| function.name.as_deref() == Some(name))?;
            let usage = &usages[index];
            report.keep(check_operations(emitter, context, usage));
            rules.check_context(usage, context, report);
            rules.check_pixel(usage, is_pixel, report);
            Some(usage)
        };
        check(spawn::LOOP_FUNCTION, Context::Spawn, false)?;
        let spawn_usage = check(spawn::BLOCK_FUNCTION, Context::Spawn, false)?.clone();
        for (number, (body, context, is_pixel)) in bodies.into_iter().enumerate() {
            body.usage = check(&format!("fx_context_{number}"), context, is_pixel)?.clone();
            body.attributes = body.usage.of_attributes(&scope.attributes);
        }

        self.spawn.usage = spawn_usage;

        let mut renaming = Renaming::default();
        arithmetic::in_text(&code, report);
        for function in tree.user_functions(user_bytes) {
            arithmetic::in_tree(&code, function, report);
            indexed_writes::warn(&code, function, report);
            smoothstep::find(&code, function, &mut renaming);
        }
        self.rename(renaming);
        // A statement with a mistake has been blanked out, and may be the one that sets a lifetime.
        if !report.has_errors() {
            let listeners: Vec<_> = self.events.keys().map(|link| &graph.links[*link]).collect();
            let bodies = self.bodies();
            let usages: Vec<&Usage> = bodies.iter().map(|(body, ..)| &body.usage).collect();
            lifetime::warn(scope, emitter, &code, &usages, &listeners, report);
            capacity::warn(scope, emitter, &usages, report);

            let surveyor = Surveyor {
                scope,
                constants: &self.constants,
                tree: &tree,
                user_bytes,
                is_world_space: emitter.space == Space::World,
                written: &self.init.attributes.writes | &self.update.attributes.writes,
            };
            // In the order of `bodies`, they follow init, update and the events.
            let contexts = (2 + self.events.len()..).take(self.outputs.len());
            let surveys = contexts.map(|number| surveyor.survey(&format!("fx_context_{number}")));
            self.geometry = surveys.collect::<Option<_>>()?;
        }
        Some(())
    }

    fn rename(&mut self, renaming: Renaming) {
        renaming.apply(&mut self.spawn.code);
        for distance in &mut self.inputs.distances {
            renaming.apply(distance);
        }
        for (body, ..) in self.bodies() {
            renaming.apply(&mut body.code);
        }
        self.renaming = renaming;
    }

    /// Inputs can also be reached from WGSL, which no field shows.
    fn check_inputs(&mut self, emitter: &Emitter, report: &mut Diagnostics) {
        let events = self.events.values();
        let read: Vec<Input> = [&self.init, &self.update]
            .into_iter()
            .chain(events)
            .flat_map(|body| body.usage.variables(Access::Read))
            .filter_map(|variable| variable.input)
            .collect();
        let inputs = &mut self.inputs.inputs;
        inputs.reads_depth = read.contains(&Input::Depth);
        for (input, is_named, what) in [
            (Input::Points, inputs.points.is_some(), "points"),
            (Input::Mesh, !inputs.mesh_table.is_empty(), "a mesh"),
        ] {
            if read.contains(&input) && !is_named {
                let name = &emitter.name;
                let message = format!("`{name}` reads {what}, but none of its blocks names any");
                report.push(error_at(emitter, message));
            }
        }
    }

    /// Warns of each listener that waits for something which this emitter's update never does.
    fn warn_of_silent_events(
        &self,
        graph: &Graph<'_>,
        emitter: &Emitter,
        report: &mut Diagnostics,
    ) {
        for (link, body) in &self.events {
            for variable in body.usage.variables(Access::Read) {
                if let Some(writer) = &variable.written_by
                    && !self.update.usage.writes(&variable.name)
                {
                    let message = format!(
                        "this never emits, because `{}` has no {writer}",
                        emitter.name
                    );
                    report.push(graph.links[*link].block.name.span.warning(message));
                }
            }
        }
    }
}

fn check_operations(emitter: &Emitter, context: Context, usage: &Usage) -> Result<(), Diagnostic> {
    let limit = limits::OPERATIONS;
    if usage.operations <= limit {
        return Ok(());
    }
    let list = context.name();
    let message =
        format!("with its calls inlined, `{list}` has more operations than the limit of {limit}");
    Err(error_at(emitter, message))
}

fn error_at(emitter: &Emitter, message: String) -> Diagnostic {
    emitter.name.span.error(message)
}
