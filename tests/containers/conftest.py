"""The tests share their roots with those of environments, and the outside packages report to nobody."""

import os

os.environ.setdefault("REA_BASES", f"/var/tmp/rea-test-bases-{os.geteuid()}")
os.environ |= {
    "HARBOR_TELEMETRY": "0",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
}
