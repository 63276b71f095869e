find_package(CLI11 REQUIRED CONFIG)
find_package(indicators REQUIRED CONFIG)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(facetier ${sources})
facetier_configure(facetier)
target_link_libraries(facetier PRIVATE facetier::core CLI11::CLI11 indicators::indicators)
add_dependencies(facetier facetier_model_files)
install(TARGETS facetier)
