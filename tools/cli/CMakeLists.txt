# Commands register themselves, so they are linked as objects and not from an archive.
file(GLOB sources CONFIGURE_DEPENDS *.cpp commands/*.cpp)
add_executable(hinoki ${sources})
target_link_libraries(hinoki PRIVATE all_components)
set_target_properties(hinoki PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The Debian package keeps a library of its own there.
set_target_properties(hinoki PROPERTIES BUILD_RPATH $ORIGIN/../lib)
set_source_files_properties(parser.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(version.cpp PROPERTIES
                            COMPILE_DEFINITIONS HINOKI_VERSION="${PROJECT_VERSION}")
