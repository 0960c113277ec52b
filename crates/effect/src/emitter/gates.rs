//! The conditions under which an emitter exists.

use crate::limits;
use crate::table::{Key, Kind, Reader, keys};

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

const KEYWORDS: Kind = Kind::Several(&Kind::Text, "keywords", limits::LIST_ITEMS);

keys! {
    pub(crate) KEYS:
    /// Loading leaves it out. Nothing of it is checked or built.
    DISABLED = Key::new("disabled", Kind::Bool).default("false");
    /// Loading leaves it out if this is `playing` for a spectator, or `spectating` for a player.
    SPECTATOR_POLICY = Key::numbered_choice::<SpectatorPolicy>("spectator_policy", 2);
    /// Loading leaves a plain emitter out if the host lacks one of these.
    KEYWORDS_REQUIRED = Key::new("keywords_required", KEYWORDS);
    /// Loading leaves a plain emitter out if the host has one of these.
    KEYWORDS_EXCLUDED = Key::new("keywords_excluded", KEYWORDS);
    /// A new instance leaves it out if this is greater than a number drawn from 0 to 1, by the
    /// instance's seed.
    CHANCE_TO_NOT_EXIST =
        Key::new("chance_to_not_exist", Kind::NumberIn(0.0, 1.0)).default("0").example("0.5");
    /// A new instance leaves it out if this is `normal` or `colorblind` and the palette is the
    /// other, or if it is `never`, as any number from 3 is.
    COLORBLIND_VISIBILITY =
        Key::numbered_choice::<ColorblindVisibility>("colorblind_visibility", u32::MAX);
    /// A new instance leaves it out if this is below the host's minimum, which is 0 until the host
    /// sets it.
    IMPORTANCE = Key::new("importance", Kind::WholeIn(0, u32::MAX)).default("2");
}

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
    pub(super) fn read(reader: &mut Reader<'_, '_>) -> Self {
        Self {
            disabled: reader.get(DISABLED),
            spectator_policy: reader.get(SPECTATOR_POLICY),
            keywords_required: reader.list(KEYWORDS_REQUIRED),
            keywords_excluded: reader.list(KEYWORDS_EXCLUDED),
            chance_to_not_exist: reader.get(CHANCE_TO_NOT_EXIST),
            colorblind_visibility: reader.get(COLORBLIND_VISIBILITY),
            importance: reader.get(IMPORTANCE),
        }
    }
}
