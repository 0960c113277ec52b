//! A cache of what is in use, and of what was in use a short while ago.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

use crate::lock::lock;

#[derive(Debug)]
struct Entry<T> {
    thing: Arc<T>,
    /// The sweeps since anything else held it.
    idle_for: u64,
}

/// Things that are made once for each key. It keeps all that are in use, and the `IDLE` that were
/// in use last.
#[derive(Debug)]
pub(crate) struct RecentCache<K, T, const IDLE: usize>(Mutex<HashMap<K, Entry<T>>>);

impl<K, T, const IDLE: usize> Default for RecentCache<K, T, IDLE> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, T, const IDLE: usize> RecentCache<K, T, IDLE> {
    /// The thing for `key`, from `make` unless it is kept. No thread waits for another's `make`;
    /// if two make the same thing, both get the first.
    pub fn get<E>(&self, key: K, make: impl FnOnce(&K) -> Result<T, E>) -> Result<Arc<T>, E> {
        if let Some(known) = lock(&self.0).get_mut(&key) {
            known.idle_for = 0;
            return Ok(known.thing.clone());
        }
        let made = Entry {
            thing: Arc::new(make(&key)?),
            idle_for: 0,
        };
        let thing = lock(&self.0).entry(key).or_insert(made).thing.clone();
        self.sweep();
        Ok(thing)
    }

    /// Drops the things that have been idle longest, past the bound.
    pub fn sweep(&self) {
        let mut entries = lock(&self.0);
        let mut ages = Vec::new();
        for entry in entries.values_mut() {
            if Arc::strong_count(&entry.thing) > 1 {
                entry.idle_for = 0;
            } else {
                entry.idle_for += 1;
                ages.push(entry.idle_for);
            }
        }
        if ages.len() <= IDLE {
            return;
        }
        let (younger, &mut last_age, _) = ages.select_nth_unstable(IDLE);
        let mut spared = younger.iter().filter(|&&age| age == last_age).count();
        let is_dropped = |_: &K, entry: &mut Entry<T>| {
            if entry.idle_for == last_age && spared > 0 {
                spared -= 1;
                return false;
            }
            entry.idle_for >= last_age
        };
        let dropped: Vec<_> = entries.extract_if(is_dropped).collect();
        // A driver may take its time over them, and no other thread has to wait for that.
        drop(entries);
        drop(dropped);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Cache = RecentCache<u32, u32, 2>;

    fn get(cache: &Cache, key: u32) -> Arc<u32> {
        cache.get(key, |&key| Ok::<_, ()>(key)).expect("it is made")
    }

    fn kept(cache: &Cache) -> Vec<u32> {
        let mut keys: Vec<_> = lock(&cache.0).keys().copied().collect();
        keys.sort_unstable();
        keys
    }

    #[test]
    fn the_bound_spares_what_is_in_use_and_what_was_let_go_last() {
        let cache = Cache::default();
        let [_held, let_go_late] = [0, 1].map(|key| get(&cache, key));
        for key in 2..7 {
            get(&cache, key);
        }
        cache.sweep();
        assert_eq!(kept(&cache), [0, 1, 5, 6]);
        drop(let_go_late);
        cache.sweep();
        assert_eq!(kept(&cache), [0, 1, 6]);
    }

    #[test]
    fn of_many_that_are_let_go_together_it_keeps_as_many_as_it_may() {
        let cache = Cache::default();
        drop([0, 1, 2, 3, 4].map(|key| get(&cache, key)));
        cache.sweep();
        assert_eq!(kept(&cache).len(), 2);
    }

    #[test]
    fn a_failure_is_not_kept() {
        let cache = Cache::default();
        assert_eq!(cache.get(7, |_| Err("refused")), Err("refused"));
        assert_eq!(*get(&cache, 7), 7);
    }
}
