//! The state that the `computer_*` tools keep between calls.

use parking_lot::Mutex;
use rea_computer::{Chord, Computer};
use rea_core::Error;

use super::bounds::within;
use super::frames::{FrameInfo, Frames, Spaces};
use crate::toolbox::Image;

/// The `computer_*` tools, with the screenshots that they have returned and the keys that they hold down.
#[derive(Default)]
pub struct Desktop {
    pub(super) frames: Mutex<Frames>,
    pub(super) held_keys: Mutex<Chord>,
}

impl Desktop {
    /// Forgets the frames and the held keys, if they are from an episode before `number`.
    pub fn enter_episode(&self, number: u64, computer: &Computer) -> Result<(), Error> {
        let mut frames = self.frames.lock();
        if frames.episode < number {
            frames.begin_again(&computer.screen().picture()?);
            frames.episode = number;
            *self.held_keys.lock() = Chord::default();
        }
        Ok(())
    }

    /// Returns the coordinate system that applies to a call which names none.
    pub fn spaces(&self) -> Spaces {
        self.frames.lock().spaces
    }

    /// Sets the coordinate system that applies to a call which names none.
    pub fn set_spaces(&self, spaces: Spaces) -> Result<(), Error> {
        within("default_norm_scale", spaces.default_norm_scale, 1..=100_000)?;
        self.frames.lock().spaces = spaces;
        Ok(())
    }

    /// Takes a screenshot of the whole screen, and keeps it as the latest frame.
    pub fn look(&self, computer: &Computer) -> Result<(FrameInfo, Image), Error> {
        let mut frames = self.frames.lock();
        let frame = frames.add(&computer.screen().picture()?);
        Ok((frame.info.clone(), (frame.png.clone(), "image/png")))
    }
}
