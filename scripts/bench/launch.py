"""Runs a command, and prints what it cost.

The figures are its exit status, seconds, processor seconds, peak memory in KiB and bytes written.
Linux counts a parent's memory towards its child's peak, so this is a small process of its own.
"""

import os
import sys
import time

output, *command = sys.argv[1:]
redirect = [(os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)]
start = time.perf_counter()
child = os.posix_spawn(command[0], command, os.environ, file_actions=redirect)
os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)  # its counts vanish once it is reaped
seconds = time.perf_counter() - start
with open(f"/proc/{child}/io") as counts:
    written = dict(line.split() for line in counts)["wchar:"]
_, status, usage = os.wait4(child, 0)
processor_seconds = usage.ru_utime + usage.ru_stime
print(os.waitstatus_to_exitcode(status), seconds, processor_seconds, usage.ru_maxrss, written)
