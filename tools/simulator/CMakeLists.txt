hinoki_component(simulator OPTIMIZE -O2)
file(GLOB parts CONFIGURE_DEPENDS core/*.cpp parts/*.cpp sh3/*.cpp h8300h/*.cpp armv6m/*.cpp
     hitachi/*.cpp ms7727cp01/*.cpp aki_h8/*.cpp microbit/*.cpp)
target_sources(simulator PRIVATE ${parts})

add_executable(simulator_benchmark EXCLUDE_FROM_ALL checks/benchmark.cpp)
target_link_libraries(simulator_benchmark PRIVATE simulator)
