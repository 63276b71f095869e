#include "formats/settings/settings.h"

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "formats/escape.h"

namespace facetier {
namespace {

constexpr int kVersion = 1;
/// The parser recurses for each dot in a key.
constexpr size_t kLongestLine = 2000;

template <class Items, class Name>
std::vector<std::string> names_of(const Items& items, Name name) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), name);
  return names;
}

std::vector<std::string> annotator_ids(const AnnotatorSet& annotators) {
  return names_of(annotators.entries(),
                  [](const auto& entry) { return entry.annotator->info().id; });
}

void require_known(std::string_view kind, std::string_view name,
                   const std::vector<std::string>& known) {
  if (std::ranges::count(known, name) == 0)
    throw UsageError("there is no {} '{}'{}", kind, name, suggestion(name, known));
}

std::string in_quotes(std::string_view text) {
  return '"' + replaced(text, {{'"', R"(\")"}, {'\\', R"(\\)"}}) + '"';
}

class Reader {
 public:
  explicit Reader(AnnotatorSet& annotators) : annotators_(annotators), tiers_(annotators.tiers()) {}

  void read(const std::string& text) {
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
      end = std::min(text.find('\n', start), text.size());
      ++line;
      if (end - start > kLongestLine)
        throw UsageError("it is longer than the limit of {} bytes", kLongestLine);
    }
    const toml::table root = toml::parse(text);
    if (const toml::node* version = root.get("version");
        version != nullptr && version->value<int>() != kVersion) {
      line = version->source().begin.line;
      throw UsageError(
          "{}this facetier reads settings of version {}",
          version->value<int>() > kVersion ? "it was written by a newer facetier; " : "", kVersion);
    }
    for_each(root, [&](const std::string& key, const toml::node& value) {
      static const std::vector<std::string> known{"version", "annotators", "parameters",
                                                  "tiers",   "labels",     "participants"};
      require_known("key", key, known);
      if (key == "annotators") read_annotators(value);
      if (key == "parameters") read_parameters(value);
      if (key == "tiers") read_tiers(value);
      if (key == "labels") read_labels(value);
      if (key == "participants") read_participants(value);
    });
  }

  Settings settings;
  /// Of what is being read.
  size_t line = 0;

 private:
  using Visit = std::function<void(const std::string&, const toml::node&)>;

  void for_each(const toml::node& table, const Visit& visit) {
    if (!table.is_table()) throw UsageError("this must be a [section] with keys under it");
    for (const auto& [key, value] : *table.as_table()) {
      line = key.source().begin.line;
      visit(std::string(key.str()), value);
    }
  }

  static std::string name_in(const toml::node& value) {
    if (!value.is_string()) throw UsageError("a name must be in quotation marks");
    return checked_name(value.as_string()->get());
  }

  [[nodiscard]] const TierInfo& tier(const std::string& id) const {
    require_known("tier", id, names_of(tiers_, &TierInfo::id));
    return *std::ranges::find(tiers_, id, &TierInfo::id);
  }

  void read_annotators(const toml::node& list) {
    if (!list.is_array() || list.as_array()->empty())
      throw UsageError(R"(annotators must be a list of at least one, as in ["brows", "eyes"])");
    for (const toml::node& item : *list.as_array()) settings.annotators.push_back(name_in(item));
    static_cast<void>(settings.chosen_tiers(annotators_));
  }

  void read_parameters(const toml::node& section) {
    for_each(section, [&](const std::string& annotator, const toml::node& parameters) {
      require_known("annotator", annotator, annotator_ids(annotators_));
      for_each(parameters, [&](const std::string& id, const toml::node& value) {
        const std::optional<double> number =
            value.is_number() ? value.value<double>() : std::nullopt;
        if (!number) throw UsageError("{} must be a number, without quotation marks", id);
        annotators_.set_parameter(annotator + '.' + id, *number);
      });
    });
  }

  void read_tiers(const toml::node& section) {
    for_each(section, [&](const std::string& id, const toml::node& value) {
      const std::string name = name_in(value);
      if (name.find('{') != name.find(kSignerField) || std::ranges::count(name, '{') > 1)
        throw UsageError("a tier's name can hold {} once, and nothing else in braces",
                         kSignerField);
      if (name != tier(id).id) settings.tier_names[id] = name;
    });
  }

  void read_labels(const toml::node& section) {
    for_each(section, [&](const std::string& id, const toml::node& labels) {
      const std::vector<std::string> known = names_of(tier(id).vocabulary(), &LabelInfo::value);
      for_each(labels, [&](const std::string& label, const toml::node& value) {
        require_known(id + " label", label, known);
        settings.label_names[id][label] = name_in(value);
      });
    });
  }

  void read_participants(const toml::node& section) {
    for_each(section, [&](const std::string& signer, const toml::node& value) {
      settings.participants[checked_name(signer)] = name_in(value);
    });
  }

  AnnotatorSet& annotators_;
  std::vector<TierInfo> tiers_;
};

}  // namespace

