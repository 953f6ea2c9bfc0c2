//! The scenes that ship, by name.

use moondog::Scene;

use crate::{for_each_workload, workloads};

/// Every stock scene and example, as the benchmarks set it up.
pub fn scenes() -> Vec<(&'static str, Box<dyn Scene>)> {
    macro_rules! boxed {
        ($($name:ident)*) => { vec![$((stringify!($name), Box::new(workloads::$name().scene) as Box<dyn Scene>)),*] };
    }
    for_each_workload!(boxed)
}
