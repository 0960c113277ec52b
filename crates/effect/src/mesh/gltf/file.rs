//! An open glTF file: its JSON, its buffers, and how much more of it may be read.

use std::cell::{Cell, OnceCell};

use data_url::DataUrl;

use super::schema::{BufferView, Header, Root, Whole, find};
use crate::files::Loader;
use crate::limits;
use crate::text::Text;

/// What an object of the file counts as, in numbers, each time that it is parsed or used.
const OBJECT_NUMBERS: usize = 64;

pub(super) struct File<'a> {
    pub root: Root,
    loader: &'a Loader,
    name: &'a Text,
    /// The binary chunk of a `.glb` file.
    chunk: Option<&'a [u8]>,
    /// Each is loaded when it is first needed.
    buffers: Vec<OnceCell<Vec<u8>>>,
    loaded_bytes: Cell<usize>,
    spent_numbers: Cell<usize>,
}

impl<'a> File<'a> {
    pub fn parse(loader: &'a Loader, name: &'a Text, bytes: &'a [u8]) -> Result<Self, String> {
        let (json, chunk) = split(bytes)?;
        let mut file = Self {
            root: Root::default(),
            loader,
            name,
            chunk,
            buffers: Vec::new(),
            loaded_bytes: Cell::new(0),
            spent_numbers: Cell::new(0),
        };
        // Parsed, a few bytes of JSON can take hundreds.
        file.spend_objects(json.iter().filter(|byte| b"{[,".contains(byte)).count())?;
        let json = String::from_utf8_lossy(json);
        let json = json.trim_start_matches('\u{feff}').trim_end_matches('\0');
        if let Ok(Header { asset }) = serde_json::from_str(json)
            && asset.version.starts_with('1')
        {
            return Err(OLD_VERSION.into());
        }
        file.root = serde_json::from_str(json).map_err(|error| error.to_string())?;
        file.buffers = vec![OnceCell::new(); file.root.buffers.len()];
        Ok(file)
    }

    /// Counts work towards the limit. Nodes, instances and morph targets multiply each other, so a
    /// small file could otherwise take hours.
    pub fn spend(&self, numbers: usize) -> Result<(), String> {
        let spent = self.spent_numbers.get().saturating_add(numbers);
        self.spent_numbers.set(spent);
        let limit = limits::MESH_NUMBERS;
        if spent > limit {
            return Err(format!("it is over the limit of {limit} numbers"));
        }
        Ok(())
    }

    pub fn spend_objects(&self, objects: usize) -> Result<(), String> {
        self.spend(objects.saturating_mul(OBJECT_NUMBERS))
    }

    /// The bytes of a view, as far as its buffer has them.
    pub fn bytes(&self, view: &BufferView) -> Result<&[u8], String> {
        let buffer = self.buffer(view.buffer).map_err(|reason| {
            // A compressed view names a plain copy of itself, which most files leave out.
            let mut names = view.extensions.keys();
            match names.find(|name| name.ends_with("_meshopt_compression")) {
                Some(name) => format!(
                    "it is compressed with meshopt ({name}); export it without meshopt \
                     compression, which in gltfpack is -c or -cc"
                ),
                None => reason,
            }
        })?;
        let rest = buffer.get(view.byte_offset.0..).unwrap_or_default();
        Ok(&rest[..view.byte_length.0.min(rest.len())])
    }

    fn buffer(&self, index: Whole) -> Result<&[u8], String> {
        let Some(uri) = &find(&self.root.buffers, index, "a buffer")?.uri else {
            let chunk = self.chunk.filter(|_| index.0 == 0);
            return chunk.ok_or_else(|| "a buffer has no data".into());
        };
        let loaded = &self.buffers[index.0];
        if let Some(bytes) = loaded.get() {
            return Ok(bytes);
        }
        let bytes = self.load(uri)?;
        self.loaded_bytes.update(|total| total + bytes.len());
        let limit = limits::ASSET_BYTES;
        if self.loaded_bytes.get() > limit {
            return Err(format!("its buffers are over the limit of {limit} bytes"));
        }
        Ok(loaded.get_or_init(|| bytes))
    }

    /// Other files come through the effect's loader, like everything else.
    fn load(&self, uri: &str) -> Result<Vec<u8>, String> {
        if let Ok(inline) = DataUrl::process(uri) {
            let decoded = inline.decode_to_vec();
            let (bytes, _) = decoded.map_err(|error| format!("a data URI is damaged: {error}"))?;
            return Ok(bytes);
        }
        let folder = &self.name[..self.name.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
        let relative = urlencoding::decode(uri).map_err(|error| error.to_string())?;
        let path = Text::implied(format!("{folder}{relative}"), &self.name.span);
        let (_, bytes) = self.loader.read(&path).map_err(|error| error.message)?;
        Ok(bytes)
    }
}

const OLD_VERSION: &str = "it is glTF 1; export it as glTF 2.0";

/// A file's JSON, and its binary chunk if it has one.
fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), String> {
    const CUT_SHORT: &str = "it is cut short";
    let Some(rest) = bytes.strip_prefix(b"glTF") else {
        return Ok((bytes, None));
    };
    let (version, rest) = take_word(rest).ok_or(CUT_SHORT)?;
    if version == 1 {
        return Err(OLD_VERSION.into());
    }
    // The chunks have lengths of their own, so that of the whole file is not needed.
    let (_, rest) = take_word(rest).ok_or(CUT_SHORT)?;
    let (_, json, rest) = take_chunk(rest).ok_or(CUT_SHORT)?;
    match take_chunk(rest) {
        Some((b"BIN\0", chunk, _)) => Ok((json, Some(chunk))),
        None if rest.get(4..8) == Some(b"BIN\0") => Err(CUT_SHORT.into()),
        _ => Ok((json, None)),
    }
}

fn take_word(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let (word, rest) = bytes.split_first_chunk()?;
    Some((u32::from_le_bytes(*word), rest))
}

/// The type and contents of the first chunk, and what follows it.
fn take_chunk(bytes: &[u8]) -> Option<(&[u8; 4], &[u8], &[u8])> {
    let (length, rest) = take_word(bytes)?;
    let (kind, rest) = rest.split_first_chunk()?;
    let (contents, rest) = rest.split_at_checked(length as usize)?;
    Some((kind, contents, rest))
}
