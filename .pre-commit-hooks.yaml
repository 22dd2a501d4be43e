- id: hlo-lint
  name: hlo-lint
  description: Prove or refute what MLIR's verifier lets through in StableHLO modules.
  entry: hlo-lint
  language: python
  files: \.(mlir|mlirbc|mlir\.bc|stablehlo|vhlo|hlo|hlo\.pb)$
  require_serial: true
