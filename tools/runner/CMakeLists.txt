hinoki_component(runner USES image project link simulator support)
