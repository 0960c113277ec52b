//! The manual's tables of keys, primitives and limits, as Markdown.

use crate::effect::EFFECT_KEYS;
use crate::emitter::{behaviour, child, components, gates, implicit, settings};
use crate::limits::{self, Limit};
use crate::output::{self, Geometry, material};
use crate::primitives::{self, Primitive};
use crate::table::{Fallback, Key, Kind};
use crate::{detail, preview, variable};

/// Each table, under the name by which a page asks for it.
pub fn tables() -> Vec<(&'static str, String)> {
    let of_keys = key_lists()
        .into_iter()
        .map(|(name, keys)| (name, key_table(&keys)));
    let others = [("primitives", primitive_table()), ("limits", limit_table())];
    of_keys.chain(others).collect()
}

/// A Markdown table.
pub fn table<const N: usize>(
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let mut text = format!("| {} |\n{}|\n", headings.join(" | "), "|---".repeat(N));
    for cells in rows {
        let cells = cells.map(|cell| cell.replace('|', "\\|"));
        text += &format!("| {} |\n", cells.join(" | "));
    }
    text
}

/// `names` as code, with commas between them.
pub fn code_list(names: &[impl AsRef<str>]) -> String {
    let spans: Vec<String> = names
        .iter()
        .map(|name| format!("`{}`", name.as_ref()))
        .collect();
    spans.join(", ")
}

fn key_lists() -> Vec<(&'static str, Vec<Key>)> {
    vec![
        ("effect", EFFECT_KEYS.to_vec()),
        ("variable", variable::KEYS.to_vec()),
        ("detail", detail::KEYS.to_vec()),
        ("preview", preview::KEYS.to_vec()),
        (
            "emitter",
            [settings::KEYS, &behaviour::behaviour_keys()].concat(),
        ),
        ("implicit", implicit::KEYS.to_vec()),
        ("gates", gates::KEYS.to_vec()),
        ("loop", behaviour::LOOP_KEYS.to_vec()),
        ("components", components::KEYS.to_vec()),
        ("lifetime", components::LIFETIME_KEYS.to_vec()),
        ("child", child::KEYS.to_vec()),
        ("output", output::KEYS.to_vec()),
        ("geometry", primitives::keys()),
        ("material", material::KEYS.to_vec()),
    ]
}

fn key_table(keys: &[Key]) -> String {
    let row = |key: &Key| {
        let default = match key.fallback {
            Fallback::Required => "required".into(),
            Fallback::Words(words) => words.into(),
            _ => code_list(key.default_toml().as_slice()),
        };
        let meaning = format!("{}{}", readers(*key), key.meaning());
        [format!("`{}`", key.name), takes(key.kind), default, meaning]
    };
    table(["Key", "Takes", "Default", "Meaning"], keys.iter().map(row))
}

/// A sentence that names the primitives which read `key`, if only some do.
fn readers(key: Key) -> String {
    let names: Vec<&str> = primitives::ALL
        .iter()
        .filter(|primitive| primitives::applies(key, primitive))
        .map(|primitive| primitive.name)
        .collect();
    if names.is_empty() || names.len() == primitives::ALL.len() {
        return String::new();
    }
    format!("For {}. ", code_list(&names))
}

fn takes(kind: Kind) -> String {
    match kind {
        Kind::Bool => "`true`, `false`".into(),
        Kind::Number => "number".into(),
        Kind::NumberIn(least, most) => format!("{} to {}", decimal(least), decimal(most)),
        Kind::WholeIn(least, most) => wholes(least, most),
        Kind::WholesIn(names, least, most) => {
            format!("`[{}]`, each {}", names.join(", "), wholes(least, most))
        }
        Kind::Vector(length) => format!("{length} numbers"),
        Kind::Text => "string".into(),
        Kind::Choice(names) => code_list(names),
        Kind::NumberedChoice(names, _) => {
            let numbered = |(index, name)| format!("`{name}` ({index})");
            let names: Vec<String> = names.iter().enumerate().map(numbered).collect();
            names.join(", ")
        }
        Kind::Literal => "literal".into(),
        Kind::Field(ty) => format!("`{}` field", ty.wgsl()),
        Kind::Gradient => "gradient".into(),
        Kind::Items(_) => "list".into(),
        Kind::Table(_) | Kind::Map(_) => "table".into(),
        Kind::Several(one, ..) => format!("{}, or a list", takes(*one)),
        Kind::Either(kinds) => {
            let kinds: Vec<String> = kinds.iter().map(|kind| takes(*kind)).collect();
            kinds.join(" or ")
        }
    }
}

