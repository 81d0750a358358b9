#!/bin/sh
# The verifier runs in a new container of the desktop's image, which has this file and the checks.
exec python3 -B /var/lib/rea/grade.py "$REA_TASK"
