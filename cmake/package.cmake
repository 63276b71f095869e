include(CMakePackageConfigHelpers)

set(destination lib/cmake/facetier)
write_basic_package_version_file(facetier-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT facetier NAMESPACE facetier:: FILE facetier-targets.cmake DESTINATION ${destination})
install(FILES cmake/facetier-config.cmake "${PROJECT_BINARY_DIR}/facetier-config-version.cmake"
        DESTINATION ${destination})
install(FILES LICENSE THIRD_PARTY.md DESTINATION share/facetier)
install(DIRECTORY licenses DESTINATION share/facetier)
