//! Handing out fresh computers. A computer serves only one episode, so no state leaks into the next. Spare computers
//! are booted ahead of time, so that a reset need not wait for a boot.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rea_computer::System;
use rea_core::{Error, Limits};
use rea_host::{Episode, Hosted, Shelf, start_of};

use crate::catalog::Offer;
use crate::loaded::Loaded;
use crate::terms::Terms;

/// The pool reports itself unhealthy after this many resets in a row have got no computer.
const MOST_FAILURES: usize = 3;
/// How many computers one reset may boot, if each dies as it starts.
const MOST_BOOTS: usize = 3;
/// How long a spare that is set to a day may wait. Its clock runs meanwhile, and an episode should begin in the morning.
const LONGEST_WAIT: Duration = Duration::from_secs(3600);

/// Identifies a starting state, by the number of an export and the name of a seed in it.
type SeedKey = (u64, String);

fn seed_of(offer: &Offer) -> SeedKey {
    (offer.loaded.number, start_of(&offer.loaded.bundle, &offer.name))
}

/// A booted computer whose app is waiting for its first input.
struct Fresh {
    episode: Episode,
    /// A screenshot from just after the boot, as a PNG file.
    png: Vec<u8>,
    png_taken_at: Instant,
}

/// A computer that is ready, or is still booting on a thread of its own.
struct Spare {
    seed: SeedKey,
    loaded: Arc<Loaded>,
    boot: JoinHandle<Result<Fresh, Error>>,
    /// The seat of the client that has announced this seed. No other gets the spare, and it is not evicted.
    kept_for: Option<u64>,
}

/// The changing part of [`Computers`], which is behind one lock.
#[derive(Default)]
struct Stock {
    /// The spare computers, oldest first.
    spares: VecDeque<Spare>,
    /// The seeds that the latest resets asked for, newest first.
    recent: VecDeque<SeedKey>,
    /// How many resets in a row have got no computer.
    failures: usize,
    /// The threads that are shutting down used computers.
    leaving: Vec<JoinHandle<()>>,
}

/// Boots, keeps and shuts down a pool's computers.
pub(crate) struct Computers {
    limits: Limits,
    most_spares: usize,
    /// True in a container, which is itself the one computer, so that a spare can boot only after an episode has ended.
    one_at_a_time: bool,
    /// How many of the latest resets are remembered in [`Stock::recent`].
    most_recent: usize,
    stock: Mutex<Stock>,
    shelf: Shelf,
}

impl Fresh {
    fn boot(offer: &Offer, limits: Limits, shelf: &Shelf) -> Result<Self, Error> {
        let hosted = Hosted::boot_from(shelf, &offer.loaded.system, &offer.loaded.bundle, &offer.name, limits, false)?;
        hosted.wait_unless_dead()?;
        let episode = Episode::new(Arc::new(hosted));
        let png_taken_at = Instant::now();
        let png = episode.observe()?.png();
        Ok(Self { episode, png, png_taken_at })
    }

    /// Returns the computer's episode and a current screenshot. Fails if the computer has died, or waited too long.
    fn open(self) -> Result<(Episode, Vec<u8>), Error> {
        let Self { episode, png, png_taken_at } = self;
        episode.hosted().check_alive()?;
        if episode.hosted().computer().world().today.is_some() && png_taken_at.elapsed() > LONGEST_WAIT {
            return Err(Error::input("the computer's morning is over"));
        }
        let is_current = episode.hosted().computer().screen().last_change() < png_taken_at;
        let png = if is_current { png } else { episode.observe()?.png() };
        Ok((episode, png))
    }
}

impl Spare {
    /// Runs `boot` on a new thread.
    fn begin(offer: &Offer, boot: impl FnOnce() -> Result<Fresh, Error> + Send + 'static) -> Self {
        Self { seed: seed_of(offer), loaded: offer.loaded.clone(), boot: std::thread::spawn(boot), kept_for: None }
    }

    /// Waits until the boot has finished, and returns the computer.
    fn wait(self) -> Result<Fresh, Error> {
        self.boot.join().expect("a boot does not panic")
    }

    /// Waits until the boot has finished, and shuts the computer down.
    fn discard(self) {
        drop(self.boot.join());
    }
}

