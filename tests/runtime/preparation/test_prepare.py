import numpy as np
import pytest
import scipy.special

import hlo_kit as hk
from hlo_kit.errors import InputError, UnsupportedError
from hlo_kit.ir import place_of
from hlo_kit.runtime.preparation import legalize, prepare

T = "tensor<2xf32>"
X = np.float32([1, -4])


def function(name, body, attributes="", visibility=""):
    return f"func.func {visibility} @{name}(%x: {T} {attributes}) -> {T} {{\n{body}\nreturn %y : {T}\n}}\n"


def unary(name, op, **options):
    return function(name, f"%y = stablehlo.{op} %x : {T}", **options)


def calling(name, callee):
    return function(name, f"%y = func.call @{callee}(%x) : ({T}) -> {T}")


def result(text, *inputs, **options):
    return hk.run(hk.parse(text), *(inputs or [X]), **options)[0].tolist()


@pytest.mark.parametrize(
    "text",
    [
        unary("forward", "negate"),
        unary("forward", "negate", visibility="private"),
        unary("helper", "negate") + calling("forward", "helper"),
        f"module {{ module {{ module {{ {unary('helper', 'negate')} {calling('main', 'helper')} }} }} }}",
        f"module {{ {unary('other', 'abs')} }} module {{ {unary('main', 'negate')} }}",
        f"module {{ {unary('main', 'abs')} }} {unary('main', 'negate')}",
        unary("main", "negate") + calling("endless", "endless"),
    ],
)
def test_the_entry_is_found(text):
    assert result(text) == [-1, 4]


def test_several_entries_need_a_choice():
    text = f"module {{ {unary('main', 'negate')} }} module {{ {unary('main', 'abs')} }}"
    with pytest.raises(UnsupportedError, match="--entry: main:1, main:2"):
        result(text)
    assert result(text, entry="main:2") == [1, 4]
    with pytest.raises(InputError, match="not 'forward': main:1, main:2"):
        result(text, entry="forward")


def test_the_parts_of_a_split_file_are_entries_and_keep_their_lines():
    text = unary("main", "negate") + "// -----\n" + unary("main", "abs")
    assert result(text, entry="main:2") == [1, 4]
    module = prepare(hk.parse(text), entry="main:2").module
    assert [place_of(op).line for op in module.operations()] == [6, 7, 8]


def test_an_entry_may_call_the_function_named_main():
    assert result(unary("main", "negate") + calling("outer", "main"), entry="@outer") == [-1, 4]


def test_the_original_is_untouched_and_places_survive():
    module = hk.parse(f"module {{ module {{\n{unary('forward', 'negate')} }} }}", "nested.mlir")
    before = module.text()
    prepared = prepare(module)
    assert module.text() == before
    assert prepared.changes == ("took @forward from a nested module",)
    assert [place_of(op).line for op in prepared.module.operations()] == [2, 3, 4]


def test_sharding_vendor_attributes_and_donation_are_dropped():
    body = f"""%a = sdy.sharding_constraint %x <@mesh, [{{}}]> : {T}
      %b = stablehlo.custom_call @Sharding(%a) {{mhlo.sharding = "{{replicated}}"}} : ({T}) -> {T}
      %y = sdy.manual_computation(%b) in_shardings=[<@mesh, [{{"x"}}]>] out_shardings=[<@mesh, [{{"x"}}]>]
          manual_axes={{"x"}} (%c: {T}) {{
        %d = stablehlo.negate %c {{acme.tile = #acme.tile<4>}} : {T}
        sdy.return %d : {T}
      }} : ({T}) -> {T}"""
    text = 'sdy.mesh @mesh = <["x"=1]>\n' + function("main", body, '{tf.aliasing_output = 0 : i32, acme.name = "x"}')
    prepared = prepare(hk.parse(text))
    for word in ("sdy", "acme", "aliasing", "Sharding"):
        assert word not in prepared.module.text()
        assert word in " ".join(prepared.changes)
    assert result(text) == [-1, 4]


