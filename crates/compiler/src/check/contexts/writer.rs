//! The state that an emitter's contexts share while they are written, and the binding of blocks.

use std::collections::BTreeSet;

use emberwake_effect::{
    BlockUse, Diagnostic, Diagnostics, Effect, Node, Space, Text, Type, Value, unknown_name,
};

use super::arguments::Arguments;
use super::dependence::{self, Place};
use super::values::Binder;
use crate::check::code::Code;
use crate::check::constants::Constants;
use crate::check::inputs::InputTable;
use crate::check::motion::Motion;
use crate::check::scope::Scope;
use crate::library::attribute_set::AttributeSet;
use crate::library::block::{BlockInfo, Context, Field, FieldType, Function};

/// The field that makes a block's places follow the instance.
const ATTACHED: &str = "attached";

/// Writes the contexts of one emitter.
pub(crate) struct Writer<'a> {
    pub scope: &'a Scope,
    pub report: &'a mut Diagnostics,
    pub effect: &'a Effect,
    pub constants: Constants,
    pub inputs: InputTable,
    /// The collider blocks written so far.
    pub colliders: usize,
    pub motion: Motion,
    pub space: Space,
    /// The params that place a collider or a field in the world.
    pub place_params: BTreeSet<String>,
    /// The names of the effect's host events.
    pub host_events: &'a [String],
    /// Whether the emitter's particles come from parents or host events, so that `source` means
    /// something.
    pub has_source: bool,
    /// What `clone` copies. `None` if the emitter has no parent.
    pub cloned: Option<AttributeSet>,
}

/// One use of a block, with an expression for each field.
pub(crate) struct BoundBlock<'a> {
    pub block: &'a BlockInfo,
    pub arguments: Arguments,
    /// The expression of each field that can be an argument of the block's functions.
    pub values: Vec<(&'a str, Code)>,
    /// The function that its choice selects.
    pub function: &'a Function,
}

impl BoundBlock<'_> {
    pub fn value(&self, field: &str) -> Option<&Code> {
        let (_, value) = self.values.iter().find(|(name, _)| *name == field)?;
        Some(value)
    }

    /// The call of the selected function.
    pub fn call(&self, scope: &Scope) -> Code {
        self.call_with(scope, self.function, |field| {
            self.value(field).cloned().unwrap_or_default()
        })
    }

    /// The call of `function`, with each field as `value` gives it.
    pub fn call_with(
        &self,
        scope: &Scope,
        function: &Function,
        value: impl Fn(&str) -> Code,
    ) -> Code {
        let mut arguments = Vec::new();
        if function.takes_state {
            arguments.push("&fx_state".into());
        }
        arguments.extend(function.fields.iter().map(|field| value(field)));
        Code::call(&self.linked_name(scope, &function.name), &arguments)
    }

    /// What generated code must call `name`, which the block's file declares.
    pub fn linked_name(&self, scope: &Scope, name: &str) -> String {
        if self.block.is_built_in {
            scope.built_in(name)
        } else {
            name.to_owned()
        }
    }
}

