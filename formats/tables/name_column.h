#pragma once

#include <map>

#include "formats/tables/table_reader.h"

namespace facetier {

/// Reads names that rows are grouped by, where a slip in typing one would split a group unnoticed.
class NameColumn {
 public:
  /// Throws if the name differs from an earlier one only in case, width, spaces or a final stop.
  std::string read(const TableReader& table, size_t column);

 private:
  std::map<std::string, std::string> spellings_;
};

}  // namespace facetier
