//! The screenshots that are taken between a recording's steps.

use std::thread::JoinHandle;

use rea_computer::Computer;
use rea_core::Error;

/// Screenshots as PNG files, each with the number of steps that had been done. They are in order.
#[derive(Debug, Clone, Default)]
pub(crate) struct Stills(Vec<(usize, Vec<u8>)>);

impl Stills {
    /// Returns a screenshot for each of `count` steps: the first that was taken after it.
    pub(crate) fn for_steps(&self, count: usize) -> Vec<&[u8]> {
        let after = |step| self.0.iter().find(|(done, _)| *done >= step).or(self.0.last());
        (1..=count).filter_map(after).map(|(_, png)| &png[..]).collect()
    }
}

/// Takes screenshots, and encodes them on other threads so that the next input is not held up.
#[derive(Debug, Default)]
pub(crate) struct Camera {
    encoding: Vec<(usize, JoinHandle<Vec<u8>>)>,
    stills: Stills,
}

impl Camera {
    /// Takes the screenshot that follows `done` steps.
    pub(crate) fn shoot(&mut self, computer: &Computer, done: usize) -> Result<(), Error> {
        let picture = computer.screen().picture()?;
        // A person's scroll or double click is several inputs and one step.
        self.encoding.retain(|(earlier, _)| *earlier != done);
        self.encoding.push((done, std::thread::spawn(move || picture.png())));
        Ok(())
    }

    /// Returns the screenshots so far.
    pub(crate) fn stills(&mut self) -> Stills {
        for (done, thread) in self.encoding.drain(..) {
            self.stills.0.push((done, thread.join().expect("encoding does not panic")));
        }
        self.stills.clone()
    }
}
