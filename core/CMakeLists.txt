facetier_add_library(core)
target_link_libraries(
  facetier_core
  PUBLIC facetier::models fmt::fmt opencv_core
  PRIVATE opencv_imgproc PkgConfig::FFmpeg TBB::tbb external::xxhash ${CMAKE_DL_LIBS})
set_source_files_properties(
  base/installation.cpp PROPERTIES COMPILE_DEFINITIONS
  "FACETIER_VERSION=\"${PROJECT_VERSION}\";FACETIER_PROGRAM=\"facetier${CMAKE_EXECUTABLE_SUFFIX}\"")
