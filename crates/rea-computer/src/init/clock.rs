//! Finding the apps' processes that the preloaded clock does not reach.

use std::fs::{self, File};
use std::io::Read;

use super::processes::{Process, app_processes};
use crate::layout::CLOCK_FILE;

/// The type and the owner's name of the ELF note that Go's linker puts near the start of a program.
const GO_NOTE: &[u8] = b"\x04\0\0\0Go\0\0";

/// Returns the program of each process that reads the real clock.
pub(super) fn on_real_clock() -> Vec<String> {
    let unreached = app_processes().into_iter().filter(|process| lacks_clock(process) || is_in_go(process));
    let programs = unreached.filter_map(|process| fs::read_link(format!("/proc/{}/exe", process.pid)).ok());
    programs.map(|program| program.display().to_string()).collect()
}

fn lacks_clock(process: &Process) -> bool {
    let maps = fs::read(format!("/proc/{}/maps", process.pid)).unwrap_or_default();
    !maps.is_empty() && !maps.split(|byte| *byte == b'\n').any(|line| line.ends_with(CLOCK_FILE.as_bytes()))
}

/// Go's runtime asks the kernel for the time, even in a program that loads the C library.
fn is_in_go(process: &Process) -> bool {
    let mut start = Vec::new();
    let read =
        File::open(format!("/proc/{}/exe", process.pid)).and_then(|file| file.take(8192).read_to_end(&mut start));
    read.is_ok() && start.windows(GO_NOTE.len()).any(|bytes| bytes == GO_NOTE)
}
