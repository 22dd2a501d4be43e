"""Decode text from distilgpt2 with a sampler from `hlo-kit emit`, and check each step against transformers' filters.

Needs `pip install torch transformers`, and downloads the model from Hugging Face.
"""

import subprocess
import sys

import numpy as np
import torch
import transformers

import hlo_kit as hk

MODEL, PROMPT, STEPS = "distilbert/distilgpt2", "The compiler found a", 100
# One request a row: temperature, top-k, top-p and min-p.
REQUESTS = [(0.7, 50, 1, 0), (1, 0, 0.9, 0), (1.5, 0, 1, 0.05), (0.9, 40, 0.95, 0.02), (1.2, 1000, 0.8, 0)]


def emit(builder, options):
    command = [sys.executable, "-m", "hlo_kit", "emit", builder, *options.split()]
    return hk.compile(hk.parse(subprocess.check_output(command)), on="cpu")


def kept_by_transformers(logits, temperature, top_k, top_p, min_p):
    warpers = transformers.LogitsProcessorList(
        [
            transformers.TemperatureLogitsWarper(float(temperature)),
            transformers.TopKLogitsWarper(top_k or len(logits)),
            transformers.TopPLogitsWarper(top_p),
            transformers.MinPLogitsWarper(min_p),
        ]
    )
    return warpers(None, logits[None].double())[0].isfinite().numpy()  # In f32 they round at thresholds.


tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
model = transformers.AutoModelForCausalLM.from_pretrained(MODEL).requires_grad_(False)

n, settings = len(REQUESTS), list(zip(*REQUESTS, strict=True))
options = f"{n}x{model.config.vocab_size}xf32 --temperature {n}xf32 --top-k {n}xi32 --top-p {n}xf32 --min-p {n}xf32"
sample = emit("sample", f"{options} --seed {n}xui64 --position i32")
filter_logits = emit("filter_logits", options)

text = latest = tokenizer([PROMPT] * n, return_tensors="pt").input_ids
seeds, cache, agreed = list(range(n)), transformers.DynamicCache(), 0
for position in range(STEPS):
    logits = model(latest, past_key_values=cache).logits[:, -1]
    (tokens,) = sample(seeds, position, logits, *settings)
    (filtered,) = filter_logits(logits, *settings)
    for row, request in enumerate(REQUESTS):
        theirs = kept_by_transformers(logits[row], *request)
        assert theirs[tokens[row]], f"step {position} of {request} drew a token that transformers drops"
        agreed += np.array_equal(np.isfinite(filtered[row]), theirs)
    latest = torch.tensor(tokens)[:, None]
    text = torch.cat([text, latest], dim=1)

for request, tokens in zip(REQUESTS, text, strict=True):
    print(request, repr(tokenizer.decode(tokens)))
print(f"the tokens kept equal transformers' in {agreed} of {n * STEPS} draws, and it keeps every token drawn")
sys.exit(agreed != n * STEPS)