fn decimal(number: f64) -> String {
    if number.abs() < 1e6 {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

fn wholes(least: u32, most: u32) -> String {
    if most == u32::MAX {
        return format!("a whole number from {least}");
    }
    format!(
        "a whole number from {least} to {}",
        with_commas(most.into())
    )
}

fn with_commas(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    format!("{},{:03}", with_commas(number / 1000), number % 1000)
}

fn primitive_table() -> String {
    let reads = format!(
        "Reads by default, beside {}",
        code_list(output::ALWAYS_DRAWN)
    );
    let row = |primitive: &Primitive| {
        let attributes = code_list((primitive.reads)(&Geometry::default()));
        [
            format!("`{}`", primitive.name),
            primitive.help.into(),
            attributes,
        ]
    };
    table(["`draw`", "Draws", &reads], primitives::ALL.iter().map(row))
}

fn limit_table() -> String {
    let row = |limit: &Limit| {
        let what: String = limit
            .doc
            .iter()
            .copied()
            .take_while(|line| !line.is_empty())
            .collect();
        let value = if limit.name.ends_with("_BYTES") {
            in_binary_units(limit.value)
        } else {
            with_commas(limit.value)
        };
        [what.trim().into(), value, format!("`{}`", limit.name)]
    };
    table(["What", "Limit", "Constant"], limits::ALL.iter().map(row))
}

/// `bytes` in the largest unit that divides it.
fn in_binary_units(bytes: u64) -> String {
    let power = (bytes.trailing_zeros() / 10).min(3);
    let unit = ["bytes", "KiB", "MiB", "GiB"][power as usize];
    format!("{} {unit}", with_commas(bytes >> (10 * power)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::node;

    /// The keys of each table that `kind` allows, at any depth.
    fn tables_within(kind: Kind) -> Vec<Vec<Key>> {
        match kind {
            Kind::Table(keys) => {
                let inner = keys().into_iter().flat_map(|key| tables_within(key.kind));
                inner.chain([keys()]).collect()
            }
            Kind::Map(one) | Kind::Several(one, ..) => tables_within(*one),
            Kind::Either(kinds) => kinds.iter().flat_map(|kind| tables_within(*kind)).collect(),
            _ => Vec::new(),
        }
    }

    fn all_tables() -> Vec<Vec<Key>> {
        tables_within(Kind::Table(|| EFFECT_KEYS.to_vec()))
    }

    #[test]
    fn every_key_of_the_format_has_a_row() {
        let manual: String = tables().into_iter().map(|(_, text)| text).collect();
        let keys = all_tables().concat();
        assert!(keys.len() > 80);
        for key in keys {
            let has_row = |row: &str| {
                row.starts_with(&format!("| `{}` |", key.name)) && row.contains(&key.meaning())
            };
            assert!(manual.lines().any(has_row), "{}", key.name);
        }
    }

    #[test]
    fn every_key_is_unique_in_its_table_and_accepts_its_own_default_and_example() {
        for keys in all_tables() {
            for key in &keys {
                assert_eq!(
                    keys.iter().filter(|other| *other == key).count(),
                    1,
                    "{}",
                    key.name
                );
                for value in key.default_toml().as_deref().into_iter().chain(key.example) {
                    assert_eq!(key.kind.check(&node(value)), Ok(()), "{}", key.name);
                }
            }
        }
    }

    #[test]
    fn numbers_are_written_for_people() {
        assert_eq!(
            [999, 1024, 1 << 27].map(with_commas),
            ["999", "1,024", "134,217,728"]
        );
        let sizes = [1500, 8192, 256 << 20, 1 << 40].map(in_binary_units);
        assert_eq!(sizes, ["1,500 bytes", "8 KiB", "256 MiB", "1,024 GiB"]);
    }

    #[test]
    fn a_row_names_the_primitives_that_read_its_key() {
        let text = key_table(&primitives::keys());
        let row = |name| text.lines().find(|row| row.starts_with(name)).unwrap();
        assert!(row("| `scroll`").contains("For `beam`, `segment_beam`, `ribbon`, `trail`. "));
        assert!(row("| `seconds`").contains("| 0.001 to 3600 | `0.5` | For `trail`. "));
        assert!(!row("| `min_pixels`").contains("For "));
    }
}
