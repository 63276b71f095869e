facetier_add_library(analysis)
target_link_libraries(facetier_analysis PUBLIC facetier::core)
