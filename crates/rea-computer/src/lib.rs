//! The private desktop: sandbox, display, bus, input, windows, tracing.
//!
//! A [`Computer`] is a small init process, which is rea's own binary, inside bubblewrap. The init starts the X server,
//! the bus, the window manager and the app, and ends them all when the pipe from its controller closes. That pipe is
//! why nothing outlives rea, even after SIGKILL.

mod apps;
mod booting;
mod caret;
mod computer;
mod container;
mod doctor;
mod error;
mod film;
mod gesture;
mod init;
mod input;
mod keymap;
mod keys;
mod link;
mod menu;
mod origins;
mod pace;
mod packages;
mod picture;
mod protocol;
mod reading;
mod remote;
mod sandbox;
mod scratch;
mod screen;
mod system;
mod watch;
mod windows;
mod xfce;

pub use apps::{App, find_apps};
pub use booting::Booting;
pub use computer::{Computer, Spec};
pub use doctor::{Finding, examine};
pub use error::sandbox_failed;
pub use film::{Film, Footage};
pub use gesture::{DOUBLE_CLICK, Gesture, IsOver, Motion, is_near};
pub use init::run_helper;
pub use input::{Input, check_point};
pub use keys::{Chord, Key};
pub use pace::REST_WITH_TIMERS;
pub use packages::{Packages, distribution};
pub use picture::Picture;
pub use protocol::{Bounds, Output, Program, Status};
pub use reading::LastInput;
pub use remote::{Remote, RemoteInput};
pub use sandbox::secret;
pub use screen::{SCREEN, Screen};
pub use system::HeldRoot;
pub use system::System;
pub use windows::Shown;
pub use {
    container::{IMAGE_FOLDER, IMAGE_USER, is_emptied},
    doctor::can_act_as_root,
    origins::{LOCAL, origins},
    protocol::Part,
    xfce::DESKTOP_PACKAGES,
};
