//! What a function reads and writes, from naga's tree of it.
//!
//! naga's own summary is not enough to plan storage: it does not say whether a read can see a value
//! from before the call, counts a pointer argument as a read alone, and does not tell a struct's
//! members apart.

use std::collections::BTreeSet;
use std::ops::Range;

use naga::{Block, Expression, Function, Handle, Module, Span, Statement, TypeInner};

use crate::check::code::{Code, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Read,
    Write,
    Call,
}

/// One use of a global variable or a function.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Touch {
    pub name: String,
    /// The member, where the variable is a struct and only that is used.
    pub member: Option<String>,
    pub access: Access,
    /// The innermost bytes of the user's code that lead to it. `None` while only the engine's code
    /// does.
    range: Option<(usize, usize)>,
    /// Whether those bytes make the use themselves, not a function that they call.
    pub is_direct: bool,
}

impl Touch {
    pub fn place(&self, code: &Code) -> Option<Place> {
        self.range.and_then(|(start, end)| code.locate(start..end))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Usage {
    pub touches: BTreeSet<Touch>,
    /// The variables whose value from before the call can be read.
    pub needs: BTreeSet<String>,
    /// The variables that every path writes whole.
    pub defines: BTreeSet<String>,
    /// Its expressions and calls, with those of every call inlined.
    pub operations: usize,
}

impl Usage {
    /// The usage of each function of `module`, by the index of its handle. The first `user_bytes`
    /// of its text are the user's, or were written for the user's.
    pub fn of_all(module: &Module, user_bytes: usize) -> Vec<Self> {
        let mut done = Vec::new();
        // naga lists a function after those that it calls.
        for (_, function) in module.functions.iter() {
            let mut walk = Walk {
                module,
                function,
                callees: &done,
                user_bytes,
                usage: Self {
                    operations: 1 + function.expressions.len(),
                    ..Self::default()
                },
                at_returns: None,
            };
            let mut defined: BTreeSet<String> = BTreeSet::new();
            walk.block(&function.body, &mut defined);
            walk.leave(&defined);
            let usage = Self {
                defines: walk.at_returns.unwrap_or_default(),
                ..walk.usage
            };
            done.push(usage);
        }
        done
    }

    pub fn names(&self, access: Access) -> impl Iterator<Item = &str> {
        self.touches
            .iter()
            .filter(move |touch| touch.access == access)
            .map(|touch| &*touch.name)
    }

    /// The members of `source` that it reads.
    pub fn source_members(&self) -> impl Iterator<Item = &str> {
        self.touches
            .iter()
            .filter(|touch| touch.name == "source" && touch.access == Access::Read)
            .filter_map(|touch| touch.member.as_deref())
    }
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
        self.at_returns = Some(
            self.at_returns
                .as_ref()
                .map_or_else(|| defined.clone(), |earlier| earlier & defined),
        );
    }

    fn block(&mut self, block: &Block, defined: &mut BTreeSet<String>) {
        for (statement, &span) in block.span_iter() {
            match statement {
                Statement::Emit(expressions) => {
                    for handle in expressions.clone() {
                        if let Expression::Load { pointer } = self.function.expressions[handle] {
                            self.touch(
                                pointer,
                                Access::Read,
                                self.function.expressions.get_span(handle),
                                defined,
                            );
                        }
                    }
                }
                Statement::Store { pointer, .. } => {
                    let name = self.touch(*pointer, Access::Write, span, defined);
                    defined.extend(name.filter(|_| {
                        matches!(
                            self.function.expressions[*pointer],
                            Expression::GlobalVariable(_)
                        )
                    }));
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
                Statement::Switch { cases, .. } => cases
                    .iter()
                    .for_each(|case| self.block(&case.body, &mut defined.clone())),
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
        span.to_range()
            .filter(|range| range.start < self.user_bytes)
            .map(|range| (range.start, range.end))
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
        let name = self.module.functions[function]
            .name
            .clone()
            .unwrap_or_default();
        self.usage.touches.insert(Touch {
            name,
            member: None,
            access: Access::Call,
            range,
            is_direct: true,
        });
        let callee = &self.callees[function.index()];
        self.usage
            .touches
            .extend(callee.touches.iter().map(|touch| match touch.range {
                Some(_) => touch.clone(),
                None => Touch {
                    range,
                    is_direct: false,
                    ..touch.clone()
                },
            }));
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
        let (mut at, mut first_index): (Handle<Expression>, Option<u32>) = (pointer, None);
        let variable = loop {
            (at, first_index) = match self.function.expressions[at] {
                Expression::GlobalVariable(variable) => {
                    break &self.module.global_variables[variable];
                }
                Expression::AccessIndex { base, index } => (base, Some(index)),
                Expression::Access { base, .. } => (base, None),
                _ => return None,
            };
        };
        let name = variable
            .name
            .clone()
            .filter(|_| variable.space != naga::AddressSpace::Handle)?;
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
