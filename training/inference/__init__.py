"""The weights of avalon.inference."""
