//! Colours that are written as hexadecimal digits.

/// Turns an sRGB-encoded channel from 0 to 1 into linear light.
pub fn srgb_to_linear(encoded: f64) -> f64 {
    if encoded <= 0.04045 {
        encoded / 12.92
    } else {
        ((encoded + 0.055) / 1.055).powf(2.4)
    }
}

/// The three or four linear channels of `#rrggbb` or `#rgb`, either of which may have an alpha.
/// The long form may leave out its `#`. The short one may not, or words like `add` would be
/// colours.
pub fn hex_color(text: &str) -> Option<Vec<f64>> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let digits: Vec<u32> = digits
        .chars()
        .map(|digit| digit.to_digit(16))
        .collect::<Option<_>>()?;
    let per_channel = match digits.len() {
        3 | 4 if text.starts_with('#') => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let mut channels: Vec<f64> = digits
        .chunks(per_channel)
        .map(|pair| f64::from(16 * pair[0] + pair[per_channel - 1]) / 255.0)
        .collect();
    for channel in &mut channels[..3] {
        *channel = srgb_to_linear(*channel);
    }
    Some(channels)
}