impl Stock {
    /// Runs `shut_down` on another thread, since it waits for processes to end and for files to be removed.
    fn retire(&mut self, shut_down: impl FnOnce() + Send + 'static) {
        self.leaving.retain(|thread| !thread.is_finished());
        self.leaving.push(std::thread::spawn(shut_down));
    }

    /// Shuts down the spares of exports that later ones have replaced.
    fn discard_withdrawn(&mut self) {
        for spare in std::mem::take(&mut self.spares) {
            if spare.loaded.is_withdrawn() {
                self.retire(|| spare.discard());
            } else {
                self.spares.push_back(spare);
            }
        }
    }

    /// Returns the place of the oldest ready spare of `seed` that is kept for nobody, or else of the oldest such spare.
    fn free_spare(&self, seed: &SeedKey) -> Option<usize> {
        let matching = self.spares.iter().enumerate().filter(|(_, it)| it.seed == *seed && it.kept_for.is_none());
        matching.min_by_key(|(_, spare)| !spare.boot.is_finished()).map(|(at, _)| at)
    }

    /// Lets anyone have the spare that was kept for `seat`.
    fn release(&mut self, seat: u64) {
        for spare in self.spares.iter_mut().filter(|spare| spare.kept_for == Some(seat)) {
            spare.kept_for = None;
        }
    }

    /// Shuts down the oldest spares that are kept for nobody, until there are at most `most` in all.
    fn evict(&mut self, most: usize) {
        while self.spares.len() > most
            && let Some(at) = self.spares.iter().position(|spare| spare.kept_for.is_none())
        {
            let oldest = self.spares.remove(at).expect("the place was just found");
            self.retire(|| oldest.discard());
        }
    }
}

impl Computers {
    pub(crate) fn new(system: &System, terms: &Terms) -> Self {
        Self {
            one_at_a_time: system.container,
            limits: terms.limits,
            most_spares: terms.spares,
            most_recent: 2 * terms.size,
            stock: Mutex::default(),
            shelf: Shelf::default(),
        }
    }

    /// Boots a spare for `offer` on a new thread, which first shuts down the computer of the `previous` episode.
    fn begin_spare(&self, offer: &Offer, previous: Option<Episode>) -> Spare {
        let (own, limits, shelf) = (offer.clone(), self.limits, self.shelf.clone());
        Spare::begin(offer, move || {
            drop(previous);
            Fresh::boot(&own, limits, &shelf)
        })
    }

    /// Boots a computer for `offer` to see that it can be done, and keeps it as a spare.
    pub(crate) fn try_boot(&self, offer: &Offer) -> Result<(), Error> {
        let fresh = Fresh::boot(offer, self.limits, &self.shelf)?;
        self.stock.lock().spares.push_back(Spare::begin(offer, || Ok(fresh)));
        Ok(())
    }

    /// Boots all the spares, divided evenly among the seeds of `offers`, and waits for them. Fails if any boot does.
    pub(crate) fn warm_up(&self, offers: &[&Offer]) -> Result<(), Error> {
        let mut distinct = offers.to_vec();
        distinct.sort_by_key(|offer| seed_of(offer));
        distinct.dedup_by_key(|offer| seed_of(offer));
        let wanted = Vec::from_iter(distinct.iter().cycle().take(self.most_spares));
        let batch_size = std::thread::available_parallelism().map_or(2, |cores| cores.get() * 2);
        for batch in wanted.chunks(batch_size) {
            let booting = Vec::from_iter(batch.iter().map(|offer| self.begin_spare(offer, None)));
            // Every boot is waited for before any error is returned, so that no thread is left running.
            let booted = Vec::from_iter(booting.into_iter().map(Spare::wait));
            for (offer, fresh) in batch.iter().zip(booted) {
                let fresh = fresh?;
                self.stock.lock().spares.push_back(Spare::begin(offer, || Ok(fresh)));
            }
        }
        Ok(())
    }

