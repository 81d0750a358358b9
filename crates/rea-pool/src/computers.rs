//! Handing out fresh computers. Each serves one episode, so nothing can be left over; spares hide the time to boot.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Instant;

use parking_lot::{Mutex, MutexGuard};
use rea_bundle::Bundle;
use rea_computer::System;
use rea_core::{Error, Limits};
use rea_host::{Episode, Hosted, start_of};

use crate::catalog::Offer;
use crate::pool::Terms;

const MOST_FAILURES: usize = 3;
/// How many computers one reset may boot, if each dies as it starts.
const MOST_BOOTS: usize = 3;

/// A bundle, and one of its seeds.
type SeedKey = (usize, String);

/// A computer whose app is waiting for its first input.
pub(crate) struct Fresh {
    pub(crate) episode: Episode,
    /// The screen as a PNG file, and when that was taken.
    screen: (Vec<u8>, Instant),
}

#[derive(Default)]
struct Stock {
    /// Ready or still booting, the oldest first.
    spares: VecDeque<(SeedKey, JoinHandle<Result<Fresh, Error>>)>,
    /// What the last resets have asked for.
    recent: VecDeque<SeedKey>,
    /// How many resets in a row have got no computer.
    failures: usize,
    /// Computers that are being taken down.
    leaving: Vec<JoinHandle<()>>,
}

pub(crate) struct Computers {
    bundles: Vec<(System, Bundle)>,
    limits: Limits,
    most_spares: usize,
    /// A container is one computer, so its spare can start only once the last episode has ended.
    one_at_a_time: bool,
    /// How many resets count as recent.
    memory: usize,
    stock: Mutex<Stock>,
}

impl Fresh {
    fn boot((system, bundle): &(System, Bundle), task: &str, limits: Limits) -> Result<Self, Error> {
        let hosted = Hosted::boot_for(system, bundle, task, limits, false)?;
        hosted.wait_unless_dead()?;
        let (episode, taken) = (Episode::new(Arc::new(hosted)), Instant::now());
        Ok(Self { screen: (episode.observe()?.png(), taken), episode })
    }

    /// Fails if it has died as it waited.
    pub(crate) fn open(self) -> Result<(Episode, Vec<u8>), Error> {
        let Self { episode, screen: (png, taken) } = self;
        episode.hosted().check_alive()?;
        let is_current = episode.hosted().computer().screen().last_change() < taken;
        let png = if is_current { png } else { episode.observe()?.png() };
        Ok((episode, png))
    }
}

impl Stock {
    /// Drops `what` on another thread, since that waits for processes to end and files to go.
    fn retire(&mut self, what: impl FnOnce() + Send + 'static) {
        self.leaving.retain(|it| !it.is_finished());
        self.leaving.push(std::thread::spawn(what));
    }
}

impl Computers {
    pub(crate) fn new(bundles: Vec<(System, Bundle)>, terms: &Terms) -> Self {
        Self {
            one_at_a_time: bundles.iter().any(|(system, _)| system.container),
            bundles,
            limits: terms.limits,
            most_spares: terms.spares,
            memory: 2 * terms.size,
            stock: Mutex::default(),
        }
    }

