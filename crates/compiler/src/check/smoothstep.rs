//! Sends each `smoothstep` of the user's to a function of the engine that takes any edges.
//!
//! WGSL has no overloading, so there is a function for each type, and the choice has to wait until
//! naga has found the types. Errors are thus about the text as the user typed it.

use naga::{Expression, MathFunction, TypeInner};

use super::code::{Code, Renaming};
use super::tree::TypedFunction;
use crate::library::lexer;

const BUILT_IN: &str = "smoothstep";
/// By the number of channels. Each is as long as [`BUILT_IN`].
const SAFE: [&str; 4] = ["fx_smooth1", "fx_smooth2", "fx_smooth3", "fx_smooth4"];

/// Adds the calls in one function of `code` to `renaming`.
pub(super) fn find(code: &Code, typed: TypedFunction<'_>, renaming: &mut Renaming) {
    for (handle, expression) in typed.function.expressions.iter() {
        let Expression::Math {
            fun: MathFunction::SmoothStep,
            ..
        } = expression
        else {
            continue;
        };
        let channels = match typed.type_of(handle) {
            TypeInner::Vector { size, .. } => *size as usize,
            _ => 1,
        };
        let call = typed.range_of(handle);
        let tokens = lexer::tokens(&code.text()[call.clone()]);
        if let Some(name) = tokens.iter().find(|token| token.text == BUILT_IN) {
            renaming.insert(code, call.start + name.start, SAFE[channels - 1]);
        }
    }
}
