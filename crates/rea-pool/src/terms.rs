//! The settings of a pool.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use rea_core::Limits;

/// The settings with which a pool runs.
#[derive(Debug, Clone)]
pub struct Terms {
    /// How many clients can have a computer at once.
    pub size: usize,
    /// How many more computers are kept booted, with the app open.
    pub spares: usize,
    /// The address to listen on. Any address but loopback needs a `token`.
    pub listen: IpAddr,
    /// The port to listen on. `None` means 8000 if that is free, and otherwise any.
    pub port: Option<u16>,
    /// The bearer token that clients must send. `None` lets every client in.
    pub token: Option<String>,
    /// The number of steps after which an episode is ended and graded.
    pub max_steps: usize,
    /// The time after which an episode is ended and graded, and after which a silent client is dropped.
    pub max_time: Duration,
    /// The templates of the test split. If empty, about a fifth are chosen by their names.
    pub test: Vec<String>,
    /// The folder in which each episode is kept, with its trajectory and its end state.
    pub trajectories: Option<PathBuf>,
    /// The limits for booting and grading.
    pub limits: Limits,
}
