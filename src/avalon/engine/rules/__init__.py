"""One module for each rule, with its moves, prompts, events and steps."""
