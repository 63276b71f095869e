# Each NAME.cpp here defines `AnnotatorPtr make_NAME()`, and is built in by lying here.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  string(APPEND declarations "AnnotatorPtr make_${name}();\n")
  string(APPEND calls "make_${name}(), ")
endforeach()
configure_file(built_in.cpp.in built_in.cpp @ONLY)
target_sources(facetier_core PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/built_in.cpp")
