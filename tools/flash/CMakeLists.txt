hinoki_component(flash USES image project link support)
