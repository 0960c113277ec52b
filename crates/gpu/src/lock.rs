//! Locks that outlast a panic on another thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks `mutex`. A loading thread that has panicked must not take the render thread with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
