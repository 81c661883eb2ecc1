hinoki_component(stack OPTIMIZE -O1 USES builder image project runner simulator support unwind)
