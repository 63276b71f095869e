facetier_add_library(app)
target_link_libraries(
  facetier_app
  PUBLIC facetier::annotators facetier::formats facetier::analysis facetier::preview
  PRIVATE  Threads::Threads)
