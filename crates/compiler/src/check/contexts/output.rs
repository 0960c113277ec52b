//! Writes an output's context, and the settings of outputs that are fixed at birth.

use std::collections::BTreeMap;

use emberwake_effect::{Node, Output, Type};

use super::body;
use super::writer::Writer;
use crate::check::code::Code;
use crate::library::attributes::tiling_name;
use crate::library::block::Context;
use crate::library::index::LIBRARY;

/// The body of the context of output number `index`: its settings, then its blocks.
pub(crate) fn write(writer: &mut Writer<'_>, index: usize, output: &Output) -> Code {
    let mut code = Code::default();
    for field in output.fields() {
        let variable = format!("fx_{}", field.name);
        code.append(&setting(
            writer,
            Context::Output,
            &variable,
            field.node,
            field.ty,
        ));
    }
    if output.geometry.birth_tiling_size.is_some() {
        code.push(&format!("    fx_tiling_size = {};\n", tiling_name(index)));
    }
    code.append(&body::write(writer, Context::Output, &output.blocks));
    code
}

/// The variables of the settings that only one primitive has. Its own WGSL file declares them, and
/// that file is not part of the module that is checked.
pub(crate) fn own_variables(outputs: &[Output]) -> String {
    let mut variables = BTreeMap::new();
    for field in outputs.iter().flat_map(Output::fields) {
        let name = format!("fx_{}", field.name);
        if LIBRARY.variable(&name).is_none() {
            variables.insert(name, field.ty.map_or("Gradient", Type::wgsl));
        }
    }
    let declare = |(name, ty)| format!("var<private> {name}: {ty};\n");
    variables.into_iter().map(declare).collect()
}

/// The end of the initialize context: the settings that outputs fix at birth.
pub(crate) fn birth_settings(writer: &mut Writer<'_>, outputs: &[Output]) -> Code {
    let mut code = Code::default();
    for (index, output) in outputs.iter().enumerate() {
        if let Some(size) = &output.geometry.birth_tiling_size {
            let variable = tiling_name(index);
            code.append(&setting(
                writer,
                Context::Init,
                &variable,
                size,
                Some(Type::Vec2),
            ));
        }
    }
    code
}

/// `variable = value;`. A setting without a type is a gradient.
fn setting(
    writer: &mut Writer<'_>,
    context: Context,
    variable: &str,
    node: &Node,
    ty: Option<Type>,
) -> Code {
    let name = variable.trim_start_matches("fx_");
    let value = match ty {
        Some(ty) => writer.binder(context).value(name, node, ty),
        None => writer.binder(context).gradient(name, node),
    };
    let Some(value) = writer.report.keep(value) else {
        return Code::default();
    };
    let line = value.between(&format!("    {variable} = "), ";\n");
    line.standing_for(&node.span)
}
