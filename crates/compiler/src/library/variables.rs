//! What a variable of the library asks of the compiler, read from its doc comment.
//!
//! | Line | Meaning |
//! |---|---|
//! | `context: init, update` | Using it anywhere else is an error |
//! | `called: a mesh` | What messages call it, if not by its name |
//! | `instead: ..` | The help of that error |
//! | `input: mesh`, `points` or `depth` | Reading it reads that input |
//! | `needs: particle_id` | Reading it reads these attributes |
//! | `written by: collider` | An event block that reads it never emits if no update writes it |
//! | `sent: always` | Every event between emitters carries it |
//! | `sent: if written` | An event carries it if its block writes it |
//! | `sent: with A, B` | The same if each is carried too, or is a variable that updates write |
//! | `pixel: carried` | An output's kernel hands it to `pixel` code that reads it |

use emberwake_effect::Type;

use super::attribute_set::AttributeSet;
use super::attributes::Attributes;
use super::block::Context;
use super::declarations::{Declaration, words};
use super::types::value_type;

/// An input that WGSL can read without a field that names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Points,
    Mesh,
    Depth,
}

/// When an event carries a variable from the parent to its child.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sent {
    Always,
    IfWritten,
    With(Vec<String>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LibraryVariable {
    pub name: String,
    /// Itself, or each of its members by its path, as far as they have a [`Type`].
    pub values: Vec<(String, Type)>,
    /// Empty if it may be used everywhere.
    pub contexts: Vec<Context>,
    pub called: String,
    pub instead: Option<String>,
    pub input: Option<Input>,
    pub needs: AttributeSet,
    pub written_by: Option<String>,
    pub sent: Option<Sent>,
    pub is_carried: bool,
    /// Whether it has a value only in `pixel` code.
    pub is_of_pixel: bool,
    /// The lines of its comment that are for people.
    pub help: Vec<String>,
}

impl LibraryVariable {
    /// `all` are the declarations of its file.
    pub fn read(declaration: &Declaration, all: &[Declaration]) -> Result<Self, String> {
        let mut variable = Self {
            name: declaration.name.clone(),
            values: values(declaration, all),
            called: format!("`{}`", declaration.name),
            ..Self::default()
        };
        for (line, _) in &declaration.docs {
            variable.read_line(line.trim())?;
        }
        Ok(variable)
    }

    fn read_line(&mut self, line: &str) -> Result<(), String> {
        match line.split_once(": ").unwrap_or_default() {
            ("context", names) => self.contexts = Context::read_all(names)?,
            ("called", called) => self.called = called.into(),
            ("instead", help) => self.instead = Some(help.into()),
            ("input", "points") => self.input = Some(Input::Points),
            ("input", "mesh") => self.input = Some(Input::Mesh),
            ("input", "depth") => self.input = Some(Input::Depth),
            ("needs", names) => {
                for name in words(names) {
                    let id = Attributes::default().find(name);
                    self.needs
                        .insert(id.ok_or(format!("no attribute `{name}`"))?);
                }
            }
            ("written by", writer) => self.written_by = Some(writer.into()),
            ("sent", "always") => self.sent = Some(Sent::Always),
            ("sent", "if written") => self.sent = Some(Sent::IfWritten),
            ("sent", when) if when.starts_with("with ") => {
                self.sent = Some(Sent::With(words(when).skip(1).map(str::to_owned).collect()));
            }
            ("pixel", "carried") => self.is_carried = true,
            ("input" | "sent" | "pixel", _) => return Err(format!("cannot read `{line}`")),
            _ => self.help.push(line.into()),
        }
        Ok(())
    }
}

fn values(variable: &Declaration, all: &[Declaration]) -> Vec<(String, Type)> {
    let name = &variable.name;
    if let Some(ty) = value_type(&variable.ty) {
        return vec![(name.clone(), ty)];
    }
    all.iter()
        .filter(|declaration| declaration.name == variable.ty)
        .flat_map(|declaration| &declaration.members)
        .filter_map(|member| Some((format!("{name}.{}", member.name), value_type(&member.ty)?)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::declarations::declarations;

    fn read(comment: &str) -> Result<LibraryVariable, String> {
        let all = declarations(&format!(
            "struct S {{ a: f32 }}\n{comment}\nvar<private> s: S;"
        ));
        LibraryVariable::read(&all[1], &all)
    }

    #[test]
    fn lines_for_the_compiler_are_no_help() -> Result<(), String> {
        let variable = read("/// Note: this.\n/// context: init, event\n/// sent: with t, size")?;
        assert_eq!(variable.help, ["Note: this."]);
        assert_eq!(variable.contexts, [Context::Init, Context::Event]);
        assert_eq!(
            variable.sent,
            Some(Sent::With(vec!["t".into(), "size".into()]))
        );
        assert_eq!(variable.values, [("s.a".into(), Type::Float)]);
        Ok(())
    }

    #[test]
    fn a_misspelt_line_is_refused() {
        for line in [
            "sent: never",
            "needs: sise",
            "context: inti",
            "input: meshes",
        ] {
            assert!(read(&format!("/// {line}")).is_err(), "{line}");
        }
    }
}
