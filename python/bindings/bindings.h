#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "commands/command.h"
#include "core/base/text.h"
#include "core/timeline/tier.h"

namespace facetier {
struct AnnotateOptions;
}

namespace facetier::python {

namespace nb = nanobind;

void bind_commands(nb::module_& module);
void bind_corpus(nb::module_& module);
void bind_results(nb::module_& module);

/// Gives a command's options the values of these keywords. None leaves the default.
void set_options(const Command& command, const nb::dict& keywords);
/// The same for the options of `annotate`.
AnnotateOptions annotate_options(const nb::dict& keywords);
/// An option's keyword, type, default and help, from which its part of a signature is made.
nb::dict describe(const Option& option);

/// Does work on a thread of its own, without the GIL. Meanwhile this thread sees Ctrl-C and calls
/// `progress`, so a progress bar needs no lock. What either of them raises cancels the work.
void run_interruptibly(const nb::object& progress,
                       const std::function<void(const Progress&)>& work);

/// From a facetier.Annotator. It must be released with the GIL held.
std::shared_ptr<const Annotator> make_annotator(nb::handle declaration);

/// From a facetier.Event.
Event event_from(nb::handle event);
nb::tuple fields_of(const Report& report);

/// A name from an old disk may not be UTF-8.
inline nb::str text_of(std::string_view text) {
  const std::string valid = valid_utf8(text);
  return nb::str(valid.data(), valid.size());
}

/// An array that owns the values. By default it has one axis.
template <class Number>
nb::object array_of(std::vector<Number> values, std::vector<size_t> shape = {}) {
  using Values = std::vector<Number>;
  if (shape.empty()) shape = {values.size()};
  auto* owned = new Values(std::move(values));
  const nb::capsule owner(owned, [](void* data) noexcept { delete static_cast<Values*>(data); });
  return nb::cast(nb::ndarray<nb::numpy, Number>(owned->data(), shape.size(), shape.data(), owner));
}

inline nb::object times_of(const Timeline& timeline) {
  std::vector<Milliseconds> times(timeline.size());
  for (size_t frame = 0; frame < times.size(); ++frame) times[frame] = timeline.start(frame);
  return array_of(std::move(times));
}

}  // namespace facetier::python
