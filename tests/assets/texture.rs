//! Loads an image as an effect does.

use std::sync::Arc;

use emberwake::Effect;
use emberwake_effect::{Image, Pixels};

/// The file as an output's `texture`, and as its `second_texture`.
pub fn load_both(name: &str, file: &[u8]) -> Result<[Arc<Image>; 2], String> {
    let text = format!(
        "[[emitter]]\ncapacity = 1\n\
         output = [{{ draw = 'quad', texture = '{name}', second_texture = '{name}' }}]"
    );
    let files = emberwake_testkit::files(&[(name, file)]);
    let effect = Effect::from_bytes_with("test.fx.toml", text, files);
    let effect = effect.map_err(|errors| errors.to_string())?;
    let material = &effect.emitters[0].outputs[0].material;
    let assets = [&material.texture, &material.second_texture];
    Ok(assets.map(|asset| asset.clone().unwrap().contents.unwrap()))
}

#[track_caller]
pub fn load(name: &str, file: &[u8]) -> Arc<Image> {
    let [colors, _] = load_both(name, file).unwrap();
    colors
}

#[track_caller]
pub fn bytes(image: &Image) -> Vec<[u8; 4]> {
    let Pixels::Bytes(pixels) = &image.pixels else {
        panic!("{image:?} has more than 8 bits");
    };
    pixels.clone()
}

/// A PNG file of one row, with these chunks before its pixels.
pub fn png_row(
    width: u32,
    (color, depth): (png::ColorType, png::BitDepth),
    chunks: &[(&[u8; 4], &[u8])],
    row: &[u8],
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    let (palettes, others): (Vec<_>, Vec<_>) = chunks.iter().partition(|chunk| chunk.0 == b"PLTE");
    for &(_, palette) in palettes {
        encoder.set_palette(palette);
    }
    let mut writer = encoder.write_header().unwrap();
    for &(name, contents) in others {
        writer
            .write_chunk(png::chunk::ChunkType(*name), contents)
            .unwrap();
    }
    writer.write_image_data(row).unwrap();
    writer.finish().unwrap();
    file
}
