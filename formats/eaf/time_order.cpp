#include "formats/eaf/time_order.h"

#include "formats/eaf/structure.h"

namespace facetier {

TimeOrder::TimeOrder(const xml::Element& root) : element_(section(root, "TIME_ORDER")) {
  for (const xml::Element& slot : element_.children("TIME_SLOT")) {
    const std::string id = slot.attribute("TIME_SLOT_ID");
    last_ = std::max(last_, serial(id, "ts"));
    if (const auto time = slot_time(slot)) slots_[id] = {aligned_.emplace(*time, slot)};
  }
  for (const xml::Element& tier : root.children("TIER")) {
    for (const xml::Element& annotation : annotations_of(tier)) {
      for (const char* end : {"TIME_SLOT_REF1", "TIME_SLOT_REF2"}) {
        const std::string id = annotation.attribute(end);
        // A reference to a missing slot must not come to mean a new one.
        last_ = std::max(last_, serial(id, "ts"));
        if (const auto slot = slots_.find(id); slot != slots_.end()) ++slot->second.uses;
      }
    }
  }
}

std::optional<Milliseconds> TimeOrder::time(const std::string& id) const {
  const auto slot = slots_.find(id);
  return slot == slots_.end() ? std::nullopt : std::optional(slot->second.place->first);
}

std::string TimeOrder::add(Milliseconds time) {
  std::string id = "ts" + std::to_string(++last_);
  const std::string value = std::to_string(time);
  const xml::Attributes attributes{{"TIME_SLOT_ID", id}, {"TIME_VALUE", value}};
  // ELAN sorts aligned slots by time and unaligned ones by place, so the two must agree.
  const auto later = aligned_.upper_bound(time);
  const xml::Element slot = later == aligned_.end()
                                ? element_.append("TIME_SLOT", attributes)
                                : later->second.insert_before("TIME_SLOT", attributes);
  slots_[id] = {aligned_.emplace_hint(later, time, slot), 1};
  return id;
}

void TimeOrder::release(const std::string& id) {
  const auto slot = slots_.find(id);
  if (slot == slots_.end() || --slot->second.uses > 0) return;
  slot->second.place->second.remove();
  aligned_.erase(slot->second.place);
  slots_.erase(slot);
}

}  // namespace facetier
