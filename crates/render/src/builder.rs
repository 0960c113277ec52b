//! Building what the views need to draw an effect: a piece at a time, on any thread.

use std::sync::{Arc, Mutex};

use emberwake_compiler::CompiledEffect;
use emberwake_gpu::{Error, lock};
use slotmap::SecondaryMap;

use crate::loaded::{LoadedEffect, Needs};
use crate::view_id::ViewId;
use crate::warm_up::{Habits, WarmUpView};

/// What a renderer tells its builders. Neither side holds the lock for long.
#[derive(Debug, Default)]
struct Notice {
    /// `None` until the renderer has had a view.
    needs: Option<Arc<Needs>>,
    /// For the views that have been prepared.
    habits: SecondaryMap<ViewId, Habits>,
}

/// Builds for one renderer, and for its views as they are at each moment.
#[derive(Clone, Debug, Default)]
pub struct OutputBuilder(Arc<Mutex<Notice>>);

impl OutputBuilder {
    /// Builds one output. Returns false if none was lacking.
    pub fn build_next(&self, built: &mut BuiltEffect) -> Result<bool, Error> {
        match self.needs() {
            Some(needs) => built.build_next(&needs),
            None => Ok(false),
        }
    }

    /// The views, as a warm-up stands in for them.
    pub fn warm_up_views(&self) -> Vec<WarmUpView> {
        let notice = lock(&self.0);
        let targets = notice.needs.iter().flat_map(|needs| &needs.targets);
        targets
            .flat_map(|(view, target)| WarmUpView::all(target, notice.habits.get(*view)))
            .collect()
    }

    pub(crate) fn needs(&self) -> Option<Arc<Needs>> {
        lock(&self.0).needs.clone()
    }

    pub(crate) fn set_needs(&self, needs: Needs) {
        let mut notice = lock(&self.0);
        let exists = |view| needs.targets.iter().any(|(other, _)| *other == view);
        notice.habits.retain(|view, _| exists(view));
        notice.needs = Some(Arc::new(needs));
    }

    pub(crate) fn set_habits(&self, view: ViewId, habits: Habits) {
        lock(&self.0).habits.insert(view, habits);
    }
}

/// What the views need to draw an effect and its child effects.
/// [`Renderer::adopt`](crate::Renderer::adopt) puts it to use, and dropping it undoes it.
#[derive(Debug)]
#[must_use]
pub struct BuiltEffect {
    pub(crate) effect: LoadedEffect,
    /// In the order of [`CompiledEffect::children`].
    pub(crate) children: Vec<BuiltEffect>,
}

impl BuiltEffect {
    /// One with nothing built yet.
    pub fn new(compiled: &Arc<CompiledEffect>) -> Self {
        let children = compiled.children.iter();
        Self {
            effect: LoadedEffect::new(compiled),
            children: children.map(|child| Self::new(&child.effect)).collect(),
        }
    }

    /// Builds whatever it lacks.
    pub(crate) fn complete(&mut self, needs: &Needs) -> Result<(), Error> {
        self.effect.complete(needs)?;
        let mut children = self.children.iter_mut();
        children.try_for_each(|child| child.complete(needs))
    }

    fn build_next(&mut self, needs: &Needs) -> Result<bool, Error> {
        for child in &mut self.children {
            if child.build_next(needs)? {
                return Ok(true);
            }
        }
        self.effect.load_next_output(needs)
    }
}
