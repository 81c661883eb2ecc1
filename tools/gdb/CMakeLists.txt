hinoki_component(gdb USES builder flash runner virtual_board)
