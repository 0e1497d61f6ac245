"""Train the network that hears typed lines, on lines that are made from templates."""
