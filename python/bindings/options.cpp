#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>

#include "core/base/error.h"
#include "python/bindings/bindings.h"

namespace facetier::python {
namespace {

namespace fs = std::filesystem;

/// "-o,--output" gives "output", and "--same-signer" gives "same_signer".
std::string keyword_of(const Option& option) {
  const size_t dashes = option.names.rfind("--");
  std::string keyword =
      lower_case(option.names.substr(dashes == std::string::npos ? 0 : dashes + 2));
  std::ranges::replace(keyword, '-', '_');
  return keyword;
}

template <class Value>
constexpr std::string_view kTypeName = std::is_integral_v<Value> ? "int" : "float";
template <>
constexpr std::string_view kTypeName<bool> = "bool";
template <>
constexpr std::string_view kTypeName<std::string> = "str";
template <>
constexpr std::string_view kTypeName<fs::path> = "PathLike";
template <>
constexpr std::string_view kTypeName<std::optional<TimeSpan>> = "Span";

/// The type that an option's keyword takes, as Python writes it.
struct TypeName {
  template <class Value>
  std::string operator()(Value* /*value*/) const {
    return std::string(kTypeName<Value>);
  }
  template <class Value>
  std::string operator()(std::vector<Value>* /*values*/) const {
    return fmt::format("{0} | Iterable[{0}]", kTypeName<Value>);
  }
  std::string operator()(const Option::Pairs& /*take*/) const { return "Pairs"; }
  std::string operator()(const Option::Plugins& /*plugins*/) const { return "Plugins"; }
};

nb::object default_of(const Option& option) {
  const auto value_of = []<class Target>(const Target& target) -> nb::object {
    using Value = std::remove_pointer_t<Target>;
    if constexpr (std::is_same_v<Value, fs::path>) {
      if (!target->empty()) return text_of(utf8(*target));
    } else if constexpr (std::is_floating_point_v<Value>) {
      if (*target != 0) return nb::float_(text_of(fmt::to_string(*target)));
    } else if constexpr (std::is_arithmetic_v<Value>) {
      if (std::is_same_v<Value, bool> || *target != Value{}) return nb::cast(*target);
    }
    return nb::none();
  };
  return std::visit(value_of, option.target);
}

/// A list's items, or else the value alone.
nb::list items_of(nb::handle value) {
  if (!nb::isinstance<nb::str>(value) && nb::isinstance<nb::iterable>(value))
    return nb::list(value);
  nb::list items;
  items.append(value);
  return items;
}

struct Setter {
  const Option& option;
  nb::handle given;

  template <class Value>
  void operator()(Value* value) const {
    *value = nb::cast<Value>(given);
  }

  template <class Value>
  void operator()(std::vector<Value>* values) const {
    nb::list items = items_of(given);
    if (option.with_commas && nb::isinstance<nb::str>(given))
      items = nb::list(given.attr("split")(","));
    *values = nb::cast<std::vector<Value>>(items);
  }

  void operator()(std::optional<TimeSpan>* span) const {
    if (nb::isinstance<nb::str>(given)) {
      *span = parse_span(keyword_of(option), nb::cast<std::string>(given));
      return;
    }
    const auto [start, end] = nb::cast<std::pair<Milliseconds, Milliseconds>>(given);
    *span = parse_span(keyword_of(option), fmt::format("{}-{}", start, end));
  }

  void operator()(const Option::Pairs& take) const {
    const bool mapping = nb::hasattr(given, "items");
    for (const nb::handle item : items_of(given)) {
      const auto key = nb::cast<std::string>(item);
      if (mapping) take(key, given[item].is_none() ? "" : nb::str(nb::object(given[item])).c_str());
      else take_pair(take, key);
    }
  }

  void operator()(const Option::Plugins& plugins) const {
    for (const nb::handle item : items_of(given)) {
      if (fs::path file; nb::try_cast(item, file)) plugins.files->push_back(file);
      else if (nb::hasattr(item, "needs")) plugins.annotators->push_back(make_annotator(item));
      else throw nb::cast_error();
    }
  }
};

}  // namespace

void set_options(const Command& command, const nb::dict& keywords) {
  std::vector<std::string> known(command.options.size());
  std::ranges::transform(command.options, known.begin(), keyword_of);
  for (const auto [key, value] : keywords) {
    const auto keyword = nb::cast<std::string>(key);
    const auto place = std::ranges::find(known, keyword);
    if (place == known.end()) {
      throw nb::type_error(
          fmt::format("there is no option '{}'{}", keyword, suggestion(keyword, known)).c_str());
    }
    const Option& option = command.options[place - known.begin()];
    try {
      if (!value.is_none() || option.required) std::visit(Setter{option, value}, option.target);
    } catch (const nb::cast_error&) {
      throw nb::type_error(fmt::format("{} takes {}, not {}", keyword,
                                       std::visit(TypeName{}, option.target),
                                       nb::repr(value).c_str())
                               .c_str());
    }
  }
}

nb::dict describe(const Option& option) {
  nb::dict description;
  description["keyword"] = keyword_of(option);
  description["type"] = std::visit(TypeName{}, option.target);
  description["default"] = default_of(option);
  description["help"] = option.help;
  description["positional"] = option.positional();
  description["required"] = option.required;
  return description;
}

}  // namespace facetier::python
