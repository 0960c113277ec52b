//! A cache that keeps nothing alive.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, Weak};

use crate::lock::lock;

/// Things that are made once for each key, and last while something uses them.
#[derive(Debug)]
pub struct WeakCache<K, T>(Mutex<HashMap<K, Weak<T>>>);

impl<K, T> Default for WeakCache<K, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, T> WeakCache<K, T> {
    /// The thing for `key`, from `make` unless it is still in use. No thread waits for another's
    /// `make`; if two make the same thing, both get the first.
    pub fn get<E>(&self, key: K, make: impl FnOnce(&K) -> Result<Arc<T>, E>) -> Result<Arc<T>, E> {
        if let Some(known) = lock(&self.0).get(&key).and_then(Weak::upgrade) {
            return Ok(known);
        }
        let made = make(&key)?;
        let mut all = lock(&self.0);
        if let Some(known) = all.get(&key).and_then(Weak::upgrade) {
            return Ok(known);
        }
        all.retain(|_, other| other.strong_count() > 0);
        all.insert(key, Arc::downgrade(&made));
        Ok(made)
    }
}
