find_package(Eigen3 REQUIRED CONFIG)
find_package(OpenCV 4.8 REQUIRED CONFIG COMPONENTS core imgproc)
find_package(fmt REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED CONFIG)
find_package(TBB REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_package(hwy REQUIRED CONFIG)
find_package(zstd REQUIRED CONFIG)
find_package(tomlplusplus REQUIRED CONFIG)
find_package(XercesC REQUIRED)
find_package(ZLIB REQUIRED)
find_package(dlib REQUIRED CONFIG)

find_package(PkgConfig REQUIRED)
pkg_check_modules(FFmpeg REQUIRED IMPORTED_TARGET libavformat>=61 libavcodec libavdevice
                  libavfilter libavutil libswresample)

# For libraries that come with no CMake package, or with one that names the wrong folder.
function(facetier_find_library name header)
  find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${ARGN} REQUIRED)
  find_library(${name}_LIBRARY NAMES ${name} lib${name} REQUIRED)
  add_library(external::${name} UNKNOWN IMPORTED)
  set_target_properties(
    external::${name} PROPERTIES IMPORTED_LOCATION "${${name}_LIBRARY}"
                                 INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()

facetier_find_library(onnxruntime onnxruntime_cxx_api.h onnxruntime onnxruntime/core/session)
facetier_find_library(svm svm.h libsvm)
facetier_find_library(utf8proc utf8proc.h)
facetier_find_library(xxhash xxhash.h)
