//! The log: which of the crates' `tracing` events are written, and where.
//!
//! No event may hold a token or typed text. So events have kinds and counts, and no messages, titles or arguments.

use std::fs::File;
use std::path::PathBuf;

use rea_core::{Error, IoContext};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::{Targets, filter_fn};
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;
use tracing_subscriber::{Layer, fmt};

/// The flags that turn the log on.
#[derive(clap::Args)]
pub(crate) struct Logging {
    /// Log to standard error; -vv logs every step. $REA_LOG, as in rea_pool=debug, chooses by crate
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    verbose: u8,
    /// Add the log to this file in place of that, as JSON lines
    #[arg(long, global = true, value_name = "FILE")]
    log_file: Option<PathBuf>,
}

impl Logging {
    pub(crate) fn start(&self) -> Result<(), Error> {
        let Some(wanted) = self.filter()? else { return Ok(()) };
        let output = match &self.log_file {
            Some(path) => {
                let file = File::options().create(true).append(true).open(path).doing("write", path)?;
                fmt::layer().json().flatten_event(true).with_writer(file).boxed()
            }
            None => fmt::layer().with_writer(std::io::stderr).boxed(),
        };
        // Libraries log whole requests, with their tokens and typed text, so no filter lets their events through.
        let only_reas = filter_fn(|event| event.target().starts_with("rea"));
        tracing_subscriber::registry().with(output).with(wanted).with(only_reas).init();
        Ok(())
    }

    /// Combines `-v`, `--log-file` and `$REA_LOG` into a filter. Returns `None` if none of them asks for a log.
    fn filter(&self) -> Result<Option<Targets>, Error> {
        let from_flags = match self.verbose {
            0 if self.log_file.is_none() => None,
            0 | 1 => Some(LevelFilter::INFO),
            _ => Some(LevelFilter::DEBUG),
        };
        let written = std::env::var("REA_LOG").unwrap_or_default().replace(' ', "");
        if written.is_empty() {
            return Ok(from_flags.map(|level| Targets::new().with_default(level)));
        }
        let bad = || Error::input(format!("REA_LOG={written} is no filter")).hint("write it as in info,rea_pool=debug");
        let filter: Targets = written.parse().map_err(|cause| bad().because(cause))?;
        // A misspelt level would be read as the name of a crate, and log nothing.
        if filter.iter().any(|(target, _)| !target.starts_with("rea")) {
            return Err(bad());
        }
        match from_flags {
            Some(level) if filter.default_level().is_none() => Ok(Some(filter.with_default(level))),
            _ => Ok(Some(filter)),
        }
    }
}