def test_identity_calls_go_only_when_named():
    text = function("main", f"%y = stablehlo.custom_call @acme.mark(%x) : ({T}) -> {T}")
    assert result(text, identity_calls=["acme.mark"]) == [1, -4]
    with pytest.raises(UnsupportedError, match=r"<module>:2:\d+: stablehlo.custom_call @acme.mark"):
        result(text)
    with pytest.raises(InputError, match="cannot be an identity"):
        result(text.replace(f"(%x) : ({T})", "() : ()"), identity_calls=["acme.mark"])


def test_elided_weights_become_arguments_through_calls():
    weight = f"%w = stablehlo.constant dense_resource<__elided__> : {T}\n"
    layer = function("layer", weight + f"%y = stablehlo.multiply %x, %w : {T}", visibility="private")
    twice = f"%a = call @layer(%x) : ({T}) -> {T}\n%b = call @layer(%a) : ({T}) -> {T}\n"
    text = layer + function("main", twice + weight + f"%y = stablehlo.add %b, %w : {T}")
    assert prepare(hk.parse(text)).weights == 2
    assert result(text, X, [2, 3], [100, 200]) == [104, 164]


def test_weights_held_as_resources_are_read():
    body = f"%w = stablehlo.constant dense_resource<w> : {T}\n%y = stablehlo.add %x, %w : {T}"
    blob = "04000000" + np.float32([10, 20]).tobytes().hex()
    assert result(function("main", body) + f'{{-# dialect_resources: {{builtin: {{w: "0x{blob}"}}}} #-}}') == [11, 16]


def test_tuples_and_tokens_leave_the_signature():
    pair = f"tuple<{T}, tuple<tensor<i32>>>"
    text = f"""func.func @main(%t: !stablehlo.token, %p: {pair}) -> ({pair}, !stablehlo.token) {{
      return %p, %t : {pair}, !stablehlo.token }}"""
    assert [array.tolist() for array in hk.run(hk.parse(text), X, 5)] == [[1, -4], 5]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (calling("main", "main"), r":2:\d+: func.call: .*recursive"),
        (f"func.func private @absent({T}) -> {T}\n" + calling("main", "absent"), "@absent is declared without a body"),
        (function("main", f'%y = "acme.fuse"(%x) : ({T}) -> {T}'), r":2:\d+: acme.fuse: .*acme dialect"),
        (f"module attributes {{mhlo.num_partitions = 2 : i32}} {{ {unary('main', 'abs')} }}", "num_partitions is 2"),
        (
            function(
                "main",
                f'%y = "stablehlo.collective_permute"(%x) '
                f"{{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}} : ({T}) -> {T}",
            ),
            r":2:\d+: stablehlo.collective_permute: it spans several devices",
        ),
        ("module {}", "no function"),
    ],
)
def test_what_cannot_run_is_unsupported(text, complaint):
    with pytest.raises(UnsupportedError, match=complaint):
        prepare(hk.parse(text))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"%y = chlo.erf %x : {T} -> {T}", scipy.special.erf(X)),
        (f"%y = mhlo.erf %x : {T}", scipy.special.erf(X)),
        (f"%y = stablehlo.custom_call @mhlo.erf(%x) : ({T}) -> {T}", scipy.special.erf(X)),
        (f"%y = mhlo.abs %x : {T}", [1, 4]),
        (f"%y = chlo.broadcast_add %x, %x : ({T}, {T}) -> {T}", [2, -8]),
        (f"%a = stablehlo.abs %x : {T}\n%y, %i = mhlo.topk(%a, k = 2) : {T} -> ({T}, tensor<2xi32>)", [4, 1]),
        (f'%y = stablehlo.composite "acme.negate" %x {{decomposition = @helper}} : ({T}) -> {T}', [-1, 4]),
    ],
)
def test_legalizing_leaves_plain_stablehlo(body, expected):
    plain = legalize(hk.parse(unary("helper", "negate", visibility="private") + function("main", body)))
    names = {op.name for op in plain.operations()}
    assert {name.partition(".")[0] for name in names} == {"func", "stablehlo"}
    assert not names & {"stablehlo.composite", "stablehlo.custom_call"}
    np.testing.assert_allclose(hk.run(plain, X)[0], expected, rtol=1e-6)
