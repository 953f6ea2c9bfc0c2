//! What a first run has to build.

use std::process::Command;

#[test]
fn the_first_run_and_the_tests_need_no_sdl() {
    let tree = Command::new(env!("CARGO")).args(["tree", "--frozen", "--prefix=none"]).output().unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    let tree = String::from_utf8(tree.stdout).unwrap();
    let has = |name| tree.lines().any(|line| line.starts_with(name));
    assert!(has("moondog-cli") && has("embedded-graphics-simulator") && !has("sdl"), "{tree}");
}
