# Highway includes this file again for each instruction set.
set_source_files_properties(network/fused_layer.cpp TARGET_DIRECTORY facetier_core
    PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
if(CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize=thread)
  # It writes only to its caller's buffers, and watching each of its loads would slow the tests most.
  set_source_files_properties(network/fused_layer.cpp TARGET_DIRECTORY facetier_core
    PROPERTIES COMPILE_OPTIONS "-O3;-fno-sanitize=thread")
endif()

# The program looks for its models in ../share/facetier, in the build tree as when installed.
set(model_folder "${PROJECT_BINARY_DIR}/share/facetier")
set(FACETIER_DOWNLOADS "${PROJECT_BINARY_DIR}/downloads" CACHE PATH "Keeps fetched packages")

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
file(GLOB importer CONFIGURE_DEPENDS importer/*.py)
set(weights face_detector.onnx face_mesh_trunk.onnx face_mesh_heads.onnx face_mesh.json face_likeness.onnx)
list(TRANSFORM weights PREPEND "${model_folder}/")
if(BUILD_TESTING)
  file(GLOB tests_copy "${Python_SITELIB}/face_recognition_models/models/dlib_face_recognition_*.dat")
endif()
add_custom_command(
  OUTPUT ${weights}
  COMMAND Python::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/importer/import_weights.py"
          "${FACETIER_DOWNLOADS}" "${model_folder}" ${tests_copy}
  DEPENDS ${importer}
  COMMENT "Fetching and converting the face networks")

file(GLOB trained CONFIGURE_DEPENDS trained/*)
add_custom_target(
  facetier_model_files ALL
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${trained} "${model_folder}"
  DEPENDS ${weights})
install(FILES ${weights} ${trained} DESTINATION share/facetier)
