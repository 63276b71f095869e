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

# The one library, which the command, the Python module and plugins share. Plugins know it as
# facetier::core. tests/python/test_layers.py keeps its folders to what each may use.
set(sources)
foreach(folder models core annotators mouthing formats analysis preview corpus commands)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
  list(APPEND sources ${found})
endforeach()
file(GLOB_RECURSE plugin_headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/core/*.h"
     "${PROJECT_SOURCE_DIR}/models/*.h")

add_library(facetier_core SHARED ${sources})
add_library(facetier::core ALIAS facetier_core)
facetier_configure(facetier_core)
set_target_properties(facetier_core PROPERTIES EXPORT_NAME core DEFINE_SYMBOL ""
                                               WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_sources(facetier_core PUBLIC FILE_SET HEADERS BASE_DIRS "${PROJECT_SOURCE_DIR}" FILES
                                    ${plugin_headers})
target_compile_features(facetier_core PUBLIC cxx_std_20)
target_link_libraries(
  facetier_core
  PUBLIC Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json opencv_core
  PRIVATE ${CMAKE_DL_LIBS} dlib::dlib external::onnxruntime external::svm external::utf8proc
          external::xxhash hwy::hwy opencv_imgproc PkgConfig::FFmpeg TBB::tbb Threads::Threads
          tomlplusplus::tomlplusplus XercesC::XercesC ZLIB::ZLIB zstd::libzstd)
if(LINUX)
  # A missing symbol fails here, as it does on other systems.
  target_link_options(facetier_core PRIVATE LINKER:--no-undefined)
endif()
install(TARGETS facetier_core EXPORT facetier FILE_SET HEADERS DESTINATION include/facetier)
