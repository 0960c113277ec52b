//! The colour space that an image file declares, and the way from there to sRGB.

use std::io::Cursor;
use std::sync::Arc;

use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, Layout,
    MatrixCoefficients, ToneReprCurve, Transform16BitExecutor, TransformOptions,
};
use png::{CodingIndependentCodePoints, ScaledFloat, SourceChromaticities};

use super::pixels::Pixels;

/// A byte times this is the same value in 16 bits.
const BYTE_STEP: u16 = 257;
/// Pixels that are converted at a time.
const BATCH: usize = 4096;

/// A colour space that differs visibly from sRGB. Each way to make one gives `None` for sRGB, so
/// that such an image keeps its exact values, and for a declaration that cannot be used.
pub(super) struct ColorSpace {
    to_srgb: Arc<Transform16BitExecutor>,
}

impl ColorSpace {
    pub fn of_icc(bytes: &[u8]) -> Option<Self> {
        let profile = ColorProfile::new_from_slice(bytes).ok()?;
        match profile.color_space {
            DataColorSpace::Rgb => Self::new(&profile),
            DataColorSpace::Gray => Self::new(&srgb_with_curve(profile.gray_trc?)),
            // The decoder has already made RGB of anything else.
            _ => None,
        }
    }

    /// Takes the chunks in the order of precedence that the PNG specification gives them. The
    /// `image` crate passes on none but the ICC profile.
    pub fn of_png(bytes: &[u8]) -> Option<Self> {
        let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
        let info = reader.info();
        if let Some(profile) = info.coding_independent_code_points.and_then(coded_profile) {
            return Self::new(&profile);
        }
        if let Some(profile) = &info.icc_profile {
            return Self::of_icc(profile);
        }
        if info.srgb.is_some() || (info.gama_chunk.is_none() && info.chrm_chunk.is_none()) {
            return None;
        }
        let mut profile = match info.gama_chunk.map(|gamma| 1.0 / gamma.into_value()) {
            // Programs write a gamma of 2.2 when they mean sRGB's own curve.
            Some(power) if (power - 2.2).abs() > 0.03 => {
                srgb_with_curve(ToneReprCurve::Parametric(vec![power]))
            }
            _ => ColorProfile::new_srgb(),
        };
        if let Some(chromaticities) = info.chrm_chunk {
            set_primaries(&mut profile, chromaticities);
        }
        Self::new(&profile)
    }

    fn new(profile: &ColorProfile) -> Option<Self> {
        let options = TransformOptions {
            prefer_fixed_point: false,
            ..TransformOptions::default()
        };
        let srgb = ColorProfile::new_srgb();
        let to_srgb = profile.create_transform_16bit(Layout::Rgba, &srgb, Layout::Rgba, options);
        let space = Self {
            to_srgb: to_srgb.ok()?,
        };
        (!space.is_srgb()).then_some(space)
    }

    /// The many profiles of sRGB differ in their rounding, so their effect decides. Channels stay
    /// clear of 0, where the curve is so steep that it magnifies that rounding.
    fn is_srgb(&self) -> bool {
        let samples = [
            [16, 16, 16, 255],
            [64, 64, 64, 255],
            [128, 128, 128, 255],
            [220, 220, 220, 255],
            [220, 64, 64, 255],
            [64, 220, 64, 255],
            [64, 64, 220, 255],
        ];
        let samples = samples.map(|pixel| pixel.map(widen));
        let mut converted = samples;
        self.convert(&mut converted);
        let mut channels = samples.as_flattened().iter().zip(converted.as_flattened());
        channels.all(|(before, after)| before.abs_diff(*after) <= BYTE_STEP)
    }

    pub fn convert_to_srgb(&self, pixels: &mut Pixels) {
        match pixels {
            Pixels::Bytes(pixels) => {
                for batch in pixels.chunks_mut(BATCH) {
                    let mut words: Vec<_> = batch.iter().map(|pixel| pixel.map(widen)).collect();
                    self.convert(&mut words);
                    for (pixel, converted) in batch.iter_mut().zip(words) {
                        *pixel = converted.map(narrow);
                    }
                }
            }
            Pixels::Words(pixels) => {
                for batch in pixels.chunks_mut(BATCH) {
                    self.convert(batch);
                }
            }
            // No format of floats has a profile.
            Pixels::Floats(_) => {}
        }
    }

    fn convert(&self, pixels: &mut [[u16; 4]]) {
        let source = pixels.as_flattened().to_vec();
        // It fails only for lists of unequal length.
        self.to_srgb
            .transform(&source, pixels.as_flattened_mut())
            .ok();
    }
}

fn widen(byte: u8) -> u16 {
    u16::from(byte) * BYTE_STEP
}

fn narrow(word: u16) -> u8 {
    (f32::from(word) / f32::from(BYTE_STEP)).round() as u8
}

fn srgb_with_curve(curve: ToneReprCurve) -> ColorProfile {
    let mut profile = ColorProfile::new_srgb();
    // A code point would take precedence over the curves.
    profile.cicp = None;
    profile.red_trc = Some(curve.clone());
    profile.green_trc = Some(curve.clone());
    profile.blue_trc = Some(curve);
    profile
}

fn coded_profile(points: CodingIndependentCodePoints) -> Option<ColorProfile> {
    let profile = ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: points.color_primaries.try_into().ok()?,
        transfer_characteristics: points.transfer_function.try_into().ok()?,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    });
    profile.is_matrix_shaper().then_some(profile)
}

fn set_primaries(profile: &mut ColorProfile, given: SourceChromaticities) {
    let point = |(x, y): (ScaledFloat, ScaledFloat)| Chromaticity {
        x: x.into_value(),
        y: y.into_value(),
    };
    let [white, red, green, blue] = [given.white, given.red, given.green, given.blue].map(point);
    let area = (green.x - red.x) * (blue.y - red.y) - (green.y - red.y) * (blue.x - red.x);
    // Some programs write a chunk of zeros.
    if white.y > 0.0 && area != 0.0 {
        profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
    }
}
