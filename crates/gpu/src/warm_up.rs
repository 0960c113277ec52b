//! Holds back the pipelines of a warm-up, so that each of its frames runs only one for the first
//! time.
//!
//! A driver that compiles at first use does so in the queue, where the host's frames wait behind
//! it. With one pipeline in each submit, they get their turn in between.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Arc, Mutex};

use crate::device::{Account, Gpu};
use crate::lock::lock;

impl Gpu {
    /// The same device and the same pipelines, with an account of its own, for an engine that
    /// plays frames only to have the driver compile them.
    pub fn for_warm_up(&self) -> Self {
        Self {
            account: Arc::new(Account::new()),
            gate: Some(Arc::new(Mutex::default())),
            ..self.clone()
        }
    }

    /// Whether its frames are those of a warm-up.
    pub fn is_warming_up(&self) -> bool {
        self.gate.is_some()
    }

    /// Whether a dispatch or a draw call with this pipeline is to be recorded. In a warm-up, a
    /// frame ends before its second cold pipeline, so no kernel runs without those before it.
    pub fn admits(&self, pipeline: &impl Hash) -> bool {
        let Some(gate) = &self.gate else {
            return true;
        };
        let mut gate = lock(gate);
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(pipeline);
        if !gate.warm.contains(&hash) {
            gate.cold += 1;
            if gate.cold == 1 {
                gate.warm.insert(hash);
            }
        }
        gate.cold <= 1
    }

    /// Ends a frame of a warm-up, and says whether all of it was admitted.
    pub fn end_warm_up_frame(&self) -> bool {
        let gate = self.gate.as_deref();
        gate.is_none_or(|gate| std::mem::take(&mut lock(gate).cold) <= 1)
    }
}
