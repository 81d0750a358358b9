//! Pairing the members of two lists by their content, in time that grows with the lists and not with their product.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};

/// A feature that more unpaired members than this have says nothing of which is which.
const COMMON: usize = 16;
/// The share of their features that two members must have in common to be one, changed.
const ALIKE: f64 = 0.4;
/// What most of this many members have is a default, and no feature.
const SAMPLE: usize = 12;

/// A hash that is the same in every run.
pub fn hash_of(parts: impl Hash) -> u64 {
    FixedState::default().hash_one(parts)
}

/// What pairing needs to know of the members of a list.
pub(crate) trait Members<T> {
    /// Equal for equal members.
    fn fingerprint(&self, member: &T) -> u64;
    /// Members of different sorts are never one.
    fn sort(&self, member: &T) -> u64;
    /// Its values, one by one.
    fn features(&self, member: &T) -> HashSet<u64>;
    /// A member that keeps its name is the same one, however much else changed.
    fn name(&self, member: &T) -> Option<u64>;
    /// Whether one that only takes another's place is that one, rewritten.
    fn is_known_by_place(&self, member: &T) -> bool;
}

/// For each member of `new`, which of `old` it is.
pub(crate) fn pair<T: PartialEq>(old: &[T], new: &[T], members: &impl Members<T>) -> Vec<Option<usize>> {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let mut pairs = Pairs { source: vec![None; new.len()], is_taken: vec![false; old.len()] };
    (0..start).for_each(|at| pairs.join(at, at));
    (1..=end).for_each(|back| pairs.join(old.len() - back, new.len() - back));
    if pairs.is_settled() {
        return pairs.source;
    }
    let prints = |list: &[T]| Vec::from_iter(list[start..list.len() - end].iter().map(|it| members.fingerprint(it)));
    let (before, after) = (prints(old), prints(new));
    let (old_print, new_print) = (|at: usize| before[at - start], |at: usize| after[at - start]);
    pairs.by_key(|at| Some(old_print(at)), |at| Some(new_print(at)), true);
    pairs.spread(|from, to| old_print(from) == new_print(to));
    let names = |list: &[T], at: usize| Some(hash_of((members.sort(&list[at]), members.name(&list[at])?)));
    pairs.by_key(|at| names(old, at), |at| names(new, at), true);
    pairs.spread(|from, to| old_print(from) == new_print(to));
    pairs.by_key(|at| Some(old_print(at)), |at| Some(new_print(at)), false);
    pairs.by_likeness(old, new, members);
    pairs.by_place(old, new, members);
    pairs.source
}

/// For each member of the new list, whether it is among the most that kept their order.
pub(crate) fn unmoved(source: &[Option<usize>]) -> Vec<bool> {
    // The last member of the best rising run of each length, and the member before each.
    let (mut ends, mut previous) = (Vec::<usize>::new(), vec![None; source.len()]);
    for to in (0..source.len()).filter(|to| source[*to].is_some()) {
        let length = ends.partition_point(|end| source[*end] < source[to]);
        previous[to] = length.checked_sub(1).map(|at| ends[at]);
        ends.splice(length..(length + 1).min(ends.len()), [to]);
    }
    let mut kept = vec![false; source.len()];
    std::iter::successors(ends.last().copied(), |at| previous[*at]).for_each(|at| kept[at] = true);
    kept
}

