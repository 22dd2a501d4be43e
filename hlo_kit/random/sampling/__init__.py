"""Drawing tokens from logits, the same on every device."""

from hlo_kit.random.sampling.presorted import sample_from_sorted
from hlo_kit.random.sampling.tokens import categorical, filter_logits, sample

__all__ = ["categorical", "filter_logits", "sample", "sample_from_sorted"]
