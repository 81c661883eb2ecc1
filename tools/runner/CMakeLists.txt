hinoki_component(runner USES bench image project link simulator support unwind)
