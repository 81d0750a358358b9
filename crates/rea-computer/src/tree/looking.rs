//! Asking the init what the accessibility trees have.

use std::time::Duration;

use rea_core::Error;
use rea_evidence::{Point, Target};

use super::element::{Look, Wanted};
use super::sight::Sight;
use crate::computer::Computer;
use crate::protocol::Request;

impl Computer {
    /// Reads everything that is in view. An app that has not answered within `limit` is left out.
    pub fn look_around(&self, limit: Duration) -> Result<Sight, Error> {
        self.look(Wanted::InView, limit)
    }

    /// Reads what is under a point of the screen.
    pub fn look_at(&self, point: Point, limit: Duration) -> Result<Sight, Error> {
        self.look(Wanted::At(point), limit)
    }

    /// Reads what `target` may mean. A target with a text is looked for out of view too.
    pub fn look_for(&self, target: &Target, limit: Duration) -> Result<Sight, Error> {
        let wanted = target.text.as_ref().map_or(Wanted::InView, |text| Wanted::Saying(text.trim().to_owned()));
        self.look(wanted, limit)
    }

    fn look(&self, wanted: Wanted, limit: Duration) -> Result<Sight, Error> {
        let display = self.screen().display();
        let layers = display.layers()?;
        let size = display.size();
        let screen = [0, 0, size.width.into(), size.height.into()].into();
        let look = Look { wanted, layers: layers.clone(), screen, limit_ms: limit.as_millis() as u64 };
        Ok(Sight { reading: self.ask(Request::Look(look))?, layers })
    }
}
