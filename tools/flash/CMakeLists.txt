hinoki_component(flash USES image project link runner support)