impl<'a> Writer<'a> {
    pub fn binder(&mut self, context: Context) -> Binder<'_> {
        Binder {
            scope: self.scope,
            constants: &mut self.constants,
            context,
        }
    }

    /// `None` if the use has a mistake, which is then reported.
    pub fn bind(&mut self, context: Context, used: &BlockUse) -> Option<BoundBlock<'a>> {
        let block = self.find_block(context, &used.name)?;
        let mut bound = BoundBlock {
            block,
            arguments: Arguments::new(block, used, self.report)?,
            values: Vec::new(),
            function: &block.functions[0],
        };
        let mut is_whole = true;
        for field in &block.fields {
            if let Err(error) = self.bind_field(context, &mut bound, field) {
                self.report.push(error);
                is_whole = false;
            }
        }
        if is_whole {
            self.anchor_places(&mut bound);
            self.mirror_directions(&mut bound);
        }
        is_whole.then_some(bound)
    }

    /// Makes the places that the effect writes out follow the shifts of the world's origin.
    fn anchor_places(&mut self, bound: &mut BoundBlock<'a>) {
        let attached = bound
            .value(ATTACHED)
            .cloned()
            .unwrap_or_else(|| "false".into());
        let may_be_in_world = bound
            .arguments
            .get(ATTACHED)
            .is_none_or(|node| node.value != Value::Bool(true));
        for (name, value) in &mut bound.values {
            if let Some((field, node)) = bound.block.field(name).zip(bound.arguments.get(name))
                && field.ty == FieldType::Value(Type::Vec3)
                && self.is_anchored(bound.block, field, node, may_be_in_world)
            {
                *value = Code::call("fx_anchored", &[value.clone(), attached.clone()]);
            }
        }
    }

    /// Mirrors the directions that the effect writes out. Those of a particle have been mirrored at
    /// its birth, and a param is the host's own.
    fn mirror_directions(&self, bound: &mut BoundBlock<'a>) {
        for (name, value) in &mut bound.values {
            if bound.block.directions.iter().any(|field| field == name)
                && let Some(node) = bound.arguments.get(name)
                && matches!(dependence::place(self.scope, node), Place::Written)
            {
                *value = value.between("fx_mirrored(", ")");
            }
        }
    }

    /// Whether a field is a place that is written out. One that comes from a param is noted
    /// instead, if it is `in_world` and does not follow the instance.
    fn is_anchored(
        &mut self,
        block: &BlockInfo,
        field: &Field,
        node: &Node,
        in_world: bool,
    ) -> bool {
        if self.space != Space::World || !block.places.contains(&field.name) {
            return false;
        }
        match dependence::place(self.scope, node) {
            Place::Written => true,
            Place::Param(name) if in_world => {
                self.place_params.insert(name);
                false
            }
            Place::Param(_) | Place::Live => false,
        }
    }

    /// Finds a block, and checks that it may stand in `context`.
    fn find_block(&mut self, context: Context, name: &Text) -> Option<&'a BlockInfo> {
        let Some(block) = self.scope.block(name) else {
            if !self.scope.is_incomplete {
                self.report.push(unknown_block(self.scope, context, name));
            }
            return None;
        };
        self.report.keep(block.check_context(context, &name.span))?;
        Some(block)
    }

    fn bind_field(
        &mut self,
        context: Context,
        bound: &mut BoundBlock<'a>,
        field: &'a Field,
    ) -> Result<(), Diagnostic> {
        let Some(node) = bound.arguments.get(&field.name) else {
            return Ok(());
        };
        let name = format!("{}_{}", bound.block.name, field.name);
        let value = match &field.ty {
            FieldType::Value(ty) => self.binder(context).value(&name, node, *ty)?,
            FieldType::Curve => self.binder(context).curve(&name, node)?,
            FieldType::Gradient => self.binder(context).gradient(&name, node)?,
            FieldType::Input(kind) => self.inputs.bind(self.effect, context, *kind, node)?,
            FieldType::Distance => {
                let is_anchored = self.is_anchored(bound.block, field, node, true);
                self.inputs.bind_distance(context, node, is_anchored)?
            }
            FieldType::HostEvent => {
                let event = &node.text()?.value;
                let index = self.host_events.iter().position(|known| known == event);
                format!("EventName({}u)", index.unwrap_or(0)).into()
            }
            FieldType::Choice(choices) => {
                let choice = &choices[node.choice(choices)?];
                bound.function = bound.block.function(choice).unwrap_or(bound.function);
                return Ok(());
            }
            FieldType::Emitter | FieldType::Attribute | FieldType::Attributes => return Ok(()),
        };
        bound.values.push((&field.name, value));
        Ok(())
    }
}

fn unknown_block(scope: &Scope, context: Context, name: &Text) -> Diagnostic {
    let fits = |home: &Context| *home == context || home.list() == context;
    let fitting = scope
        .blocks()
        .filter(|block| block.contexts.iter().any(fits));
    let error = unknown_name("block", name, fitting.map(|block| &*block.name));
    if !scope.own_names.contains(&**name) {
        return error;
    }
    let context = context.name();
    error.help(format!(
        "to make a function a block, write `/// context: {context}` above it"
    ))
}
