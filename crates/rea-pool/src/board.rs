//! What each leased computer is doing, and how the episodes have ended, for the page and for `/health`.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc;

use parking_lot::{Mutex, MutexGuard};
use serde::Serialize;
use serde_json::{Value, json};

use crate::catalog::Offer;

const KEPT_REWARDS: usize = 10;
const SHOWN_LETTERS: usize = 300;
/// Troubles beyond these are dropped, if nobody reads them.
const WAITING_TROUBLES: usize = 100;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Ending {
    GradedState(f64),
    Ungraded,
    /// Its client went away, or began another.
    Left,
}

impl Ending {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::GradedState(_) => "graded",
            Self::Ungraded => "ungraded",
            Self::Left => "abandoned",
        }
    }
}

#[derive(Default, Serialize)]
struct Seat {
    entry: Option<Offer>,
    is_playing: bool,
    steps: usize,
    last_actions: String,
    /// The latest first.
    rewards: VecDeque<Option<f64>>,
    /// Changes whenever `png` does.
    frame: u64,
    #[serde(skip)]
    png: Vec<u8>,
}

#[derive(Default)]
struct Seats {
    count: u64,
    taken: BTreeMap<u64, Seat>,
    endings: BTreeMap<&'static str, u64>,
    sum_of_rewards: f64,
    /// How many of the graded episodes were graded as they stood.
    flagged: u64,
}

pub(crate) struct Board {
    seats: Mutex<Seats>,
    troubles: mpsc::SyncSender<String>,
}

impl Board {
    pub(crate) fn new() -> (Self, mpsc::Receiver<String>) {
        let (troubles, heard) = mpsc::sync_channel(WAITING_TROUBLES);
        let endings = [Ending::GradedState(0.0), Ending::Ungraded, Ending::Left].map(|it| (it.name(), 0)).into();
        (Self { seats: Mutex::new(Seats { endings, ..Seats::default() }), troubles }, heard)
    }

    fn seats(&self) -> MutexGuard<'_, Seats> {
        self.seats.lock()
    }

    fn change(&self, seat: u64, change: impl FnOnce(&mut Seat)) {
        change(self.seats().taken.entry(seat).or_default());
    }

    pub(crate) fn complain(&self, trouble: String) {
        drop(self.troubles.try_send(trouble));
    }

    pub(crate) fn sit(&self) -> u64 {
        let mut seats = self.seats();
        let number = seats.count + 1;
        seats.count = number;
        seats.taken.insert(number, Seat::default());
        number
    }

    pub(crate) fn leave(&self, seat: u64) {
        self.seats().taken.remove(&seat);
    }

    pub(crate) fn begin(&self, seat: u64, entry: &Offer, png: &[u8]) {
        self.change(seat, |it| {
            let (rewards, frame) = (std::mem::take(&mut it.rewards), it.frame + 1);
            *it = Seat {
                entry: Some(entry.clone()),
                is_playing: true,
                rewards,
                frame,
                png: png.to_vec(),
                ..Seat::default()
            };
        });
    }

    pub(crate) fn step(&self, seat: u64, actions: &[Value], png: &[u8]) {
        let shown = json!(actions).to_string().chars().take(SHOWN_LETTERS).collect();
        self.change(seat, |it| {
            (it.steps, it.frame, it.last_actions, it.png) = (it.steps + 1, it.frame + 1, shown, png.to_vec())
        });
    }

    pub(crate) fn end(&self, seat: u64, ending: Ending) {
        let reward = if let Ending::GradedState(reward) = ending { Some(reward) } else { None };
        self.change(seat, |it| {
            it.is_playing = false;
            if !matches!(ending, Ending::Left) {
                it.rewards.push_front(reward);
                it.rewards.truncate(KEPT_REWARDS);
            }
        });
        let mut seats = self.seats();
        *seats.endings.entry(ending.name()).or_default() += 1;
        seats.sum_of_rewards += reward.unwrap_or(0.0);
    }

    pub(crate) fn screen(&self, seat: u64) -> Option<Vec<u8>> {
        self.seats().taken.get(&seat).map(|it| it.png.clone())
    }

    pub(crate) fn count_flagged(&self) {
        self.seats().flagged += 1;
    }

    pub(crate) fn flagged(&self) -> u64 {
        self.seats().flagged
    }

    pub(crate) fn episodes(&self) -> Value {
        json!(self.seats().endings)
    }

    pub(crate) fn describe(&self) -> Value {
        let seats = self.seats();
        let graded = seats.endings[Ending::GradedState(0.0).name()];
        json!({"computers": seats.taken, "mean_reward": (graded > 0).then(|| seats.sum_of_rewards / graded as f64)})
    }
}
