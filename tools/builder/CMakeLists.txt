hinoki_component(builder USES configurator image project)
