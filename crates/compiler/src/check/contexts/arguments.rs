//! Matches what the user gave a block with the block's fields.

use emberwake_effect::{
    BlockUse, Diagnostic, Diagnostics, Entry, Node, Source, Span, Text, Value, limits, unknown_name,
};

use crate::library::block::{BlockInfo, Field, Requirement};

/// The value of each of a block's fields: the user's, or else the default.
pub(crate) struct Arguments(Vec<(String, Node)>);

impl Arguments {
    /// `None` if a field that has no default is missing.
    pub fn new(block: &BlockInfo, used: &BlockUse, report: &mut Diagnostics) -> Option<Self> {
        let is_misspelt = check_keys(block, used, report);
        let mut arguments = Self(Vec::new());
        for field in &block.fields {
            let Some(node) = value_of(used, field) else {
                if !is_misspelt {
                    report.push(missing_field(block, used, &field.name).help(&field.doc));
                }
                return None;
            };
            arguments.0.push((field.name.clone(), node));
        }
        for requirement in &block.requirements {
            if let Some(node) = arguments.bounded_by(requirement) {
                report.keep(check_requirement(node, requirement));
            }
        }
        Some(arguments)
    }

    pub fn get(&self, field: &str) -> Option<&Node> {
        let (_, node) = self.0.iter().find(|(name, _)| name == field)?;
        Some(node)
    }

    /// The value that `requirement` bounds, if it applies.
    fn bounded_by(&self, requirement: &Requirement) -> Option<&Node> {
        if let Some(flag) = &requirement.when
            && self.get(flag)?.value != Value::Bool(true)
        {
            return None;
        }
        self.get(&requirement.field)
    }
}

/// Reports the keys that are unknown or given twice. Returns whether any is unknown.
fn check_keys(block: &BlockInfo, used: &BlockUse, report: &mut Diagnostics) -> bool {
    let mut is_misspelt = false;
    for (index, Entry { key, .. }) in used.fields.iter().enumerate().take(limits::DIAGNOSTICS) {
        if block.field(key).is_none() {
            is_misspelt = true;
            let known = block.fields.iter().map(|field| &*field.name);
            report.push(unknown_name(&format!("`{}` field", block.name), key, known));
        } else if used.fields[..index]
            .iter()
            .any(|earlier| earlier.key.is(key))
        {
            report.push(key.span.error(format!("`{key}` is given twice")));
        }
    }
    is_misspelt
}

pub(crate) fn missing_field(block: &BlockInfo, used: &BlockUse, field: &str) -> Diagnostic {
    let message = format!("`{}` needs its field `{field}`", block.name);
    used.name.span.error(message)
}

/// The user's value, or else the default, as if the user had written it at the block's name.
pub(crate) fn value_of(used: &BlockUse, field: &Field) -> Option<Node> {
    if let Some(given) = used.field(&field.name) {
        return Some(given.clone());
    }
    let written = field.default.as_deref()?;
    let span = &used.name.span;
    let value = match Node::parse_value(&Source::new("", written)) {
        Ok(node) => node.value,
        Err(_) => Value::Text(Text::implied(written, span)),
    };
    Some(placed_at(span, value))
}

fn placed_at(span: &Span, value: Value) -> Node {
    let value = match value {
        Value::Text(text) => Value::Text(Text::implied(text.value, span)),
        Value::List(items) => Value::List(
            items
                .into_iter()
                .map(|item| placed_at(span, item.value))
                .collect(),
        ),
        other => other,
    };
    Node {
        value,
        span: span.clone(),
    }
}

/// Refuses the first number in `node` that `requirement` forbids. Other expressions than a bare
/// number are bounded at run time instead.
pub(crate) fn check_requirement(node: &Node, requirement: &Requirement) -> Result<(), Diagnostic> {
    let number = match &node.value {
        Value::List(items) => {
            return items
                .iter()
                .try_for_each(|item| check_requirement(item, requirement));
        }
        Value::Text(text) => text.trim().parse().ok(),
        _ => node.number().ok(),
    };
    let Some(number) = number.filter(|number| !requirement.allows(*number)) else {
        return Ok(());
    };
    let Requirement {
        field,
        comparison,
        bound,
        when,
    } = requirement;
    let condition = match when {
        Some(flag) => format!(" when `{flag}` is true"),
        None => String::new(),
    };
    let message = format!("`{field}` must be {comparison} {bound}{condition}, but is {number}");
    Err(node.span.error(message))
}
