// 32 bits for any 32-bit span.
func.func @main(%state: tensor<2xui64>, %span: tensor<ui32>) -> (tensor<2xui64>, tensor<ui32>) {
  %next, %bits = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<ui32>)
  %n = stablehlo.convert %span : (tensor<ui32>) -> tensor<ui32>
  // expected-note @below {{may reach 4294967295}}
  %r = stablehlo.remainder %bits, %n : tensor<ui32>
  return %next, %r : tensor<2xui64>, tensor<ui32>
}

// -----

// 64 bits for it.
func.func @main(%state: tensor<2xui64>, %span: tensor<ui32>) -> (tensor<2xui64>, tensor<ui64>) {
  %next, %bits = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<ui64>)
  %n = stablehlo.convert %span : (tensor<ui32>) -> tensor<ui64>
  %r = stablehlo.remainder %bits, %n : tensor<ui64>
  return %next, %r : tensor<2xui64>, tensor<ui64>
}
