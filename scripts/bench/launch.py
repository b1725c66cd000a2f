"""Runs a command, and prints its exit status, seconds and peak memory in KiB.

Linux counts a parent's memory towards its child's peak, so this is a small process of its own.
"""

import os
import sys
import time

discard_output = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=discard_output)
_, status, usage = os.wait4(child, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - start, usage.ru_maxrss)
