//! Turns checked emitters into layouts and WGSL.

use std::sync::Arc;

use emberwake_effect::output::{Draw, History};
use emberwake_effect::{Emitter, Output, Space, SubFrame, Type, Variable};

use crate::check::analysis::{Body, Checked};
use crate::check::graph::{Graph, Link};
use crate::check::scope::Scope;
use crate::check::usage::Access;
use crate::compiled::{self, Channel, CompiledEmitter, CompiledOutput, Program, Strip};
use crate::plan::packing::Packing;
use crate::plan::step::{READER_FILES, SIMULATION_FILES};
use crate::plan::storage::{Behaviour, Names, Storage};
use crate::write::glue::{self, Inlet, Outlet, function};
use crate::write::pixel::Carried;
use crate::{Attribute, Keep, Options, check::outputs};
use emberwake_shaders::File;

/// The layouts that emitters share, and each one's behaviour.
pub(crate) struct Generator<'a> {
    scope: &'a Arc<Scope>,
    graph: &'a Graph<'a>,
    checked: &'a [Checked],
    options: &'a Options,
    behaviours: Vec<Behaviour>,
    pub params: Packing,
    pub host_event_record: Packing,
    pub channels: Vec<Channel>,
}

/// The members of `source` that an emitter's init reads. `spawn_count` comes with the event, not
/// from the parent.
fn source_reads(checked: &Checked) -> Names {
    checked
        .init
        .usage
        .source_members()
        .filter(|name| *name != "spawn_count")
        .map(str::to_owned)
        .collect()
}

impl<'a> Generator<'a> {
    pub fn new(
        scope: &'a Arc<Scope>,
        graph: &'a Graph<'a>,
        checked: &'a [Checked],
        options: &'a Options,
    ) -> Self {
        let behaviour = |index: usize| -> Behaviour {
            let listeners = graph.links.iter().filter(|link| link.parent == index);
            let mut read: Names = listeners
                .flat_map(|link| source_reads(&checked[link.listener]))
                .collect();
            read.extend(options.keep.names().iter().cloned());
            if options.reports.covers(&graph.emitters[index].name) {
                read.extend(["position".into(), "velocity".into()]);
            }
            Behaviour::new(scope, graph.emitters[index], &checked[index], &read)
        };
        let heard: Names = (0..checked.len())
            .filter(|&index| graph.hears_host[index])
            .flat_map(|index| source_reads(&checked[index]))
            .collect();
        let mut generator = Self {
            scope,
            graph,
            checked,
            options,
            behaviours: (0..checked.len()).map(behaviour).collect(),
            params: Packing::new(
                scope
                    .params
                    .iter()
                    .map(|param| (param.name.to_string(), param.default.ty())),
            ),
            host_event_record: Packing::new(source_values(scope, &heard)),
            channels: Vec::new(),
        };
        generator.channels = graph
            .links
            .iter()
            .enumerate()
            .map(|(number, link)| generator.channel(number, link))
            .collect();
        generator
    }

    /// What the listener reads and the parent can make differ from its default.
    fn carried(&self, link: &Link<'_>) -> Names {
        let varies = |name: &String| {
            self.behaviours[link.parent].written.contains(name)
                || self
                    .scope
                    .attribute(name)
                    .is_some_and(|attribute| attribute.is_read_only)
        };
        source_reads(&self.checked[link.listener])
            .into_iter()
            .filter(varies)
            .collect()
    }

    fn channel(&self, number: usize, link: &Link<'_>) -> Channel {
        let carried = self.carried(link);
        let mut values = source_values(self.scope, &carried);
        values.push(("fx_event_ago".into(), Type::Float));
        let bodies = self.checked[link.parent]
            .events
            .iter()
            .filter(|(channel, _)| *channel == number);
        if bodies
            .flat_map(|(_, body)| body.usage.names(Access::Write))
            .any(|name| name == "fx_event_spacing")
        {
            values.push(("fx_event_spacing".into(), Type::Float));
            values.extend(
                carried
                    .contains("position")
                    .then(|| ("fx_event_drift".into(), Type::Vec3)),
            );
        }
        Channel {
            parent: link.parent,
            listener: link.listener,
            record: Packing::new(values),
        }
    }

