"""List what --on can name here, and how to get the rest."""

import argparse
import dataclasses
import json

from hlo_kit.runtime.devices import list_devices

_OTHERS = """
Also:
  cuda:1                    a platform's second device
  path/to/plugin.so         any PJRT plugin
  path/to/card.txtpb        XLA's CUDA compiler for another card
  results.npz               what `hlo-kit run --save` kept on another machine
  package.module:Class      a back end of your own (or file.py:Class)
  NAME[FLAG=VALUE,...]      with its own flags, as in cpu[xla_cpu_enable_fast_math=true]
  NAME[python=path/to/env]  in another Python environment"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=["text", "json"], default="text")


def main(arguments: argparse.Namespace) -> int:
    devices = list_devices()
    if arguments.format == "json":
        print(json.dumps([dataclasses.asdict(device) for device in devices], indent=2))
        return 0
    for device in sorted(devices, key=lambda device: not device.available):
        print(f"{device.name:<12} {'ready' if device.available else 'absent':<7} {device.detail}")
    print(_OTHERS)
    return 0
