//! Turns the values of a block's fields into WGSL expressions.

use std::sync::Arc;

use emberwake_effect::{
    BlockUse, Diagnostic, Diagnostics, Entry, Literal, Node, Source, Span, Text, Type, Value,
    limits, unknown_name,
};

use crate::check::code::Code;
use crate::check::constants::Constants;
use crate::check::guard;
use crate::library::block::{BlockInfo, Context, Field, Requirement};

/// The value of each of a block's fields: the user's, or else the default.
pub(crate) struct Arguments(Vec<(String, Node)>);

impl Arguments {
    /// `None` if a field that has no default is missing.
    pub fn new(block: &BlockInfo, used: &BlockUse, report: &mut Diagnostics) -> Option<Self> {
        let known = block.fields.iter().map(|field| &*field.name);
        let mut is_misspelt = false;
        for (index, Entry { key, .. }) in used.fields.iter().enumerate().take(limits::DIAGNOSTICS) {
            if block.field(key).is_none() {
                is_misspelt = true;
                report.push(unknown_name(
                    &format!("`{}` field", block.name),
                    key,
                    known.clone(),
                ));
            } else if used.fields[..index]
                .iter()
                .any(|earlier| earlier.key.is(key))
            {
                report.push(key.span.error(format!("`{key}` is given twice")));
            }
        }
        let mut arguments = Self(Vec::new());
        for field in &block.fields {
            let default = || {
                field
                    .default
                    .as_deref()
                    .map(|written| default_node(written, &used.name.span))
            };
            match used.field(&field.name).cloned().or_else(default) {
                Some(node) => arguments.0.push((field.name.clone(), node)),
                None if is_misspelt => return None,
                None => {
                    report.push(
                        used.name
                            .span
                            .error(format!("`{}` needs its field `{}`", block.name, field.name))
                            .help(&field.doc),
                    );
                    return None;
                }
            }
        }
        report.extend(
            block
                .requirements
                .iter()
                .filter_map(|requirement| arguments.breach(requirement)),
        );
        Some(arguments)
    }

    pub fn get(&self, field: &str) -> Option<&Node> {
        self.0
            .iter()
            .find(|(name, _)| name == field)
            .map(|(_, node)| node)
    }

    fn breach(&self, requirement: &Requirement) -> Option<Diagnostic> {
        let applies = (requirement.when.as_deref()).is_none_or(|flag| {
            self.get(flag)
                .is_some_and(|node| node.value == Value::Bool(true))
        });
        check_requirement(
            self.get(&requirement.field).filter(|_| applies)?,
            requirement,
        )
    }
}

/// The error for the first number in `node` that `requirement` forbids. Other expressions than a
/// bare number are bounded at run time instead.
pub(crate) fn check_requirement(node: &Node, requirement: &Requirement) -> Option<Diagnostic> {
    let Requirement {
        field,
        comparison,
        bound,
        when,
    } = requirement;
    let number = node
        .number()
        .ok()
        .or_else(|| node.text().ok()?.trim().parse().ok());
    match (&node.value, number) {
        (Value::List(items), _) => items
            .iter()
            .find_map(|item| check_requirement(item, requirement)),
        (_, Some(number)) if !requirement.allows(number) => {
            let condition = when
                .as_ref()
                .map(|flag| format!(" when `{flag}` is true"))
                .unwrap_or_default();
            Some(node.span.error(format!(
                "`{field}` must be {comparison} {bound}{condition}, but is {number}"
            )))
        }
        _ => None,
    }
}

/// A default from a block's comment, as if the user had written it at `span`.
pub(crate) fn default_node(written: &str, span: &Span) -> Node {
    fn moved(node: Node, span: &Span) -> Node {
        let value = match node.value {
            Value::Text(text) => Value::Text(Text::implied(text.value, span)),
            Value::List(items) => {
                Value::List(items.into_iter().map(|item| moved(item, span)).collect())
            }
            other => other,
        };
        Node {
            value,
            span: span.clone(),
        }
    }
    match Node::parse_value(&Source::new("", written)) {
        Ok(node) => moved(node, span),
        Err(_) => Node {
            value: Value::Text(Text::implied(written, span)),
            span: span.clone(),
        },
    }
}

/// Binds values for one context of one emitter.
pub(crate) struct Binder<'a> {
    pub constants: &'a mut Constants,
    pub context: Context,
}

