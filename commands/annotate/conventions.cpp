#include "commands/annotate/conventions.h"

#include <fmt/ranges.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "corpus/cameras.h"
#include "formats/eaf/curves.h"
#include "formats/eaf/eaf_editor.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {
namespace {

/// "{signer} brows" gives "brows".
std::string without_signer(std::string name) {
  constexpr std::string_view kJoints = " @_-.:()[]";
  const size_t field = name.find(kSignerField);
  if (field == std::string::npos) return name;
  name.erase(field, kSignerField.size());
  name.erase(0, name.find_first_not_of(kJoints));
  return name.erase(name.find_last_not_of(kJoints) + 1);
}

/// Whether a name is a pattern with some signer in it.
bool fits(const std::string& name, const std::string& pattern) {
  const size_t field = pattern.find(kSignerField);
  return name.starts_with(pattern.substr(0, field)) &&
         name.ends_with(pattern.substr(field + kSignerField.size()));
}

std::string with_field(const std::string& name) {
  return name.find(kSignerField) == std::string::npos ? fmt::format("{}@{}", name, kSignerField)
                                                      : name;
}

}  // namespace

Conventions::Conventions(const AnnotatorSet& annotators, Settings settings,
                         std::map<std::string, std::string> participants,
                         std::filesystem::path template_file)
    : settings_(std::move(settings)),
      participants_(std::move(participants)),
      template_file_(std::move(template_file)),
      tiers_(settings_.chosen_tiers(annotators)),
      signals_(annotators.signals()) {
  for (auto& [signer, name] : participants_) name = checked_name(name);
  std::set<std::string> names;
  for (const TierInfo& tier : tiers_) {
    const std::string name = without_signer(settings_.tier_name(tier.id));
    if (!names.insert(name).second)
      throw UsageError("the settings give two tiers the name '{}'", name);
  }
  if (!template_file_.empty()) read_template();
}

void Conventions::read_template() {
  const xml::Document etf = load_editable_eaf(template_file_);
  if (std::ranges::any_of(read_tiers(etf), [](const Tier& tier) { return !tier.events.empty(); }))
    throw UsageError(
        "{} holds annotations; make a template of it with ELAN's File > Save as Template",
        utf8(template_file_));
  template_types_ = TierType::read_all(etf.root());
  std::vector<std::string> names;
  for (const xml::Element& tier : etf.root().children("TIER")) {
    const auto type = template_types_.find(tier.attribute("LINGUISTIC_TYPE_REF"));
    if (type != template_types_.end())
      template_tiers_[names.emplace_back(tier.attribute("TIER_ID"))] = type->second;
  }
  for (const TierInfo& tier : tiers_) {
    const std::string name = settings_.tier_name(tier.id);
    if (const TierType* type = template_type(tier, name)) require_fit(tier, *type);
    else if (name != tier.id)
      throw UsageError("{} has no tier or type '{}'{}", utf8(template_file_), name,
                       suggestion(name, names));
  }
}

const TierType* Conventions::template_type(const TierInfo& tier, const std::string& name) const {
  const std::string pattern = settings_.tier_name(tier.id);
  for (const std::string& key : {name, pattern}) {
    if (template_tiers_.contains(key)) return &template_tiers_.at(key);
  }
  for (const auto& [other, type] : template_tiers_) {
    if (fits(other, with_field(pattern))) return &type;
  }
  const auto type = template_types_.find(without_signer(pattern));
  return type == template_types_.end() ? nullptr : &type->second;
}

void Conventions::require_fit(const TierInfo& tier, const TierType& type) const {
  if (type.dependent) {
    throw UsageError("{}: its type '{}' is for tiers with a parent, and {} has times of its own",
                     utf8(template_file_), type.id, tier.id);
  }
  std::vector<std::string> known(type.labels.size());
  std::ranges::transform(type.labels, known.begin(), &LabelInfo::value);
  for (const LabelInfo& label : tier.labels) {
    const std::string value = settings_.label_name(tier.id, label.value);
    if (type.allows(value)) continue;
    throw UsageError(
        "{}: its vocabulary '{}' has no label '{}'{} (rename '{}' under [labels.{}] in the "
        "settings)",
        utf8(template_file_), type.vocabulary, value, suggestion(value, known), label.value,
        tier.id);
  }
}

xml::Document Conventions::new_document() const {
  if (template_file_.empty()) return empty_eaf();
  xml::Document eaf = load_editable_eaf(template_file_);
  EafHeader(eaf).remove_links();
  return eaf;
}

void Conventions::choose(SignerAnnotations& signer, const std::filesystem::path& video) const {
  std::erase_if(signer.annotations.tiers, [&](const Tier& tier) {
    return std::ranges::count(tiers_, tier.id, &TierInfo::id) == 0;
  });
  const std::string id = lower_case(signer.name);
  for (const auto* names : {&settings_.participants, &participants_}) {
    for (const auto& [key, name] : *names) {
      if (lower_case(key) == id || (!video.empty() && names_video(key, video))) signer.name = name;
    }
  }
}

NamedTier Conventions::name_tier(const TierInfo& tier, const std::string& signer,
                                 bool alone) const {
  NamedTier named{.name = settings_.tier_name(tier.id), .participant = signer};
  if (!alone || !template_tiers_.contains(named.name)) {
    named.name = with_field(named.name);
    named.name.replace(named.name.find(kSignerField), kSignerField.size(), signer);
  }
  const TierType* type = template_type(tier, named.name);
  named.chosen_name = type != nullptr || settings_.tier_names.contains(tier.id);
  if (type != nullptr) {
    require_fit(tier, named.type = *type);
    return named;
  }
  std::vector<LabelInfo> labels;
  for (LabelInfo label : tier.vocabulary()) {
    label.value = settings_.label_name(tier.id, label.value);
    if (std::ranges::count(labels, label.value, &LabelInfo::value) == 0) labels.push_back(label);
  }
  named.type = TierType::own(tier, labels);
  return named;
}

void Conventions::name_tiers(Annotated& all) const {
  std::set<std::string> people;
  for (SignerAnnotations& signer : all.signers) {
    if (!people.insert(elan_word(signer.name)).second)
      throw UsageError("two signers are both named '{}'", signer.name);
    std::vector<Tier> renamed;
    for (const TierInfo& info : tiers_) {
      Tier& tier = renamed.emplace_back(signer.annotations.tier(info.id));
      tier.id = without_signer(settings_.tier_name(info.id));
      for (Event& event : tier.events) event.value = settings_.label_name(info.id, event.value);
      all.tiers.emplace_back(name_tier(info, signer.name, all.signers.size() == 1)).events =
          tier.events;
    }
    signer.annotations.tiers = std::move(renamed);
  }
}

std::vector<std::string> Conventions::unused_names(const Annotated& all) const {
  std::vector<std::string> warnings;
  for (const auto& [key, name] : participants_) {
    if (std::ranges::count(all.signers, name, &SignerAnnotations::name) == 0)
      warnings.push_back(fmt::format("nobody was named {}: '{}' is none of {} and their videos",
                                     name, key, fmt::join(all.signer_ids, ", ")));
  }
  if (!template_file_.empty() &&
      std::ranges::all_of(all.tiers, [](const NamedTier& tier) { return !tier.chosen_name; }))
    warnings.emplace_back(
        "no tier has a type from the template; give its names under [tiers] in the settings");
  return warnings;
}

}  // namespace facetier
