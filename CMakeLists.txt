cmake_minimum_required(VERSION 3.28)
project(
  facetier
  VERSION 0.4.0
  DESCRIPTION "Annotates the head and face in sign-language video as ELAN tiers"
  LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# With the same flag for programs as for libraries, one precompiled header serves both.
set(CMAKE_CXX_COMPILE_OPTIONS_PIE ${CMAKE_CXX_COMPILE_OPTIONS_PIC})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_INSTALL_LIBDIR lib)
if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()
set(CMAKE_INSTALL_RPATH "${origin}/../lib")
if(SKBUILD)
  # From a wheel's bin or lib folder to the libraries of the environment that it is installed in.
  list(APPEND CMAKE_INSTALL_RPATH "${origin}/../../../..")
endif()
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Every way of building gets the level that is tested and timed.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

option(BUILD_TESTING "Build the tests" ON)
option(FACETIER_PYTHON "Build the Python module" ON)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(models)
add_subdirectory(core)
add_subdirectory(annotators)
add_subdirectory(preview)
add_subdirectory(cli)
if(FACETIER_PYTHON)
  add_subdirectory(python)
endif()
include(cmake/package.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
