"""Back ends that misbehave on request, and small modules to give them."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

import hlo_kit as hk
from hlo_kit.errors import UnsupportedError

OBEDIENT = "tests.runtime.fakes:Obedient"
ORDERS = ("answer", "crash", "hang", "raise", "decline", "exit", "wrong type", "hang the second time")


def identity(*types):
    return hk.build(lambda *values: values, *types)


def order(name):
    return [np.int32(ORDERS.index(name))]


class Obedient:
    """Does what its one input says, and answers with its process id plus `offset`. It needs no jax."""

    version = "obedient 1.0"

    def __init__(self, offset="0", pids=None):
        self.offset, self.pids = int(offset), pids

    def compile(self, module):
        calls = []

        def obey(number):
            calls.append(number)
            match ORDERS[int(number)]:
                case "crash":
                    print("Check failed: my last words", file=sys.stderr, flush=True)
                    os.kill(os.getpid(), signal.SIGABRT)
                case "hang":
                    self.hang()
                case "hang the second time" if calls.count(number) == 2:
                    self.hang()
                case "raise":
                    raise RuntimeError("internal fault")
                case "decline":
                    raise UnsupportedError("not for me")
                case "exit":
                    os._exit(3)
                case "wrong type":
                    return [np.float32(0)]
            print("chatter")
            return [np.int32(os.getpid() + self.offset)]

        return obey

    def hang(self):
        helper = subprocess.Popen(["sleep", "600"])
        if self.pids:
            Path(self.pids).write_text(f"{os.getppid()} {os.getpid()} {helper.pid}\n")
        time.sleep(600)


class Constant:
    """Returns `value` in every element of every result; with `every`, 0 instead except on each such call."""

    version = "constant 2.5.1"

    def __init__(self, value="0", every="1"):
        self.value, self.every, self.calls = int(value), int(every), 0

    def compile(self, module):
        types = module.signature.outputs

        def answer(*_):
            self.calls += 1
            return [np.full(each.shape, 0 if self.calls % self.every else self.value, each.dtype) for each in types]

        return answer


class Failing:
    version = "failing 1"

    def __init__(self, how):
        self.how = how

    def compile(self, module):
        Obedient().compile(module)(*order(self.how))


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")
