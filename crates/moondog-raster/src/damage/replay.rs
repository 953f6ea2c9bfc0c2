use super::grid::Cells;
use super::{Entry, Totals};

/// Follows a scene's commands through the ledger again, and tells which of them touch one band.
pub(crate) struct Replay<'a> {
    /// The entries still to come.
    entries: core::slice::Iter<'a, Entry>,
    band: Cells,
    /// While more entries than this are to come, the next is hidden by a backdrop.
    visible: usize,
    has_backdrop: bool,
    /// Whether commands that have no entry are needed.
    unlisted: bool,
    /// How many batches are open, and the `entries` and `unlisted` that are set aside meanwhile.
    batches: u32,
    outside: (core::slice::Iter<'a, Entry>, bool),
}

impl<'a> Replay<'a> {
    pub(crate) fn new(entries: &'a [Entry], totals: &Totals, band: Cells) -> Self {
        Self {
            entries: entries[..totals.len].iter(),
            band,
            visible: totals.len - totals.backdrop.unwrap_or(0),
            has_backdrop: totals.backdrop.is_some(),
            unlisted: totals.overflow.cells.overlaps(&band),
            batches: 0,
            outside: ([].iter(), true),
        }
    }

    /// Whether the scene paints every pixel.
    pub(crate) fn has_backdrop(&self) -> bool {
        self.has_backdrop
    }

    /// Whether the next command is needed.
    #[inline(always)]
    pub(crate) fn command(&mut self) -> bool {
        let Some(entry) = self.entries.next() else { return self.unlisted };
        entry.cells.overlaps(&self.band) && self.entries.len() < self.visible
    }

    /// Whether the commands to come have no entries.
    #[inline(always)]
    pub(crate) fn is_past_entries(&self) -> bool {
        self.entries.as_slice().is_empty()
    }

    /// A number from 1 to 2¹⁶ that tells the last command from all others of the frame, if it has an entry.
    pub(crate) fn last_number(&self) -> Option<u32> {
        (!self.unlisted || self.entries.len() > 0).then_some(self.entries.len() as u32 + 1)
    }

    /// Passes over the next command if it is elsewhere.
    #[inline(always)]
    pub(crate) fn pass_over(&mut self) -> bool {
        let elsewhere = self.entries.as_slice().first().is_some_and(|entry| !entry.cells.overlaps(&self.band));
        if elsewhere {
            self.entries.next();
        }
        elsewhere
    }

    /// Whether the next group is needed. If not, its entries are passed over.
    #[inline(always)]
    pub(crate) fn group(&mut self) -> bool {
        let Some(entry) = self.entries.next() else { return self.unlisted };
        let needed = entry.cells.overlaps(&self.band);
        if !needed {
            self.entries = self.entries.as_slice().get(entry.inside()..).unwrap_or_default().iter();
        }
        needed
    }

    /// Whether the next batch is needed. Its commands have no entries.
    #[inline(always)]
    pub(crate) fn begin_batch(&mut self) -> bool {
        let needed = self.command();
        if needed {
            self.batches += 1;
            self.swap_if_outermost();
        }
        needed
    }

    #[inline(always)]
    pub(crate) fn end_batch(&mut self) {
        self.swap_if_outermost();
        self.batches = self.batches.saturating_sub(1);
    }

    #[inline(always)]
    fn swap_if_outermost(&mut self) {
        if self.batches == 1 {
            core::mem::swap(&mut self.entries, &mut self.outside.0);
            core::mem::swap(&mut self.unlisted, &mut self.outside.1);
        }
    }
}
