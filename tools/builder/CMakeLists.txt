hinoki_component(builder USES configurator cpu image project)
