set_source_files_properties(
  base/installation.cpp TARGET_DIRECTORY facetier_core
    PROPERTIES COMPILE_DEFINITIONS
  "FACETIER_VERSION=\"${PROJECT_VERSION}\";FACETIER_PROGRAM=\"facetier${CMAKE_EXECUTABLE_SUFFIX}\"")

if(CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize=thread)
  # This file tells the sanitizer how oneTBB orders work, and oneTBB's own code must stay unseen.
  set_source_files_properties(
    base/parallel.cpp TARGET_DIRECTORY facetier_core
    PROPERTIES COMPILE_OPTIONS "-fno-sanitize=thread;-DFACETIER_THREAD_SANITIZER" SKIP_PRECOMPILE_HEADERS ON)
endif()

# A plugin fits only the headers that it was compiled against, so their fingerprint is its version.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${plugin_headers})
foreach(header IN LISTS plugin_headers)
  file(READ "${header}" text)
  string(SHA256 interface "${interface}${text}")
endforeach()
string(SUBSTRING ${interface} 0 8 interface)
set(version_header "${CMAKE_CURRENT_BINARY_DIR}/generated/core/annotation/plugin_version.h")
configure_file(annotation/plugin_version.h.in "${version_header}" @ONLY)
set_source_files_properties(annotation/plugin_loader.cpp TARGET_DIRECTORY facetier_core
    PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}/generated")
install(FILES "${version_header}" DESTINATION include/facetier/core/annotation)
# Otherwise a plugin that is compiled for AVX would lay out and free Eigen's types differently.
target_compile_definitions(facetier_core INTERFACE $<INSTALL_INTERFACE:EIGEN_MAX_ALIGN_BYTES=16>)
