"""`hk.lint`: the verifier, for JAX programs as well as modules."""

from typing import Any

from hlo_kit import verifier
from hlo_kit.errors import InputError
from hlo_kit.interop.programs import as_module, is_jax_program
from hlo_kit.ir import Module
from hlo_kit.ir.editing import make_constant
from hlo_kit.ir.navigation import body_of

_MOST_KNOWN_BYTES = 2**24


def lint(program: Any, *args: Any, **options: Any) -> list[verifier.Diagnostic]:
    """Lint a module, a file, a `Lowered`, an `Exported`, or a JAX function as it is traced for `args`.

    The arguments give only their types. `options` are those of `hlo_kit.verifier.lint`, such as `select`.
    """
    if is_jax_program(program):
        return verifier.lint(_module_of(program, args), **options)
    if args:
        raise InputError("only a JAX function is linted with arguments; give options by name, as in select=...")
    return verifier.lint(as_module(program), **options)


def _module_of(program: Any, args: tuple[Any, ...]) -> Module:
    """Closed-over arrays go back in as constants, since what they hold can prove a fault."""
    from hlo_kit.interop.from_jax import JaxProgram

    traced = JaxProgram(program, args)
    module = traced.module()
    block = body_of(module.functions()["main"])
    for argument, array in zip(reversed(list(block.arguments)), reversed(traced.closed_over), strict=False):
        if array.nbytes <= _MOST_KNOWN_BYTES:
            make_constant(block, argument, array)
    return module
