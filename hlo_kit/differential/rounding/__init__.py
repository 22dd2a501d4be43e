"""How far rounding alone can part two results: of one op (`ruling`), or of many together (`envelope`)."""
