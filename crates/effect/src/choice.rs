//! Enums that a file spells by name.

/// An enum that a file spells by name.
pub trait Choice: Copy + 'static {
    /// The names, in the order of [`Choice::ALL`].
    const NAMES: &'static [&'static str];
    /// The variants.
    const ALL: &'static [Self];
}

/// Declares a [`Choice`] whose first variant is the default.
#[macro_export]
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident {
        $(#[$first_meta:meta])* $first:ident = $first_text:literal,
        $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $name {
            $(#[$first_meta])* #[default] $first,
            $($(#[$variant_meta])* $variant,)*
        }

        impl $crate::table::Choice for $name {
            const NAMES: &'static [&'static str] = &[$first_text, $($text),*];
            const ALL: &'static [Self] = &[Self::$first, $(Self::$variant),*];
        }

        impl $name {
            /// The name that a file uses.
            pub fn name(self) -> &'static str {
                <Self as $crate::table::Choice>::NAMES[self as usize]
            }
        }
    };
}