    /// Boots a computer on this thread. A boot that fails quickly is retried; one that used up the wait limit is not.
    fn boot_now(&self, offer: &Offer) -> Result<(Episode, Vec<u8>), Error> {
        let began = Instant::now();
        let mut boots = 1;
        loop {
            match Fresh::boot(offer, self.limits, &self.shelf).and_then(Fresh::open) {
                Err(_) if boots < MOST_BOOTS && began.elapsed() < self.limits.wait() => boots += 1,
                outcome => return outcome,
            }
        }
    }

    /// Returns a fresh computer for `offer`, and its screenshot. It is a spare if there is one for that seed. A spare
    /// for the offer that comes `next` is then kept for the client in `seat`.
    pub(crate) fn take(&self, seat: u64, offer: &Offer, next: Option<&Offer>) -> Result<(Episode, Vec<u8>), Error> {
        let seed = seed_of(offer);
        let mut stock = self.stock.lock();
        stock.discard_withdrawn();
        stock.release(seat);
        let spare = stock.free_spare(&seed).and_then(|at| stock.spares.remove(at));
        let is_in_demand = stock.recent.contains(&seed);
        stock.recent.push_front(seed);
        stock.recent.truncate(self.most_recent);
        let in_the_way = if self.one_at_a_time { stock.spares.pop_front() } else { None };
        drop(stock);

        if let Some(other) = in_the_way {
            other.discard();
        }
        let opened = match spare.and_then(|spare| spare.wait().and_then(Fresh::open).ok()) {
            Some(opened) => Ok(opened),
            None => self.boot_now(offer),
        };

        let mut stock = self.stock.lock();
        stock.failures = if opened.is_ok() { 0 } else { stock.failures + 1 };
        let opened = opened?;
        match next {
            Some(next) => self.keep_for(&mut stock, seat, next),
            None => self.restock(&mut stock, offer, is_in_demand),
        }
        Ok(opened)
    }

    /// Whether a new spare could stay, if need be in the place of one that is kept for nobody.
    fn can_add(&self, stock: &Stock) -> bool {
        !self.one_at_a_time && stock.spares.iter().filter(|spare| spare.kept_for.is_some()).count() < self.most_spares
    }

    /// Boots a new spare for `offer` if there is room. If its seed is in demand, the oldest spare is shut down for room.
    fn restock(&self, stock: &mut Stock, offer: &Offer, is_in_demand: bool) {
        let has_room = stock.spares.len() < self.most_spares;
        if self.can_add(stock) && (has_room || is_in_demand) {
            stock.spares.push_back(self.begin_spare(offer, None));
        }
        stock.evict(self.most_spares);
    }

    /// Keeps a spare for `next`, which is booted now if there is none.
    fn keep_for(&self, stock: &mut Stock, seat: u64, next: &Offer) {
        if let Some(at) = stock.free_spare(&seed_of(next)) {
            stock.spares[at].kept_for = Some(seat);
            self.restock(stock, next, false);
        } else if self.can_add(stock) {
            stock.spares.push_back(Spare { kept_for: Some(seat), ..self.begin_spare(next, None) });
            stock.evict(self.most_spares);
        }
    }

    /// Lets anyone have the spare that was kept for a client that has left.
    pub(crate) fn release(&self, seat: u64) {
        self.stock.lock().release(seat);
    }

    /// Shuts down the computer of a finished episode. In a container, a spare for `offer` then boots.
    pub(crate) fn give_back(&self, episode: Episode, offer: &Offer) {
        if self.one_at_a_time {
            self.stock.lock().spares.push_back(self.begin_spare(offer, Some(episode)));
        } else {
            self.stock.lock().retire(|| drop(episode));
        }
    }

    /// Returns false once several resets in a row have got no computer, as happens on a full disk.
    pub(crate) fn can_boot(&self) -> bool {
        self.stock.lock().failures < MOST_FAILURES
    }

    /// Returns how many spares have finished booting.
    pub(crate) fn ready(&self) -> usize {
        self.stock.lock().spares.iter().filter(|spare| spare.boot.is_finished()).count()
    }
}

impl Drop for Computers {
    fn drop(&mut self) {
        let Stock { spares, leaving, .. } = std::mem::take(&mut *self.stock.lock());
        for spare in spares {
            spare.discard();
        }
        for thread in leaving {
            let _ = thread.join();
        }
    }
}
