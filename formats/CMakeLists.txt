facetier_add_library(formats)
target_link_libraries(
  facetier_formats
  PUBLIC facetier::core
  PRIVATE XercesC::XercesC zstd::libzstd ZLIB::ZLIB tomlplusplus::tomlplusplus)
