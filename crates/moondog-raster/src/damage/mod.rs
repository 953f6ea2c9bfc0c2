//! Finding what changed. A survey runs `draw` once and compares each command with the last frame's; what differs is
//! marked on a grid of small cells; marked cells are merged into windows.

mod grid;
mod ledger;
mod replay;
mod survey;
mod trace;
mod windows;

pub(crate) use grid::{Cells, Grid, Layout};
pub(crate) use ledger::{Entry, Ledger, Totals};
pub(crate) use replay::Replay;
pub(crate) use survey::Survey;
pub(crate) use windows::{Windows, trim_to_ellipse};
