//! A machine with too little time for its computers.

use std::process::{Child, Command, Stdio};

use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
use nix::unistd::Pid;

/// While it lives, this thread and all that it starts share one core with three busy loops.
pub(crate) struct Starved {
    loops: Vec<Child>,
    cores: CpuSet,
}

impl Starved {
    pub(crate) fn begin() -> Self {
        let (this, mut one) = (Pid::from_raw(0), CpuSet::new());
        let cores = sched_getaffinity(this).unwrap();
        one.set((0..CpuSet::count()).find(|core| cores.is_set(*core) == Ok(true)).unwrap()).unwrap();
        sched_setaffinity(this, &one).unwrap();
        // The scheduler shares time between sessions first, so each loop has its own. It ends when its parent does.
        let spin = ["sh", "-c", "while kill -0 $PPID; do :; done"];
        let start = |_| Command::new("setsid").args(spin).stderr(Stdio::null()).spawn().unwrap();
        Self { loops: (0..3).map(start).collect(), cores }
    }
}

impl Drop for Starved {
    fn drop(&mut self) {
        self.loops.iter_mut().for_each(|child| drop(child.kill().and_then(|()| child.wait())));
        sched_setaffinity(Pid::from_raw(0), &self.cores).unwrap();
    }
}
