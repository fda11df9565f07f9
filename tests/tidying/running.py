import subprocess
import sys
from pathlib import Path

MANAGE = Path(__file__).parents[2] / "manage.py"
DIRTY = """id,text,note
1,"{{морск.}}, {{устар.}} '''канат''' для чего-л.", spaced
2,Already clean.,-5
3,[[=1+1]],@me
4,"two
lines &amp; more",
"""


def run_clean(content, *options):
    command = [sys.executable, MANAGE, "clean", "-", "--column", "text", *options]
    return subprocess.run(command, input=content.encode(), capture_output=True, check=False)
