hinoki_component(cpu USES simulator)
