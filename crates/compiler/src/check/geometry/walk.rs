//! Runs naga's tree of an output's context on bounds, in place of numbers.
//!
//! Both sides of a branch are taken, and what they store only widens a bound. What a loop stores
//! has none.

use std::collections::HashMap;

use naga::{
    Arena, Block, Expression, Function, GlobalVariable, Handle, Literal, MathFunction, Module,
    ScalarKind, Statement, TypeInner, UnaryOperator,
};

use super::magnitude::{Amount, Factor, Magnitude};
use super::operations;
use crate::check::tree::Tree;
use crate::library::names::HIDDEN_PREFIX;

/// What a variable, or one member of it, holds before the context runs.
pub(super) type Initial<'a> = &'a dyn Fn(&str, Option<&str>) -> Amount;

/// How surely a statement runs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Flow {
    Once,
    Perhaps,
    Repeatedly,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Variable {
    Global(Handle<GlobalVariable>),
    /// The number of the call, and of the variable in its function.
    Local(usize, usize),
}

#[derive(Clone)]
enum Value {
    Amount(Amount),
    /// A variable, and the indices that lead into it. Those chosen at run time are `None`.
    Pointer(Variable, Vec<Option<u32>>),
}

/// One call.
struct Frame {
    function: Handle<Function>,
    number: usize,
    arguments: Vec<Value>,
    values: Vec<Option<Value>>,
    returned: Option<Amount>,
}

pub(super) struct Walk<'a> {
    tree: &'a Tree,
    /// The bytes at the start of the text that are not the library's.
    user_bytes: usize,
    initial: Initial<'a>,
    is_world_space: bool,
    stored: HashMap<Variable, Amount>,
    calls: usize,
    /// The bound on `size` at each stretch.
    pub stretched_sizes: Vec<Magnitude>,
}

impl<'a> Walk<'a> {
    pub fn new(
        tree: &'a Tree,
        user_bytes: usize,
        is_world_space: bool,
        initial: Initial<'a>,
    ) -> Self {
        Self {
            tree,
            user_bytes,
            initial,
            is_world_space,
            stored: HashMap::new(),
            calls: 0,
            stretched_sizes: Vec::new(),
        }
    }

    pub fn run(&mut self, function: Handle<Function>) {
        self.call(function, Vec::new(), Flow::Once);
    }

    /// What the variable `name` holds now.
    pub fn read(&self, name: &str) -> Amount {
        match self.global(name) {
            Some(variable) => self.load(variable, &[]),
            None => (self.initial)(name, None),
        }
    }

    fn global(&self, name: &str) -> Option<Variable> {
        let mut globals = self.tree.module.global_variables.iter();
        let (handle, _) = globals.find(|(_, global)| global.name.as_deref() == Some(name))?;
        Some(Variable::Global(handle))
    }

    fn write(&mut self, name: &str, value: impl Into<Amount>, flow: Flow) {
        if let Some(variable) = self.global(name) {
            self.store(variable, &[], value.into(), flow);
        }
    }

    fn load(&self, variable: Variable, path: &[Option<u32>]) -> Amount {
        let module = &self.tree.module;
        let whole = match (self.stored.get(&variable), variable) {
            (Some(stored), _) => stored.clone(),
            (None, Variable::Local(..)) => 0.0.into(),
            (None, Variable::Global(handle)) => {
                let global = &module.global_variables[handle];
                let member = match (&module.types[global.ty].inner, path.first()) {
                    (TypeInner::Struct { members, .. }, Some(&Some(index))) => {
                        members[index as usize].name.as_deref()
                    }
                    _ => None,
                };
                (self.initial)(global.name.as_deref().unwrap_or_default(), member)
            }
        };
        path.iter().fold(whole, |value, &index| value.part(index))
    }

    fn store(&mut self, variable: Variable, path: &[Option<u32>], value: Amount, flow: Flow) {
        let before = self.load(variable, &[]);
        let after = match (flow, path) {
            (Flow::Repeatedly, _) => Amount::default(),
            (Flow::Once, []) => value,
            (_, []) => before.or(&value, None),
            (_, &[Some(index)]) => before.or(&value, Some(index)),
            _ => before.or(&value.size().into(), None),
        };
        self.stored.insert(variable, after);
    }

