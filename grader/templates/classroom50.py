"""Classroom 50 starts this in the student's checkout. run.sh does the work."""

import os
from pathlib import Path

script: Path = Path(__file__).resolve().parent / "run.sh"
os.execvp("sh", ["sh", str(script)])
