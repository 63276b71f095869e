facetier_add_library(preview)
target_link_libraries(
  facetier_preview
  PUBLIC facetier::core
  PRIVATE opencv_imgproc TBB::tbb)
