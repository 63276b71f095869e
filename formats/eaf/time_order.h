#pragma once

#include <map>
#include <unordered_map>

#include "core/timeline/timeline.h"
#include "formats/xml/xml.h"

namespace facetier {

/// Adds and removes an EAF's time slots, and leaves the others in their order.
class TimeOrder {
 public:
  /// From a document's root.
  explicit TimeOrder(const xml::Element& root);

  /// None if the slot is unaligned or missing.
  [[nodiscard]] std::optional<Milliseconds> time(const std::string& id) const;
  /// A new slot for one annotation's use. Gives its id.
  std::string add(Milliseconds time);
  /// Ends one annotation's use of an aligned slot, which is removed if that was the last.
  void release(const std::string& id);

 private:
  using ByTime = std::multimap<Milliseconds, xml::Element>;
  struct Slot {
    ByTime::iterator place;
    size_t uses = 0;
  };

  xml::Element element_;
  ByTime aligned_;
  std::unordered_map<std::string, Slot> slots_;
  std::uint64_t last_ = 0;
};

}  // namespace facetier
