//! A computer's date and time zone. `clock.c` is preloaded into its programs, and reads the file that is written here.

use std::fs;
use std::time::UNIX_EPOCH;

use rea_core::{Error, ErrorKind, did_you_mean};
use rea_evidence::{Day, World};
use tz::{DateTime, TimeZone};

use crate::furnish::Spec;
use crate::layout::CLOCK_FILE;
use crate::scratch::Scratch;
use crate::system::System;

pub(crate) const ZONES: &str = "/usr/share/zoneinfo";
const HOUR: i64 = 3600;
/// A clock that is set to a day runs from 06:00 for this long, and then goes back to 06:00. So it never passes midnight.
const DAY_SPAN: i64 = 16 * HOUR;
/// How many seconds after the full hour a clock starts. A round time in a file would look like one that a person chose.
const PAST_THE_HOUR: i64 = 7 * 60 + 13;

/// The time of day at which a clock starts, if it is set to a day.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hour {
    /// Just after 06:00, so that the times which a setup leaves in a seed are in the past of every attempt.
    Setup,
    /// Just after 09:00.
    Attempt,
}

/// A wall clock that is not the real one.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Clock {
    /// 06:00 on the computer's day, in seconds since 1970. `None` if the clock is only ahead of the real one.
    dawn: Option<i64>,
    /// How many seconds ahead the clock is.
    ahead: i64,
}

impl Clock {
    /// Returns the clock that `spec` asks for, or `None` for the real one. Refuses a time zone that the root lacks,
    /// which programs would silently take for UTC.
    pub(crate) fn of(system: &System, spec: &Spec) -> Result<Option<Self>, Error> {
        let zone = read_zone(system, &spec.world)?;
        let dawn = spec.world.today.map(|day| dawn_of(day, &zone)).transpose()?;
        let ahead = spec.clock_ahead.as_secs() as i64;
        Ok(if dawn.is_some() || ahead > 0 { Some(Self { dawn, ahead }) } else { None })
    }

    /// Writes the library and its setting into a new scratch folder.
    pub(crate) fn furnish(self, scratch: &Scratch) -> Result<(), Error> {
        scratch.write(&format!("rea/{CLOCK_FILE}.so"), include_bytes!(concat!(env!("OUT_DIR"), "/clock.so")))?;
        scratch.write(&format!("rea/{CLOCK_FILE}"), self.setting(Hour::Attempt))
    }

    /// Returns the `struct setting` of `clock.c` for a clock that starts now.
    pub(crate) fn setting(self, hour: Hour) -> Vec<u8> {
        let now = UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as i64);
        let fields = match (self.dawn, hour) {
            (None, _) => [self.ahead, 0, 0],
            (Some(dawn), Hour::Setup) => [dawn + PAST_THE_HOUR - now, dawn, DAY_SPAN],
            (Some(dawn), Hour::Attempt) => {
                [dawn + 3 * HOUR + PAST_THE_HOUR + self.ahead % (24 * HOUR) - now, dawn, DAY_SPAN]
            }
        };
        fields.map(i64::to_ne_bytes).concat()
    }
}

fn read_zone(system: &System, world: &World) -> Result<TimeZone, Error> {
    let Some(name) = world.timezone.as_ref().map(ToString::to_string) else { return Ok(TimeZone::utc()) };
    let folder = system.at(ZONES);
    if let Some(zone) = fs::read(folder.join(&name)).ok().and_then(|bytes| TimeZone::from_tz_data(&bytes).ok()) {
        return Ok(zone);
    }
    let Ok(table) = fs::read_to_string(folder.join("zone.tab")) else {
        let problem = format!("the time zone {name} needs tzdata, which is not installed");
        return Err(Error::new(ErrorKind::Machine, problem).hint("run `sudo apt-get install tzdata`"));
    };
    let known = table.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split('\t').nth(2));
    let hint = did_you_mean(&name, known).unwrap_or(format!("{ZONES}/zone.tab lists them, such as America/New_York"));
    Err(Error::input(format!("there is no time zone `{name}`")).hint(hint))
}

fn dawn_of(day: Day, zone: &TimeZone) -> Result<i64, Error> {
    let (year, month, day_of_month) = day.parts();
    let found = DateTime::find(year, month, day_of_month, 6, 0, 0, 0, zone.as_ref()).ok();
    // A country that moves across the date line skips a whole day.
    let dawn = found.and_then(|found| found.latest()).filter(|dawn| dawn.month_day() == day_of_month);
    dawn.map(|dawn| dawn.unix_time()).ok_or_else(|| Error::input(format!("the time zone has no {day}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_starts_by_the_rules_of_its_zone() {
        let dawn = |today: &str, zone: &str| {
            let world = World { today: today.parse().ok(), timezone: zone.parse().ok(), screen: None };
            Clock::of(&System::new("rea".into()), &Spec { world, ..Spec::default() }).map(|clock| clock.unwrap().dawn)
        };
        assert_eq!(dawn("2026-11-02", "UTC").unwrap(), Some(1_793_599_200));
        // Summer time ends there on the day between these two.
        assert_eq!(dawn("2026-11-02", "America/New_York").unwrap(), Some(1_793_599_200 + 5 * HOUR));
        assert_eq!(dawn("2026-10-31", "America/New_York").unwrap(), Some(1_793_599_200 - 44 * HOUR));
        assert!(dawn("2011-12-30", "Pacific/Apia").is_err());
        assert!(dawn("2026-11-02", "Europe/Pariss").unwrap_err().with_hints().contains("`Europe/Paris`"));
    }
}
