"""Runs a command, and prints its exit status, seconds, processor seconds and peak memory in KiB.

Linux counts a parent's memory towards its child's peak, so this is a small process of its own.
"""

import os
import sys
import time

output, *command = sys.argv[1:]
redirect = [(os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)]
start = time.perf_counter()
child = os.posix_spawn(command[0], command, os.environ, file_actions=redirect)
_, status, usage = os.wait4(child, 0)
seconds = time.perf_counter() - start
print(os.waitstatus_to_exitcode(status), seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
