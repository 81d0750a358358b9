"""Stand-ins that let agent-env run a bundle against a computer that is already up at COMPUTER_URL.

They supply the three types that a release without computer apps lacks. Everything else is the real agent-env.
"""

import os

from agent_env.env.env import DeployedEnv, Env
from agent_env.task_step.task_step import TaskStep
from agentenv_protocol import client


class RunningComputer(Env):
    type = "computer_app"
    description = "a computer that rea has booted"

    @classmethod
    def from_dict(cls, stored):
        return cls(stored["id"], stored.get("version"))

    async def deploy(self, **_):
        address = os.environ["COMPUTER_URL"]
        return DeployedEnv(
            env_id=self.id,
            env_version=self.version,
            environment_card_url=f"{address}/.well-known/agent-env.json",
            environment_card=await client.get_card(address),
        )


class NoVideoStart(TaskStep):
    type = "start_computer_recording"
    entity_refs = ()

    @classmethod
    def from_dict(cls, stored):
        return cls(**cls._base_from_dict(stored))

    async def execute(self, context):
        return context


class NoVideoEnd(NoVideoStart):
    type = "end_computer_recording"
