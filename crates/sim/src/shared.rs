//! A cache that keeps nothing alive.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Weak};

use crate::Error;

/// Things that are made once for each key, and last while something uses them.
#[derive(Debug)]
pub struct Shared<K, T>(HashMap<K, Weak<T>>);

impl<K, T> Default for Shared<K, T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<K: Eq + Hash, T> Shared<K, T> {
    /// The thing for `key`, from `make` unless it is still in use.
    pub fn get(
        &mut self,
        key: K,
        make: impl FnOnce(&K) -> Result<Arc<T>, Error>,
    ) -> Result<Arc<T>, Error> {
        if let Some(known) = self.0.get(&key).and_then(Weak::upgrade) {
            return Ok(known);
        }
        let made = make(&key)?;
        self.0.retain(|_, other| other.strong_count() > 0);
        self.0.insert(key, Arc::downgrade(&made));
        Ok(made)
    }
}
