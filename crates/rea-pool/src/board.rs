//! What each leased computer is doing, and how the episodes have ended, for the page and for `/health`.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc;

use parking_lot::Mutex;
use rea_bundle::Run;
use rea_host::Ending;
use serde::Serialize;
use serde_json::{Value, json};

use crate::catalog::Offer;

const KEPT_REWARDS: usize = 10;
const SHOWN_LETTERS: usize = 300;
/// How many unread messages to the operator are queued. Further ones are dropped.
const WAITING_NEWS: usize = 100;
/// How many ended episodes wait for [`Board::take_runs`]. Older ones are dropped.
const WAITING_RUNS: usize = 100;

/// What the status page shows for one connected client.
#[derive(Default, Serialize)]
struct Seat {
    entry: Option<Offer>,
    is_playing: bool,
    steps: usize,
    last_actions: String,
    /// The rewards of the client's last episodes, newest first. An ungraded episode has `None`.
    rewards: VecDeque<Option<f64>>,
    /// Counts the screenshots, so that the page knows when to fetch `png` again.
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
    /// How many graded episodes had a flag, such as that the app crashed.
    flagged: u64,
    runs: VecDeque<Run>,
}

/// The pool's live statistics. Each connected client has a numbered seat on it.
pub(crate) struct Board {
    seats: Mutex<Seats>,
    news: mpsc::SyncSender<String>,
}

impl Board {
    /// Returns an empty board, and the receiver of the messages that are passed to [`Self::tell`].
    pub(crate) fn new() -> (Self, mpsc::Receiver<String>) {
        let (news, receiver) = mpsc::sync_channel(WAITING_NEWS);
        let endings = ["graded", "ungraded", "abandoned"].map(|ending| (ending, 0)).into();
        (Self { seats: Mutex::new(Seats { endings, ..Seats::default() }), news }, receiver)
    }

    fn change(&self, number: u64, change: impl FnOnce(&mut Seat)) {
        change(self.seats.lock().taken.entry(number).or_default());
    }

    /// Queues a message for the pool's operator, unless the queue is full.
    pub(crate) fn tell(&self, message: String) {
        let _ = self.news.try_send(message);
    }

    /// Adds a seat for a new client, and returns the seat's number.
    pub(crate) fn sit(&self) -> u64 {
        let mut seats = self.seats.lock();
        let number = seats.count + 1;
        seats.count = number;
        seats.taken.insert(number, Seat::default());
        number
    }

    pub(crate) fn leave(&self, number: u64) {
        self.seats.lock().taken.remove(&number);
    }

    /// Shows that a seat's client has begun an episode of `offer`.
    pub(crate) fn begin(&self, number: u64, offer: &Offer, png: &[u8]) {
        self.change(number, |seat| {
            *seat = Seat {
                entry: Some(offer.clone()),
                is_playing: true,
                rewards: std::mem::take(&mut seat.rewards),
                frame: seat.frame + 1,
                png: png.to_vec(),
                ..Seat::default()
            };
        });
    }

    /// Shows the actions of a seat's latest step, and the screen after them.
    pub(crate) fn step(&self, number: u64, actions: &[Value], png: &[u8]) {
        let shown = json!(actions).to_string().chars().take(SHOWN_LETTERS).collect();
        self.change(number, |seat| {
            seat.steps += 1;
            seat.frame += 1;
            seat.last_actions = shown;
            seat.png = png.to_vec();
        });
    }

    /// Records how a seat's episode ended, on the seat and in the pool's totals.
    pub(crate) fn end(&self, number: u64, ending: Ending<'_>) {
        let reward = ending.reward();
        self.change(number, |seat| {
            seat.is_playing = false;
            if !matches!(ending, Ending::Abandoned) {
                seat.rewards.push_front(reward);
                seat.rewards.truncate(KEPT_REWARDS);
            }
        });
        let mut seats = self.seats.lock();
        *seats.endings.entry(ending.name()).or_default() += 1;
        seats.sum_of_rewards += reward.unwrap_or(0.0);
        if let Ending::Graded { grade, .. } = ending
            && grade.flag.is_some()
        {
            seats.flagged += 1;
        }
    }

    pub(crate) fn add_run(&self, run: Run) {
        let runs = &mut self.seats.lock().runs;
        if runs.len() == WAITING_RUNS {
            runs.pop_front();
        }
        runs.push_back(run);
    }

    pub(crate) fn take_runs(&self) -> Vec<Run> {
        self.seats.lock().runs.drain(..).collect()
    }

    pub(crate) fn screen(&self, number: u64) -> Option<Vec<u8>> {
        self.seats.lock().taken.get(&number).map(|seat| seat.png.clone())
    }

    pub(crate) fn flagged(&self) -> u64 {
        self.seats.lock().flagged
    }

    pub(crate) fn episodes(&self) -> Value {
        json!(self.seats.lock().endings)
    }

    pub(crate) fn describe(&self) -> Value {
        let seats = self.seats.lock();
        let graded = seats.endings["graded"];
        json!({"computers": seats.taken, "mean_reward": (graded > 0).then(|| seats.sum_of_rewards / graded as f64)})
    }
}
