#include "formats/tables/name_column.h"

#include "core/base/text.h"

namespace facetier {

std::string NameColumn::read(const TableReader& table, size_t column) {
  std::string name = composed(table.text(column));
  std::string skeleton = folded(name);
  std::erase(skeleton, ' ');
  skeleton.erase(skeleton.find_last_not_of('.') + 1);
  const std::string& first = spellings_.try_emplace(skeleton, name).first->second;
  if (name != first) {
    throw table.error(fmt::format("'{}' in column {} is '{}' in an earlier row; spell them alike",
                                  name, table.header()[column], first));
  }
  return name;
}

}  // namespace facetier
