//! Characters that come in with text from word processors, web pages and other keyboards, and that
//! look like the plain ones of TOML and WGSL.

/// A character that is not what it seems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LookAlike {
    /// The character.
    pub letter: char,
    /// The byte of the text at which it begins.
    pub offset: usize,
    called: &'static str,
    /// What to type in its place. Empty if it should just go.
    plain: &'static str,
}

/// The printable ASCII characters, in the order of their full-width forms.
const PRINTABLE: &str = "!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`\
                         abcdefghijklmnopqrstuvwxyz{|}~";
const FIRST_FULL_WIDTH: usize = 0xff01;

impl LookAlike {
    /// All of them in `text`.
    pub fn all(text: &str) -> impl Iterator<Item = Self> {
        text.char_indices().filter_map(|(offset, letter)| {
            let (called, plain) = describe(letter)?;
            Some(Self {
                letter,
                offset,
                called,
                plain,
            })
        })
    }

    /// The bytes of the text that it takes.
    pub fn range(self) -> std::ops::Range<usize> {
        self.offset..self.offset + self.letter.len_utf8()
    }

    /// What it is, such as "a no-break space (U+00A0)".
    pub fn name(self) -> String {
        format!("{} (U+{:04X})", self.called, u32::from(self.letter))
    }

    /// What to do about it.
    pub fn remedy(self) -> String {
        match self.plain {
            "" => "delete it".into(),
            " " => "type a plain space in its place".into(),
            plain => format!("type `{plain}` in its place"),
        }
    }

    pub(crate) fn is_quote(self) -> bool {
        matches!(self.plain, "\"" | "'")
    }
}

fn describe(letter: char) -> Option<(&'static str, &'static str)> {
    Some(match letter {
        '“' | '”' | '„' | '‟' => ("a curly quote", "\""),
        '‘' | '’' | '‚' | '‛' => ("a curly quote", "'"),
        '«' | '»' | '″' | '「' | '」' => ("a typographic quote", "\""),
        '′' | '´' | '‹' | '›' => ("a typographic quote", "'"),
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ("a no-break space", " "),
        '\u{2000}'..='\u{200a}' | '\u{205f}' | '\u{3000}' => ("a typographic space", " "),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => (INVISIBLE, ""),
        '\u{2060}'..='\u{2069}' | '\u{feff}' => (INVISIBLE, ""),
        '\u{2010}'..='\u{2015}' => ("a typographic dash", "-"),
        '−' => ("a typographic minus sign", "-"),
        '×' | '·' | '⋅' | '∗' => ("a multiplication sign", "*"),
        '÷' | '⁄' | '∕' => ("a division sign", "/"),
        '≤' => ("a mathematical sign", "<="),
        '≥' => ("a mathematical sign", ">="),
        '≠' => ("a mathematical sign", "!="),
        '→' => ("an arrow", "->"),
        '°' => ("a degree sign", ""),
        '\u{37e}' => ("a Greek question mark", ";"),
        '、' => ("an ideographic comma", ","),
        '。' => ("an ideographic full stop", "."),
        _ => {
            let index = (letter as usize).checked_sub(FIRST_FULL_WIDTH)?;
            ("a full-width character", PRINTABLE.get(index..=index)?)
        }
    })
}

const INVISIBLE: &str = "an invisible character";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_width_form_finds_its_plain_one_and_letters_are_left_alone() {
        let found: String = LookAlike::all("é！＝Ｚ｛～火").map(|it| it.plain).collect();
        assert_eq!(found, "!=Z{~");
    }
}
