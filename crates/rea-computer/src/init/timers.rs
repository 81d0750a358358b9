//! Telling whether an app that looks idle is waiting for a timer, from the call in which its main loop sleeps.

use std::fs::{self, File};
use std::os::unix::fs::FileExt;

use nix::libc;

/// Toolkits delay a button's action, a submenu or a search by up to this long. A caret blinks more slowly.
const SHORT_TIMER_MS: i64 = 300;

/// Returns the timeout, in milliseconds, of the `poll` call that a process is sleeping in. It is negative if there is no
/// timeout. Returns `None` if the process is in another call, or cannot be inspected.
fn sleep_ms(pid: u32) -> Option<i64> {
    // `/proc/PID/syscall` has the system call's number, and then its arguments in hexadecimal.
    let call = fs::read_to_string(format!("/proc/{pid}/syscall")).ok()?;
    let words: Vec<_> = call.split(' ').collect();
    let timeout = u64::from_str_radix(words.get(3)?.strip_prefix("0x")?, 16).ok()?;
    match words[0].parse().ok()? {
        #[cfg(target_arch = "x86_64")]
        libc::SYS_poll => Some((timeout as i32).into()),
        libc::SYS_ppoll if timeout == 0 => Some(-1),
        libc::SYS_ppoll => {
            let mut timespec = [[0; 8]; 2];
            File::open(format!("/proc/{pid}/mem")).ok()?.read_exact_at(timespec.as_flattened_mut(), timeout).ok()?;
            let [seconds, nanoseconds] = timespec.map(i64::from_ne_bytes);
            Some(seconds.saturating_mul(1000).saturating_add(nanoseconds / 1_000_000))
        }
        _ => None,
    }
}

/// Whether a process will be woken soon by a short timer. Also true if its timeout cannot be read.
pub(super) fn awaits_timer(pid: u32) -> bool {
    sleep_ms(pid).is_none_or(|ms| (0..=SHORT_TIMER_MS).contains(&ms))
}
