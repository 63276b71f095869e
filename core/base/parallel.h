#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <vector>

namespace facetier {

// All of facetier's work is shared out here. What a piece of work throws stops the rest, and
// reaches the caller.

/// Runs `work` with at most `threads` threads at its service; 0 means one for each core.
void with_threads(int threads, const std::function<void()>& work);

/// How many the calling work has.
int thread_count();

/// In no set order.
void for_each_index(size_t count, const std::function<void(size_t)>& work);

/// How a stage of a pipeline takes its items.
enum class Flow : std::uint8_t { kInOrder, kSideBySide };

template <class Item>
struct Stage {
  Flow flow;
  std::function<void(Item&)> work;
};

/// `run_pipeline` for items of any type. `take` gives null at the end.
void run_erased_pipeline(size_t most_in_work, const std::function<std::shared_ptr<void>()>& take,
                         std::span<const Stage<void* const>> stages);

/// Passes items through stages, until `take` returns false instead of filling in a new one. A
/// thread that waits within a stage starts no other item, so the memory in use has a bound.
template <class Item>
void run_pipeline(size_t most_in_work, const std::function<bool(Item&)>& take,
                  std::initializer_list<Stage<Item>> stages) {
  std::vector<Stage<void* const>> erased;
  for (const Stage<Item>& stage : stages)
    erased.push_back({stage.flow, [&stage](void* item) { stage.work(*static_cast<Item*>(item)); }});
  const auto take_erased = [&] {
    auto item = std::make_shared<Item>();
    return take(*item) ? item : nullptr;
  };
  run_erased_pipeline(most_in_work, take_erased, erased);
}

}  // namespace facetier
