//! The stages in order, for an effect and the child effects below it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use emberwake_effect::{ChildEffect, Diagnostic, Diagnostics, Effect, Emitter, Files, limits};

use crate::check::analysis::{self, Checked};
use crate::check::graph::{Graph, Link};
use crate::check::scope::Scope;
use crate::plan::storage::{Behaviour, Names};
use crate::write::generate::Generator;
use crate::{Attribute, CompiledChild, CompiledEffect, Keep, Options, Reports};

/// Checks an effect and writes its WGSL. On failure the diagnostics hold every error found, and the
/// warnings.
pub fn compile(effect: &Effect, options: &Options) -> Result<CompiledEffect, Diagnostics> {
    let mut family = Family {
        options,
        report: Diagnostics::default(),
        ancestors: Vec::new(),
        done: HashMap::new(),
    };
    let compiled = family.compile(effect);
    let mut report = family.report;
    report.sort();
    match compiled {
        Some(compiled) if !report.has_errors() => Ok(CompiledEffect {
            warnings: report,
            ..compiled
        }),
        _ => Err(report),
    }
}

/// Reads and checks the effect at `path` for every audience, and reports the mistakes in its
/// structure together with those in its blocks. It gives the compiled effect only if there is no
/// error.
pub fn check(path: &Path, files: Arc<dyn Files>) -> Result<CompiledEffect, Diagnostics> {
    compile(
        &Effect::from_files_leniently(path, files)?,
        &Options {
            ignore_host_gates: true,
            ..Options::default()
        },
    )
}

struct Family<'a> {
    options: &'a Options,
    report: Diagnostics,
    /// The effects whose children are being compiled, outermost first.
    ancestors: Vec<PathBuf>,
    /// Each child effect is compiled once, however often it is used.
    done: HashMap<PathBuf, Arc<CompiledEffect>>,
}

impl Family<'_> {
    fn compile(&mut self, effect: &Effect) -> Option<CompiledEffect> {
        // The host's names are those of the effect that it loaded, not of the children.
        let is_child = !self.ancestors.is_empty();
        let keep = if is_child && self.options.keep != Keep::Written {
            Keep::Needed
        } else {
            self.options.keep.clone()
        };
        let reports = if is_child {
            Reports::default()
        } else {
            self.options.reports.clone()
        };
        let options = Options {
            keep,
            reports,
            ..self.options.clone()
        };
        let report = &mut self.report;
        report.extend(
            effect
                .diagnostics
                .iter()
                .cloned()
                .chain(options.reports.mistakes(effect)),
        );
        let scope = Arc::new(Scope::new(effect, report));
        let known = scope.public_attributes().map(|attribute| &*attribute.name);
        for name in options
            .keep
            .names()
            .iter()
            .filter(|name| !known.clone().any(|known| known == *name))
        {
            report.push(
                Diagnostic::unplaced(format!(
                    "{} has no attribute `{name}` to keep",
                    effect.source.name
                ))
                .suggest(name, known.clone()),
            );
        }
        let graph = Graph::new(effect, &scope, &options, report);
        let checked = check_emitters(&scope, &graph, report);
        let children = self.children(effect, &graph);
        let checked = checked.filter(|_| !self.report.has_errors())?;

        let generator = Generator::new(&scope, &graph, &checked, &options);
        Some(CompiledEffect {
            effect: effect.clone(),
            emitters: (0..checked.len())
                .map(|index| generator.emitter(index))
                .collect(),
            params: generator.params,
            host_events: graph.host_events.clone(),
            host_event_record: generator.host_event_record,
            channels: generator.channels,
            children,
            keep: options.keep.clone(),
            reports: options.reports.clone(),
            warnings: Diagnostics::default(),
            scope: scope.clone(),
        })
    }

    fn children(&mut self, effect: &Effect, graph: &Graph<'_>) -> Vec<CompiledChild> {
        self.ancestors.push(effect.path().into());
        let mut children = Vec::new();
        let mut total: usize = 0;
        let links = graph
            .emitters
            .iter()
            .enumerate()
            .flat_map(|(index, emitter)| emitter.children.iter().map(move |link| (index, link)));
        for (emitter, link) in links {
            let Some(child) = self.child(effect, link) else {
                break;
            };
            total += 1 + descendants(&child);
            if total > limits::CHILD_EFFECTS {
                self.report.push(link.effect.span.error(format!(
                    "more child effects than the limit of {}",
                    limits::CHILD_EFFECTS
                )));
                break;
            }
            children.push(CompiledChild {
                emitter,
                link: link.clone(),
                effect: child,
            });
        }
        self.ancestors.pop();
        children
    }

    fn child(&mut self, parent: &Effect, link: &ChildEffect) -> Option<Arc<CompiledEffect>> {
        let effect = parent
            .read_child(&link.effect)
            .map_err(|errors| self.report.extend(errors.iter().cloned()))
            .ok()?;
        if let Some(start) = self
            .ancestors
            .iter()
            .position(|ancestor| ancestor.components().eq(effect.path().components()))
        {
            let names: Vec<String> = (self.ancestors[start..]
                .iter()
                .map(PathBuf::as_path)
                .chain([effect.path()]))
            .map(|path| path.display().to_string())
            .collect();
            self.report.push(link.effect.span.error(format!(
                "these child effects form a cycle: {}",
                names.join(" uses ")
            )));
            return None;
        }
        let compiled = match self.done.get(effect.path()) {
            Some(known) => Some(known.clone()),
            None if self.ancestors.len() > limits::CHILD_DEPTH => None,
            None => Some(Arc::new(self.compile(&effect)?)),
        };
        let within_depth =
            compiled.filter(|child| self.ancestors.len() + depth(child) <= limits::CHILD_DEPTH);
        if within_depth.is_none() {
            self.report.push(link.effect.span.error(format!(
                "child effects nest deeper than the limit of {}",
                limits::CHILD_DEPTH
            )));
        }
        self.done.extend(
            within_depth
                .clone()
                .map(|child| (effect.path().into(), child)),
        );
        within_depth
    }
}

fn descendants(effect: &CompiledEffect) -> usize {
    effect
        .children
        .iter()
        .map(|child| 1 + descendants(&child.effect))
        .sum()
}

fn depth(effect: &CompiledEffect) -> usize {
    effect
        .children
        .iter()
        .map(|child| 1 + depth(&child.effect))
        .max()
        .unwrap_or(0)
}

/// Parents go first, because `clone` copies what they write.
fn check_emitters(
    scope: &Scope,
    graph: &Graph<'_>,
    report: &mut Diagnostics,
) -> Option<Vec<Checked>> {
    let mut order: Vec<usize> = (0..graph.emitters.len()).collect();
    order.sort_by_key(|&index| graph.levels[index]);
    let mut checked: Vec<Option<Checked>> = order.iter().map(|_| None).collect();
    for index in order {
        let mut cloned = Names::new();
        for &Link { parent, .. } in graph.links.iter().filter(|link| link.listener == index) {
            let with_age = Names::from(["age".into()]);
            cloned.extend(checked[parent].iter().flat_map(|own| {
                Behaviour::new(scope, graph.emitters[parent], own, &with_age).written
            }));
        }
        cloned.retain(|name| {
            !matches!(&**name, "alive" | "simulated_frame_fraction") && !name.starts_with("fx_")
        });
        if !(report.is_full() && report.has_errors()) {
            checked[index] = analysis::check(scope, graph, index, cloned, report);
        }
    }
    checked.into_iter().collect()
}