    fn stock(&self) -> MutexGuard<'_, Stock> {
        self.stock.lock()
    }

    fn start_of(&self, entry: &Offer) -> SeedKey {
        (entry.bundle, start_of(&self.bundles[entry.bundle].1, &entry.name))
    }

    /// It boots once `before` is gone.
    fn begin_spare(&self, entry: &Offer, before: Option<Episode>) -> (SeedKey, JoinHandle<Result<Fresh, Error>>) {
        let (placed, task, limits) = (self.bundles[entry.bundle].clone(), entry.name.clone(), self.limits);
        let boot = move || {
            drop(before);
            Fresh::boot(&placed, &task, limits)
        };
        (self.start_of(entry), std::thread::spawn(boot))
    }

    /// Shares the spares out among the starts of `entries`, and waits for them. One that does not boot is an error.
    pub(crate) fn warm_up(&self, entries: &[&Offer]) -> Result<(), Error> {
        let mut distinct = entries.to_vec();
        distinct.sort_by_key(|it| self.start_of(it));
        distinct.dedup_by_key(|it| self.start_of(it));
        let wanted = Vec::from_iter(distinct.iter().cycle().take(self.most_spares));
        for batch in wanted.chunks(std::thread::available_parallelism().map_or(2, |it| it.get() * 2)) {
            let booting = Vec::from_iter(batch.iter().map(|entry| self.begin_spare(entry, None)));
            let booted = Vec::from_iter(
                booting.into_iter().map(|(start, it)| (start, it.join().expect("a boot does not panic"))),
            );
            for (start, fresh) in booted {
                let fresh = fresh?;
                self.stock().spares.push_back((start, std::thread::spawn(|| Ok(fresh))));
            }
        }
        Ok(())
    }

    /// A computer that dies as it starts is replaced. One that hangs has used up the client's patience.
    fn boot_now(&self, entry: &Offer) -> Result<(Episode, Vec<u8>), Error> {
        let boot = || Fresh::boot(&self.bundles[entry.bundle], &entry.name, self.limits)?.open();
        let began = Instant::now();
        (1..MOST_BOOTS).fold(boot(), |outcome, _| match outcome {
            Err(_) if began.elapsed() < self.limits.wait() => boot(),
            outcome => outcome,
        })
    }

    /// A computer for `entry`, and its screen.
    pub(crate) fn take(&self, entry: &Offer) -> Result<(Episode, Vec<u8>), Error> {
        let (start, mut stock) = (self.start_of(entry), self.stock());
        let own = stock.spares.iter().enumerate().filter(|(_, (other, _))| *other == start);
        let best = own.min_by_key(|(_, (_, spare))| !spare.is_finished()).map(|(at, _)| at);
        let spare = best.and_then(|at| stock.spares.remove(at));
        // Another seed's spare makes way for this one only if this seed was asked for lately.
        let is_in_demand = stock.recent.contains(&start);
        stock.recent.push_front(start);
        stock.recent.truncate(self.memory);
        let in_the_way = self.one_at_a_time.then(|| stock.spares.pop_front()).flatten();
        drop(stock);
        drop(in_the_way.map(|(_, other)| other.join()));
        let opened =
            spare.and_then(|(_, spare)| spare.join().expect("a boot does not panic").and_then(Fresh::open).ok());
        let opened = opened.map_or_else(|| self.boot_now(entry), Ok);
        let mut stock = self.stock();
        stock.failures = if opened.is_ok() { 0 } else { stock.failures + 1 };
        let opened = opened?;
        if !self.one_at_a_time && (stock.spares.len() < self.most_spares || is_in_demand && self.most_spares > 0) {
            stock.spares.push_back(self.begin_spare(entry, None));
        }
        if let Some((_, oldest)) = (stock.spares.len() > self.most_spares).then(|| stock.spares.pop_front()).flatten() {
            stock.retire(|| drop(oldest.join()));
        }
        Ok(opened)
    }

    /// Ends an episode of `entry`.
    pub(crate) fn give_back(&self, episode: Episode, entry: &Offer) {
        match self.one_at_a_time {
            true => self.stock().spares.push_back(self.begin_spare(entry, Some(episode))),
            false => self.stock().retire(|| drop(episode)),
        }
    }

    /// False once it seems that no computer starts any more, as on a full disk.
    pub(crate) fn can_boot(&self) -> bool {
        self.stock().failures < MOST_FAILURES
    }

    /// How many spares are not booting any more.
    pub(crate) fn ready(&self) -> usize {
        self.stock().spares.iter().filter(|(_, spare)| spare.is_finished()).count()
    }
}

impl Drop for Computers {
    fn drop(&mut self) {
        let Stock { spares, leaving, .. } = std::mem::take(&mut *self.stock());
        spares.into_iter().for_each(|(_, spare)| drop(spare.join()));
        leaving.into_iter().for_each(|it| drop(it.join()));
    }
}
