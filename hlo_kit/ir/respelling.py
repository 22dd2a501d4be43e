"""Text that today's parser refuses, spelled again so that it takes it. Every op stays on its line."""

import json
import re

from hlo_kit.ir.text import STRING_OR_COMMENT

_ARRAY_ATTRIBUTES = (
    "base_dilations|broadcast_dimensions|broadcast_sizes|dimensions|edge_padding_high|edge_padding_low|fft_length"
    "|interior_padding|known_expanding_dimensions|known_nonexpanding_dimensions|lhs_dilation|limit_indices|permutation"
    "|rhs_dilation|slice_sizes|start_indices|strides|window_dilations|window_dimensions|window_reversal|window_strides"
)
_OLD_TOKEN = re.compile(
    rf"\b(?P<name>(?:{_ARRAY_ATTRIBUTES})\s*=\s*)dense<\[?(?P<values>[^<>\[\]\"]*)\]?>\s*:\s*"
    r"tensor<(?:(?P<count>\d{1,3})x)?(?P<type>i64|i1)>"
    r'|#stablehlo<"(?P<enum>\w+ \w+)">'
    r'|"(?P<dialect>\w+)\.[\w.]+"(?=\()'
    rf"|{STRING_OR_COMMENT}|[{{}}]"
)
_TOKEN = re.compile(rf"{STRING_OR_COMMENT}|->|[(\[{{<>}}\]),:\n]")
_CONTINUATION = re.compile(r"\s*(?::|->)")
_VALUE = re.compile(r"%[\w.$-]+(?:#\d+)?")
_TOLERANCE = re.compile(r"\b(tolerance|m(?:ax|in)_ulp_difference)\s*=\s*([-+.\de]+)")


def with_current_spellings(text: str) -> str:
    """StableHLO wrote its lists of dimensions as `dense<...>` until 2024, as MHLO still does, and quoted its enums."""
    dialects = [""]  # For each open brace, the dialect of the last op that began inside it.

    def respell(match: re.Match[str]) -> str:
        if match["dialect"]:
            dialects[-1] = match["dialect"]
        elif match[0] == "{":
            dialects.append(dialects[-1])
        elif match[0] == "}" and len(dialects) > 1:
            dialects.pop()
        elif match["enum"]:
            return _in_place_of(match[0], f"#stablehlo<{match['enum']}>")
        elif match["name"] and dialects[-1] in ("stablehlo", "chlo", ""):
            values = match["values"].replace(",", " ").split()
            values *= int(match["count"] or 1) if len(values) == 1 else 1
            elements = f": {','.join(values)}" if values else ""
            return _in_place_of(match[0], f"{match['name']}array<{match['type']}{elements}>")
        return match[0]

    return _OLD_TOKEN.sub(respell, text)


def with_generic_ops(text: str, dialect: str) -> str:
    """The ops of a dialect that jaxlib lacks in generic form, the only one that MLIR reads without knowing them.

    Operands are kept where the types that follow the op account for them, and regions are dropped.
    """
    start = re.compile(rf"^[ \t]*(?P<results>%[^=\n]*=\s*)?(?P<name>{re.escape(dialect)}\.[\w.]+)", re.MULTILINE)
    pieces: list[str] = []
    done = 0
    while match := start.search(text, done):
        end = _end_of_op(text, match.end())
        results = sum(int(count or 1) for count in re.findall(r"%[\w.$-]+(?::(\d{1,4}))?", match["results"] or ""))
        generic = _generic(match["name"], text[match.end() : end], results)
        pieces += text[done : match.start("name")], _in_place_of(text[match.start("name") : end], generic)
        done = end
    return "".join((*pieces, text[done:]))


def _in_place_of(old: str, new: str) -> str:
    missing_lines = old.count("\n") - new.count("\n")
    return new + "\n" * missing_lines if missing_lines else new.ljust(len(old))


def _end_of_op(text: str, start: int) -> int:
    depth = 0
    after_separator = -1
    for token in _TOKEN.finditer(text, start):
        depth += (token[0] in "([{<") - (token[0] in ">}])")
        if token[0] in (",", ":", "->"):
            after_separator = token.end()
        elif depth < 0:
            return token.start()
        elif not depth and (token[0] == "\n" or token[0].startswith("//")):
            unfinished = after_separator >= 0 and not text[after_separator : token.start()].strip()
            if not unfinished and not _CONTINUATION.match(text, token.end()):
                return token.start()
    return len(text)


def _split(text: str, separator: str) -> list[str]:
    """Split outside all brackets."""
    pieces = []
    depth = done = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "([{<") - (token[0] in ">}])")
        if not depth and token[0] == separator:
            pieces.append(text[done : token.start()].strip())
            done = token.end()
    return [*pieces, text[done:].strip()]


def _types(text: str) -> list[str]:
    return [spelling for spelling in _split(text.removeprefix("(").removesuffix(")"), ",") if spelling]


def _generic(name: str, body: str, result_count: int) -> str:
    body = " ".join(re.sub(rf"({STRING_OR_COMMENT})", lambda match: match[0] * (match[0][0] == '"'), body).split())
    *heads, tail = _split(re.sub(r" loc\(.*\)$", "", body), ":")
    head, tail = (":".join(heads), tail.partition(" {")[0]) if heads else (tail, "")
    sides = _split(tail, "->")
    operands, operand_types, result_types = _VALUE.findall(head), _types(sides[0]), _types(sides[-1])
    if name.startswith("check."):
        operand_types *= len(operands) if len(operand_types) == 1 else 1
        attributes = [f"{key} = {_typed(key, number)}" for key, number in _TOLERANCE.findall(body)]
        attributes += [f"value = {piece} : {tail}" for piece in _split(head, ",") if piece.startswith("dense<")]
    else:
        attributes = [f"syntax = {json.dumps(head.encode('ascii', 'replace').decode())}"]
    if len(operands) != len(operand_types):
        operands = operand_types = []
    results = result_types[-result_count:] if result_count else []
    signature = f"({', '.join(operand_types)}) -> ({', '.join(results)})"
    return f'"{name}"({", ".join(operands)}) {{{", ".join(attributes)}}} : {signature}'


def _typed(key: str, number: str) -> str:
    return f"{float(number):.17e} : f64" if key == "tolerance" else f"{number} : ui64"
