"""JAX functions in and out. Importing this does not import jax."""

from typing import TYPE_CHECKING

from hlo_kit.interop.programs import is_jax_program as is_jax_program
from hlo_kit.lazy import lazy_names

if TYPE_CHECKING:
    from hlo_kit.interop.from_jax import JaxProgram as JaxProgram
    from hlo_kit.interop.into_jax import to_jax as to_jax
    from hlo_kit.interop.linting import lint as lint

__getattr__ = lazy_names(__name__, {"JaxProgram": "from_jax", "lint": "linting", "to_jax": "into_jax"})
