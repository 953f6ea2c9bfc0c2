//! What is kept, and when it becomes worth keeping.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::vec::Vec;

use moondog_core::Transform;

/// The most poses that are remembered.
const POSES: usize = 32;
/// The most bytes that are kept.
const BYTES: usize = 48 << 20;
/// Recording a slab costs about as much as painting it this many times. A pose earns one for each such amount that
/// it paints, so the work is spread over frames, and a pose that does not last costs about double at worst.
const PRICE: usize = 8;

/// Some art in one pose.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Key {
    pub(super) art: u32,
    pub(super) pose: Transform,
}

/// What the shelf says of one slab.
#[cfg_attr(test, derive(Debug, PartialEq))]
pub(super) enum Offer<T> {
    Kept(Arc<T>),
    WorthKeeping,
    Nothing,
}

struct Pose<T> {
    key: Key,
    /// The pixels that have been painted from its outlines, less the price of the slabs recorded.
    credit: usize,
    slabs: Vec<Option<Arc<T>>>,
    bytes: usize,
}

/// The poses, from the one last used. Threads share it.
pub(super) struct Shelf<T>(Mutex<Vec<Pose<T>>>);

impl<T> Shelf<T> {
    pub(super) fn new() -> Self {
        Self(Mutex::default())
    }

    /// The poses, with that of `key` first.
    fn with_first(&self, key: Key) -> MutexGuard<'_, Vec<Pose<T>>> {
        let mut poses = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let pose = match poses.iter().position(|pose| pose.key == key) {
            Some(place) => poses.remove(place),
            None => Pose { key, credit: 0, slabs: Vec::new(), bytes: 0 },
        };
        poses.truncate(POSES - 1);
        poses.insert(0, pose);
        poses
    }

    /// Asks for slab `index`, of `size` pixels, to paint `wanted` of them.
    pub(super) fn ask(&self, key: Key, index: usize, wanted: usize, size: usize) -> Offer<T> {
        let pose = &mut self.with_first(key)[0];
        if let Some(Some(slab)) = pose.slabs.get(index) {
            return Offer::Kept(slab.clone());
        }
        pose.credit += wanted;
        let Some(left) = pose.credit.checked_sub(PRICE * size) else { return Offer::Nothing };
        pose.credit = left;
        Offer::WorthKeeping
    }

    /// Keeps a slab of so many `bytes`, and forgets the poses that were used longest ago until all fits.
    pub(super) fn keep(&self, key: Key, index: usize, slab: Arc<T>, bytes: usize) {
        let mut poses = self.with_first(key);
        let pose = &mut poses[0];
        pose.slabs.resize(pose.slabs.len().max(index + 1), None);
        if pose.slabs[index].replace(slab).is_none() {
            pose.bytes += bytes;
        }
        let mut total = 0;
        poses.retain(|pose| {
            total += pose.bytes;
            total <= BYTES
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(art: usize) -> Key {
        Key { art: art as u32, pose: Transform::IDENTITY }
    }

    fn has(shelf: &Shelf<()>, art: usize) -> bool {
        matches!(shelf.ask(key(art), 0, 0, 1), Offer::Kept(_))
    }

    #[test]
    fn each_slab_is_paid_for_by_painting() {
        let shelf = Shelf::<()>::new();
        let worth = (1..=5 * PRICE).filter(|_| shelf.ask(key(0), 3, 50, 100) == Offer::WorthKeeping);
        assert_eq!(worth.collect::<Vec<_>>(), [2 * PRICE, 4 * PRICE]);
    }

    #[test]
    fn what_was_used_longest_ago_goes_when_bytes_or_poses_run_out() {
        let shelf = Shelf::new();
        (0..2).for_each(|art| shelf.keep(key(art), 0, Arc::new(()), BYTES / 2));
        assert!(has(&shelf, 0));
        shelf.keep(key(2), 0, Arc::new(()), 1);
        assert_eq!([0, 1, 2].map(|art| has(&shelf, art)), [true, false, true]);
        (3..POSES + 2).for_each(|art| _ = has(&shelf, art));
        assert_eq!([2, 0].map(|art| has(&shelf, art)), [true, false]);
    }
}
