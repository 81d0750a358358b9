//! What a computer is set to at every boot: its date, its time zone and the size of its screen.

use std::fmt;
use std::str::FromStr;

use chrono::{Datelike, NaiveDate};
use rea_core::Error;
use serde::{Deserialize, Serialize};

use crate::pointer::Point;

/// A computer's date, time zone and screen. What is not set is the real date, UTC and 1280x800.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct World {
    /// The date.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub today: Option<Day>,
    /// The time zone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timezone: Option<Zone>,
    /// The size of the screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub screen: Option<ScreenSize>,
}

impl World {
    /// The name of the time zone, whether or not one is set.
    pub fn zone_name(&self) -> &str {
        self.timezone.as_ref().map_or("UTC", |zone| &zone.0)
    }

    /// The size of the screen, whether or not one is set.
    pub fn screen_size(&self) -> ScreenSize {
        self.screen.unwrap_or_default()
    }

    /// Returns the world without its screen, which no goal depends on.
    pub fn calendar(&self) -> Self {
        Self { screen: None, ..self.clone() }
    }

    /// Returns `prompt` followed by the date, if one is set. The desktop has no clock, and an agent's harness may well
    /// tell it the real date.
    pub fn with_date(&self, prompt: &str) -> String {
        match self.today {
            Some(day) => format!("{prompt}\n\nOn this computer, today is {}.", day.in_words()),
            None => prompt.to_owned(),
        }
    }
}

impl fmt::Display for World {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let date = self.today.map_or("the real date".into(), |day| day.to_string());
        write!(out, "{date}, {}, {}", self.zone_name(), self.screen_size())
    }
}

/// Makes a type stored as its text, through its `FromStr` and its `Display`.
macro_rules! stored_as_text {
    ($($name:ident),*) => {$(
        impl TryFrom<String> for $name {
            type Error = Error;

            fn try_from(written: String) -> Result<Self, Error> {
                written.parse()
            }
        }

        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }
    )*};
}

stored_as_text!(Day, Zone, ScreenSize);

/// A date that a computer can be set to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Day(NaiveDate);

impl Day {
    /// Returns the year, the month and the day of the month.
    pub fn parts(self) -> (i32, u8, u8) {
        (self.0.year(), self.0.month() as u8, self.0.day() as u8)
    }

    /// Returns the date as in `Monday, November 2, 2026`.
    pub fn in_words(self) -> String {
        self.0.format("%A, %B %-d, %Y").to_string()
    }
}

impl FromStr for Day {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self, Error> {
        // The preloaded clock tells a deadline on the wall clock by its size, which rules out earlier years. A
        // workbook is recalculated with an offset of 32 bits from the real date, which rules out later ones.
        let date = written.trim().parse::<NaiveDate>().ok().filter(|date| (2000..2080).contains(&date.year()));
        date.map(Self).ok_or_else(|| {
            Error::input(format!("`{written}` is not a date from 2000 to 2079; write it as in 2026-11-02"))
        })
    }
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// The name of a time zone, such as `Europe/Paris`. It is safe as a path, but only a computer's root says if it exists.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Zone(String);

impl FromStr for Zone {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self, Error> {
        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || "_+-".contains(letter);
        // The zones' folder also has files such as `localtime`, which is each machine's own zone. Those are in lower case.
        let is_part =
            |part: &str| part.starts_with(|first: char| first.is_ascii_uppercase()) && part.chars().all(is_allowed);
        if written.trim().split('/').all(is_part) {
            return Ok(Self(written.trim().to_owned()));
        }
        Err(Error::input(format!("`{written}` is not the name of a time zone; write it as in America/New_York")))
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// The size of a screen, in pixels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[allow(missing_docs)]
pub struct ScreenSize {
    pub width: u16,
    pub height: u16,
}

impl ScreenSize {
    /// Returns the width and the height.
    pub fn sides(self) -> [u16; 2] {
        [self.width, self.height]
    }

    /// Returns the bottom right pixel.
    pub fn last_point(self) -> Point {
        self.sides().map(|side| i32::from(side) - 1)
    }

    /// Refuses a point that is not on the screen.
    pub fn check_point(self, point: Point) -> Result<(), Error> {
        let [right, bottom] = self.last_point();
        if (0..=right).contains(&point[0]) && (0..=bottom).contains(&point[1]) {
            return Ok(());
        }
        Err(Error::input(format!("the point {point:?} is off the {self} screen")))
    }
}

/// The size of the screen of agentenv's base.
impl Default for ScreenSize {
    fn default() -> Self {
        Self { width: 1280, height: 800 }
    }
}

impl FromStr for ScreenSize {
    type Err = Error;

    fn from_str(written: &str) -> Result<Self, Error> {
        let side = |text: &str| text.trim().parse().ok().filter(|pixels| (480..=4096).contains(pixels));
        let (width, height) = written.split_once(['x', 'X', '×']).unwrap_or_default();
        let size = side(width).zip(side(height)).map(|(width, height)| Self { width, height });
        size.ok_or_else(|| {
            Error::input(format!(
                "`{written}` is not the size of a screen; write it as in 1920x1080, with each side from 480 to 4096"
            ))
        })
    }
}

impl fmt::Display for ScreenSize {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_world_is_read_as_people_write_it() {
        let written = r#"{"today": "2026-11-2", "timezone": "America/New_York", "screen": "1920 × 1080"}"#;
        let world: World = serde_json::from_str(written).unwrap();
        assert_eq!(world.to_string(), "2026-11-02, America/New_York, 1920x1080");
        assert_eq!(world.with_date("Go."), "Go.\n\nOn this computer, today is Monday, November 2, 2026.");
        assert_eq!(serde_json::to_string(&World::default()).unwrap(), "{}");
    }

    #[test]
    fn what_no_computer_can_be_set_to_is_refused() {
        for day in ["2026-02-30", "11/02/2026", "26-11-02", "1999-12-31", "today"] {
            assert!(day.parse::<Day>().is_err(), "{day}");
        }
        for zone in ["", "../../etc/passwd", "/UTC", "localtime", "Europe/", "UTC\nX"] {
            assert!(zone.parse::<Zone>().is_err(), "{zone}");
        }
        for size in ["1920", "0x0", "1920x1080x24", "99999x1080"] {
            assert!(size.parse::<ScreenSize>().is_err(), "{size}");
        }
    }
}
