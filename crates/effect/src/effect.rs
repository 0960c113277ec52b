//! A whole effect file.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::table::{Key, Kind, Reader, key};
use crate::variable::VARIABLES;
use crate::{
    Diagnostic, Diagnostics, Disk, EffectBuilder, Emitter, Entry, Files, NoFiles, Node, Source,
    Text, Variable, components, emitter, files, limits, output,
};

/// The newest version of the file format.
pub const FORMAT: u32 = 1;

const PREVIEW_KEYS: &[Key] = &[
    key("eye", Kind::Vector(3), "Where the camera stands"),
    key(
        "look_at",
        Kind::Vector(3),
        "The point that the camera looks at",
    ),
    key(
        "target",
        Kind::Vector(3),
        "The instance's target, where beams end",
    ),
    key(
        "time",
        Kind::Number,
        "Seconds to simulate for a still picture",
    ),
];

/// The top-level keys of an effect file.
pub const EFFECT_KEYS: &[Key] = &[
    key(
        "format",
        Kind::Number,
        "The version of the file format; 1 by default",
    ),
    key(
        "use",
        Kind::Several(&Kind::Text),
        "WGSL files of blocks and helper functions, relative to this file",
    ),
    key(
        "params",
        VARIABLES,
        "Values that the host sets for each instance",
    ),
    key(
        "attributes",
        VARIABLES,
        "Custom attributes, and their defaults",
    ),
    key(
        "preview",
        Kind::Table(&[PREVIEW_KEYS]),
        "How the viewer and `render` show the effect",
    ),
    key(
        "emitter",
        Kind::Several(&Kind::Table(emitter::KEYS)),
        "The emitters",
    ),
    key(
        "component",
        components::SHARED,
        "Components that emitters share by name",
    ),
];

/// How the viewer and `render` show an effect. The engine ignores it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Preview {
    /// Where the camera stands.
    pub eye: Option<[f32; 3]>,
    /// The point that the camera looks at.
    pub look_at: Option<[f32; 3]>,
    /// The instance's target.
    pub target: Option<[f32; 3]>,
    /// Seconds to simulate for a still picture.
    pub time: Option<f64>,
}

/// An effect whose file has the right structure. Its blocks and WGSL are checked when it is
/// compiled or loaded.
#[derive(Clone)]
pub struct Effect {
    /// The file.
    pub source: Arc<Source>,
    /// The WGSL files of `use`.
    pub uses: Vec<Arc<Source>>,
    /// Values that the host sets for each instance.
    pub params: Vec<Variable>,
    /// Custom attributes.
    pub attributes: Vec<Variable>,
    /// How tools show it.
    pub preview: Preview,
    /// The emitters, in file order.
    pub emitters: Vec<Emitter>,
    /// What reading found to say. The compiler reports it with its own findings.
    pub diagnostics: Diagnostics,
    path: PathBuf,
    files: Arc<dyn Files>,
}