    pub fn emitter(&self, index: usize) -> CompiledEmitter {
        let (emitter, checked, behaviour) = (
            self.graph.emitters[index],
            &self.checked[index],
            &self.behaviours[index],
        );
        let written: Vec<String> = (self
            .scope
            .public_attributes()
            .map(|attribute| attribute.name.clone()))
        .filter(|name| behaviour.written.contains(name))
        .collect();
        let kept: Names = match &self.options.keep {
            Keep::Written => written
                .iter()
                .cloned()
                .chain(["particle_id".into()])
                .collect(),
            other => other.names().iter().cloned().collect(),
        };
        let storage = Storage::new(self.scope, emitter, behaviour, &kept);
        let history = longest_history(emitter);
        let strip = strip(emitter);

        let header = glue::header(self.scope, &checked.constants, self.graph.host_events.len());
        let program = |contexts: String, touched: &Names, files: &'static [File]| -> Program {
            let loading = glue::loading(
                self.scope,
                &self.params,
                &storage,
                compiled::trail_points(history),
                touched,
            );
            let switches = format!(
                "{}const FX_RIBBON: bool = {};\nconst FX_RIBS: bool = {};\n",
                glue::space_switch(emitter.space),
                strip == Strip::Ribbon,
                strip == Strip::Ribs,
            );
            Program {
                code: contexts + &header + &loading + &switches,
                files,
                scope: self.scope.clone(),
            }
        };
        let user_files = self.scope.files.text();
        let output =
            |((output, Body { code, usage }), pixel): ((&Output, &Body), &Body)| -> CompiledOutput {
                let own_writes: Names = usage.names(Access::Write).map(str::to_owned).collect();
                let written = &own_writes | &behaviour.written;
                let carried = Carried::new(self.scope, &pixel.usage);
                CompiledOutput {
                    kernel_glue: outputs::switches(output, &written) + &carried.storing(),
                    pixel: (!output.material.pixel.is_empty())
                        .then(|| carried.program(self.scope, pixel, emitter.space)),
                    carried_vectors: carried.vectors() as u32,
                    output: output.clone(),
                    program: program(
                        function("fx_output()", code.text()) + user_files,
                        &own_writes,
                        READER_FILES,
                    ),
                    written,
                    read: usage.names(Access::Read).map(str::to_owned).collect(),
                }
            };
        let mut touched = behaviour.written.clone();
        touched.insert("alive".into());
        let ribs = |segments: u32| {
            (f64::from(segments)
                * f64::from(self.options.quality)
                * (1.0 + f64::from(f32::EPSILON))) as u32
        };
        CompiledEmitter {
            emitter: emitter.clone(),
            capacity: emitter
                .segments()
                .map(ribs)
                .or(emitter.capacity)
                .unwrap_or(0)
                .min(emberwake_effect::limits::CAPACITY),
            level: self.graph.levels[index],
            strip,
            history,
            attributes: storage.packing.clone(),
            written,
            constants: checked.constants.bytes(),
            inputs: checked.inputs.inputs.clone(),
            reports_from_end: self
                .options
                .reports
                .words_from_end(&self.graph.emitters[..=index]),
            states: checked.spawn.states.clone(),
            spawn_blocks: checked.spawn.blocks,
            simulation: program(
                self.contexts(index) + user_files + &self.kernel_glue(index, &storage),
                &touched,
                SIMULATION_FILES,
            ),
            reader: program(String::new(), &Names::new(), READER_FILES),
            outputs: emitter
                .outputs
                .iter()
                .zip(&checked.outputs)
                .zip(&checked.pixels)
                .map(output)
                .collect(),
        }
    }

    /// The part of the simulation that reads like the effect file.
    fn contexts(&self, index: usize) -> String {
        let checked = &self.checked[index];
        let mut text = format!("// The spawn context\n\n{}", checked.spawn.code.text());
        text += &format!(
            "// The initialize context\n\n{}",
            function("fx_initialize()", checked.init.code.text())
        );
        text += &format!(
            "// The update context\n\n{}",
            function("fx_update_blocks()", checked.update.code.text())
        );
        text += checked.inputs.code().text();
        text += &glue::update(&self.behaviours[index]);
        text.extend(
            checked.events.iter().map(|(channel, body)| {
                function(&format!("fx_event_{channel}()"), body.code.text())
            }),
        );
        text
    }

    fn kernel_glue(&self, index: usize, storage: &Storage) -> String {
        let (emitter, checked) = (self.graph.emitters[index], &self.checked[index]);
        let heard: Vec<&Channel> = self
            .channels
            .iter()
            .filter(|channel| channel.listener == index)
            .collect();
        let from_host = self.graph.host_events.iter().map(|_| Inlet {
            record: &self.host_event_record,
            space: Space::World,
        });
        let from_parents = heard.iter().map(|channel| Inlet {
            record: &channel.record,
            space: self.graph.emitters[channel.parent].space,
        });
        let inlets: Vec<Inlet<'_>> = from_host.chain(from_parents).collect();
        let outlet = |(channel, body): &(usize, Body)| -> Outlet<'_> {
            let link = &self.graph.links[*channel];
            let source: Names = body
                .usage
                .source_members()
                .map(str::to_owned)
                .chain(self.carried(link))
                .collect();
            Outlet {
                channel: *channel,
                index: link.index,
                record: &self.channels[*channel].record,
                source,
            }
        };
        let first_inlet = self
            .channels
            .iter()
            .position(|channel| channel.listener == index)
            .unwrap_or(0);
        [
            "// What joins the contexts to the kernels\n\n".into(),
            format!("const FX_SPAWN_BLOCKS: u32 = {}u;\n", checked.spawn.blocks),
            format!(
                "const FX_FIRST_INLET: u32 = {first_inlet}u;\nconst FX_INLETS: u32 = {}u;\n",
                heard.len()
            ),
            format!(
                "const FX_HOST_EVENT_VECTORS: u32 = {}u;\n",
                self.host_event_record.vectors()
            ),
            format!(
                "const FX_RANDOM_BIRTHS: bool = {};\n",
                emitter.sub_frame == SubFrame::Random
            ),
            format!(
                "const FX_BIRTHS_AT_START: bool = {};\n\n",
                emitter.sub_frame == SubFrame::Off
            ),
            glue::birth(
                self.scope,
                &self.behaviours[index],
                &source_reads(checked),
                &inlets,
            ),
            glue::sending(&checked.events.iter().map(outlet).collect::<Vec<_>>()),
            self.options.reports.sending(&self.graph.emitters[..=index]),
            glue::storing(storage, &checked.spawn.states),
        ]
        .concat()
    }
}

fn source_values(scope: &Scope, names: &Names) -> Vec<(String, Type)> {
    (scope
        .attributes
        .iter()
        .filter(|attribute| names.contains(&attribute.name)))
    .map(|attribute| (format!("source.{}", attribute.name), attribute.default.ty()))
    .collect()
}

fn strip(emitter: &Emitter) -> Strip {
    match emitter.segments() {
        Some(_) => Strip::Ribs,
        None if emitter
            .outputs
            .iter()
            .any(|output| output.draw == Draw::Ribbon) =>
        {
            Strip::Ribbon
        }
        None => Strip::None,
    }
}

/// One history that is as long as the longest trail, and has as many points as the most detailed.
fn longest_history(emitter: &Emitter) -> Option<History> {
    let covering = |a: History, b: History| History {
        seconds: a.seconds.max(b.seconds),
        points: a.points.max(b.points),
    };
    emitter
        .outputs
        .iter()
        .filter_map(Output::history)
        .reduce(covering)
}
