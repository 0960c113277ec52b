//! The conditions under which an emitter exists.

use crate::table::{Choice, Key, Kind, Reader, key};
use crate::{Diagnostics, Node, Text, limits};

crate::choice! {
    /// The palettes with which an emitter is created.
    ColorblindVisibility {
        /// Both.
        Always = "always",
        /// The normal palette only.
        Normal = "normal",
        /// The colour-blind palette only.
        Colorblind = "colorblind",
        /// Neither.
        Never = "never",
    }
}

crate::choice! {
    /// For whom an emitter is built.
    SpectatorPolicy {
        /// Everyone.
        Always = "always",
        /// Players only.
        Playing = "playing",
        /// Spectators only.
        Spectating = "spectating",
    }
}

pub(crate) const KEYS: &[Key] = &[
    key("disabled", Kind::Bool, "Never build this emitter"),
    key(
        "spectator_policy",
        Kind::Either(&[Kind::Choice(SpectatorPolicy::NAMES), Kind::Number]),
        "Build it for everyone, for players or for spectators",
    ),
    key(
        "keywords_required",
        Kind::Several(&Kind::Text),
        "Build a plain emitter only if the host has all of these",
    ),
    key(
        "keywords_excluded",
        Kind::Several(&Kind::Text),
        "Build a plain emitter only if the host has none of these",
    ),
    key(
        "chance_to_not_exist",
        Kind::Number,
        "The chance, from 0 to 1, that an instance leaves it out",
    ),
    key(
        "colorblind_visibility",
        Kind::Either(&[Kind::Choice(ColorblindVisibility::NAMES), Kind::Number]),
        "The palettes with which an instance has it",
    ),
    key(
        "importance",
        Kind::Number,
        "New instances leave it out if this is below the host's minimum; 2 by default",
    ),
];

/// When an emitter is built, and when an instance has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Gates {
    /// Never built.
    pub disabled: bool,
    /// Tested when the effect is loaded.
    pub spectator_policy: SpectatorPolicy,
    /// Tested when the effect is loaded, for plain emitters only.
    pub keywords_required: Vec<String>,
    /// Tested when the effect is loaded, for plain emitters only.
    pub keywords_excluded: Vec<String>,
    /// Drawn for each instance.
    pub chance_to_not_exist: f32,
    /// Tested for each instance.
    pub colorblind_visibility: ColorblindVisibility,
    /// Tested for each instance.
    pub importance: u32,
}

impl Gates {
    pub(crate) fn read(reader: &mut Reader<'_>) -> Self {
        let mut keywords = |name: &str| -> Vec<String> {
            reader.each(name, ("keywords", limits::LIST_ITEMS), |node, report| {
                report.keep(node.text()).map(Text::to_string)
            })
        };
        Self {
            keywords_required: keywords("keywords_required"),
            keywords_excluded: keywords("keywords_excluded"),
            disabled: reader.get("disabled", Node::bool).unwrap_or(false),
            spectator_policy: (reader.get("spectator_policy", |node| {
                node.number()
                    .map_or(Ok(0), |_| node.whole_in(0, 2))
                    .and(SpectatorPolicy::read_numbered(node))
            }))
            .unwrap_or_default(),
            chance_to_not_exist: (reader
                .get("chance_to_not_exist", |node| node.number_in(0.0, 1.0)))
            .map_or(0.0, |chance| chance as f32),
            colorblind_visibility: (reader
                .get("colorblind_visibility", ColorblindVisibility::read_numbered))
            .unwrap_or_default(),
            importance: reader
                .get("importance", |node| node.whole_in(0, u32::MAX))
                .unwrap_or(2),
        }
    }
}
