#include "mouthing/mouthing_model.h"

#include <set>

#include "core/base/json.h"
#include "core/profile/lip_model.h"
#include "models/eigen_json.h"
#include "models/score_fusion.h"
#include "mouthing/cepstra.h"
#include "mouthing/lbp_top.h"

namespace facetier {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Weighting, sound_weight, naming, searching, word_cost,
                                   least_given, least_found, spread)

namespace {

constexpr JsonFormat kFormat{MouthingModel::kFormatName, 1};

Methods with_weight(const Eigen::VectorXf& weights) {
  Methods methods;
  for (Eigen::Index i = 0; i < weights.size(); ++i) methods[i] = weights[i] > 0;
  return methods;
}

bool is_valid(const Weighting& weighting) {
  const auto are_weights = [](const Eigen::VectorXf& weights, int count) {
    return weights.size() == count && weights.minCoeff() >= 0 && weights.maxCoeff() > 0;
  };
  return are_weights(weighting.naming, kMethodCount) &&
         are_weights(weighting.searching, kStreamCount) && weighting.spread > 0 &&
         weighting.sound_weight >= 0 && weighting.sound_weight <= 1 &&
         weighting.methods()[kSound] == (weighting.sound_weight > 0);
}

Weighting between(const Weighting& low, const Weighting& high, float sound_weight) {
  const float share = (sound_weight - low.sound_weight) / (high.sound_weight - low.sound_weight);
  return {sound_weight,
          (1 - share) * low.naming + share * high.naming,
          (1 - share) * low.searching + share * high.searching,
          std::lerp(low.word_cost, high.word_cost, share),
          std::lerp(low.least_given, high.least_given, share),
          std::lerp(low.least_found, high.least_found, share),
          std::lerp(low.spread, high.spread, share)};
}

bool fits_together(const MouthingModel& model) {
  const std::set<std::string, std::less<>> words(model.words.begin(), model.words.end());
  if (words.size() != model.words.size() || std::ssize(words) != model.hmms.words ||
      words.contains("") || std::ranges::any_of(words, is_unseen) ||
      model.hmms.streams.size() != kStreamCount || model.weightings.empty() ||
      !std::ranges::all_of(model.weightings, is_valid) ||
      !std::ranges::is_sorted(model.weightings, {}, &Weighting::sound_weight)) {
    return false;
  }
  const Methods methods = model.methods();
  for (int stream = 0; stream < kStreamCount; ++stream) {
    if (methods[stream] && model.hmms.streams[stream].axes.cols() != observation_size(stream))
      return false;
  }
  return (!methods[kAam] || model.lips) &&
         (!methods[kLbp] || (model.neighbours && model.neighbours->members.size() == words.size() &&
                             model.neighbours->takes(kPatternBins, kPatternSlices)));
}

}  // namespace

Methods Weighting::methods() const { return with_weight(naming) | with_weight(searching); }

MouthingModel MouthingModel::load(const std::filesystem::path& file) {
  return kFormat.read(file, [](const Json& json) {
    MouthingModel model;
    json.at("words").get_to(model.words);
    json.at("tracker").get_to(model.tracker);
    json.at("hmms").get_to(model.hmms);
    json.at("judgings").get_to(model.weightings);
    json.at("sound_ranges").get_to(model.sound_ranges);
    if (json.contains("lips"))
      model.lips = std::make_shared<LipModel>(json["lips"].get<LipModel>());
    if (json.contains("neighbours")) model.neighbours = json["neighbours"].get<Neighbours>();
    if (!fits_together(model)) throw std::runtime_error("its parts do not fit together");
    return model;
  });
}

std::string MouthingModel::text() const {
  Json json{{"words", words},
            {"tracker", tracker},
            {"hmms", hmms},
            {"judgings", weightings},
            {"sound_ranges", sound_ranges}};
  if (lips) json["lips"] = *lips;
  if (neighbours) json["neighbours"] = *neighbours;
  return kFormat.write(std::move(json));
}

Methods MouthingModel::methods() const {
  Methods all;
  for (const Weighting& weighting : weightings) all |= weighting.methods();
  return all;
}

std::optional<Weighting> MouthingModel::weighting_for(const MouthClip& clip,
                                                      float sound_weight) const {
  sound_weight =
      std::clamp(sound_weight, weightings.front().sound_weight, weightings.back().sound_weight);
  const float range = clip.sound_range();
  const bool familiar = range > 0 && range >= sound_ranges[0] && range <= sound_ranges[1];
  if (!familiar && sound_weight < 1) sound_weight = weightings.front().sound_weight;
  if (sound_weight > 0 && range == 0) return std::nullopt;
  const auto high =
      std::ranges::lower_bound(weightings, sound_weight, {}, &Weighting::sound_weight);
  return high == weightings.begin() ? *high : between(*std::prev(high), *high, sound_weight);
}

Eigen::MatrixXf MouthingModel::scores(const Observations& observations,
                                      const Slices& patterns) const {
  Eigen::MatrixXf scores = Eigen::MatrixXf::Zero(std::ssize(words), kMethodCount);
  for (int stream = 0; stream < kStreamCount; ++stream) {
    if (observations[stream].size() > 0)
      scores.col(stream) = hmms.fits(hmms.streams[stream].log_likelihoods(observations[stream]));
  }
  if (patterns.size() > 0) scores.col(kLbp) = neighbours->scores(patterns);
  return scores;
}

std::vector<std::vector<WordSpan>> MouthingModel::search(const MouthClip& clip, TimeSpan within,
                                                         const Eigen::VectorXf& searching,
                                                         std::span<const float> word_costs) const {
  std::vector<std::vector<WordSpan>> found(word_costs.size());
  if (within.duration() < Hmms::kStates * kStep) return found;
  const Eigen::MatrixXf likelihoods =
      hmms.log_likelihoods(clip.observe(within, with_weight(searching)), searching);
  for (size_t i = 0; i < word_costs.size(); ++i) {
    for (const Hmms::Passage& passage : hmms.decode(likelihoods, word_costs[i])) {
      const TimeSpan span{within.start + kStep * passage.begin,
                          std::min(within.start + kStep * passage.end, within.end)};
      if (span.duration() <= kLongestWord) found[i].push_back({span, passage.word});
    }
  }
  return found;
}

std::vector<WordMatch> MouthingModel::find(const MouthClip& clip, TimeSpan within,
                                           const Weighting& weighting) const {
  const auto found = search(clip, within, weighting.searching, {&weighting.word_cost, 1});
  std::vector<WordMatch> matches;
  for (const WordSpan& word : found[0]) matches.push_back(read(clip, word.span, weighting));
  return matches;
}

WordMatch MouthingModel::read(const MouthClip& clip, TimeSpan span,
                              const Weighting& weighting) const {
  const Methods used = weighting.methods();
  return best_word(scores(clip.observe(span, used), used[kLbp] ? clip.patterns(span) : Slices()),
                   span, weighting);
}

WordMatch best_word(const Eigen::MatrixXf& scores, TimeSpan span, const Weighting& weighting) {
  WordMatch match{span};
  match.probability = softmax(scores * weighting.naming).col(0).maxCoeff(&match.word);
  match.fit = scores.row(match.word).head<kStreamCount>().dot(weighting.searching);
  return match;
}

}  // namespace facetier
