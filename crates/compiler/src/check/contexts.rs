//! Writes a list of blocks and statements as the body of a WGSL function.

use std::collections::BTreeSet;
use std::sync::Arc;

use emberwake_effect::{
    BlockUse, Diagnostic, Diagnostics, Effect, Item, Node, Text, Type, limits, unknown_name,
};

use crate::check::code::Code;
use crate::check::constants::Constants;
use crate::check::fields::{Arguments, Binder};
use crate::check::guard::{self, Statement};
use crate::check::inputs::InputTable;
use crate::check::scope::Scope;
use crate::library::attributes::Attribute;
use crate::library::block::{BlockInfo, COMBINE, Context, Field, FieldType, Function};

/// Writes the contexts of one emitter.
pub(crate) struct Writer<'a> {
    pub scope: &'a Scope,
    pub report: &'a mut Diagnostics,
    pub effect: &'a Effect,
    pub constants: Constants,
    pub inputs: InputTable,
    /// The collider blocks written so far.
    pub colliders: usize,
    /// The names of the effect's host events.
    pub host_events: &'a [String],
    /// Whether the emitter's particles come from parents or host events, so that `source` means
    /// something.
    pub has_source: bool,
    /// What `clone` copies. `None` if the emitter has no parent.
    pub cloned: Option<BTreeSet<String>>,
}

/// A block with its fields bound.
pub(crate) struct Call<'a> {
    pub block: &'a BlockInfo,
    pub arguments: Arguments,
    /// The expression of each field that is an argument of the block's function.
    pub values: Vec<(&'a str, Code)>,
    /// The function that its choice selects.
    pub function: &'a Function,
}

impl Call<'_> {
    /// `function(arguments)`, with each field as `value` gives it.
    pub fn invoke(
        &self,
        scope: &Scope,
        function: &Function,
        value: impl Fn(&str, &Code) -> Code,
    ) -> Code {
        let name = if self.block.is_built_in {
            scope.built_in(&function.name)
        } else {
            function.name.clone()
        };
        let mut code: Code = format!(
            "{name}({}",
            if function.takes_state {
                "&fx_state"
            } else {
                ""
            }
        )
        .into();
        for (index, field) in function.fields.iter().enumerate() {
            code.push(if index > 0 || function.takes_state {
                ", "
            } else {
                ""
            });
            if let Some((name, expression)) = self.values.iter().find(|(name, _)| name == field) {
                code.append(&value(name, expression));
            }
        }
        code.push(")");
        code
    }
}

impl<'a> Writer<'a> {
    /// The items share one scope, so a `let` serves later items. One that is declared again opens a
    /// scope of its own.
    pub fn body(&mut self, context: Context, items: &[Item]) -> Code {
        let mut code = Code::default();
        let mut declared: BTreeSet<String> = BTreeSet::new();
        let mut scopes: usize = 0;
        let mut rest = items;
        while let Some(item) = rest.first() {
            let colliders = self.collider_run(rest);
            rest = &rest[colliders.len().max(1)..];
            match item {
                Item::Block(_) if !colliders.is_empty() => {
                    code.append(&self.solve_colliders(context, &colliders));
                }
                Item::Block(used) => {
                    if let Some(statement) = self.block_statement(context, used) {
                        code.push("    ")
                            .append(&statement.standing_for(&used.name.span))
                            .push("\n");
                    }
                }
                Item::Code(text) => {
                    let statements = self
                        .report
                        .keep(guard::statements(text))
                        .unwrap_or_default();
                    let names: BTreeSet<String> = statements
                        .iter()
                        .filter_map(|statement| statement.declares.clone())
                        .collect();
                    if !declared.is_disjoint(&names) {
                        code.push("    {\n");
                        scopes += 1;
                        self.report
                            .extend((scopes == limits::REDECLARATIONS + 1).then(|| {
                                let limit = limits::REDECLARATIONS;
                                text.span.error(format!(
                                    "names are declared again more often than the limit of {limit}"
                                ))
                            }));
                        declared.clear();
                    }
                    declared.extend(names);
                    code.append(&pasted(text, &statements, "    "));
                }
            }
        }
        code.push(&"    }\n".repeat(scopes));
        code
    }

