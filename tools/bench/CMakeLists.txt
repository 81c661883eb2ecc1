hinoki_component(bench USES project link simulator support slirp)
