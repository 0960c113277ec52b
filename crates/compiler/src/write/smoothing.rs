//! Drawing a moment that lies between two fixed steps.
//!
//! An effect that is compiled for fixed steps stores each drawn value that changes twice: as the
//! last step left it, and as it was before. Any other goes back along its velocity.

use crate::check::scope::Scope;
use crate::library::attribute::AttributeId as Id;
use crate::library::snippets::{function, switch};
use crate::plan::emitter::EmitterPlan;
use crate::plan::storage::EARLIER;

/// The variable that holds the earlier values, and the functions that set and use it.
pub(super) fn glue(plan: &EmitterPlan, scope: &Scope) -> String {
    let storage = &plan.storage;
    let mut remembers = String::new();
    let mut goes_back = String::new();
    for attribute in scope.attributes.of(&storage.smoothed) {
        let name = &attribute.name;
        remembers += &format!("    {EARLIER}.{name} = {name};\n");
        goes_back += &format!("    {name} += ({EARLIER}.{name} - {name}) * fx_back;\n");
    }
    let mut extrapolates = false;
    if remembers.is_empty() {
        let implied = plan.behaviour.implied;
        if implied.velocity && storage.attributes.contains(Id::VELOCITY) {
            extrapolates = true;
            goes_back += "    position -= velocity * fx_seconds;\n";
        }
        if implied.aging {
            goes_back += "    age -= min(fx_seconds, max(age, 0.0));\n";
        }
    } else {
        remembers += "    fx_lived = delta_time;\n";
        goes_back.insert_str(
            0,
            "    let fx_back = saturate(fx_seconds / max(fx_lived, 1e-12));\n",
        );
        goes_back += "    alive = fx_seconds <= fx_lived + FX_TOLERANCE;\n";
    }
    if plan.contents.history.is_some() {
        goes_back += "    fx_shorten_trail(fx_seconds);\n";
    }
    format!("var<private> {EARLIER}: FxSource;\n\n")
        + &switch("FX_INTERPOLATES", !remembers.is_empty())
        + &switch("FX_EXTRAPOLATES", extrapolates)
        + &function("fx_remember()", &remembers)
        + &function("fx_go_back(fx_seconds: f32)", &goes_back)
}
