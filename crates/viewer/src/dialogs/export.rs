//! Exporting from the window. It plays in an engine and a thread of its own, so editing goes on
//! meanwhile.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow, ensure};
use egui::{DragValue, Ui};
use emberwake::Effect;

use crate::player::{Player, Staging};
use crate::session::Session;
use crate::widgets::row;
use crate::{Export, Headless, Look, Product, Take};

const PRODUCTS: [(&str, Product); 4] = [
    ("Still", Product::Still),
    ("PNG sequence", Product::Sequence),
    ("GIF", Product::Gif),
    ("Flipbook sheet", Product::Sheet([8, 8])),
];

/// The user's choices.
pub(crate) struct ExportForm {
    product: Product,
    size: [u32; 2],
    is_transparent: bool,
}

impl Default for ExportForm {
    fn default() -> Self {
        Self::new(Product::Still)
    }
}

impl ExportForm {
    fn new(product: Product) -> Self {
        let Export { size, look, .. } = Export::new(product, Default::default());
        Self {
            product,
            size,
            is_transparent: look.transparent,
        }
    }

    pub fn ending(&self) -> &'static str {
        if self.product == Product::Gif {
            ".gif"
        } else {
            ".png"
        }
    }

    pub fn first_file(&self, path: &Path) -> PathBuf {
        self.product.file(path, 0)
    }

    /// `name` is the file's, whose ending follows the product.
    pub fn show(&mut self, ui: &mut Ui, name: &mut String) {
        ui.horizontal(|ui| {
            for (label, product) in PRODUCTS {
                let is_chosen =
                    std::mem::discriminant(&product) == std::mem::discriminant(&self.product);
                if ui.selectable_label(is_chosen, label).clicked() {
                    *self = Self::new(product);
                    *name = Path::new(name)
                        .with_extension(&self.ending()[1..])
                        .display()
                        .to_string();
                }
            }
        });
        let pair = |ui: &mut Ui, label: &str, pair: &mut [u32; 2], most: u32| {
            row(ui, label, |ui| {
                pair.iter_mut()
                    .for_each(|side| drop(ui.add(DragValue::new(side).range(1..=most))))
            });
        };
        pair(ui, "Pixels", &mut self.size, 8192);
        if let Product::Sheet(cells) = &mut self.product {
            pair(ui, "Columns, rows", cells, 64);
        }
        ui.add_enabled(
            self.product != Product::Gif,
            egui::Checkbox::new(&mut self.is_transparent, "Transparent"),
        );
        ui.weak(match self.product {
            Product::Still => "The present frame.",
            _ => {
                "Up to the timeline's length if it has one, else all of a one-shot, or 3 seconds of an endless effect."
            }
        });
        ui.separator();
    }
}

/// An export in progress. Dropping it waits for it, so that quitting leaves no half-written file.
pub(crate) struct ExportJob {
    thread: Option<JoinHandle<Result<Vec<PathBuf>>>>,
    /// The bits of the share that is done.
    progress: Arc<AtomicU32>,
}

impl ExportJob {
    pub fn start(session: &Session, form: &ExportForm, path: PathBuf) -> Result<Self> {
        let Session {
            player,
            transport,
            viewpoint,
            ..
        } = session;
        ensure!(
            session.problem.is_none(),
            "an effect with an error cannot be exported"
        );
        let effect = session
            .effect()
            .context("there is no effect to export")?
            .clone();
        let export = Export {
            size: form.size,
            look: Look {
                supersample: true,
                transparent: form.is_transparent,
                ..session.look
            },
            eye: Some(viewpoint.eye),
            look_at: Some(viewpoint.look_at),
            frames: match form.product {
                Product::Still => Some(transport.frame(player)),
                _ => (transport.length > 0.0).then(|| player.frames_in(transport.length).max(1)),
            },
            ..Export::new(form.product, effect.preview)
        };
        let (gpu, staging, hidden) = (
            Headless::on(session.gpu.adapter.clone())?,
            player.staging.clone(),
            player.hidden().clone(),
        );
        let progress: Arc<AtomicU32> = Arc::default();
        let shared = progress.clone();
        let work = move || -> Result<Vec<PathBuf>> {
            let mut player = Player::new(&gpu, staging)?;
            player.load(&effect)?;
            player.hide(hidden);
            let mut note = |done: usize, total: usize| {
                shared.store((done as f32 / total as f32).to_bits(), Relaxed)
            };
            export.write(&gpu, &mut player, &path, &mut note)
        };
        Ok(Self {
            thread: Some(
                std::thread::Builder::new()
                    .name("export".into())
                    .spawn(work)?,
            ),
            progress,
        })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.progress.load(Relaxed))
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// What to tell the user.
    pub fn outcome(mut self) -> Result<String> {
        let joined = self.thread.take().and_then(|thread| thread.join().ok());
        Ok(
            match &joined.unwrap_or_else(|| Err(anyhow!("the export stopped unexpectedly")))?[..] {
                [first, _, ..] => format!("Exported {} and the pictures after it", first.display()),
                files => format!(
                    "Exported {}",
                    files
                        .iter()
                        .map(|file: &PathBuf| file.display().to_string())
                        .collect::<String>()
                ),
            },
        )
    }
}

impl Drop for ExportJob {
    fn drop(&mut self) {
        self.thread.take().map(JoinHandle::join);
    }
}
