//! States, the content store, the capture format and its evidence id.

mod answer;
mod capture;
mod chain;
mod checkpoint;
mod desk;
mod digest;
mod manifest;
mod readers;
mod reply;
mod side;
mod software;
mod state;
mod step;
mod store;
mod window;
mod world;
mod writer;

pub use answer::{Answer, AnswerType};
pub use capture::Capture;
pub use chain::{After, Chain, joined_prompts};
pub use checkpoint::{Activity, Checkpoint, DconfChange, Role, WindowEvent, Write};
pub use desk::{Desk, Launch, When};
pub use digest::{Digester, sha256_hex};
pub use manifest::{Distribution, Identity, Manifest, Package, TaskRecord};
pub use readers::NamedReader;
pub use reply::{Expected, Reply};
pub use side::{DATABASE_MAGIC, DCONF_FILE, JOURNALS, Side, lock_names, side_file, side_lists, side_names};
pub use software::{AptSource, Deb, Software};
pub use state::{Entry, State};
pub use step::{Action, Button, Direction, Point, Step};
pub use window::{Window, WindowMatch};
pub use world::{Day, ScreenSize, World, Zone};
pub use writer::{CaptureWriter, move_capture, remove_capture};
