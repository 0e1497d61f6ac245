"""One file for each rule: its moves, prompts, events and steps."""
