//! Controls for the values of an effect file. They hold no values: each shows a node, and answers
//! with edits.

mod code;
mod color;
mod curve;
mod form;
mod gradient;
mod icon;
mod keys;
mod number;
mod text;
pub(crate) mod theme;
mod value;

pub(crate) use self::code::{highlighted, plain};
pub(crate) use self::form::{Form, quoted};
pub(crate) use self::icon::{Icon, icon_button};
pub(crate) use self::value::{Shape, row};
