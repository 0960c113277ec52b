//! naga's tree of code that it has accepted, and the way from there back to the user's text.

use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{Expression, Function, Handle, Module, TypeInner};

pub(super) struct Tree {
    pub module: Module,
    pub info: ModuleInfo,
}

/// One function, and the types of its expressions.
#[derive(Clone, Copy)]
pub(super) struct TypedFunction<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    info: &'a FunctionInfo,
}

impl Tree {
    /// The functions that begin in the first `user_bytes` of the text.
    pub fn user_functions(&self, user_bytes: usize) -> impl Iterator<Item = TypedFunction<'_>> {
        let functions = &self.module.functions;
        let is_users = move |handle| {
            let range = functions.get_span(handle).to_range();
            range.is_some_and(|range| range.start < user_bytes)
        };
        functions
            .iter()
            .filter(move |(handle, _)| is_users(*handle))
            .map(|(handle, function)| TypedFunction {
                module: &self.module,
                function,
                info: &self.info[handle],
            })
    }
}

impl<'a> TypedFunction<'a> {
    pub fn type_of(&self, expression: Handle<Expression>) -> &'a TypeInner {
        self.info[expression].ty.inner_with(&self.module.types)
    }

    /// The bytes of the text that an expression takes.
    pub fn range_of(&self, expression: Handle<Expression>) -> std::ops::Range<usize> {
        let span = self.function.expressions.get_span(expression);
        span.to_range().unwrap_or_default()
    }
}
