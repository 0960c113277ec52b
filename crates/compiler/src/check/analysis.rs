//! Checks one emitter: writes its contexts, has naga validate them, and finds what each reads and
//! writes.

use std::collections::BTreeSet;

use emberwake_effect::{Diagnostics, Emitter, Item, Output, limits};

use crate::check::code::Code;
use crate::check::constants::{self, Constants};
use crate::check::contexts::{Writer, function};
use crate::check::graph::{Graph, Link};
use crate::check::inputs::InputTable;
use crate::check::scope::Scope;
use crate::check::spawn_context::SpawnContext;
use crate::check::usage::{Access, Usage};
use crate::library::block::Context;
use crate::{check::link, check::rules, check::validate, write::glue, write::pixel};

/// The body of a context's function, and what it does.
#[derive(Default)]
pub(crate) struct Body {
    pub code: Code,
    pub usage: Usage,
}

/// An emitter whose WGSL is known to be right. Code generation accepts nothing else.
pub(crate) struct Checked {
    pub constants: Constants,
    pub inputs: InputTable,
    pub spawn: SpawnContext,
    pub init: Body,
    pub update: Body,
    /// The event blocks of its listeners, each with its index in [`Graph::links`].
    pub events: Vec<(usize, Body)>,
    pub outputs: Vec<Body>,
    /// The `pixel` code of each output.
    pub pixels: Vec<Body>,
}

/// `cloned` is what the emitter's parents write.
pub(crate) fn check(
    scope: &Scope,
    graph: &Graph<'_>,
    index: usize,
    cloned: BTreeSet<String>,
    report: &mut Diagnostics,
) -> Option<Checked> {
    let emitter = graph.emitters[index];
    let has_parent = emitter.spawn.len() > graph.spawn_items[index].len();
    let (has_source, cloned) = (
        has_parent || graph.hears_host[index],
        has_parent.then_some(cloned),
    );
    let mut writer = Writer {
        scope,
        report,
        effect: graph.effect,
        constants: Constants::default(),
        inputs: InputTable::default(),
        colliders: 0,
        host_events: &graph.host_events,
        has_source,
        cloned,
    };
    let spawn = writer.spawn_context(&emitter.looping, &graph.spawn_items[index]);
    let mut body = |context: Context, items: &[Item]| -> Body {
        Body {
            code: writer.body(context, items),
            usage: Usage::default(),
        }
    };
    let mut init = body(Context::Init, &emitter.init);
    let update = body(Context::Update, &emitter.update);
    let events: Vec<(usize, Body)> = (graph.links.iter().enumerate())
        .filter(|(_, link)| link.parent == index)
        .map(|(number, link)| {
            (
                number,
                body(Context::Event, &[Item::Block(link.block.clone())]),
            )
        })
        .collect();
    let pixels: Vec<Body> = emitter
        .outputs
        .iter()
        .map(|output| body(Context::Output, &output.material.pixel))
        .collect();
    let outputs: Vec<Body> = (emitter.outputs.iter().enumerate())
        .map(|(number, output)| Body {
            code: writer.output_body(number, output),
            ..Body::default()
        })
        .collect();
    init.code.append(&writer.birth_settings(&emitter.outputs));
    let mut checked = Checked {
        constants: writer.constants,
        inputs: writer.inputs,
        spawn,
        init,
        update,
        events,
        outputs,
        pixels,
    };
    if checked.constants.bytes().len() > constants::MOST_BYTES {
        let limit = constants::MOST_BYTES;
        report.push(emitter.name.span.error(format!(
            "this emitter's fields and keys take more than the limit of {limit} bytes"
        )));
        return None;
    }

    let mut code: Code = glue::header(scope, &checked.constants, graph.host_events.len()).into();
    code.append(&scope.files)
        .append(&checked.inputs.code())
        .append(&checked.spawn.code);
    let mut bodies = vec![
        (Context::Init, &mut checked.init),
        (Context::Update, &mut checked.update),
    ];
    bodies.extend(
        checked
            .events
            .iter_mut()
            .map(|(_, body)| (Context::Event, body)),
    );
    bodies.extend(
        checked
            .outputs
            .iter_mut()
            .map(|body| (Context::Output, body)),
    );
    let first_pixel = bodies.len();
    bodies.extend(
        checked
            .pixels
            .iter_mut()
            .map(|body| (Context::Output, body)),
    );
    for (number, (_, body)) in bodies.iter().enumerate() {
        code.append(&function(&format!("fx_context_{number}()"), &body.code));
    }
    if code.typed_statements() > limits::STATEMENTS {
        let limit = limits::STATEMENTS;
        report.push(emitter.name.span.error(format!(
            "this emitter has more WGSL statements than the limit of {limit}"
        )));
        return None;
    }
    let user_bytes = code.text().len();
    code.push(&glue::space_switch(emitter.space));
    code.push(&format!(
        "const FX_GROUP: u32 = 0u;\n{}",
        link::dependencies(scope, code.text(), &[])
    ));

    let module = validate::validate(scope, &mut code, &emitter.name.span, report)?;
    let usages = Usage::of_all(&module, user_bytes);
    let mut usage_of = |name: &str, context: Context, is_pixel: bool| -> Option<Usage> {
        let (handle, _) = module
            .functions
            .iter()
            .find(|(_, function)| function.name.as_deref() == Some(name))?;
        if usages[handle.index()].operations > limits::OPERATIONS {
            let (list, limit) = (context.name(), limits::OPERATIONS);
            report.push(emitter.name.span.error(format!(
                "with its calls inlined, `{list}` has more operations than the limit of {limit}"
            )));
        }
        rules::check(scope, context, &usages[handle.index()], &code, report);
        pixel::check(&usages[handle.index()], is_pixel, &module, &code, report);
        Some(usages[handle.index()].clone())
    };
    usage_of("fx_draw_loop", Context::Spawn, false)?;
    usage_of("fx_spawn", Context::Spawn, false)?;
    for (number, (context, body)) in bodies.into_iter().enumerate() {
        body.usage = usage_of(
            &format!("fx_context_{number}"),
            context,
            number >= first_pixel,
        )?;
    }
    checked.note_what_it_reads(graph, emitter, report);
    Some(checked)
}

impl Checked {
    /// Inputs and impacts can also be reached from WGSL, which no field shows.
    fn note_what_it_reads(
        &mut self,
        graph: &Graph<'_>,
        emitter: &Emitter,
        report: &mut Diagnostics,
    ) {
        let does = |body: &Body, access: Access, name: &str| {
            body.usage.names(access).any(|used| used == name)
        };
        let bodies = [&self.init, &self.update]
            .into_iter()
            .chain(self.events.iter().map(|(_, body)| body));
        let reads = |name: &str| bodies.clone().any(|body| does(body, Access::Read, name));
        let inputs = &mut self.inputs.inputs;
        inputs.reads_depth = reads("fx_scene");
        for (variable, is_named, what) in [
            ("fx_points", inputs.points.is_some(), "points"),
            ("fx_mesh_table", !inputs.mesh_table.is_empty(), "a mesh"),
        ] {
            report.extend((reads(variable) && !is_named).then(|| {
                emitter.name.span.error(format!(
                    "`{}` reads {what}, but none of its blocks names any",
                    emitter.name
                ))
            }));
        }
        for (link, body) in &self.events {
            if does(body, Access::Read, "fx_impacts")
                && !does(&self.update, Access::Write, "fx_impacts")
            {
                let never = format!(
                    "this never emits, because `{}` has no collider",
                    emitter.name
                );
                report.push(graph.links[*link].block.name.span.warning(never));
            }
        }
    }
}