    fn call(&mut self, handle: Handle<Function>, arguments: Vec<Value>, flow: Flow) -> Amount {
        let functions = &self.tree.module.functions;
        let function = &functions[handle];
        let start = functions
            .get_span(handle)
            .to_range()
            .map_or(0, |it| it.start);
        if start >= self.user_bytes {
            let name = function.name.as_deref().unwrap_or_default();
            let name = name.strip_prefix(HIDDEN_PREFIX).unwrap_or(name);
            let amounts: Vec<_> = arguments.iter().cloned().map(amount).collect();
            if let Some(result) = self.call_library(name, &amounts, flow) {
                return result.into();
            }
        }
        self.calls += 1;
        let mut frame = Frame {
            function: handle,
            number: self.calls,
            arguments,
            values: vec![None; function.expressions.len()],
            returned: None,
        };
        for (local, variable) in function.local_variables.iter() {
            if let Some(init) = variable.init {
                let value = self.amount(&mut frame, init);
                let variable = Variable::Local(frame.number, local.index());
                self.stored.insert(variable, value);
            }
        }
        self.block(&mut frame, &function.body, flow);
        frame.returned.unwrap_or_default()
    }

    /// `None` if the function has to be walked.
    fn call_library(&mut self, name: &str, arguments: &[Amount], flow: Flow) -> Option<Magnitude> {
        if !name.starts_with("orient_") {
            return operations::library(name, arguments);
        }
        for axis in ["axis_x", "axis_y", "axis_z"] {
            self.write(axis, 1.0, flow);
        }
        if name == "orient_along_velocity" {
            self.stretch(arguments[0].size(), flow);
        }
        Some(Magnitude::UNBOUNDED)
    }

    /// The block adds a length over `size` to `scale`. Drawing multiplies by `size` again, so the
    /// two are given names under which they can cancel.
    fn stretch(&mut self, seconds: Magnitude, flow: Flow) {
        let number = self.stretched_sizes.len();
        self.stretched_sizes.push(self.read("size").size());
        if flow != Flow::Repeatedly {
            self.write("size", Factor::Size(number), Flow::Once);
        }
        let speed = self.read("velocity").size() * 3.0_f32.sqrt();
        let mut added = speed * seconds * Factor::PerSize(number);
        if self.is_world_space {
            added = added * Factor::Unscaled;
        }
        self.write("scale", self.read("scale").size() + added, flow);
    }

    fn block(&mut self, frame: &mut Frame, block: &Block, mut flow: Flow) {
        let perhaps = flow.max(Flow::Perhaps);
        for statement in block {
            match statement {
                Statement::Emit(range) => {
                    for handle in range.clone() {
                        self.value(frame, handle);
                    }
                }
                Statement::Store { pointer, value } => {
                    let value = self.amount(frame, *value);
                    if let Value::Pointer(variable, path) = self.value(frame, *pointer) {
                        self.store(variable, &path, value, flow);
                    }
                }
                Statement::Call {
                    function,
                    arguments,
                    result,
                } => {
                    let arguments = arguments.iter().map(|it| self.value(frame, *it)).collect();
                    let value = self.call(*function, arguments, flow);
                    if let Some(result) = result {
                        frame.values[result.index()] = Some(Value::Amount(value));
                    }
                }
                Statement::Return { value } => {
                    let value = value.filter(|_| flow != Flow::Repeatedly);
                    let value = value.map(|it| self.amount(frame, it)).unwrap_or_default();
                    let earlier = frame.returned.take();
                    frame.returned = Some(earlier.map_or(value.clone(), |it| it.or(&value, None)));
                }
                Statement::Block(inner) => self.block(frame, inner, flow),
                Statement::If { accept, reject, .. } => {
                    self.block(frame, accept, perhaps);
                    self.block(frame, reject, perhaps);
                }
                Statement::Switch { cases, .. } => {
                    for case in cases {
                        self.block(frame, &case.body, perhaps);
                    }
                }
                Statement::Loop {
                    body, continuing, ..
                } => {
                    self.block(frame, body, Flow::Repeatedly);
                    self.block(frame, continuing, Flow::Repeatedly);
                }
                _ => {}
            }
            if frame.returned.is_some() {
                flow = perhaps;
            }
        }
    }

    fn amount(&self, frame: &mut Frame, handle: Handle<Expression>) -> Amount {
        amount(self.value(frame, handle))
    }

