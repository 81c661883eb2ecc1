"""Random programs that hide large frames, and the check of `hinoki stack` against their runs."""
