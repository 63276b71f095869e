# find_package(facetier) gives facetier::core for plugins, and facetier::app for whole commands.
include(CMakeFindDependencyMacro)
find_dependency(Eigen3 CONFIG)
find_dependency(OpenCV CONFIG COMPONENTS core)
find_dependency(fmt CONFIG)
find_dependency(nlohmann_json CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/facetier-targets.cmake")
