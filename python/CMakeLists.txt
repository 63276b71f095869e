find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 2 REQUIRED CONFIG)

# The package is put together here, so that it can be imported from the build tree.
set(package "${CMAKE_CURRENT_BINARY_DIR}/facetier")
file(GLOB bindings CONFIGURE_DEPENDS bindings/*.cpp)
nanobind_add_module(_core NOMINSIZE NOSTRIP PROTECT_STACK NB_SUPPRESS_WARNINGS ${bindings})
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY "$<1:${package}>" DEFINE_SYMBOL "")
facetier_configure(_core)
target_link_libraries(_core PRIVATE facetier::core Threads::Threads)

file(GLOB sources CONFIGURE_DEPENDS facetier/*.py facetier/py.typed)
add_custom_command(
  OUTPUT "${package}/commands.py" "${package}/_core.pyi"
  COMMAND "${CMAKE_COMMAND}" -E copy ${sources} "${package}"
  COMMAND Python::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/generate.py" "${package}"
  DEPENDS _core facetier_core generate.py ${sources}
  COMMENT "Making Python's functions from the commands")
add_custom_target(facetier_python ALL DEPENDS "${package}/commands.py")
add_dependencies(facetier_python facetier facetier_model_files)

set(FACETIER_PYTHON_DESTINATION "lib/python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR}/site-packages/facetier"
    CACHE STRING "Where the Python package goes, below the prefix")
cmake_path(RELATIVE_PATH CMAKE_INSTALL_LIBDIR BASE_DIRECTORY "${FACETIER_PYTHON_DESTINATION}"
           OUTPUT_VARIABLE libraries)
set_target_properties(_core PROPERTIES INSTALL_RPATH "${origin}/${libraries};${origin}/../../..")
install(TARGETS _core DESTINATION "${FACETIER_PYTHON_DESTINATION}")
install(FILES ${sources} "${package}/commands.py" "${package}/_core.pyi"
        DESTINATION "${FACETIER_PYTHON_DESTINATION}")
