//! A cache that keeps nothing alive.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};

/// Things that are made once for each key, and last while something uses them.
#[derive(Debug)]
pub struct WeakCache<K, T>(HashMap<K, Weak<T>>);

impl<K, T> Default for WeakCache<K, T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<K: Eq + Hash, T> WeakCache<K, T> {
    /// The thing for `key`, from `make` unless it is still in use.
    pub fn get<E>(
        &mut self,
        key: K,
        make: impl FnOnce(&K) -> Result<Arc<T>, E>,
    ) -> Result<Arc<T>, E> {
        if let Some(known) = self.0.get(&key).and_then(Weak::upgrade) {
            return Ok(known);
        }
        let made = make(&key)?;
        self.0.retain(|_, other| other.strong_count() > 0);
        self.0.insert(key, Arc::downgrade(&made));
        Ok(made)
    }
}
