"""Calls a module that IREE compiled, on the CPU driver that suits the thread count."""

import statistics
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import iree.runtime
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# By default a worker sleeps as soon as it has no work, and has to be woken for each dispatch.
SPIN_MICROSECONDS = 1000

# The default is too small for some kernels of transformers, which then do not compile.
STACK_BYTES = 1 << 20


def configure(threads: int) -> iree.runtime.Config:
    """IREE's flags are the process's, so this is called once."""
    iree.runtime.flags.parse_flags(
        f"--task_topology_group_count={threads}",
        f"--task_worker_spin_us={SPIN_MICROSECONDS}",
        f"--task_worker_stack_size={2 * STACK_BYTES}",
    )
    driver = iree.runtime.get_driver("local-sync" if threads == 1 else "local-task")
    return iree.runtime.Config(device=driver.create_default_device(allocators=["caching"]))


class Session:
    def __init__(self, path: Path, config: iree.runtime.Config) -> None:
        module = iree.runtime.VmModule.copy_buffer(config.vm_instance, path.read_bytes())
        [name] = (name for name in module.function_names if not name.startswith("__") and "$" not in name)
        self.function = iree.runtime.load_vm_module(module, config)[name]
        self.result: Array = np.zeros(0)

    def run(self, inputs: Sequence[Array]) -> None:
        """Keeps the first result."""
        results = self.function(*inputs)
        self.result = (results[0] if isinstance(results, tuple) else results).to_host()

    def time(self, inputs: Sequence[Array], seconds: float, calls: int) -> float:
        """The median milliseconds of a call. Calls go on until both limits have been reached."""
        times: list[float] = []
        end = time.perf_counter() + seconds
        while (start := time.perf_counter()) < end or len(times) < calls:
            self.run(inputs)
            times.append(1000 * (time.perf_counter() - start))
        return statistics.median(times)
