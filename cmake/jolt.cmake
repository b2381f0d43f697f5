find_package(Jolt REQUIRED)

# As packaged, Jolt's target defines macros that the library was built without, and they change its classes' layout.
get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
list(FILTER jolt_definitions EXCLUDE REGEX "JPH_DEBUG_RENDERER|JPH_PROFILE_ENABLED|NDEBUG|JPH_DISABLE_")
set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};JPH_NO_DEBUG")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=.*undefined")
    # Jolt is built without the type information that this one check needs.
    set_property(TARGET Jolt::Jolt APPEND PROPERTY INTERFACE_COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
