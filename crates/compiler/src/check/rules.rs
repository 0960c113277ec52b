//! What each context may read, write and call.

use emberwake_effect::{Diagnostic, Diagnostics};

use super::code::{Code, Place};
use super::scope::Scope;
use super::usage::{Access, DERIVATIVE, Touch, Usage};
use crate::library::attribute::AttributeId;
use crate::library::block::{BlockInfo, Context};
use crate::library::index::LIBRARY;
use crate::library::names::SOURCE;

/// Judges the functions of one emitter's module.
pub(super) struct Rules<'a> {
    pub scope: &'a Scope,
    pub module: &'a naga::Module,
    pub code: &'a Code,
}

impl<'a> Rules<'a> {
    pub fn check_context(&self, usage: &Usage, context: Context, report: &mut Diagnostics) {
        // A block in the wrong context also touches what it should not, which is no second mistake.
        let mut reported = Vec::new();
        let calls = usage
            .touches
            .iter()
            .filter(|touch| touch.access == Access::Call);
        for touch in calls.chain(usage.variable_touches()) {
            if let Some(breach) = self.breach(touch, context)
                && let Some(place) = touch.place(self.code)
                && !reported.contains(&place.span)
            {
                if let Some(error) = breach.at(&place, touch, context) {
                    report.push(error);
                    reported.push(place.span);
                }
                if report.is_full() {
                    return;
                }
            }
        }
    }

    /// Reports the uses of a pixel or its neighbours outside `pixel` code, and in it the uses of a
    /// buffer, which only kernels bind.
    pub fn check_pixel(&self, usage: &Usage, is_pixel: bool, report: &mut Diagnostics) {
        for touch in &usage.touches {
            let needs_pixel = touch.name == DERIVATIVE || is_of_pixel(&touch.name);
            let message = if is_pixel && self.is_bound(&touch.name) {
                "this is not available in `pixel`; keep its result in an attribute"
            } else if !is_pixel && needs_pixel {
                "this is available only in an output's `pixel` code"
            } else {
                continue;
            };
            if let Some(place) = touch.place(self.code) {
                report.push(place.span.error(message));
            }
        }
    }

    fn is_bound(&self, name: &str) -> bool {
        let mut globals = self.module.global_variables.iter();
        globals.any(|(_, global)| global.binding.is_some() && global.name.as_deref() == Some(name))
    }

    fn breach(&self, touch: &Touch, context: Context) -> Option<Breach<'a>> {
        let name = &*touch.name;
        if touch.access == Access::Call {
            let is_hidden = self.scope.own_names.contains(name);
            let is_called =
                |block: &&BlockInfo| block.name == name && !(block.is_built_in && is_hidden);
            let block = self.scope.blocks().find(is_called)?;
            return touch.is_direct.then_some(Breach::BlockCall(block));
        }
        if let Some(id) = self.scope.attributes.find(name) {
            return self.attribute_breach(id, touch, context);
        }
        if let Some(breach) = misplaced_variable(touch, context) {
            return Some(breach);
        }
        let sets_done = context == Context::Spawn
            && name == "spawner"
            && touch.member.as_deref() == Some("done");
        let is_direct_write = touch.access == Access::Write && touch.is_direct;
        (is_direct_write && !sets_done && !is_of_pixel(name)).then_some(Breach::VariableWrite)
    }

    fn attribute_breach(
        &self,
        id: AttributeId,
        touch: &Touch,
        context: Context,
    ) -> Option<Breach<'a>> {
        let name = &touch.name;
        let writes = touch.access == Access::Write;
        Some(match context {
            Context::Spawn if id == AttributeId::SPAWN_COUNT => return None,
            Context::Spawn => Breach::Other {
                message: format!("`{name}` belongs to a particle, and `spawn` has none"),
                help: Some("use it in `init`".into()),
            },
            Context::Event if writes => Breach::Other {
                message: format!("an event cannot change the parent's `{name}`"),
                help: None,
            },
            _ if writes && self.scope.attributes[id].is_read_only() => Breach::Other {
                message: format!("`{name}` is read-only"),
                help: Some("copy it into a custom attribute".into()),
            },
            _ => return None,
        })
    }
}

fn is_of_pixel(name: &str) -> bool {
    LIBRARY
        .variable(name)
        .is_some_and(|variable| variable.is_of_pixel)
}

/// Where in an effect file the code of a context stands.
fn place_of(context: Context) -> &'static str {
    match context {
        Context::Spawn => "`spawn`",
        Context::Event => "event blocks",
        Context::Init => "`init`",
        Context::Update => "`update`",
        Context::Output => "an output's `blocks` and `pixel`",
    }
}

/// Some variables mean something in some contexts only.
fn misplaced_variable(touch: &Touch, context: Context) -> Option<Breach<'static>> {
    let unavailable = |subject: &str, homes: &[Context], instead: Option<&str>| {
        let homes: Vec<&str> = homes.iter().map(|home| place_of(*home)).collect();
        let instead = instead.unwrap_or("move this there");
        Breach::Other {
            message: format!("{subject} is not available in `{}`", context.name()),
            help: Some(format!(
                "it is available in {}: {instead}",
                homes.join(" and ")
            )),
        }
    };
    if touch.name != SOURCE {
        let variable = LIBRARY.variable(&touch.name)?;
        let is_allowed = variable.contexts.is_empty() || variable.contexts.contains(&context);
        let instead = variable.instead.as_deref();
        (!is_allowed).then(|| unavailable(&variable.called, &variable.contexts, instead))
    } else if !matches!(context, Context::Init | Context::Event) {
        let help = "copy what you need into an attribute in `init`";
        Some(unavailable(
            "`source`",
            &[Context::Init, Context::Event],
            Some(help),
        ))
    } else if touch.member.is_none() && touch.is_direct {
        Some(Breach::Other {
            message: "`source` cannot be used whole".into(),
            help: Some("name an attribute, as in `source.position`".into()),
        })
    } else {
        None
    }
}

/// A use that may be wrong. Finding its place in the user's file takes time, so that comes second.
enum Breach<'a> {
    /// Wrong unless the block may be called in this context.
    BlockCall(&'a BlockInfo),
    /// Wrong only where the user typed it. The engine's own code may make it.
    VariableWrite,
    Other {
        message: String,
        help: Option<String>,
    },
}

impl Breach<'_> {
    fn at(self, place: &Place, touch: &Touch, context: Context) -> Option<Diagnostic> {
        let span = &place.span;
        match self {
            Self::BlockCall(block) if block.copies.is_some() => {
                let error = span.error(format!("`{}` cannot be called from WGSL", block.name));
                Some(error.help("assign from `source`"))
            }
            Self::BlockCall(block) => block.check_context(context, span).err(),
            Self::VariableWrite => place
                .is_typed
                .then(|| span.error(format!("`{}` is read-only", touch.name))),
            Self::Other { message, help } => Some(Diagnostic {
                help,
                ..span.error(message)
            }),
        }
    }
}
