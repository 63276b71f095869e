cmake_minimum_required(VERSION 3.28)
project(teeth LANGUAGES CXX)

find_package(facetier REQUIRED CONFIG)

add_library(teeth MODULE teeth.cpp)
set_target_properties(teeth PROPERTIES PREFIX "")
target_link_libraries(teeth PRIVATE facetier::core)
