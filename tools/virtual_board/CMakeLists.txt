hinoki_component(virtual_board USES flash runner simulator)
# A boundary scan takes about 2,500 clocks for each byte.
set_source_files_properties(sh7727_tap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                      COMPILE_OPTIONS -O2)