    fn value(&self, frame: &mut Frame, handle: Handle<Expression>) -> Value {
        if let Some(known) = &frame.values[handle.index()] {
            return known.clone();
        }
        let expression = &self.tree.module.functions[frame.function].expressions[handle];
        let mut part = |base, index: Option<u32>| match self.value(frame, base) {
            Value::Amount(whole) => Value::Amount(whole.part(index)),
            Value::Pointer(variable, path) => {
                Value::Pointer(variable, [path, vec![index]].concat())
            }
        };
        let value = match *expression {
            Expression::AccessIndex { base, index } => part(base, Some(index)),
            Expression::Access { base, .. } => part(base, None),
            Expression::GlobalVariable(global) => Value::Pointer(Variable::Global(global), vec![]),
            Expression::LocalVariable(local) => {
                Value::Pointer(Variable::Local(frame.number, local.index()), vec![])
            }
            Expression::FunctionArgument(index) => frame.arguments[index as usize].clone(),
            _ => Value::Amount(self.compute(frame, handle)),
        };
        frame.values[handle.index()].insert(value).clone()
    }

    /// The bounds of whole numbers mean nothing, since those wrap. So none becomes a float's.
    fn compute(&self, frame: &mut Frame, handle: Handle<Expression>) -> Amount {
        let Tree { module, info } = self.tree;
        let function = frame.function;
        let expressions = &module.functions[function].expressions;
        let type_of = |it: Handle<Expression>| info[function][it].ty.inner_with(&module.types);
        if let Some(numbers) = numbers(module, expressions, handle) {
            return Magnitude::of_numbers(numbers).into();
        }
        match expressions[handle] {
            Expression::Load { pointer } => match self.value(frame, pointer) {
                Value::Pointer(variable, path) => self.load(variable, &path),
                Value::Amount(_) => Amount::default(),
            },
            Expression::Compose { ref components, .. } => {
                let sizes = components.iter().map(|it| self.amount(frame, *it).size());
                sizes.fold(0.0.into(), Magnitude::max).into()
            }
            Expression::Splat { value: it, .. }
            | Expression::Swizzle { vector: it, .. }
            | Expression::Unary {
                op: UnaryOperator::Negate,
                expr: it,
            } => self.amount(frame, it).size().into(),
            Expression::Select { accept, reject, .. } => {
                let accept = self.amount(frame, accept);
                accept.or(&self.amount(frame, reject), None)
            }
            Expression::Binary { op, left, right } => {
                let divisors = numbers(module, expressions, right).unwrap_or(vec![0.0]);
                let least = divisors.into_iter().map(f64::abs).fold(f64::MAX, f64::min);
                let [a, b] = [left, right].map(|it| self.amount(frame, it));
                let result = operations::binary(op, a, b, least as f32);
                let is_matrix = |it| matches!(type_of(it), TypeInner::Matrix { .. });
                // A product with a matrix sums up to four terms, and a sum that splats a channel
                // no longer follows it.
                if is_matrix(left) || is_matrix(right) {
                    (result.size() * 4.0).into()
                } else if type_of(left) != type_of(right) {
                    result.size().into()
                } else {
                    result
                }
            }
            Expression::Math {
                fun,
                arg,
                arg1,
                arg2,
                ..
            } => {
                let mut size = |it| self.amount(frame, it).size();
                let sizes = [Some(arg), arg1, arg2].map(|it| it.map(&mut size).unwrap_or_default());
                let second = arg1.and_then(|it| numbers(module, expressions, it));
                match (fun, second.as_deref()) {
                    (MathFunction::Pow, Some(&[exponent])) => {
                        operations::power(sizes[0].clone(), exponent as f32).into()
                    }
                    _ => operations::math(fun, sizes).into(),
                }
            }
            Expression::As {
                expr,
                kind: ScalarKind::Float,
                convert: Some(_),
            } => match type_of(expr).scalar_kind() {
                Some(ScalarKind::Float) => self.amount(frame, expr),
                Some(ScalarKind::Bool) => 1.0.into(),
                _ => Amount::default(),
            },
            _ => Amount::default(),
        }
    }
}

fn amount(value: Value) -> Amount {
    match value {
        Value::Amount(amount) => amount,
        Value::Pointer(..) => Amount::default(),
    }
}

/// The floats of a constant expression. One that fills a vector is given once.
fn numbers(module: &Module, arena: &Arena<Expression>, at: Handle<Expression>) -> Option<Vec<f64>> {
    match arena[at] {
        Expression::Literal(Literal::F32(number)) => Some(vec![number.into()]),
        Expression::ZeroValue(_) => Some(vec![0.0]),
        Expression::Splat { value, .. } => numbers(module, arena, value),
        Expression::Constant(constant) => {
            let init = module.constants[constant].init;
            numbers(module, &module.global_expressions, init)
        }
        Expression::Compose { ref components, .. } => {
            let parts = components.iter().map(|it| numbers(module, arena, *it));
            Some(parts.collect::<Option<Vec<_>>>()?.concat())
        }
        _ => None,
    }
}
