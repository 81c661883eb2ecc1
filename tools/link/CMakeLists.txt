hinoki_component(link USES support)
