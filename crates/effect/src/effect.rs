//! A whole effect file.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::asset::AssetCache;
use crate::detail::{self, Detail};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::emitter::{Emitter, components, settings};
use crate::files::{Disk, Files, Loader, NoFiles, unreadable};
use crate::limits;
use crate::node::Node;
use crate::preview::{self, Preview};
use crate::source::Source;
use crate::table::{Key, Kind, Reader, keys};
use crate::text::Text;
use crate::variable::{VARIABLES, Variable};

/// The newest version of the file format.
pub const FORMAT: u32 = 1;

keys! {
    /// The top-level keys of an effect file.
    pub EFFECT_KEYS:
    /// The version of the format. A newer one is refused.
    VERSION = Key::new("format", Kind::WholeIn(1, u32::MAX)).default("1");
    /// WGSL files of your own blocks and helper functions, relative to this file.
    ///
    /// See [Your own blocks](own-blocks.md).
    USE = Key::new("use", Kind::Several(&Kind::Text, "files", limits::USED_FILES));
    /// Values that the host sets for each instance. WGSL reads them as `params.NAME`.
    pub PARAMS = Key::new("params", VARIABLES);
    /// Custom attributes and their defaults.
    pub(crate) ATTRIBUTES = Key::new("attributes", VARIABLES);
    /// The seconds that particles without a lifetime stay after a release, to fade out.
    ///
    /// See [Ending](spawning.md#ending).
    FADE = Key::new("fade", Kind::NumberIn(0.0, 3600.0)).default("0");
    /// How instances give way when they are far, unseen or many.
    ///
    /// See [Culling and detail](detail.md#detail).
    pub DETAIL = Key::new("detail", Kind::Table(|| detail::KEYS.to_vec()));
    /// How the viewer and `render` show the effect. The engine ignores it.
    PREVIEW = Key::new("preview", Kind::Table(|| preview::KEYS.to_vec()));
    /// The emitters, each usually under `[[emitter]]`.
    pub EMITTER = Key::new(
        "emitter",
        Kind::Several(&Kind::Table(settings::keys), "emitters", limits::EMITTERS),
    );
    /// Components that emitters share, each under `[component.NAME]`.
    ///
    /// See [Component emitters](#component-emitters).
    pub COMPONENT = Key::new("component", components::SHARED);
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
    /// The seconds that its particles without a lifetime stay after a release.
    pub fade: f32,
    /// How its instances give way.
    pub detail: Detail,
    /// How tools show it.
    pub preview: Preview,
    /// The emitters, in file order.
    pub emitters: Vec<Emitter>,
    /// What reading found to say. The compiler reports it with its own findings.
    pub diagnostics: Diagnostics,
    loader: Loader,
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
        let mut reader = Reader::open(&root, EFFECT_KEYS, &mut report);
        let loader = Loader {
            path: path.into(),
            files,
        };
        let params = Variable::read_all(&mut reader, PARAMS);
        let attributes = Variable::read_all(&mut reader, ATTRIBUTES);
        let fade = reader.get(FADE);
        let detail = Detail::read(&mut reader.table(DETAIL));
        let preview = Preview::read(&mut reader.table(PREVIEW));
        let mut emitters = read_emitters(&mut reader);
        let mut cache = AssetCache::new(&loader);
        for output in emitters.iter_mut().flat_map(|emitter| &mut emitter.outputs) {
            output.load_assets(&mut cache, reader.report);
        }
        let uses = read_uses(&mut reader, &loader);
        report.sort();
        Ok(Self {
            source,
            uses,
            params,
            attributes,
            fade,
            detail,
            preview,
            emitters,
            diagnostics: report,
            loader,
        })
    }

    /// The path that the effect was read from, or its name.
    pub fn path(&self) -> &Path {
        &self.loader.path
    }

    /// Reads a file that the effect names, such as an image. An error points at the name.
    pub fn read_file(&self, written: &Text) -> Result<(PathBuf, Vec<u8>), Diagnostic> {
        self.loader.read(written)
    }

    /// Reads a child effect that this effect names.
    pub fn read_child(&self, written: &Text) -> Result<Self, Diagnostics> {
        let source = self.loader.read_text(written, "toml")?;
        Self::from_bytes_with(&source.name, &source.text, self.loader.files.clone())
    }
}

impl AsRef<Loader> for Effect {
    fn as_ref(&self) -> &Loader {
        &self.loader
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
            .field("path", &self.path())
            .finish_non_exhaustive()
    }
}

/// A newer file may have keys that this version does not know, so nothing else in it is worth
/// reporting.
fn refuse_newer_format(root: &Node) -> Result<(), Diagnostic> {
    let Some(entry) = root
        .table()?
        .iter()
        .find(|entry| entry.key.is(VERSION.name))
    else {
        return Ok(());
    };
    VERSION.kind.check(&entry.node)?;
    let format = entry.node.number()?;
    if format > FORMAT.into() {
        let message = format!(
            "this file has format {format}, and this Emberwake reads up to format {FORMAT}"
        );
        return Err(entry.node.span.error(message).help("upgrade Emberwake"));
    }
    Ok(())
}

fn read_emitters(reader: &mut Reader<'_, '_>) -> Vec<Emitter> {
    let shared = reader.read_with(COMPONENT, Node::table).unwrap_or_default();
    let mut emitters: Vec<Emitter> = Vec::new();
    for node in reader.each(EMITTER, |node, _| Some(node)) {
        let emitter = Emitter::read(node, emitters.len(), shared, reader.report);
        let name = &emitter.name;
        if emitters
            .iter()
            .any(|earlier| earlier.name.value == name.value)
        {
            reader
                .report
                .push(name.span.error(format!("two emitters are named `{name}`")));
        }
        emitters.push(emitter);
    }
    components::check_shared(shared, reader.report);
    if emitters.is_empty() && !reader.report.has_errors() {
        let error = reader.span.error("this effect has no emitter");
        reader.report.push(error.help("add an `[[emitter]]` table"));
    }
    emitters
}

/// The files of `use`, each once.
fn read_uses(reader: &mut Reader<'_, '_>, loader: &Loader) -> Vec<Arc<Source>> {
    let mut uses = Vec::new();
    for path in reader.list(USE) {
        if let Some(used) = reader.report.keep(loader.read_text(&path, "wgsl"))
            && !uses.contains(&used)
        {
            uses.push(used);
        }
    }
    uses
}
