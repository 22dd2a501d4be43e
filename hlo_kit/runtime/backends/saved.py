"""Results that `hlo-kit run --save` wrote on another machine, standing in for that machine's device."""

import itertools
import os
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hlo_kit.errors import DeviceError, InputError, UnsupportedError
from hlo_kit.ir import Module, parse
from hlo_kit.ir.files import user_path
from hlo_kit.runtime.protocol import Array, Program
from hlo_kit.runtime.tensor_files import load_arrays, save_arrays
from hlo_kit.runtime.wire import as_bytes


@dataclass(frozen=True)
class SavedResults:
    device: str
    version: str
    module_text: str
    inputs: tuple[Array, ...]
    runs: tuple[tuple[Array, ...], ...]

    def save(self, path: str | os.PathLike[str]) -> None:
        header = {"kind": "results", "device": self.device, "backend": self.version}
        counts = {"inputs": len(self.inputs), "runs": len(self.runs)}
        text = np.frombuffer(self.module_text.encode(), np.uint8)
        save_arrays(path, {**header, **counts}, [text, *self.inputs, *itertools.chain(*self.runs)])

    def compile(self, module: Module) -> Program:
        # The other machine's jaxlib may print the same module differently, so both are printed by this one.
        if parse(self.module_text).text() != module.text():
            raise UnsupportedError(f"the results saved on {self.device} are those of another module")
        runs = itertools.cycle(self.runs)

        def replay(*inputs: Array) -> tuple[Array, ...]:
            if not all(map(np.array_equal, map(as_bytes, inputs), map(as_bytes, self.inputs))):
                raise UnsupportedError(f"the results saved on {self.device} are those of other inputs")
            return next(runs)

        return replay


def load_results(path: str | os.PathLike[str]) -> SavedResults:
    header, arrays = load_arrays(user_path(path))
    try:
        text, *rest = arrays
        inputs, results = rest[: header["inputs"]], rest[header["inputs"] :]
        each = len(results) // header["runs"]
        runs = tuple(tuple(results[run * each : (run + 1) * each]) for run in range(header["runs"]))
        return SavedResults(header["device"], header["backend"], text.tobytes().decode(), tuple(inputs), runs)
    except (KeyError, TypeError, ValueError, ZeroDivisionError) as error:
        raise InputError(f"{os.fspath(path)} does not hold results that `hlo-kit run --save` wrote") from error


def connect(name: str, options: Mapping[str, str]) -> SavedResults:
    if options:
        raise DeviceError(f"saved results take no flags, but got {', '.join(options)}")
    try:
        return load_results(name)
    except InputError as error:
        raise DeviceError(str(error)) from error
