//! Checks, plans and writes an effect, and the child effects below it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use emberwake_effect::{ChildEffect, Diagnostics, Effect, Emitter, Files, limits};

use crate::assemble::assemble;
use crate::check::effect::CheckedEffect;
use crate::check::graph::Graph;
use crate::check::scope::Scope;
use crate::compiled::{CompiledChild, CompiledEffect};
use crate::options::Options;
use crate::plan::effect::EffectPlan;

/// Checks an effect and writes its WGSL. On failure the diagnostics hold every error found, and the
/// warnings.
pub fn compile(effect: &Effect, options: &Options) -> Result<CompiledEffect, Diagnostics> {
    let mut family = Family::default();
    let compiled = family.compile(effect, options);
    let mut report = family.report;
    report.sort();
    match compiled {
        Some(compiled) => Ok(CompiledEffect {
            warnings: report,
            ..compiled
        }),
        None => Err(report),
    }
}

/// Reads and checks the effect at `path` for every audience, and reports the mistakes in its
/// structure together with those in its blocks. It gives the compiled effect only if there is no
/// error.
pub fn check(path: &Path, files: Arc<dyn Files>) -> Result<CompiledEffect, Diagnostics> {
    let options = Options {
        ignore_host_gates: true,
        ..Options::default()
    };
    compile(&Effect::from_files_leniently(path, files)?, &options)
}

/// The compilation of an effect and of all its descendants.
#[derive(Default)]
struct Family {
    report: Diagnostics,
    /// The effects whose children are being compiled, outermost first.
    ancestors: Vec<PathBuf>,
    /// Each child effect is compiled once, however often it is used.
    done: HashMap<PathBuf, Arc<CompiledEffect>>,
}

impl Family {
    /// `None` if any effect of the family has an error.
    fn compile(&mut self, effect: &Effect, options: &Options) -> Option<CompiledEffect> {
        let report = &mut self.report;
        report.extend(effect.diagnostics.iter().cloned());
        options.reports.check(effect, report);
        let scope = Scope::new(effect, report);
        options.keep.check(effect, &scope.attributes, report);
        let graph = Graph::new(effect, &scope, options, report);
        let built = graph.emitters.clone();
        let checked = CheckedEffect::new(scope, graph, report);
        let children = self.children(effect, &built, &options.for_children());
        if self.report.has_errors() {
            return None;
        }
        let checked = checked?;
        let plan = EffectPlan::new(&checked, options);
        Some(assemble(&checked, &plan, options, children))
    }

    fn children(
        &mut self,
        effect: &Effect,
        built: &[&Emitter],
        options: &Options,
    ) -> Vec<CompiledChild> {
        self.ancestors.push(effect.path().into());
        let mut children = Vec::new();
        let mut total = 0;
        'all: for (index, emitter) in built.iter().enumerate() {
            for link in &emitter.children {
                let Some(child) = self.child(effect, link, options) else {
                    break 'all;
                };
                total += 1 + descendants(&child);
                let limit = limits::CHILD_EFFECTS;
                if total > limit {
                    self.refuse(
                        link,
                        format!("more child effects than the limit of {limit}"),
                    );
                    break 'all;
                }
                children.push(CompiledChild {
                    emitter: index,
                    link: link.clone(),
                    effect: child,
                });
            }
        }
        self.ancestors.pop();
        children
    }

    fn child(
        &mut self,
        parent: &Effect,
        link: &ChildEffect,
        options: &Options,
    ) -> Option<Arc<CompiledEffect>> {
        let effect = match parent.read_child(&link.effect) {
            Ok(effect) => effect,
            Err(errors) => {
                self.report.extend(errors.iter().cloned());
                return None;
            }
        };
        if let Some(cycle) = self.cycle_to(effect.path()) {
            self.refuse(link, format!("these child effects form a cycle: {cycle}"));
            return None;
        }
        let limit = limits::CHILD_DEPTH;
        if !self.done.contains_key(effect.path()) && self.ancestors.len() <= limit {
            let compiled = self.compile(&effect, options)?;
            self.done.insert(effect.path().into(), Arc::new(compiled));
        }
        match self.done.get(effect.path()) {
            Some(child) if self.ancestors.len() + depth(child) <= limit => Some(child.clone()),
            _ => {
                self.refuse(
                    link,
                    format!("child effects nest deeper than the limit of {limit}"),
                );
                None
            }
        }
    }

    /// The effects that lead from `path` back to itself, if it is one of the ancestors.
    fn cycle_to(&self, path: &Path) -> Option<String> {
        let start = self
            .ancestors
            .iter()
            .position(|ancestor| ancestor == path)?;
        let cycle = self.ancestors[start..]
            .iter()
            .map(PathBuf::as_path)
            .chain([path]);
        let names: Vec<_> = cycle.map(|path| path.display().to_string()).collect();
        Some(names.join(" uses "))
    }

    fn refuse(&mut self, link: &ChildEffect, message: String) {
        self.report.push(link.effect.span.error(message));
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
    let depths = effect.children.iter().map(|child| 1 + depth(&child.effect));
    depths.max().unwrap_or(0)
}
