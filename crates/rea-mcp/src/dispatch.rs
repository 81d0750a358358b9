//! Routing a call to its tool, and adding a next step to any error.

use rea_capture::Session;
use rea_core::{Error, ErrorKind};
use rea_tools::{Call, ToolReply};

use crate::arguments;
use crate::work::Work;

impl Work {
    /// Runs one call. Any error comes with a hint that an MCP client can follow.
    pub(crate) fn call(&mut self, call: &Call) -> Result<ToolReply, Error> {
        self.run_tool(call).map_err(|error| self.with_next_step(error.for_mcp()))
    }

    fn run_tool(&mut self, call: &Call) -> Result<ToolReply, Error> {
        match call.tool.as_str() {
            "find_app" => self.find_app(call.arguments()?),
            "start_computer" => self.start_computer(call.arguments()?, call),
            "own_start" => self.own_start(call.arguments()?, call),
            "put_files" => self.put_files(call.arguments()?),
            "take_seed" => self.take_seed(call.arguments()?, call),
            "computer_steps" => self.steps(call.arguments()?),
            "computer_tree" => self.tree(call.arguments()?),
            "start_take" => self.start_take(call.arguments()?, call),
            "end_take" => {
                call.arguments::<arguments::EndTake>()?;
                self.end_take()
            }
            "chain" => self.chain(call.arguments()?, call),
            "diff" => self.diff(call.arguments()?),
            "view" => self.view(call.arguments()?),
            "draft" => self.draft(call.arguments()?, call),
            "review" => self.review(call.arguments()?),
            "answer" => self.answer(call.arguments()?),
            "revise_checks" => self.revise_checks(call.arguments()?),
            "vary" => self.vary(call.arguments()?, call),
            "export" => self.export(call.arguments()?, call),
            "witness" => self.witness(call.arguments()?, call),
            "episodes_stats" => self.episodes_stats(call.arguments()?, call),
            "episodes_groups" => self.episodes_groups(call.arguments()?, call),
            "episodes_label" => self.episodes_label(call.arguments()?, call),
            "episodes_regrade" => self.episodes_regrade(call.arguments()?, call),
            "episodes_export" => self.episodes_export(call.arguments()?, call),
            "stop" => {
                call.arguments::<arguments::Stop>()?;
                self.stop()
            }
            _ => self.act(call),
        }
    }

    /// Makes sure that `error` has a hint. If the computer has died, this also stops the session.
    fn with_next_step(&mut self, error: Error) -> Error {
        let status = self.session.as_ref().map(|session| session.computer().status());
        let in_setup = self.session.as_ref().is_some_and(Session::is_in_setup);
        match (error.kind(), status) {
            (ErrorKind::Interrupted, _) => error.or_hint(self.next()),
            (_, Some(Err(status_error))) if status_error.is(ErrorKind::Stopped) => {
                let _ = self.stop_computer();
                error.only_hint(format!("the computer has died, and every finished take is kept; {}", self.next()))
            }
            (ErrorKind::App, Some(Ok(status))) if !status.running && in_setup => error
                .only_hint("call put_files to start the app again, with any `files` or `command` that need mending"),
            (ErrorKind::App, Some(Ok(status))) if !status.running => error.only_hint("call start_take to start over"),
            _ => error.or_hint(self.next()),
        }
    }
}
