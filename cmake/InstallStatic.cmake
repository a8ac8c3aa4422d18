# Installing hqc::static, for find_package(hqc) and for pkg-config.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/hqc)

install(TARGETS hqc_static EXPORT hqc
    ARCHIVE COMPONENT static PUBLIC_HEADER COMPONENT static
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT hqc FILE hqcTargets.cmake NAMESPACE hqc:: DESTINATION ${package_folder}
        COMPONENT static)

configure_file(${CMAKE_CURRENT_LIST_DIR}/hqcConfig.cmake.in hqcConfig.cmake @ONLY)
write_basic_package_version_file(hqcConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/hqcConfig.cmake ${PROJECT_BINARY_DIR}/hqcConfigVersion.cmake
        DESTINATION ${package_folder} COMPONENT static)

# The pkg-config file finds the rest from its own place, so `cmake --install --prefix` works.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/hqc-provider.pc.in hqc-provider.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/hqc-provider.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
        COMPONENT static)
