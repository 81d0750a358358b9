//! The private desktop: sandbox, display, bus, input, windows, tracing.
//!
//! A [`Computer`] is a small init process, which is rea's own binary, inside bubblewrap. The init starts the X server,
//! the bus, the window manager and the app, and ends them all when the pipe from its controller closes. That pipe is
//! why nothing outlives rea, even after SIGKILL.
//!
//! The code under `init` runs inside the computer. All other code is the controller, and runs outside.

mod apps;
mod booting;
mod bubblewrap;
mod bus_config;
mod caret;
mod clock;
mod computer;
mod container;
mod cure;
mod devices;
mod display;
mod doctor;
mod error;
mod film;
mod furnish;
mod geometry;
mod gesture;
mod init;
mod input;
mod keymap;
mod keys;
mod layout;
mod link;
mod locale;
mod menu;
mod observer;
mod origins;
mod pace;
mod packages;
mod perform;
mod picture;
mod pings;
mod protocol;
mod random;
mod reading;
mod remote;
mod requirements;
mod reset;
mod scratch;
mod screen;
mod system;
mod timekeeping;
mod tree;
mod verifier;
mod watch;
mod windows;
mod xfce;

pub use apps::{App, find_apps};
pub use booting::Booting;
pub use clock::Hour;
pub use computer::Computer;
pub use doctor::{Finding, can_act_as_root, examine};
pub use error::sandbox_failed;
pub use film::{Film, Footage};
pub use furnish::Spec;
pub use geometry::is_near;
pub use gesture::{DOUBLE_CLICK, Gesture, Motion};
pub use init::run_helper;
pub use input::Input;
pub use keys::{Chord, Key};
pub use layout::{IMAGE_FOLDER, IMAGE_USER, is_emptied};
pub use menu::choose_in_menu;
pub use observer::LastInput;
pub use origins::{LOCAL, origins};
pub use pace::{IsOver, REST_WITH_TIMERS};
pub use packages::{Packages, distribution};
pub use picture::Picture;
pub use protocol::{Bounds, Output, Part, Program, Status};
pub use random::secret;
pub use remote::{Remote, RemoteInput};
pub use requirements::DESKTOP_PACKAGES;
pub use screen::Screen;
pub use system::{HeldRoot, System};
pub use tree::element::{Away, Element};
pub use tree::rect::Rect;
pub use tree::roles::check_role;
pub use tree::sight::Sight;
pub use windows::Shown;
