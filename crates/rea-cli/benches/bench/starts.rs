//! How long an app takes to show its main window: traced, and booted from a bundle.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rea_bundle::Bundle;
use rea_capture::{OnQuestion, Scenario, Session};
use rea_computer::{Computer, Program};
use rea_core::Limits;
use rea_evidence::{State, Window};
use rea_host::Hosted;
use serde_json::json;

use crate::{Row, medians, repository, system};

const ROUNDS: usize = 15;
const LIMIT: Duration = Duration::from_secs(120);

/// A running computer, and a gallery app that can be started in it from its seed.
struct Ready {
    computer: Arc<Computer>,
    seed: State,
    command: Vec<String>,
    window: Window,
}

impl Ready {
    fn new(name: &str, scratch: &Path) -> Result<Self> {
        let plan = Scenario::load(&repository(&format!("captures/{name}.yaml")))?.plan();
        let mut session = Session::begin(&system(), &plan, &scratch.join(name), Limits::default())?;
        session.take_seed(&mut |_| OnQuestion::Terminate, true)?;
        let (computer, window) = (session.computer().clone(), rea_capture::ready_window(session.manifest()));
        let seed = session.finish()?.state("seed")?;
        Ok(Self { computer, seed, command: plan.command, window: window.context("no main window")? })
    }

    fn start(&self, wrapper: &[&str], traced: bool) -> Result<f64> {
        self.computer.restore(&self.seed)?;
        let (program, began) =
            (Program::new(wrapper.iter().copied().chain(self.command.iter().map(|it| &**it))), Instant::now());
        anyhow::ensure!(self.computer.launch(&program, traced)? == traced, "this machine forbids tracing");
        self.shown_on(&self.computer)?;
        let took = began.elapsed().as_secs_f64();
        self.computer.restore(&self.seed)?;
        Ok(took)
    }

    fn shown_on(&self, computer: &Computer) -> Result<()> {
        let is_it = |it: &Window| it.kind == self.window.kind && it.title.contains(&self.window.title);
        let shown = || computer.screen().windows().map(|all| all.into_iter().find(|it| is_it(&it.window)));
        system().wait_for(LIMIT, shown)?.map(drop).context("the app did not start")
    }
}

/// How long a gallery app takes to show its main window in a computer that is running already.
pub(crate) fn own_start(name: &str, scratch: &Path) -> Result<f64> {
    let app = Ready::new(name, scratch)?;
    medians(ROUNDS, || Ok([app.start(&[], false)?])).map(|[seconds]| seconds)
}

pub(crate) fn traced(scratch: &Path) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for name in ["gnucash", "calc"] {
        let app = Ready::new(name, scratch)?;
        let strace = ["strace", "-f", "-o", "/dev/null"];
        let [plain, ours, theirs] =
            medians(ROUNDS, || Ok([app.start(&[], false)?, app.start(&[], true)?, app.start(&strace, false)?]))?;
        rows.push(Row::seconds(format!("Start of {name} while capturing"), ours, ("untraced", plain), 1.35));
        rows.push(Row::seconds("The same", ours, ("`strace -f`", theirs), None));
    }
    Ok(rows)
}

pub(crate) fn booted(scratch: &Path) -> Result<Vec<Row>> {
    let (app, bundle) = (Ready::new("gnucash", scratch)?, Bundle::open(&repository("exported/gnucash"))?);
    let [own, boot, reset] = medians(ROUNDS, || {
        let own = app.start(&[], false)?;
        // A computer is ready once its window is there and the bundle's readiness checks find no problem.
        let until_ready = |hosted: &Hosted, began: Instant| {
            app.shown_on(hosted.computer())?;
            let ready = system().wait_for(LIMIT, || hosted.problems().map(|it| it.is_empty().then_some(())))?;
            ready.map(|()| began.elapsed().as_secs_f64()).context("the bundle is not ready")
        };
        let began = Instant::now();
        let hosted = Hosted::boot_for(&system(), &bundle, "", Limits::default(), false)?;
        let boot = until_ready(&hosted, began)?;
        hosted.wait_until_ready()?;
        let began = Instant::now();
        hosted.call("data/reset", json!({}))?;
        Ok([own, boot, until_ready(&hosted, began)?])
    })?;
    Ok(vec![
        // A boot adds a fixed time to the app's own start, so the ratio depends on how quick the app is.
        Row::seconds("Fresh computer to GnuCash ready", boot, ("its own start", own), None).guarded_at(1.4),
        Row::seconds("`data/reset` to GnuCash ready", reset, ("its own start", own), 1.2),
    ])
}

/// Compares a boot in a base with one on this machine's packages. The base is of this machine's release, so that both
/// start the same app.
pub(crate) fn in_base(_: &Path) -> Result<Vec<Row>> {
    let (bundle, mut based) = (Bundle::open(&repository("exported/gnucash"))?, system());
    let release = rea_computer::distribution(&based);
    based.other_base = Some(format!("{}:{}", release.id, release.version));
    rea_host::system_for(&based, &bundle, &())?;
    let boot = |system: &rea_computer::System| {
        let began = Instant::now();
        let hosted = Hosted::boot_for(system, &bundle, "", Limits::default(), false)?;
        anyhow::Ok(hosted.wait_until_ready().map(|()| began.elapsed().as_secs_f64())?)
    };
    let [ours, plain] = medians(ROUNDS, || Ok([boot(&based)?, boot(&system())?]))?;
    Ok(vec![Row::seconds("Fresh computer to GnuCash at rest, in a cached base", ours, ("with no base", plain), 1.3)])
}
