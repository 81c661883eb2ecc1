/* A board's start.S gives its first instruction one of these names. */
#ifdef __arm__
ENTRY(_start)
#else
ENTRY(hinoki_entry)
PROVIDE(hinoki_entry = _start);
PROVIDE(_start = hinoki_entry);
#endif