struct Pairs {
    source: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairs {
    fn join(&mut self, from: usize, to: usize) {
        (self.source[to], self.is_taken[from]) = (Some(from), true);
    }

    fn gone(&self) -> impl Iterator<Item = usize> {
        (0..self.is_taken.len()).filter(|at| !self.is_taken[*at])
    }

    fn come(&self) -> impl Iterator<Item = usize> {
        (0..self.source.len()).filter(|at| self.source[*at].is_none())
    }

    fn is_settled(&self) -> bool {
        self.gone().next().is_none() || self.come().next().is_none()
    }

    /// Pairs those that have one key, in their order. With `if_unique`, only where each list has one with that key.
    fn by_key(&mut self, old: impl Fn(usize) -> Option<u64>, new: impl Fn(usize) -> Option<u64>, if_unique: bool) {
        let mut holders: HashMap<u64, (Vec<usize>, Vec<usize>)> = HashMap::default();
        self.gone().for_each(|at| old(at).into_iter().for_each(|key| holders.entry(key).or_default().0.push(at)));
        self.come().for_each(|at| new(at).into_iter().for_each(|key| holders.entry(key).or_default().1.push(at)));
        for (gone, come) in
            holders.into_values().filter(|(gone, come)| !if_unique || gone.len() == 1 && come.len() == 1)
        {
            gone.into_iter().zip(come).for_each(|(from, to)| self.join(from, to));
        }
    }

    /// Pairs equal neighbours of those that are paired, which tells twins apart.
    fn spread(&mut self, is_equal: impl Fn(usize, usize) -> bool) {
        let count = self.source.len();
        for (to, step) in (0..count).map(|to| (to, 1)).chain((0..count).rev().map(|to| (to, -1))) {
            let next = self.source[to].and_then(|from| from.checked_add_signed(step)).zip(to.checked_add_signed(step));
            if let Some((from, to)) = next
                && self.is_taken.get(from) == Some(&false)
                && self.source.get(to) == Some(&None)
                && is_equal(from, to)
            {
                self.join(from, to);
            }
        }
    }

    fn by_likeness<T>(&mut self, old: &[T], new: &[T], members: &impl Members<T>) {
        if self.is_settled() {
            return;
        }
        let mut counts: HashMap<u64, usize> = HashMap::default();
        let sample = Vec::from_iter(old.iter().step_by(old.len().div_ceil(SAMPLE)));
        sample.iter().flat_map(|it| members.features(it)).for_each(|it| *counts.entry(it).or_default() += 1);
        let telling = |member: &T| {
            let mut found = members.features(member);
            found.retain(|it| counts.get(it).is_none_or(|count| *count < 3 || count * 2 <= sample.len()));
            found
        };
        let gone: HashMap<_, _> = self.gone().map(|at| (at, telling(&old[at]))).collect();
        let mut holders: HashMap<u64, Vec<usize>> = HashMap::default();
        gone.iter().for_each(|(at, found)| found.iter().for_each(|it| holders.entry(*it).or_default().push(*at)));
        let mut scored = Vec::new();
        for (to, found) in self.come().map(|at| (at, telling(&new[at]))) {
            let rare = found.iter().filter_map(|it| holders.get(it)).filter(|holders| holders.len() <= COMMON);
            for from in HashSet::from_iter(rare.flatten().copied()) {
                let shared = gone[&from].intersection(&found).count() as f64;
                let likeness = 2.0 * shared / (gone[&from].len() + found.len()) as f64;
                if likeness >= ALIKE && members.sort(&old[from]) == members.sort(&new[to]) {
                    scored.push((likeness, from, to));
                }
            }
        }
        scored.sort_by(|a, b| {
            b.0.total_cmp(&a.0).then_with(|| (a.1.abs_diff(a.2), a.1, a.2).cmp(&(b.1.abs_diff(b.2), b.1, b.2)))
        });
        for (_, from, to) in scored {
            if !self.is_taken[from] && self.source[to].is_none() {
                self.join(from, to);
            }
        }
    }

    /// Pairs the only one of its sort on both sides, and runs of one length between the same neighbours.
    fn by_place<T>(&mut self, old: &[T], new: &[T], members: &impl Members<T>) {
        if self.is_settled() {
            return;
        }
        let mut counts: HashMap<u64, usize> = HashMap::default();
        old.iter().chain(new).for_each(|it| *counts.entry(members.sort(it)).or_default() += 1);
        let alone = |member: &T| Some(members.sort(member)).filter(|sort| counts[sort] == 2);
        self.by_key(|at| alone(&old[at]), |at| alone(&new[at]), true);
        let come = Vec::from_iter(self.come());
        for run in come.chunk_by(|a, b| a + 1 == *b) {
            let first = run[0].checked_sub(1).and_then(|before| self.source[before]).map_or(0, |from| from + 1);
            let length = self.is_taken[first..].iter().take(run.len() + 1).take_while(|it| !**it).count();
            let fits = |(from, to): (usize, &usize)| {
                members.sort(&old[from]) == members.sort(&new[*to]) && members.is_known_by_place(&new[*to])
            };
            if length == run.len() && (first..).zip(run).all(fits) {
                (first..).zip(run).for_each(|(from, to)| self.join(from, *to));
            }
        }
    }
}
