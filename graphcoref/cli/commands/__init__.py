"""One module a command, each with `add_parser(commands)`. None imports torch at load."""
