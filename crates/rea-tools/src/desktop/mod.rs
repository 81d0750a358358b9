//! agentenv's `computer_*` tools. They use a computer's screen, mouse and keyboard, and nothing else.

mod acted;
mod arguments;
mod bounds;
mod frames;
mod gesture;
mod held;
mod state;
mod tools;

pub use self::bounds::{MOST_CHARACTERS, MOST_CLICKS, MOST_POINTS};
pub use self::frames::{DisplayInfo, FrameInfo, Spaces};
pub use self::state::Desktop;
