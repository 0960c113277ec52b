//! Finds what a function reads and writes, by a walk through naga's tree of it.
//!
//! naga's own summary is not enough to plan storage: it does not say whether a read can see a value
//! from before the call, counts a pointer argument as a read alone, and does not tell a struct's
//! members apart.

use std::collections::BTreeSet;

use naga::{Block, Expression, Function, Handle, Module, Span, Statement, TypeInner};

use super::usage::{Access, DERIVATIVE, Touch, Usage};

/// The usage of each function of `module`, in their order. The first `user_bytes` of its text are
/// the user's, or were written for the user's.
pub(super) fn usages(module: &Module, user_bytes: usize) -> Vec<Usage> {
    let mut done = Vec::new();
    // naga lists a function after those that it calls.
    for (_, function) in module.functions.iter() {
        let mut walk = Walk {
            module,
            function,
            callees: &done,
            user_bytes,
            usage: Usage {
                operations: 1 + function.expressions.len(),
                ..Usage::default()
            },
            at_returns: None,
        };
        let mut defined = BTreeSet::new();
        walk.block(&function.body, &mut defined);
        walk.leave(&defined);
        walk.usage.defines = walk.at_returns.unwrap_or_default();
        done.push(walk.usage);
    }
    done
}

struct Walk<'a> {
    module: &'a Module,
    function: &'a Function,
    callees: &'a [Usage],
    user_bytes: usize,
    usage: Usage,
    /// What is defined at every return seen so far.
    at_returns: Option<BTreeSet<String>>,
}

impl Walk<'_> {
    fn leave(&mut self, defined: &BTreeSet<String>) {
        match &mut self.at_returns {
            Some(earlier) => earlier.retain(|name| defined.contains(name)),
            None => self.at_returns = Some(defined.clone()),
        }
    }

    /// `defined` holds the variables that every path to this point has written whole.
    fn block(&mut self, block: &Block, defined: &mut BTreeSet<String>) {
        let expressions = &self.function.expressions;
        for (statement, &span) in block.span_iter() {
            match statement {
                Statement::Emit(range) => {
                    for handle in range.clone() {
                        let span = expressions.get_span(handle);
                        match expressions[handle] {
                            Expression::Load { pointer } => {
                                self.touch(pointer, Access::Read, span, defined);
                            }
                            Expression::Derivative { .. } => self.note_call(DERIVATIVE, span),
                            _ => {}
                        }
                    }
                }
                Statement::Store { pointer, .. } => {
                    if let Some(name) = self.touch(*pointer, Access::Write, span, defined)
                        && let Expression::GlobalVariable(_) = expressions[*pointer]
                    {
                        defined.insert(name);
                    }
                }
                Statement::Call {
                    function,
                    arguments,
                    ..
                } => self.call(*function, arguments, span, defined),
                Statement::Block(inner) => self.block(inner, defined),
                Statement::If { accept, reject, .. } => {
                    let mut otherwise = defined.clone();
                    self.block(accept, defined);
                    self.block(reject, &mut otherwise);
                    defined.retain(|name| otherwise.contains(name));
                }
                // Any part of these may be skipped, so they define nothing.
                Statement::Switch { cases, .. } => {
                    for case in cases {
                        self.block(&case.body, &mut defined.clone());
                    }
                }
                Statement::Loop {
                    body, continuing, ..
                } => {
                    self.block(body, &mut defined.clone());
                    self.block(continuing, &mut defined.clone());
                }
                Statement::Return { .. } => self.leave(defined),
                _ => {}
            }
        }
    }

    fn user_range(&self, span: Span) -> Option<(usize, usize)> {
        let range = span.to_range()?;
        (range.start < self.user_bytes).then_some((range.start, range.end))
    }

    fn note_call(&mut self, name: &str, span: Span) {
        self.usage.touches.insert(Touch {
            name: name.into(),
            member: None,
            access: Access::Call,
            range: self.user_range(span),
            is_direct: true,
        });
    }

    fn call(
        &mut self,
        function: Handle<Function>,
        arguments: &[Handle<Expression>],
        span: Span,
        defined: &mut BTreeSet<String>,
    ) {
        for &argument in arguments {
            self.touch(argument, Access::Read, span, defined);
            self.touch(argument, Access::Write, span, defined);
        }
        let range = self.user_range(span);
        let name = self.module.functions[function].name.as_deref();
        self.note_call(name.unwrap_or_default(), span);
        let callee = &self.callees[function.index()];
        for mut touch in callee.touches.iter().cloned() {
            if touch.range.is_none() {
                touch.range = range;
                touch.is_direct = false;
            }
            self.usage.touches.insert(touch);
        }
        self.usage.operations = self.usage.operations.saturating_add(callee.operations);
        self.usage
            .needs
            .extend(callee.needs.difference(defined).cloned());
        defined.extend(callee.defines.iter().cloned());
    }

    /// Records an access through `pointer`, if that leads to a global variable, and returns the
    /// variable's name.
    fn touch(
        &mut self,
        pointer: Handle<Expression>,
        access: Access,
        span: Span,
        defined: &BTreeSet<String>,
    ) -> Option<String> {
        let mut at = pointer;
        let mut first_index = None;
        let variable = loop {
            match self.function.expressions[at] {
                Expression::GlobalVariable(handle) => break &self.module.global_variables[handle],
                Expression::AccessIndex { base, index } => {
                    at = base;
                    first_index = Some(index);
                }
                Expression::Access { base, .. } => {
                    at = base;
                    first_index = None;
                }
                _ => return None,
            }
        };
        if variable.space == naga::AddressSpace::Handle {
            return None;
        }
        let name = variable.name.clone()?;
        let member = match (&self.module.types[variable.ty].inner, first_index) {
            (TypeInner::Struct { members, .. }, Some(index)) => {
                members[index as usize].name.clone()
            }
            _ => None,
        };
        if access == Access::Read && !defined.contains(&name) {
            self.usage.needs.insert(name.clone());
        }
        self.usage.touches.insert(Touch {
            name: name.clone(),
            member,
            access,
            range: self.user_range(span),
            is_direct: true,
        });
        Some(name)
    }
}
