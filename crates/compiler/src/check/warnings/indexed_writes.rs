//! Writes that FXC, the fallback compiler of DirectX 12, refuses: those through an index that is
//! known only at run time, into a vector, a matrix, or an array in a struct. It takes them where it
//! can work the index out, if need be by unrolling a loop.

use std::collections::HashSet;

use emberwake_effect::Diagnostics;
use naga::{Block, Expression, Handle, LocalVariable, Span, Statement, TypeInner};

use crate::check::code::Code;
use crate::check::tree::TypedFunction;

pub fn warn(code: &Code, typed: TypedFunction<'_>, report: &mut Diagnostics) {
    let mut expressions = typed.function.expressions.iter();
    if !expressions.any(|(_, expression)| matches!(expression, Expression::Access { .. })) {
        return;
    }
    let mut flow = Flow {
        typed,
        varying_locals: HashSet::new(),
        varies: Vec::new(),
        refused: Vec::new(),
    };
    // A variable that is found to vary can make others vary, so this goes on until none is new.
    loop {
        let known = flow.varying_locals.len();
        flow.refused.clear();
        flow.mark_expressions();
        flow.block(&typed.function.body, false);
        if flow.varying_locals.len() == known {
            break;
        }
    }
    for span in flow.refused {
        if !report.is_full()
            && let Some(place) = span.to_range().and_then(|range| code.locate(range))
        {
            let message = "DirectX 12's fallback compiler, FXC, cannot load a write through this \
                           index, which is known only at run time";
            let help = "write the whole value, as in `v = select(v, v * 0.9, vec3u(0, 1, 2) == \
                        vec3u(i))`, or use a plain `array`";
            report.push(place.span.warning(message).help(help));
        }
    }
}

/// Finds the values of one function that are known only at run time.
struct Flow<'a> {
    typed: TypedFunction<'a>,
    varying_locals: HashSet<Handle<LocalVariable>>,
    /// For each expression.
    varies: Vec<bool>,
    refused: Vec<Span>,
}

impl Flow<'_> {
    fn mark_expressions(&mut self) {
        self.varies.clear();
        // naga lists an expression after its operands.
        for (_, expression) in self.typed.function.expressions.iter() {
            let varies = match *expression {
                Expression::Literal(_) | Expression::Constant(_) | Expression::ZeroValue(_) => {
                    false
                }
                Expression::LocalVariable(local) => self.varying_locals.contains(&local),
                Expression::Load { pointer: operand }
                | Expression::Unary { expr: operand, .. }
                | Expression::As { expr: operand, .. } => self.varies(operand),
                Expression::Binary { left, right, .. } => self.varies(left) || self.varies(right),
                _ => true,
            };
            self.varies.push(varies);
        }
    }

    fn varies(&self, expression: Handle<Expression>) -> bool {
        self.varies[expression.index()]
    }

    /// `is_uncertain` if it is known only at run time whether, or how often, the block runs.
    fn block(&mut self, block: &Block, is_uncertain: bool) {
        for (statement, &span) in block.span_iter() {
            match statement {
                Statement::Store { pointer, value } => {
                    self.write(*pointer, is_uncertain || self.varies(*value), span);
                }
                Statement::Call { arguments, .. } => {
                    for &argument in arguments {
                        if self.typed.type_of(argument).pointer_space().is_some() {
                            self.write(argument, true, span);
                        }
                    }
                }
                Statement::Block(inner) => self.block(inner, is_uncertain),
                Statement::If {
                    condition,
                    accept,
                    reject,
                } => {
                    let is_uncertain = is_uncertain || self.varies(*condition);
                    self.block(accept, is_uncertain);
                    self.block(reject, is_uncertain);
                }
                Statement::Switch { cases, .. } => {
                    for case in cases {
                        self.block(&case.body, true);
                    }
                }
                // A loop that is counted can be unrolled, wherever it stands.
                Statement::Loop {
                    body, continuing, ..
                } => {
                    let is_uncertain = !self.is_counted(body);
                    self.block(body, is_uncertain);
                    self.block(continuing, is_uncertain);
                }
                _ => {}
            }
        }
    }

    /// Whether the body of a loop has a test for its end that does not vary.
    fn is_counted(&self, body: &Block) -> bool {
        body.iter().any(|statement| match statement {
            Statement::If {
                condition,
                accept,
                reject,
            } => {
                let mut branches = accept.iter().chain(reject.iter());
                !self.varies(*condition) && branches.any(|it| matches!(it, Statement::Break))
            }
            _ => false,
        })
    }

    fn write(&mut self, mut pointer: Handle<Expression>, is_varying: bool, span: Span) {
        loop {
            match self.typed.function.expressions[pointer] {
                Expression::Access { base, index } => {
                    if self.varies(index) && !self.is_addressable(base) {
                        self.refused.push(span);
                    }
                    pointer = base;
                }
                Expression::AccessIndex { base, .. } => pointer = base,
                Expression::LocalVariable(local) if is_varying => {
                    self.varying_locals.insert(local);
                    return;
                }
                _ => return,
            }
        }
    }

    /// Whether FXC can index what `pointer` points to: an array, unless it lies in a lone struct.
    fn is_addressable(&self, pointer: Handle<Expression>) -> bool {
        let expressions = &self.typed.function.expressions;
        let pointee = |pointer| match self.typed.type_of(pointer) {
            TypeInner::Pointer { base, .. } => Some(&self.typed.module.types[*base].inner),
            _ => None,
        };
        let is_in_struct = matches!(expressions[pointer], Expression::AccessIndex { base, .. }
            if matches!(pointee(base), Some(TypeInner::Struct { .. }))
                && !matches!(expressions[base], Expression::Access { .. }));
        matches!(pointee(pointer), Some(TypeInner::Array { .. })) && !is_in_struct
    }
}
