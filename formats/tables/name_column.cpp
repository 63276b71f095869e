#include "formats/tables/name_column.h"

#include "core/base/text.h"

namespace facetier {
namespace {

std::string skeleton(std::string_view name) {
  std::string plain;
  while (!name.empty()) {
    size_t length = 1;
    if (name.size() > 2 && (name.starts_with("\xEF\xBC") || name.starts_with("\xEF\xBD"))) {
      // U+FF01 to U+FF5E are ASCII as an East Asian keyboard types it.
      plain += static_cast<char>(' ' + ((name[1] & 1) << 6) + (name[2] & 0x3F));
      length = 3;
    } else if (name.starts_with("\xC2\xA0")) {
      length = 2;
    } else if (name[0] != ' ') {
      plain += name[0];
    }
    name.remove_prefix(length);
  }
  return lower_case(plain.erase(plain.find_last_not_of('.') + 1));
}

}  // namespace

const std::string& NameColumn::read(const TableReader& table, size_t column) {
  const std::string& name = table.text(column);
  const std::string& first = spellings_.try_emplace(skeleton(name), name).first->second;
  if (name != first) {
    throw table.error(fmt::format("'{}' in column {} is '{}' in an earlier row; spell them alike",
                                  name, table.header()[column], first));
  }
  return name;
}

}  // namespace facetier