    /// Finds a block, and checks that it may stand in `context`.
    fn block(&mut self, context: Context, name: &Text) -> Option<&'a BlockInfo> {
        let Some(block) = self.scope.block(name) else {
            let listed = if context == Context::Spawn {
                Context::Event
            } else {
                context
            };
            let fitting = self.scope.blocks().filter(|block| {
                block.contexts.contains(&context) || block.contexts.contains(&listed)
            });
            let mut error = unknown_name("block", name, fitting.map(|block| &*block.name));
            if self.scope.own_names.contains(&**name) {
                error = error.help(format!(
                    "to make a function a block, write `/// context: {}` above it",
                    context.name()
                ));
            }
            self.report
                .extend((!self.scope.is_incomplete).then_some(error));
            return None;
        };
        self.report
            .keep(check_context(block, context, &name.span))
            .map(|()| block)
    }

    pub fn call(&mut self, context: Context, used: &BlockUse) -> Option<Call<'a>> {
        let block = self.block(context, &used.name)?;
        let arguments = Arguments::new(block, used, self.report)?;
        let mut call = Call {
            block,
            arguments,
            values: Vec::new(),
            function: &block.functions[0],
        };
        let mut is_whole = true;
        for field in &block.fields {
            let bound = self.bind(context, &mut call, field);
            is_whole &= self.report.keep(bound).is_some();
        }
        is_whole.then_some(call)
    }

    fn bind(
        &mut self,
        context: Context,
        call: &mut Call<'a>,
        field: &'a Field,
    ) -> Result<(), Diagnostic> {
        let Some(node) = call.arguments.get(&field.name) else {
            return Ok(());
        };
        let name = format!("{}_{}", call.block.name, field.name);
        let mut binder = Binder {
            constants: &mut self.constants,
            context,
        };
        let value = match &field.ty {
            FieldType::Value(ty) => binder.value(&name, node, *ty)?,
            FieldType::Curve => binder.curve(&name, node)?,
            FieldType::Gradient => binder.gradient(&name, node)?,
            FieldType::Input(kind) => self.inputs.bind(self.effect, context, *kind, node)?,
            FieldType::Distance => self.inputs.bind_distance(context, node)?,
            FieldType::HostEvent => {
                let event = node.text()?;
                let index = self
                    .host_events
                    .iter()
                    .position(|known| *known == event.value)
                    .unwrap_or(0);
                format!("EventName({index}u)").into()
            }
            FieldType::Choice(choices) => {
                call.function = call
                    .block
                    .function(&choices[node.choice(choices)?])
                    .unwrap_or(call.function);
                return Ok(());
            }
            FieldType::Emitter | FieldType::Attribute | FieldType::Attributes => return Ok(()),
        };
        call.values.push((&field.name, value));
        Ok(())
    }

    fn block_statement(&mut self, context: Context, used: &BlockUse) -> Option<Code> {
        let call = self.call(context, used)?;
        let invocation = call.invoke(self.scope, call.function, |_, value| value.clone());
        let statement = match (&*call.block.name, call.block.result) {
            ("inherit", _) if call.block.is_built_in => {
                self.inherit(used, call.arguments.get("attributes")?)
            }
            ("clone", _) if call.block.is_built_in => (self
                .cloned
                .as_ref()
                .map(|names| copied_from_source(names.iter().map(String::as_str))))
            .ok_or_else(|| {
                used.name
                    .span
                    .error("`clone` needs a parent")
                    .help("spawn this emitter with a block such as `on_death`")
            }),
            (_, Some(result)) => self.assignment(
                call.arguments.get("attribute")?,
                call.arguments.get("combine")?,
                result,
                &invocation,
            ),
            (_, None) => Ok(Code::default().append(&invocation).push(";").clone()),
        };
        self.report.keep(statement)
    }

    fn attribute(&self, name: &Text) -> Result<&Attribute, Diagnostic> {
        let known = self.scope.public_attributes();
        (known.clone().find(|attribute| attribute.name == name.value))
            .ok_or_else(|| unknown_name("attribute", name, known.map(|attribute| &*attribute.name)))
    }

    fn inherit(&mut self, used: &BlockUse, list: &Node) -> Result<Code, Diagnostic> {
        if !self.has_source {
            self.report.push(used.name.span.warning(
                "this emitter has no parent and no host event, so it inherits only defaults",
            ));
        }
        let names: Vec<&str> = (list
            .several("attributes", self.scope.attributes.len())?
            .iter())
        .map(|node| Ok(&*self.attribute(node.text()?)?.name))
        .collect::<Result<_, Diagnostic>>()?;
        Ok(copied_from_source(names.into_iter()))
    }

    /// Combines a block's result into the attribute or channel that `target` names. A number fills
    /// a vector. Of four channels, three go into a `vec3f`, and with `color` the fourth goes into
    /// `alpha`.
    fn assignment(
        &self,
        target: &Node,
        combine: &Node,
        result: Type,
        invocation: &Code,
    ) -> Result<Code, Diagnostic> {
        let written = target.text()?;
        let (name, channel) = written.split_once('.').unwrap_or((written, ""));
        let attribute = self.attribute(&Text::implied(name, &written.span))?;
        let mut ty = attribute.default.ty();
        let is_vector = matches!(ty, Type::Vec2 | Type::Vec3 | Type::Vec4);
        if written.contains('.') {
            let index = "xyzw"
                .find(channel)
                .or("rgba".find(channel))
                .filter(|_| channel.len() == 1);
            if !is_vector || index.is_none_or(|index| index >= ty.words()) {
                return Err(written
                    .span
                    .error(format!("`{name}` has no channel `{channel}`")));
            }
            ty = Type::Float;
        }
        let is_color = (ty, result) == (Type::Vec3, Type::Vec4);
        if ty != result && !is_color && !(is_vector && result == Type::Float) {
            return Err(written.span.error(format!(
                "`{written}` is a `{}`, but this block gives a `{}`",
                ty.wgsl(),
                result.wgsl()
            )));
        }
        let (_, operator) = COMBINE[combine.choice(&COMBINE.map(|(name, _)| name))?];
        let (before, after): (String, String) = match (is_color, name) {
            (true, "color") => (
                "{ let fx_color: vec4f = ".into(),
                format!("; color {operator} fx_color.rgb; alpha {operator} fx_color.a; }}"),
            ),
            (true, _) => (format!("{written} {operator} "), ".rgb;".into()),
            (false, _) => (format!("{written} {operator} {}(", ty.wgsl()), ");".into()),
        };
        let mut code: Code = before.into();
        code.append(invocation).push(&after);
        Ok(code)
    }
}

