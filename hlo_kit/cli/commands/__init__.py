"""One file a subcommand of `hlo-kit`.

Its name is the command's and its docstring the help. It defines `add_arguments(parser)` and `main(arguments) -> int`.
"""
