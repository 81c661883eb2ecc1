hinoki_component(tester USES gdb image runner simulator support)
