# find_package(facetier) gives facetier::core, for plugins.
include(CMakeFindDependencyMacro)
find_dependency(Eigen3 CONFIG)
find_dependency(OpenCV CONFIG COMPONENTS core)
find_dependency(fmt CONFIG)
find_dependency(nlohmann_json CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/facetier-targets.cmake")
