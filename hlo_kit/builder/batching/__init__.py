"""Running a builder function on every entry of a leading dimension, which is what `jax.vmap` asks of `hk.to_jax`."""

from hlo_kit.builder.batching.mapping import map_over_batch

__all__ = ["map_over_batch"]
