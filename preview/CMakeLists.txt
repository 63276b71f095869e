facetier_add_library(preview)
target_link_libraries(
  facetier_preview
  PUBLIC facetier::core
  PRIVATE opencv_imgproc)

# The review page is built into the program. Each {{NAME}} in page.html stands for that file.
set(parts page.html page.css data.js player.js timeline.js events.js controls.js)
set(page "{{page.html}}")
foreach(part IN LISTS parts)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS review/${part})
  file(READ review/${part} text)
  string(REPLACE "{{${part}}}" "${text}" page "${page}")
endforeach()
string(HEX "${page}" bytes)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
configure_file(review/page_template.cpp.in page_template.cpp @ONLY)
target_sources(facetier_preview PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/page_template.cpp")
