cmake_minimum_required(VERSION 3.28)
project(smile LANGUAGES CXX)

find_package(facetier REQUIRED CONFIG)

add_library(smile MODULE smile.cpp)
set_target_properties(smile PROPERTIES PREFIX "")
target_link_libraries(smile PRIVATE facetier::core)
