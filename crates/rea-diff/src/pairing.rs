//! Pairing the members of two lists by their content, in time that grows with the lists and not with their product.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};

/// A feature that is shared by more unpaired members than this is too common to pair them by.
const COMMON: usize = 16;
/// The share of their features that two members must have in common to count as one member that was edited.
const ALIKE: f64 = 0.4;
/// This many members are sampled. A feature that most of them have is a default, and is ignored.
const SAMPLE: usize = 12;

/// A hash that is the same in every run.
pub fn hash_of(parts: impl Hash) -> u64 {
    FixedState::default().hash_one(parts)
}

/// What pairing needs to know of the members of a list.
pub(crate) trait Members<T> {
    /// A hash that is equal for equal members.
    fn fingerprint(&self, member: &T) -> u64;
    /// A hash of the member's type. Members of different types are never paired.
    fn sort(&self, member: &T) -> u64;
    /// A hash of each of the member's values, by which similar members are found.
    fn features(&self, member: &T) -> HashSet<u64>;
    /// A hash of the member's name. Members with the same name are paired, however much else changed.
    fn name(&self, member: &T) -> Option<u64>;
    /// Whether a new member that only takes an old member's position is paired with it, as a rewrite.
    fn is_known_by_place(&self, member: &T) -> bool;
}

/// For each member of `new`, the index of the member of `old` that it is paired with, if any.
pub(crate) fn pair<T: PartialEq>(old: &[T], new: &[T], members: &impl Members<T>) -> Vec<Option<usize>> {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let mut pairs = Pairs { source: vec![None; new.len()], is_taken: vec![false; old.len()] };
    for at in 0..start {
        pairs.join(at, at);
    }
    for back in 1..=end {
        pairs.join(old.len() - back, new.len() - back);
    }
    if pairs.is_settled() {
        return pairs.source;
    }
    let prints =
        |list: &[T]| Vec::from_iter(list[start..list.len() - end].iter().map(|member| members.fingerprint(member)));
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

/// For each member of the new list, whether it is in the longest sequence of members that kept their order.
pub(crate) fn unmoved(source: &[Option<usize>]) -> Vec<bool> {
    // The last member of the best rising run of each length, and the member before each.
    let mut ends = Vec::<usize>::new();
    let mut previous = vec![None; source.len()];
    for to in (0..source.len()).filter(|to| source[*to].is_some()) {
        let length = ends.partition_point(|end| source[*end] < source[to]);
        previous[to] = length.checked_sub(1).map(|at| ends[at]);
        ends.splice(length..(length + 1).min(ends.len()), [to]);
    }
    let mut kept = vec![false; source.len()];
    for at in std::iter::successors(ends.last().copied(), |at| previous[*at]) {
        kept[at] = true;
    }
    kept
}

/// The pairs that have been found so far.
struct Pairs {
    /// For each new member, the index of its old one.
    source: Vec<Option<usize>>,
    /// For each old member, whether it is paired.
    is_taken: Vec<bool>,
}

impl Pairs {
    fn join(&mut self, from: usize, to: usize) {
        (self.source[to], self.is_taken[from]) = (Some(from), true);
    }

    /// The indexes of the old members that are not paired yet.
    fn gone(&self) -> impl Iterator<Item = usize> {
        (0..self.is_taken.len()).filter(|at| !self.is_taken[*at])
    }

    /// The indexes of the new members that are not paired yet.
    fn come(&self) -> impl Iterator<Item = usize> {
        (0..self.source.len()).filter(|at| self.source[*at].is_none())
    }

    fn is_settled(&self) -> bool {
        self.gone().next().is_none() || self.come().next().is_none()
    }

    /// Pairs members that have the same key, in their order. With `if_unique`, only where each list has just one.
    fn by_key(&mut self, old: impl Fn(usize) -> Option<u64>, new: impl Fn(usize) -> Option<u64>, if_unique: bool) {
        let mut holders: HashMap<u64, (Vec<usize>, Vec<usize>)> = HashMap::default();
        for at in self.gone() {
            if let Some(key) = old(at) {
                holders.entry(key).or_default().0.push(at);
            }
        }
        for at in self.come() {
            if let Some(key) = new(at) {
                holders.entry(key).or_default().1.push(at);
            }
        }
        for (gone, come) in holders.into_values() {
            if !if_unique || gone.len() == 1 && come.len() == 1 {
                for (from, to) in gone.into_iter().zip(come) {
                    self.join(from, to);
                }
            }
        }
    }

    /// Pairs the equal neighbours of paired members. That decides between members that are duplicates of each other.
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

    /// Pairs members that share enough uncommon features, the most alike first.
    fn by_likeness<T>(&mut self, old: &[T], new: &[T], members: &impl Members<T>) {
        if self.is_settled() {
            return;
        }
        let mut counts: HashMap<u64, usize> = HashMap::default();
        let sample = Vec::from_iter(old.iter().step_by(old.len().div_ceil(SAMPLE)));
        for feature in sample.iter().flat_map(|member| members.features(member)) {
            *counts.entry(feature).or_default() += 1;
        }
        let telling = |member: &T| {
            let mut found = members.features(member);
            found.retain(|feature| counts.get(feature).is_none_or(|count| *count < 3 || count * 2 <= sample.len()));
            found
        };
        let gone: HashMap<_, _> = self.gone().map(|at| (at, telling(&old[at]))).collect();
        let mut holders: HashMap<u64, Vec<usize>> = HashMap::default();
        for (at, features) in &gone {
            for feature in features {
                holders.entry(*feature).or_default().push(*at);
            }
        }
        let mut scored = Vec::new();
        for (to, found) in self.come().map(|at| (at, telling(&new[at]))) {
            let rare =
                found.iter().filter_map(|feature| holders.get(feature)).filter(|holders| holders.len() <= COMMON);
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

    /// Pairs members that are the only one of their type in each list, and then equally long runs after paired members.
    fn by_place<T>(&mut self, old: &[T], new: &[T], members: &impl Members<T>) {
        if self.is_settled() {
            return;
        }
        let mut counts: HashMap<u64, usize> = HashMap::default();
        for member in old.iter().chain(new) {
            *counts.entry(members.sort(member)).or_default() += 1;
        }
        let alone = |member: &T| Some(members.sort(member)).filter(|sort| counts[sort] == 2);
        self.by_key(|at| alone(&old[at]), |at| alone(&new[at]), true);
        let come = Vec::from_iter(self.come());
        for run in come.chunk_by(|a, b| a + 1 == *b) {
            let first = run[0].checked_sub(1).and_then(|before| self.source[before]).map_or(0, |from| from + 1);
            let length = self.is_taken[first..].iter().take(run.len() + 1).take_while(|is_taken| !**is_taken).count();
            let fits = |(from, to): (usize, &usize)| {
                members.sort(&old[from]) == members.sort(&new[*to]) && members.is_known_by_place(&new[*to])
            };
            if length == run.len() && (first..).zip(run).all(fits) {
                for (from, to) in (first..).zip(run) {
                    self.join(from, *to);
                }
            }
        }
    }
}
