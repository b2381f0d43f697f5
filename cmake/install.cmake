# Each layer has a file of its own, so that a game which lacks one layer's libraries can still use the others.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/trowel)
foreach(layer core store formats script lua roblox physics nav c)
    if(TARGET trowel_${layer})
        list(APPEND installed_layers ${layer})
        install(TARGETS trowel_${layer} EXPORT trowel-${layer} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
        install(EXPORT trowel-${layer} NAMESPACE trowel:: DESTINATION ${package_folder})
    endif()
endforeach()

# A layer's `detail` headers serve only Trowel's own program and bindings, and may change in any release.
install(DIRECTORY include/trowel TYPE INCLUDE PATTERN detail EXCLUDE)
if(TARGET trowel_c)
    install(FILES bindings/c/include/trowel.h TYPE INCLUDE)
endif()
install(FILES LICENSE TYPE DOC)

configure_file(cmake/trowel-config.cmake.in trowel-config.cmake @ONLY)
write_basic_package_version_file(trowel-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/needs.cmake ${PROJECT_BINARY_DIR}/trowel-config.cmake ${PROJECT_BINARY_DIR}/trowel-config-version.cmake
    DESTINATION ${package_folder})
