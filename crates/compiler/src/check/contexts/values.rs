//! Turns the values of fields into WGSL expressions.

use std::sync::Arc;

use emberwake_effect::{Diagnostic, Literal, Node, Type, Value, hex_color, limits};

use crate::check::code::Code;
use crate::check::constants::Constants;
use crate::check::guard;
use crate::check::scope::Scope;
use crate::library::block::Context;
use crate::library::types::is_vector;

/// The vectors of one key of a curve or a gradient. The first begins with the key's place.
type KeyVectors = Vec<[f32; 4]>;

/// Binds values for one context of one emitter.
pub(crate) struct Binder<'a> {
    pub scope: &'a Scope,
    pub constants: &'a mut Constants,
    pub context: Context,
}

impl Binder<'_> {
    /// A literal, a range, an expression, or a vector whose channels are any of those.
    pub fn value(&mut self, name: &str, node: &Node, ty: Type) -> Result<Code, Diagnostic> {
        match &node.value {
            Value::Text(text) if !self.is_color(name, text, ty) => {
                let mut code = Code::default();
                code.copy(&Arc::new(text.clone()), guard::expression(text)?);
                Ok(code)
            }
            Value::List(items) if self.is_range(name, items, ty) => self.range(name, items, ty),
            Value::List(items) if is_computed_vector(items, ty) => self.vector(name, items, ty),
            Value::List(_) if ty == Type::Float => {
                Err(node.mismatch("a number, or a range `[min, max]`"))
            }
            _ => {
                let is_opaque_color = ty == Type::Vec4 && node.vector::<3>().is_ok();
                let literal = Literal::read(node, if is_opaque_color { Type::Vec3 } else { ty })?;
                let literal = literal.convert(ty).unwrap_or(literal);
                Ok(self.constants.literal(name, &literal).into())
            }
        }
    }

    /// Whether `text` is a colour in the field `name`. Without a `#` it could also be WGSL, and is
    /// if the effect declares that name, or if it is a number in a field that is not called a
    /// colour.
    fn is_color(&self, name: &str, text: &str, ty: Type) -> bool {
        let is_name = self.scope.own_names.contains(text) || self.scope.locals.contains(text);
        let is_number = text.bytes().all(|byte| byte.is_ascii_digit())
            && !["color", "colour", "tint"]
                .iter()
                .any(|it| name.contains(it));
        let can_be_color = matches!(ty, Type::Vec3 | Type::Vec4) && hex_color(text).is_some();
        text.starts_with('#') || (can_be_color && !is_name && !is_number)
    }

    fn is_range(&self, name: &str, items: &[Node], ty: Type) -> bool {
        let is_whole_vector = |item: &Node| {
            item.list().is_ok() || item.text().is_ok_and(|text| self.is_color(name, text, ty))
        };
        let is_of_vectors = is_vector(ty) && items.iter().all(is_whole_vector);
        items.len() == 2 && (ty == Type::Float || is_of_vectors)
    }

    fn vector(&mut self, name: &str, channels: &[Node], ty: Type) -> Result<Code, Diagnostic> {
        let mut values = Vec::new();
        for (channel, letter) in channels.iter().zip("xyzw".chars()) {
            values.push(self.value(&format!("{name}_{letter}"), channel, Type::Float)?);
        }
        Ok(Code::call(ty.wgsl(), &values))
    }

    /// Each channel is drawn by itself. In update and output a particle keeps its draw for life.
    fn range(&mut self, name: &str, ends: &[Node], ty: Type) -> Result<Code, Diagnostic> {
        let fractions = match self.context {
            Context::Spawn | Context::Init | Context::Event => "fx_fresh_fractions()".into(),
            Context::Update | Context::Output => {
                format!("fx_fixed_fractions({}u)", self.constants.next_range())
            }
        };
        let low = self.value(&format!("{name}_min"), &ends[0], ty)?;
        let high = self.value(&format!("{name}_max"), &ends[1], ty)?;
        let within = format!("fx_within_{}", ty.name());
        Ok(Code::call(&within, &[low, high, fractions.into()]))
    }

    pub fn curve(&mut self, name: &str, node: &Node) -> Result<Code, Diagnostic> {
        self.keyed(name, "Curve", node, curve_key)
    }

    pub fn gradient(&mut self, name: &str, node: &Node) -> Result<Code, Diagnostic> {
        self.keyed(name, "Gradient", node, gradient_key)
    }

    fn keyed(
        &mut self,
        name: &str,
        ty: &str,
        node: &Node,
        read: fn(&Node) -> Result<KeyVectors, Diagnostic>,
    ) -> Result<Code, Diagnostic> {
        node.list()?;
        let mut keys: Vec<KeyVectors> = Vec::new();
        for key in node.several("keys", limits::CURVE_KEYS)? {
            let vectors = read(key)?;
            if keys
                .last()
                .is_some_and(|earlier| earlier[0][0] > vectors[0][0])
            {
                let error = key
                    .span
                    .error("this key comes before the one in front of it");
                return Err(error.help("list keys in rising order"));
            }
            keys.push(vectors);
        }
        match keys.len() {
            0 => return Err(node.mismatch("at least one key")),
            1 => keys.extend_from_within(..),
            _ => {}
        }
        let expression = self.constants.keyed(name, ty, keys.len(), &keys.concat());
        Ok(expression.into())
    }
}

/// Whether `items` are the channels of a vector, and not all plain numbers.
fn is_computed_vector(items: &[Node], ty: Type) -> bool {
    is_vector(ty) && items.len() == ty.words() && items.iter().any(|item| item.number().is_err())
}

fn curve_key(key: &Node) -> Result<KeyVectors, Diagnostic> {
    let [at, value] = key
        .vector()
        .map_err(|_| key.mismatch("a key `[t, value]`"))?;
    Ok(vec![[at, value, 0.0, 0.0]])
}

fn gradient_key(key: &Node) -> Result<KeyVectors, Diagnostic> {
    let items = key.list().unwrap_or_default();
    let color = match items {
        [_, color] if color.text().is_ok() => Literal::read(color, Type::Vec4)?.numbers(),
        [_, channels @ ..] if matches!(channels.len(), 3 | 4) => channels
            .iter()
            .map(Node::number)
            .collect::<Result<_, _>>()?,
        _ => return Err(key.mismatch("a key `[t, r, g, b, a]` or `[t, \"#rrggbb\"]`")),
    };
    let at = items[0].number()? as f32;
    let color = std::array::from_fn(|index| color.get(index).map_or(1.0, |value| *value as f32));
    Ok(vec![[at, 0.0, 0.0, 0.0], color])
}
