//! What each context may read, write and call.

use emberwake_effect::{Diagnostic, Diagnostics, Span};

use crate::check::code::{Code, Place};
use crate::check::contexts::check_context;
use crate::check::scope::Scope;
use crate::check::usage::{Access, Touch, Usage};
use crate::library::attributes::Attribute;
use crate::library::block::{BlockInfo, Context};

/// Variables that mean something in some contexts only, what messages call them, and those
/// contexts.
const CONFINED: &[(&str, &str, &[Context])] = &[
    ("source", "`source`", &[Context::Init, Context::Event]),
    ("spawner", "`spawner`", &[Context::Spawn, Context::Init]),
    ("camera", "`camera`", &[Context::Output]),
    ("strip_fraction", "`strip_fraction`", &[Context::Output]),
    ("fx_bursts", "emitting", &[Context::Spawn]),
    ("fx_rate", "emitting", &[Context::Spawn]),
    ("fx_again", "`run_again`", &[Context::Spawn]),
    ("fx_collider", "testing for a hit", &[Context::Update]),
    ("fx_point", "`point_data`", &[Context::Init]),
    (
        "fx_points",
        "a buffer of points",
        &[Context::Init, Context::Update, Context::Event],
    ),
    (
        "fx_mesh_table",
        "a mesh",
        &[Context::Init, Context::Update, Context::Event],
    ),
    ("fx_event_count", "triggering an event", &[Context::Event]),
];

pub(crate) fn check(
    scope: &Scope,
    context: Context,
    usage: &Usage,
    code: &Code,
    report: &mut Diagnostics,
) {
    // A block in the wrong context also touches what it should not, which is no second mistake.
    let mut reported = Vec::new();
    let (calls, variables): (Vec<&Touch>, Vec<&Touch>) = usage
        .touches
        .iter()
        .partition(|touch| touch.access == Access::Call);
    for touch in calls.into_iter().chain(variables) {
        let Some(breach) = breach(scope, context, touch) else {
            continue;
        };
        let Some(place) = touch
            .place(code)
            .filter(|place| !reported.contains(&place.span))
        else {
            continue;
        };
        if let Some(error) = breach.at(&place, context) {
            report.push(error);
            reported.push(place.span);
        }
        if report.is_full() {
            return;
        }
    }
}

enum Breach<'a> {
    WrongBlock(&'a BlockInfo),
    /// A write that is wrong only where the user typed it. The engine's own code may make it.
    TypedWrite(&'a str),
    Other(String, Option<&'static str>),
}

impl Breach<'_> {
    fn at(self, place: &Place, context: Context) -> Option<Diagnostic> {
        match self {
            Self::WrongBlock(block)
                if matches!(&*block.name, "inherit" | "clone") && block.is_built_in =>
            {
                Some(
                    place
                        .span
                        .error(format!("`{}` cannot be called from WGSL", block.name))
                        .help("assign from `source`"),
                )
            }
            Self::WrongBlock(block) => check_context(block, context, &place.span).err(),
            Self::TypedWrite(name) => place
                .is_typed
                .then(|| place.span.error(format!("`{name}` is read-only"))),
            Self::Other(message, help) => Some(Diagnostic {
                help: help.map(str::to_owned),
                ..place.span.error(message)
            }),
        }
    }
}

fn breach<'a>(scope: &'a Scope, context: Context, touch: &'a Touch) -> Option<Breach<'a>> {
    let (name, here): (&str, &str) = (&touch.name, context.name());
    let writes = touch.access == Access::Write;
    if touch.access == Access::Call {
        let is_visible = |block: &&BlockInfo| {
            block.name == name && !(block.is_built_in && scope.own_names.contains(name))
        };
        return scope
            .blocks()
            .find(is_visible)
            .filter(|_| touch.is_direct)
            .map(Breach::WrongBlock);
    }
    if let Some(attribute) = scope.attribute(name) {
        return attribute_breach(attribute, context, writes);
    }
    if let Some((_, subject, _)) = CONFINED
        .iter()
        .find(|(confined, _, homes)| *confined == name && !homes.contains(&context))
    {
        let help = matches!(name, "source" | "spawner")
            .then_some("copy what you need into an attribute in `init`");
        return Some(Breach::Other(
            format!("{subject} is not available in `{here}`"),
            help,
        ));
    }
    if name == "source" && touch.member.is_none() && touch.is_direct {
        return Some(Breach::Other(
            "`source` cannot be used whole".into(),
            Some("name an attribute, as in `source.position`"),
        ));
    }
    let sets_done =
        context == Context::Spawn && name == "spawner" && touch.member.as_deref() == Some("done");
    (writes && touch.is_direct && !sets_done && name != "pixel").then_some(Breach::TypedWrite(name))
}

fn attribute_breach(
    attribute: &Attribute,
    context: Context,
    writes: bool,
) -> Option<Breach<'static>> {
    let name: &str = &attribute.name;
    let (message, help) = match context {
        Context::Spawn if name == "spawn_count" => return None,
        Context::Spawn => (
            format!("`{name}` belongs to a particle, and `spawn` has none"),
            Some("use it in `init`"),
        ),
        Context::Event if writes => (
            format!("an event cannot change the parent's `{name}`"),
            None,
        ),
        _ if writes && attribute.is_read_only => (
            format!("`{name}` is read-only"),
            Some("copy it into a custom attribute"),
        ),
        _ => return None,
    };
    Some(Breach::Other(message, help))
}
