hinoki_component(unwind USES image support)
