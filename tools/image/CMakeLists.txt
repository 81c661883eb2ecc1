hinoki_component(image USES cpu dw elf)
