"""`python -m hlo_kit` is the `hlo-kit` command."""

from hlo_kit.cli.main import main

raise SystemExit(main())
