//! The fixed port and paths inside a container of one of rea's images.

/// The port on which a container serves. It is not 8000, because a task's own services often listen there.
pub const PORT: u16 = 18765;
/// The folder of the bundle inside an image.
pub const BUNDLE: &str = "/var/lib/rea/bundle";
/// The control socket of `rea container mcp`. It exists once the app is ready, and only root can connect to it.
pub const CONTROL: &str = "/var/lib/rea/control.sock";
/// The file to which `rea container mcp` writes the state that the verifier grades.
pub const STATE: &str = "/var/lib/rea/state.json";
/// The folder in which `rea container mcp` keeps the episode, for the verifier to leave in Harbor's job.
pub const EPISODES: &str = "/var/lib/rea/episodes";