impl Binder<'_> {
    /// A literal, a range, an expression, or a vector whose channels are any of those.
    pub fn value(&mut self, name: &str, node: &Node, ty: Type) -> Result<Code, Diagnostic> {
        let is_vector = matches!(ty, Type::Vec2 | Type::Vec3 | Type::Vec4);
        let is_whole_vector = |item: &Node| {
            item.list().is_ok() || item.text().is_ok_and(|text| text.starts_with('#'))
        };
        match &node.value {
            Value::Text(text) if !text.starts_with('#') => {
                let mut code = Code::default();
                code.copy(&Arc::new(text.clone()), guard::expression(text)?);
                Ok(code)
            }
            Value::List(ends)
                if ends.len() == 2
                    && (ty == Type::Float || (is_vector && ends.iter().all(is_whole_vector))) =>
            {
                self.range(name, ends, ty)
            }
            Value::List(channels)
                if is_vector
                    && channels.len() == ty.words()
                    && channels.iter().any(|item| item.number().is_err()) =>
            {
                let mut code: Code = format!("{}(", ty.wgsl()).into();
                for (channel, letter) in channels.iter().zip("xyzw".chars()) {
                    code.push(if letter == 'x' { "" } else { ", " })
                        .append(&self.value(&format!("{name}_{letter}"), channel, Type::Float)?);
                }
                code.push(")");
                Ok(code)
            }
            Value::List(_) if ty == Type::Float => {
                Err(node.mismatch("a number, or a range `[min, max]`"))
            }
            _ => {
                let is_opaque_color = ty == Type::Vec4 && node.vector::<3>().is_ok();
                let literal = Literal::read(node, if is_opaque_color { Type::Vec3 } else { ty })?;
                Ok(self
                    .constants
                    .literal(name, &literal.convert(ty).unwrap_or(literal))
                    .into())
            }
        }
    }

    /// Each channel is drawn by itself. In update and output a particle keeps its draw for life.
    fn range(&mut self, name: &str, ends: &[Node], ty: Type) -> Result<Code, Diagnostic> {
        let fractions = match self.context {
            Context::Spawn | Context::Init | Context::Event => "fx_fresh_fractions()".into(),
            Context::Update | Context::Output => {
                format!("fx_fixed_fractions({}u)", self.constants.next_range())
            }
        };
        let mut code: Code = format!("fx_within_{}(", ty.name()).into();
        code.append(&self.value(&format!("{name}_min"), &ends[0], ty)?)
            .push(", ");
        code.append(&self.value(&format!("{name}_max"), &ends[1], ty)?)
            .push(&format!(", {fractions})"));
        Ok(code)
    }

    pub fn curve(&mut self, name: &str, node: &Node) -> Result<Code, Diagnostic> {
        self.keyed(name, "Curve", node, |key| {
            let [at, value] = key
                .vector()
                .map_err(|_| key.mismatch("a key `[t, value]`"))?;
            Ok(vec![[at, value, 0.0, 0.0]])
        })
    }

    pub fn gradient(&mut self, name: &str, node: &Node) -> Result<Code, Diagnostic> {
        self.keyed(name, "Gradient", node, |key| {
            let (at, color) = match key.list().unwrap_or_default() {
                [at, color] if color.text().is_ok() => {
                    (at, Literal::read(color, Type::Vec4)?.numbers())
                }
                [at, channels @ ..] if matches!(channels.len(), 3 | 4) => (
                    at,
                    channels
                        .iter()
                        .map(Node::number)
                        .collect::<Result<_, _>>()?,
                ),
                _ => return Err(key.mismatch("a key `[t, r, g, b, a]` or `[t, \"#rrggbb\"]`")),
            };
            let channel = |index: usize| color.get(index).map_or(1.0, |channel| *channel as f32);
            Ok(vec![
                [at.number()? as f32, 0.0, 0.0, 0.0],
                std::array::from_fn(channel),
            ])
        })
    }

    /// `read` gives a key's vectors, of which the first begins with its place.
    fn keyed(
        &mut self,
        name: &str,
        ty: &str,
        node: &Node,
        read: impl Fn(&Node) -> Result<Vec<[f32; 4]>, Diagnostic>,
    ) -> Result<Code, Diagnostic> {
        let mut keys: Vec<Vec<[f32; 4]>> = Vec::new();
        for key in node.list().and(node.several("keys", limits::CURVE_KEYS))? {
            let vectors = read(key)?;
            if keys
                .last()
                .is_some_and(|earlier| earlier[0][0] > vectors[0][0])
            {
                return Err(key
                    .span
                    .error("this key comes before the one in front of it")
                    .help("list keys in rising order"));
            }
            keys.push(vectors);
        }
        match keys.len() {
            0 => return Err(node.mismatch("at least one key")),
            1 => keys.extend_from_within(..),
            _ => {}
        }
        Ok(self
            .constants
            .keyed(name, ty, keys.len(), &keys.concat())
            .into())
    }
}
