"""Who a caller is: their address, tokens and profile, and the limits on each."""
