//! The window and the terminal. Each plays in a child, which is this program again, and which reports the processor
//! time of all its threads.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use moondog_core::{Canvas, Instant, Scene, Viewport};
use moondog_simulator::Simulator;
use moondog_terminal::Terminal;
use rustix::process::{Pid, Signal, kill_process};
use rustix::time::{ClockId, clock_gettime};

use crate::frames::{BoxedScene, bake, moment};
use crate::table::{head, kilobytes, millis, row};

/// The frames that are left out while a window opens, and those that are then timed.
const SETTLING: usize = 4;
const FRAMES: usize = 16;
const SCENES: [&str; 3] = ["tiles", "clouds", "moon"];
/// What ends each frame in a terminal.
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";

/// Plays the same moments however late its frames are, and then ends the process.
struct Metered {
    scene: BoxedScene,
    frames: usize,
    start: Duration,
}

impl Scene for Metered {
    fn update(&mut self, _: Instant, view: Viewport) {
        let used = Duration::try_from(clock_gettime(ClockId::ProcessCPUTime)).unwrap();
        if self.frames == SETTLING {
            self.start = used;
        } else if self.frames == SETTLING + FRAMES {
            eprint!("{}", millis((used - self.start) / FRAMES as u32));
            std::process::exit(0);
        }
        self.scene.update(moment(self.frames), view);
        self.frames += 1;
    }

    fn draw(&self, canvas: &mut impl Canvas) {
        Scene::draw(&self.scene, canvas);
    }
}

/// Plays if the arguments are `--play SCENE`, and then a window's width and height unless it is for the terminal.
pub(crate) fn play_if_asked() {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [flag, source, size @ ..] = &args[..] else { return };
    if flag != "--play" {
        return;
    }
    let (mut scene, on_key) = (Metered { scene: bake(source).play(), frames: 0, start: Duration::ZERO }, &mut |_| {});
    match size {
        [width, height] => {
            Simulator::new().size(width.parse().unwrap(), height.parse().unwrap()).try_run(&mut scene, on_key).unwrap();
        }
        _ => Terminal::new().run(&mut scene, on_key).unwrap(),
    }
    panic!("the scene was closed early");
}

/// The milliseconds a frame that `child` reports.
fn report(child: Child) -> String {
    let output = child.wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{said}");
    said
}

/// An X server, which removes its socket only if it is asked to end.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        let _ = kill_process(Pid::from_child(&self.0), Signal::TERM);
        let _ = self.0.wait();
    }
}

pub(crate) fn window() {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-screen", "0", "3840x2160x24", "-nolisten", "tcp", "-noreset"]);
    let mut server = Server(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
    let display = format!(":{}", BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap());
    head("Window, processor ms a frame", &["800×600", "1920×1080", "3840×2160"]);
    for source in SCENES {
        let play = |size: [&str; 2]| {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args(["--play", source]).args(size).env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
            command.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1");
            report(command.stderr(Stdio::piped()).spawn().unwrap())
        };
        row(&format!("`{source}`"), [["800", "600"], ["1920", "1080"], ["3840", "2160"]].map(play));
    }
}

pub(crate) fn terminal() {
    head("Terminal, processor ms (KB) a frame", &["80×24", "320×90", "320×90, 256 colours"]);
    for source in SCENES {
        let play = |(columns, rows, colors)| {
            let (mut pty, pts) = pty_process::blocking::open().unwrap();
            pty.resize(pty_process::Size::new(rows, columns)).unwrap();
            let command = pty_process::blocking::Command::new(std::env::current_exe().unwrap());
            let command = command.args(["--play", source]).env("TERM", "xterm-256color").env("COLORTERM", colors);
            let (child, mut bytes) = (command.stderr(Stdio::piped()).spawn(pts).unwrap(), Vec::new());
            // A pseudo-terminal ends with an error.
            let _ = pty.read_to_end(&mut bytes);
            let first = bytes.windows(END_OF_FRAME.len()).position(|bytes| bytes == END_OF_FRAME).expect("a frame");
            format!("{} ({})", report(child), kilobytes(((bytes.len() - first) / (SETTLING + FRAMES - 1)) as u64))
        };
        row(&format!("`{source}`"), [(80, 24, "truecolor"), (320, 90, "truecolor"), (320, 90, "")].map(play));
    }
}
