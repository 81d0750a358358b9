//! `rea studio`: the server behind the page in `web/studio`.
//!
//! `server` checks who asks, and `calls` routes each call to the part that does it: `overview`, `recorder`,
//! `reviewing`, `trying`, `shipping` or `episodes`. The page keeps nothing that matters. Work is either saved in the
//! folder or running here as one of the `jobs`, so a reload loses none.

mod calls;
mod episodes;
mod folder;
mod jobs;
mod live;
mod overview;
mod recorder;
mod recording;
mod reviewing;
mod server;
mod setting_up;
mod shared;
mod shipping;
mod texts;
mod trying;

pub use server::Server;
