option(FACETIER_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

# Nearly every source includes these, and parsing them is half of the build's time.
add_library(facetier_precompiled OBJECT "${CMAKE_CURRENT_LIST_DIR}/precompiled.cpp")
target_link_libraries(facetier_precompiled PRIVATE Eigen3::Eigen fmt::fmt opencv_core)
target_precompile_headers(
  facetier_precompiled PRIVATE <algorithm> <filesystem> <fstream> <functional> <map> <optional> <set>
  <span> <Eigen/Geometry> <fmt/format.h> <nlohmann/json.hpp> <opencv2/core.hpp>)

# The settings that all of the project's own code is compiled with.
function(facetier_configure target)
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR
                                             ${FACETIER_WARNINGS_AS_ERRORS})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 /bigobj)
    target_compile_definitions(${target} PRIVATE NOMINMAX)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers
                                             -fno-math-errno -fno-semantic-interposition)
  endif()
  if(NOT target STREQUAL facetier_precompiled AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM facetier_precompiled)
  endif()
endfunction()

facetier_configure(facetier_precompiled)

# Makes facetier::NAME from every source in the current folder and below it. It is shared, so that
# the command, the Python module and plugins all use one copy.
function(facetier_add_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
  set(target facetier_${name})
  add_library(${target} SHARED ${sources})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} DEFINE_SYMBOL ""
                                             WINDOWS_EXPORT_ALL_SYMBOLS ON)
  if(LINUX)
    # A folder that uses one which it does not link fails here, as it does on other systems.
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
  endif()
  add_library(facetier::${name} ALIAS ${target})
  target_sources(${target} PUBLIC FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}" FILES ${headers})
  target_compile_features(${target} PUBLIC cxx_std_20)
  facetier_configure(${target})
  install(TARGETS ${target} EXPORT facetier FILE_SET HEADERS DESTINATION include/facetier)
endfunction()