std::string checked_name(std::string_view name) {
  name = trimmed(name);
  if (name.empty()) throw UsageError("a name cannot be blank");
  if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; }))
    throw UsageError("a name cannot hold a tab, a line break or another control character");
  return composed(name);
}

std::string without_signer(std::string name) {
  constexpr std::string_view kJoints = " @_-.:()[]";
  const size_t field = name.find(kSignerField);
  if (field == std::string::npos) return name;
  name.erase(field, kSignerField.size());
  name.erase(0, name.find_first_not_of(kJoints));
  return name.erase(name.find_last_not_of(kJoints) + 1);
}

Settings Settings::load(const std::filesystem::path& file, AnnotatorSet& annotators) {
  Reader reader(annotators);
  try {
    reader.read(read_file(file, 1));
  } catch (const toml::parse_error& error) {
    throw UsageError("{}: line {}: is not TOML in UTF-8 ({})", utf8(file),
                     error.source().begin.line, error.description());
  } catch (const UsageError& error) {
    throw UsageError("{}: line {}: {}", utf8(file), reader.line, error.what());
  }
  return reader.settings;
}

std::vector<TierInfo> Settings::chosen_tiers(const AnnotatorSet& all) const {
  std::vector<std::string> known = annotator_ids(all);
  std::vector<TierInfo> chosen;
  for (const AnnotatorSet::Entry& entry : all.entries()) {
    const AnnotatorInfo& info = entry.annotator->info();
    for (const TierInfo& tier : info.tiers) {
      if (tier.id != info.id) known.push_back(tier.id);
      if (annotators.empty() || std::ranges::count(annotators, info.id) > 0 ||
          std::ranges::count(annotators, tier.id) > 0)
        chosen.push_back(tier);
    }
  }
  for (const std::string& name : annotators) require_known("annotator", name, known);
  return chosen;
}

std::string Settings::tier_name(const std::string& tier) const {
  return tier_names.contains(tier) ? tier_names.at(tier) : tier;
}

std::string Settings::tier_name(const std::string& tier, std::string_view signer) const {
  std::string name = tier_name(tier);
  const size_t field = name.find(kSignerField);
  if (field == std::string::npos) return fmt::format("{}@{}", name, signer);
  return name.replace(field, kSignerField.size(), signer);
}

void Settings::rename(const std::string& tier, Event& event) const {
  if (std::string word = label_name(tier, event.value); word != event.value)
    event.meaning = std::exchange(event.value, std::move(word));
}

std::string Settings::label_name(const std::string& tier, const std::string& label) const {
  const auto labels = label_names.find(tier);
  return labels != label_names.end() && labels->second.contains(label) ? labels->second.at(label)
                                                                       : label;
}

std::string Settings::text(const AnnotatorSet& all) const {
  std::string text = fmt::format(
      "# Settings for `facetier annotate --settings FILE`. Any key can be left out.\n"
      "version = {}\n\n# Whose tiers to write. The name of a single tier can stand here too.\n"
      "annotators = [{}]\n\n[participants]\n"
      "# Names for the signers, by number or by video, as in S1 = \"Anna\" or \"left.mp4\" = "
      "\"Anna\".\n",
      kVersion,
      fmt::join(names_of(annotators.empty() ? annotator_ids(all) : annotators, in_quotes), ", "));
  for (const auto& [signer, name] : participants)
    text += fmt::format("{} = {}\n", in_quotes(signer), in_quotes(name));

  text += fmt::format(
      "\n[tiers]\n# Your names for the tiers. @ and the signer are added, unless the name holds "
      "{}.\n",
      kSignerField);
  const auto line = [&](const std::string& key, const std::string& value,
                        const std::string& comment) {
    text += fmt::format("{} = {}  # {}\n", key, value, comment);
  };
  // A trained model may bring names with any letters.
  const auto key = [](const std::string& name) {
    return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos
               ? name
               : in_quotes(name);
  };
  for (const TierInfo& tier : all.tiers())
    line(key(tier.id), in_quotes(tier_name(tier.id)), tier.description);
  for (const auto& [annotator, parameters] : all.entries()) {
    const AnnotatorInfo& info = annotator->info();
    if (!info.parameters.empty())
      text += fmt::format("\n# {}\n[parameters.{}]\n", info.description, key(info.id));
    for (const ParameterInfo& parameter : info.parameters) {
      line(key(parameter.id), fmt::to_string(parameters.values.at(parameter.id)),
           fmt::format("{}; {} to {}{}{}", parameter.description, parameter.lowest,
                       parameter.highest, parameter.unit.empty() ? "" : " ", parameter.unit));
    }
    for (const TierInfo& tier : info.tiers) {
      text += fmt::format("\n[labels.{}]\n", key(tier.id));
      for (const LabelInfo& label : tier.vocabulary())
        line(key(label.value), in_quotes(label_name(tier.id, label.value)), label.description);
    }
  }
  return text;
}

}  // namespace facetier
