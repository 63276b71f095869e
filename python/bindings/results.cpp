// Signals, landmarks and tiers as values, which the package wraps in its own classes.

#include <mutex>

#include "commands/annotate/annotate.h"
#include "core/base/error.h"
#include "corpus/analyse.h"
#include "corpus/file_kinds.h"
#include "corpus/write_eaf.h"
#include "formats/eaf/eaf_reader.h"
#include "formats/eaf/traced_tiers.h"
#include "formats/tracks/track_file.h"
#include "python/bindings/bindings.h"

namespace facetier::python {
namespace {

namespace fs = std::filesystem;

constexpr std::array kProvenances{"machine", "accepted", "changed", "own"};

nb::tuple fields_of(const std::string& name, const std::string& participant,
                    std::span<const Event> events) {
  nb::list rows;
  for (const Event& event : events) {
    nb::dict measures;
    for (const auto& [id, value] : event.measures) measures[id.c_str()] = value;
    rows.append(nb::make_tuple(event.span.start, event.span.end, text_of(event.value),
                               is_known(event.confidence) ? nb::cast(event.confidence) : nb::none(),
                               measures, kProvenances.at(static_cast<size_t>(event.provenance))));
  }
  return nb::make_tuple(text_of(name), rows, text_of(participant));
}

nb::object points_of(const Track& track, const Person& person) {
  constexpr size_t kNumbers = Landmarks::SizeAtCompileTime;
  const size_t frames = track.info().times.size();
  std::vector<float> points(frames * kNumbers, kUnknown);
  {
    const nb::gil_scoped_release release;
    for_each_face(track, person, [&](const Face& face) {
      std::copy_n(face.landmarks.data(), kNumbers, &points[face.frame * kNumbers]);
    });
  }
  return array_of(std::move(points), {frames, kLandmarkCount, 3});
}

nb::dict regions() {
  using namespace region;
  nb::dict named;
  const auto add = [&](const char* name, Region region) {
    named[name] = nb::slice(region.first, region.end());
  };
  add("right_brow", brow(kRight));
  add("left_brow", brow(kLeft));
  add("right_eye", eye(kRight));
  add("left_eye", eye(kLeft));
  add("right_iris", iris(kRight));
  add("left_iris", iris(kLeft));
  add("outer_lips", kOuterLips);
  add("inner_lips", kInnerLips);
  add("nose_bridge", kNoseBridge);
  add("nose_base", kNoseBase);
  add("jaw", kJaw);
  add("skull", kSkull);
  return named;
}

nb::tuple read_landmarks(const fs::path& file, const std::string& name,
                         const std::string& fingerprint) {
  const TrackFile track(file);
  if (!fingerprint.empty() && fingerprint != track.info().source_fingerprint)
    throw FileError(file, "holds another video's tracks by now");
  const std::vector<Person> people = people_in(track.info(), true);
  for (size_t i = 0; i < people.size(); ++i) {
    if (name == Camera().place(i, people.size()))
      return nb::make_tuple(array_of(track.info().times), points_of(track, people[i]));
  }
  throw no_such_signer(file, name, people.size());
}

void add_signers(Annotated& annotated, nb::list& signers) {
  for (size_t i = 0; i < annotated.signers.size(); ++i) {
    SignerAnnotations& signer = annotated.signers[i];
    nb::dict signals;
    for (auto& [id, series] : signer.annotations.signals)
      signals[id.c_str()] = array_of(std::move(series));
    nb::list tiers;
    for (const Tier& tier : signer.annotations.tiers)
      tiers.append(fields_of(tier.id, signer.name, tier.events));
    const auto& [tracks, name] = annotated.faces[i];
    const Source& video = annotated.run.signers[i].video;
    const std::string fingerprint = is_tracks(video.path) ? "" : video.fingerprint;
    signers.append(nb::make_tuple(annotated.file, text_of(signer.name), times_of(signer.timeline),
                                  signals, tiers, nb::make_tuple(tracks, name, fingerprint)));
  }
}

/// Gives the signers, the warnings and the errors.
nb::tuple analyse(const nb::dict& keywords, const nb::object& progress) {
  AnnotateOptions options = annotate_options(keywords);
  std::mutex receiving;
  std::map<fs::path, Annotated> results;
  options.receive = [&](const Annotated& annotated) {
    const std::scoped_lock lock(receiving);
    results[annotated.file] = annotated;
  };
  std::vector<InputSummary> summaries;
  run_interruptibly(progress, [&](const Progress& told) { summaries = annotate(options, told); });
  nb::list signers;
  nb::list warnings;
  nb::list errors;
  for (const InputSummary& summary : summaries) {
    if (summary.error.empty()) add_signers(results.at(summary.input), signers);
    else errors.append(text_of(summary.error));
    for (const std::string& warning : summary.corpus_warnings) warnings.append(text_of(warning));
    for (const std::string& warning : summary.warnings)
      warnings.append(text_of(utf8(summary.input) + ": " + warning));
  }
  return nb::make_tuple(signers, warnings, errors);
}

nb::list read_eaf(const fs::path& file) {
  std::vector<TracedTier> tiers;
  {
    const nb::gil_scoped_release release;
    tiers = read_traced_tiers(load_eaf(file));
  }
  nb::list all;
  for (TracedTier& tier : tiers) {
    // What is read must equal what a program writes with the same times and values.
    for (Event& event : tier.events) event.confidence = kUnknown;
    all.append(fields_of(tier.id, tier.participant, tier.events));
  }
  return all;
}

void write_tiers(const fs::path& output, const nb::iterable& tiers, const std::string& base,
                 const std::string& video) {
  WriteEafOptions options{.output = output, .base = utf8_path(base), .video = utf8_path(video)};
  for (const nb::handle tier : tiers) {
    options.tiers.push_back({nb::cast<std::string>(tier.attr("name")),
                             nb::cast<std::string>(tier.attr("participant"))});
    for (const nb::handle event : tier.attr("events"))
      options.tiers.back().events.push_back(event_from(event));
  }
  const nb::gil_scoped_release release;
  write_eaf(options);
}

}  // namespace

Event event_from(nb::handle event) {
  try {
    const nb::object confidence = event.attr("confidence");
    Event made{{nb::cast<Milliseconds>(event.attr("start_ms")),
                nb::cast<Milliseconds>(event.attr("end_ms"))},
               nb::cast<std::string>(event.attr("value")),
               confidence.is_none() ? kUnknown : nb::cast<float>(confidence)};
    for (const auto [id, value] : nb::cast<nb::dict>(event.attr("measures")))
      made.measures.emplace_back(nb::cast<std::string>(id), nb::cast<double>(value));
    return made;
  } catch (const nb::cast_error&) {
    throw nb::type_error(fmt::format("an event has whole milliseconds and a text, unlike {}",
                                     nb::repr(event).c_str())
                             .c_str());
  }
}

void bind_results(nb::module_& module) {
  module.def("regions", regions).def("read_landmarks", read_landmarks);
  module.def("analyse", analyse, nb::arg("keywords"), nb::arg("progress").none());
  module.def("read_eaf", read_eaf).def("write_eaf", write_tiers);
}

}  // namespace facetier::python
