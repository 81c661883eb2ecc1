"""Programs that are generated to try the compilers. docs/verification.md describes them."""
