"""The tests' roots are kept apart from the user's, in a folder that a computer of root's can reach."""

import os

os.environ.setdefault("REA_BASES", f"/var/tmp/rea-test-bases-{os.geteuid()}")
