"""Runs GCC's and libstdc++'s own tests as Hinoki tasks. docs/verification.md describes it."""