impl Effect {
    /// Reads an effect from the disk. It may use other files by relative paths.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::from_files(path, Arc::new(Disk))
    }

    /// Reads an effect, and all that it uses, through the host's loader.
    pub fn from_files(path: impl AsRef<Path>, files: Arc<dyn Files>) -> Result<Self, Diagnostics> {
        Self::from_files_leniently(path.as_ref(), files)?.without_errors()
    }

    /// Reads as much of a file as makes sense, and leaves the mistakes in the rest in
    /// [`Effect::diagnostics`], so that a checker can go on to find those in its blocks too. Fails
    /// only if the file is not TOML of a known format.
    pub fn from_files_leniently(path: &Path, files: Arc<dyn Files>) -> Result<Self, Diagnostic> {
        let bytes = files
            .read(path)
            .map_err(|error| Diagnostic::unplaced(unreadable(path, &error)))?;
        Self::read(path, &bytes, files)
    }

    /// Reads an effect that uses no other file, from a string or bytes. Messages call it `name`.
    pub fn from_bytes(
        name: impl AsRef<Path>,
        bytes: impl AsRef<[u8]>,
    ) -> Result<Self, Diagnostics> {
        Self::from_bytes_with(name, bytes, Arc::new(NoFiles))
    }

    /// Reads an effect from a string or bytes, as if it were the file at `path` among `files`.
    pub fn from_bytes_with(
        path: impl AsRef<Path>,
        bytes: impl AsRef<[u8]>,
        files: Arc<dyn Files>,
    ) -> Result<Self, Diagnostics> {
        Self::read(path.as_ref(), bytes.as_ref(), files)?.without_errors()
    }

    fn without_errors(self) -> Result<Self, Diagnostics> {
        if self.diagnostics.has_errors() {
            Err(self.diagnostics)
        } else {
            Ok(self)
        }
    }

    fn read(path: &Path, bytes: &[u8], files: Arc<dyn Files>) -> Result<Self, Diagnostic> {
        let source = Source::decode(&path.display().to_string(), bytes)?;
        let root = Node::parse(&source)?;
        refuse_newer_format(&root)?;
        let mut report = Diagnostics::default();
        let mut reader = Reader::open(&root, &[EFFECT_KEYS], &mut report);
        let mut effect = Self {
            source,
            uses: Vec::new(),
            params: Variable::read_all(&mut reader, "params"),
            attributes: Variable::read_all(&mut reader, "attributes"),
            preview: reader
                .node("preview")
                .map(|node| read_preview(node, reader.report))
                .unwrap_or_default(),
            emitters: Vec::new(),
            diagnostics: Diagnostics::default(),
            path: path.into(),
            files,
        };
        let mut emitters = read_emitters(&mut reader);
        output::read_files(&effect, &mut emitters, reader.report);
        for used in reader.each("use", ("files", limits::USED_FILES), |node, report| {
            report.keep(node.text().and_then(|path| effect.read_text(path, "wgsl")))
        }) {
            if !effect.uses.contains(&used) {
                effect.uses.push(used);
            }
        }
        report.sort();
        Ok(Self {
            emitters,
            diagnostics: report,
            ..effect
        })
    }

    /// Starts an effect in Rust. Messages call it `name`.
    pub fn builder(name: impl Into<PathBuf>) -> EffectBuilder {
        EffectBuilder::new(name.into())
    }

    /// The path that the effect was read from, or its name.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads a file that the effect names, such as an image. An error points at the name.
    pub fn read_file(&self, written: &Text) -> Result<(PathBuf, Vec<u8>), Diagnostic> {
        let path = files::beside(&self.path, written).ok_or_else(|| {
            written
                .span
                .error("a path must be relative to the effect file")
        })?;
        let bytes = self
            .files
            .read(&path)
            .map_err(|error| written.span.error(unreadable(&path, &error)))?;
        if bytes.len() > limits::ASSET_BYTES {
            let limit = limits::ASSET_BYTES;
            return Err(written.span.error(format!(
                "{} is over the limit of {limit} bytes",
                path.display()
            )));
        }
        Ok((path, bytes))
    }

    /// Reads a child effect that this effect names.
    pub fn read_child(&self, written: &Text) -> Result<Self, Diagnostics> {
        let source = self.read_text(written, "toml")?;
        Self::from_bytes_with(&source.name, &source.text, self.files.clone())
    }

    /// Messages quote the text, so the extension keeps an effect from showing the contents of just
    /// any file.
    fn read_text(&self, written: &Text, extension: &str) -> Result<Arc<Source>, Diagnostic> {
        if !written.to_lowercase().ends_with(&format!(".{extension}")) {
            return Err(written
                .span
                .error(format!("`{written}` is not a .{extension} file")));
        }
        let (path, bytes) = self.read_file(written)?;
        Source::decode(&path.display().to_string(), &bytes).map_err(|error| Diagnostic {
            span: error.span.or(Some(written.span.clone())),
            ..error
        })
    }
}

impl std::str::FromStr for Effect {
    type Err = Diagnostics;

    fn from_str(text: &str) -> Result<Self, Diagnostics> {
        Self::from_bytes("effect", text)
    }
}

impl fmt::Debug for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Effect")
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}

fn unreadable(path: &Path, error: &std::io::Error) -> String {
    format!("cannot read {}: {error}", path.display())
}

/// A newer file may have keys that this version does not know, so nothing else in it is worth
/// reporting.
fn refuse_newer_format(root: &Node) -> Result<(), Diagnostic> {
    let Some(entry) = root.table()?.iter().find(|entry| entry.key.is("format")) else {
        return Ok(());
    };
    match entry.node.whole_in(1, u32::MAX)? {
        ..=FORMAT => Ok(()),
        newer => Err((entry.node.span)
            .error(format!(
                "this file has format {newer}, and this Emberwake reads up to format {FORMAT}"
            ))
            .help("upgrade Emberwake")),
    }
}

fn read_preview(node: &Node, report: &mut Diagnostics) -> Preview {
    let mut reader = Reader::open(node, &[PREVIEW_KEYS], report);
    Preview {
        eye: reader.get("eye", Node::vector),
        look_at: reader.get("look_at", Node::vector),
        target: reader.get("target", Node::vector),
        time: reader.get("time", |node| node.number_in(0.0, 3600.0)),
    }
}

fn read_emitters(reader: &mut Reader<'_>) -> Vec<Emitter> {
    let shared = reader.get("component", Node::table).unwrap_or_default();
    let nodes = reader
        .get("emitter", |node| node.several("emitters", limits::EMITTERS))
        .unwrap_or_default();
    let mut emitters = Vec::new();
    for node in nodes {
        let emitter = Emitter::read(node, emitters.len(), shared, reader.report);
        if emitters
            .iter()
            .any(|earlier: &Emitter| earlier.name.value == emitter.name.value)
        {
            reader.report.push(
                emitter
                    .name
                    .span
                    .error(format!("two emitters are named `{}`", emitter.name)),
            );
        }
        emitters.push(emitter);
    }
    components::check_shared(shared, reader.report);
    if emitters.is_empty() && !reader.report.has_errors() {
        reader.report.push(
            reader
                .span
                .error("this effect has no emitter")
                .help("add an `[[emitter]]` table"),
        );
    }
    emitters
}
