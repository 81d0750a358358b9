//! What runs in a computer as an attempt begins.

use rea_core::Error;
use serde::{Deserialize, Serialize};

use crate::Window;

/// When an app starts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum When {
    /// The app starts when the computer boots.
    #[default]
    Boot,
    /// The app starts only when it is chosen from the menu.
    Demand,
}

/// An app, and when it starts.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an app with a `command`, as in {command: [mousepad]}")]
pub struct Launch {
    /// The program and its arguments, run from the home.
    pub command: Vec<String>,
    /// Whether the app starts at boot or on demand. The menu lists it either way.
    #[serde(default)]
    pub start: When,
}

impl Launch {
    /// An app that starts with the computer.
    pub fn at_boot(command: Vec<String>) -> Self {
        Self { command, start: When::Boot }
    }
}

/// The services and the apps, which start in that order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Desk {
    /// The commands of the background programs, which have no window.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub services: Vec<Vec<String>>,
    /// The apps in starting order. The last app that starts at boot has the focus.
    pub apps: Vec<Launch>,
    /// The main window of each app that starts at boot, once a seed has been proven to start.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub windows: Vec<Window>,
}

impl Desk {
    /// Returns a desk with a single app, which starts at boot, and no services.
    pub fn of(command: Vec<String>) -> Self {
        Self { apps: vec![Launch::at_boot(command)], ..Self::default() }
    }

    /// The commands of the apps that start at boot.
    pub fn booted(&self) -> impl Iterator<Item = &Vec<String>> {
        self.apps.iter().filter(|app| app.start == When::Boot).map(|app| &app.command)
    }

    /// The command of the app that has the focus at first.
    pub fn focused(&self) -> Vec<String> {
        self.booted().last().cloned().unwrap_or_default()
    }

    /// The commands of the apps, and then of the services.
    pub fn commands(&self) -> impl Iterator<Item = &Vec<String>> {
        self.apps.iter().map(|app| &app.command).chain(&self.services)
    }

    /// Whether the desk has a single app and no services.
    pub fn is_plain(&self) -> bool {
        self.services.is_empty() && self.apps.len() == 1
    }

    /// Fails if a command is empty, or if no app starts at boot.
    pub fn validate(&self) -> Result<(), Error> {
        if self.commands().any(|command| command.first().is_none_or(String::is_empty)) {
            return Err(Error::input(
                "a `command` needs the program and its arguments, as in [mousepad, Documents/todo.txt]",
            ));
        }
        if self.booted().next().is_none() {
            return Err(Error::input("one of the `apps` has to start at boot"));
        }
        Ok(())
    }
}