pub(crate) fn check_context(
    block: &BlockInfo,
    context: Context,
    span: &emberwake_effect::Span,
) -> Result<(), Diagnostic> {
    if block.contexts.contains(&context) {
        return Ok(());
    }
    let list = |context: &Context| {
        if *context == Context::Event {
            "spawn"
        } else {
            context.name()
        }
    };
    let homes = block
        .contexts
        .iter()
        .map(list)
        .collect::<Vec<_>>()
        .join("` or `");
    Err(span
        .error(format!(
            "the block `{}` cannot be used in `{}`",
            block.name,
            context.name()
        ))
        .help(format!("it belongs in `{homes}`")))
}

/// The user's statements, one on each line.
pub(crate) fn pasted(text: &Text, statements: &[Statement], indent: &str) -> Code {
    let shared = Arc::new(text.clone());
    let mut code = Code::default();
    for Statement {
        range, open_ends, ..
    } in statements
    {
        let mut line = Code::default();
        let mut copied = range.start;
        for &end in open_ends {
            line.copy(&shared, copied..end).supply(";", &shared, end);
            copied = end;
        }
        line.copy(&shared, copied..range.end)
            .mark_removable(0..range.len() + open_ends.len(), String::new());
        code.push(indent).append(&line).push("\n");
    }
    code
}

fn copied_from_source<'n>(names: impl Iterator<Item = &'n str>) -> Code {
    names
        .map(|name| format!("{name} = source.{name};"))
        .collect::<Vec<_>>()
        .join("\n    ")
        .into()
}

/// `fn signature { body }`.
pub(crate) fn function(signature: &str, body: &Code) -> Code {
    let mut code: Code = format!("fn {signature} {{\n").into();
    code.append(body).push("}\n\n");
    code
}
