"""The whole protocol, played through the public API by simulated people."""
