"""Questions that take many calculations: variants side by side, sweeps, weapons against armors, and break-even."""
