"""How a device is named: `cpu`, or with options `cpu[xla_disable_hlo_passes=algsimp,cse,python=venv/bin/python]`."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass

from hlo_kit.errors import DeviceError

_SPEC = re.compile(r"([^\[\]]+)(?:\[([^\[\]]*)\])?")
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^\[]*\])")
# A value may hold commas, as XLA's lists do, so an option ends only where the next one's `key=` begins.
_COMMA_BEFORE_KEY = re.compile(r",(?=\s*[\w.-]+\s*=)")


@dataclass(frozen=True)
class DeviceSpec:
    name: str
    options: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, spec: str | os.PathLike[str] | DeviceSpec) -> DeviceSpec:
        if isinstance(spec, DeviceSpec):
            return spec
        match = _SPEC.fullmatch(os.fspath(spec).strip()) if isinstance(spec, str | os.PathLike) else None
        if match is None:
            raise DeviceError(f"{spec!r} is not a device: write a name such as cpu, or NAME[OPTION=VALUE,...]")
        options = {}
        for option in _COMMA_BEFORE_KEY.split(match[2]) if match[2] else ():
            key, equals, value = option.partition("=")
            if not equals:
                raise DeviceError(f"in {spec}, the option {option} needs a value, as in {option}=true")
            options[key.strip().lstrip("-")] = value.strip()
        return cls(match[1].strip(), tuple(options.items()))

    def with_options(self, options: Mapping[str, str]) -> DeviceSpec:
        return DeviceSpec(self.name, tuple({**dict(self.options), **options}.items()))

    def without(self, key: str) -> DeviceSpec:
        return DeviceSpec(self.name, tuple(option for option in self.options if option[0] != key))

    @property
    def python(self) -> str | None:
        """The other environment's interpreter, if the device is to run there."""
        return dict(self.options).get("python")

    def __str__(self) -> str:
        options = ",".join(f"{key}={value}" for key, value in self.options)
        return f"{self.name}[{options}]" if options else self.name


def split_devices(listing: str) -> list[str]:
    """The devices in a comma-separated list, such as the value of `--on`."""
    return [str(DeviceSpec.of(spec)) for spec in _COMMA_OUTSIDE_BRACKETS.split(listing)]
