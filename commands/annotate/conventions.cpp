#include "commands/annotate/conventions.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "formats/eaf/curves.h"
#include "formats/eaf/eaf_editor.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {
namespace {

/// Whether a name is a pattern with some signer in it.
bool fits(const std::string& name, const std::string& pattern) {
  const size_t field = pattern.find(kSignerField);
  return name.starts_with(pattern.substr(0, field)) &&
         name.ends_with(pattern.substr(field + kSignerField.size()));
}

}  // namespace

Conventions::Conventions(const Analyser& analyser, std::vector<std::string> only,
                         std::filesystem::path template_file)
    : settings_(analyser.settings()), template_file_(std::move(template_file)) {
  if (!only.empty()) settings_.annotators = std::move(only);
  tiers_ = settings_.chosen_tiers(analyser.annotators());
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
    if (fits(other, settings_.tier_name(tier.id, kSignerField))) return &type;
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

NamedTier Conventions::name_tier(const TierInfo& tier, const std::string& signer,
                                 bool alone) const {
  NamedTier named{.name = settings_.tier_name(tier.id), .participant = signer};
  if (!alone || !template_tiers_.contains(named.name))
    named.name = settings_.tier_name(tier.id, signer);
  std::vector<LabelInfo> labels;
  for (LabelInfo label : tier.vocabulary()) {
    const std::string meaning =
        std::exchange(label.value, settings_.label_name(tier.id, label.value));
    if (std::ranges::count(labels, label.value, &LabelInfo::value) > 0) continue;
    labels.push_back(label);
    named.record.words.push_back({label.value, meaning});
  }
  const TierType* type = template_type(tier, named.name);
  named.chosen_name = type != nullptr || settings_.tier_names.contains(tier.id);
  if (type != nullptr) require_fit(tier, *type);
  named.type = type != nullptr ? *type : TierType::own(tier, labels);
  return named;
}

void Conventions::name_tiers(Annotated& all, std::vector<std::string>& warnings) const {
  std::set<std::string> people;
  for (size_t i = 0; i < all.signers.size(); ++i) {
    SignerAnnotations& signer = all.signers[i];
    SignalSource& source = all.run.signers[i];
    if (!people.insert(folded(elan_word(signer.name))).second)
      throw UsageError("two signers are both named '{}'", signer.name);
    std::vector<Tier> renamed;
    source.tiers.clear();
    for (const TierInfo& info : all.kinds) {
      const auto found = std::ranges::find(signer.annotations.tiers, info.id, &Tier::id);
      if (found == signer.annotations.tiers.end()) continue;
      Tier& tier =
          renamed.emplace_back(Tier{without_signer(settings_.tier_name(info.id)), found->events});
      for (Event& event : tier.events) settings_.rename(info.id, event);
      source.tiers.emplace_back(info.id, tier.id);

      NamedTier& named =
          all.tiers.emplace_back(name_tier(info, signer.name, all.signers.size() == 1));
      named.events = tier.events;
      named.analysed = all.analysed;
      named.record = {info.id,       source.place,
                      source.link,   source.video.fingerprint,
                      source.origin, std::move(named.record.words)};
      for (const TierRecord::Word& word : named.record.words) {
        if (word.value != word.meaning) all.run.meanings[info.id + ' ' + word.value] = word.meaning;
      }
    }
    signer.annotations.tiers = std::move(renamed);
  }
  if (!template_file_.empty() && std::ranges::none_of(all.tiers, &NamedTier::chosen_name))
    warnings.emplace_back(
        "no tier has a type from the template; give its names under [tiers] in the settings");
}

}  // namespace facetier
