#include "corpus/resolver.h"

#include <algorithm>

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/media/video_reader.h"
#include "corpus/cameras.h"
#include "corpus/inputs.h"
#include "corpus/saved_signals.h"
#include "formats/eaf/eaf_editor.h"
#include "formats/eaf/eaf_reader.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

/// About 60 MB. The EAFs beyond that are read again.
constexpr size_t kMostKeptEvents = 500'000;

void require_recording(const fs::path& file) {
  require_file(file);
  if (is_own_video(file)) throw own_video_error(file);
}

/// Whether outputs under a ledger's name are this bundle's to replace.
bool belongs_to(const Ledger& ledger, const Bundle& bundle, Purpose purpose) {
  const fs::path eaf = with_suffix(ledger.base(), ".eaf");
  std::error_code ignored;
  if (ledger.source.path.empty() || fs::equivalent(eaf, bundle.file, ignored) ||
      ledger.source.is(bundle.file))
    return true;
  // What is made of a video can lie among an EAF's outputs, and the reverse, unless two EAFs would
  // then have one name.
  if (purpose == Purpose::kAnnotate && fs::exists(eaf, ignored)) return false;
  return std::ranges::any_of(bundle.cameras, [&](const Camera& camera) {
    const auto is_it = [&](const SignalSource& signer) { return signer.video.is(camera.file); };
    return ledger.source.is(camera.file) ||
           (purpose == Purpose::kShow && std::ranges::any_of(ledger.run.signers, is_it));
  });
}

void choose_cameras(Bundle& bundle, const BundleOptions& options) {
  std::vector<std::string> known;
  known.reserve(bundle.cameras.size());
  for (const Camera& camera : bundle.cameras) known.push_back(utf8(camera.file.filename()));
  std::set<int> numbers;
  for (const std::string& name : options.videos) {
    const auto is_called = [&](const Camera& camera) {
      return name == std::to_string(camera.number) || camera.is_called(name);
    };
    if (std::ranges::none_of(bundle.cameras, is_called))
      throw FileError(bundle.file, "has no video '{}'{}", name, suggestion(name, known));
    for (const Camera& camera : bundle.cameras) {
      if (is_called(camera)) numbers.insert(camera.number);
    }
  }
  std::erase_if(bundle.cameras, [&](const Camera& camera) {
    return (!numbers.empty() && !numbers.contains(camera.number)) ||
           (!bundle.signer.empty() && !camera.shows(bundle.signer));
  });
  if (bundle.cameras.empty()) {
    throw FileError(bundle.file,
                    "has no signer {}; S1, S2... are those of its videos{}. Say who is who with "
                    "--participant",
                    options.signer, suggestion("", known));
  }
}

void give_folder_ids(std::span<Input> inputs) {
  const auto folder_of = [](const Input& input) {
    return fs::absolute(input.file).lexically_normal().parent_path();
  };
  std::map<fs::path, std::set<fs::path>> namesakes;
  for (const Input& input : inputs) namesakes[folder_of(input).filename()].insert(folder_of(input));
  for (Input& input : inputs) {
    // Folders of one name, as anna/videos and ben/videos, are told apart by those above them.
    const fs::path folder = folder_of(input);
    fs::path top = folder.parent_path();
    for (const fs::path& other : namesakes.at(folder.filename())) {
      while (top.has_relative_path() && !lies_in(other, top)) top = top.parent_path();
    }
    if (input.signer_ids.empty())
      input.signer_ids[""] = composed(utf8(folder.lexically_proximate(top)));
  }
}

/// Of an EAF and annotate's copy of it, only the one saved last stays.
void drop_copies(Corpus& corpus) {
  std::map<fs::path, fs::path> by_real_path;
  for (const Bundle& one : corpus.bundles) {
    if (one.fault.empty() && one.has_eaf) by_real_path[fs::canonical(one.file)] = one.file;
  }
  std::set<fs::path> dropped;
  for (const Bundle& copy : corpus.bundles) {
    const auto original =
        by_real_path.find(copy.last_run ? utf8_path(copy.last_run->source.path) : "");
    if (original == by_real_path.end() || original->second == copy.file) continue;
    const bool changed = fs::last_write_time(original->first) > fs::last_write_time(copy.file);
    dropped.insert(changed ? copy.file : original->second);
  }
  if (dropped.empty()) return;
  corpus.warnings.push_back(fmt::format(
      "{} EAF(s) are there both as the original and as annotate's copy; the older of each pair, "
      "such as {}, was left out",
      dropped.size(), utf8(*dropped.begin())));
  std::erase_if(corpus.bundles, [&](const Bundle& one) { return dropped.contains(one.file); });
}

void attempt(Bundle& bundle, const std::function<void()>& step) {
  try {
    if (bundle.fault.empty()) step();
  } catch (const FileError& error) {
    bundle.fault = error.what();
  }
}

class Resolver {
 public:
  Resolver(std::span<const fs::path> named, const BundleRequest& request)
      : named_(named),
        request_(request),
        options_(request.options),
        inputs_(options_.into.empty()
                    ? list_inputs(named, annotates() ? request.output_folder : fs::path(),
                                  is(Purpose::kRead) || is(Purpose::kLearn))
                    : Inputs{std::vector(1, Input{options_.into})}),
        finder_(media_folders(), request.output_folder),
        runs_(request.run_folders, request.output_folder) {}

  Corpus resolve() {
    std::vector<Input>& files = inputs_.files;
    if (options_.signer_folders && annotates()) give_folder_ids(files);
    // The EAFs go first, since they claim their videos.
    std::vector<Bundle> bundles(files.size());
    for (const bool eafs : {true, false}) {
      for (size_t i = 0; i < files.size(); ++i) {
        if (is_eaf(files[i].file) == eafs) bundles[i] = bundle_of(files[i]);
      }
    }
    for (Bundle& bundle : bundles) attempt(bundle, [&] { finder_.require_unclaimed(bundle); });
    std::erase_if(bundles, [](const Bundle& one) { return one.file.empty(); });
    if (bundles.empty()) {
      bundles.push_back({.file = named_[0],
                         .fault = utf8(named_[0]) + ": holds no video, and no EAF that links one"});
    }
    std::set<std::string> names;
    for (const Bundle& one : bundles) names.insert(one.name);
    for (Bundle& one : bundles) {
      if (names.size() < bundles.size())
        one.name = shown_path(fs::path(one.file).replace_extension());
    }
    Corpus corpus{std::move(bundles), std::move(inputs_.passed_over)};
    if (!without_video_.empty())
      corpus.warnings.push_back(fmt::format("passed over {} EAF(s) that link no video, such as {}",
                                            without_video_.size(), utf8(without_video_[0])));
    drop_copies(corpus);
    return corpus;
  }

 private:
  [[nodiscard]] bool is(Purpose purpose) const { return request_.purpose == purpose; }
  [[nodiscard]] bool annotates() const {
    return is(Purpose::kAnnotate) || is(Purpose::kAnnotateInPlace);
  }

  [[nodiscard]] std::vector<fs::path> media_folders() const {
    std::vector<fs::path> folders;
    if (!options_.media_folder.empty()) folders.push_back(options_.media_folder);
    if (!is(Purpose::kRead)) std::ranges::copy(inputs_.folders, std::back_inserter(folders));
    return folders;
  }

  /// Without a file if it is part of another, or is passed over.
  Bundle bundle_of(const Input& input) {
    Bundle bundle{
        .file = input.file,
        .has_eaf = is_eaf(input.file),
        .name = valid_utf8(utf8((input.subfolder / input.file.stem()).lexically_normal())),
        .signer_ids = input.signer_ids,
        .fault = input.fault};
    attempt(bundle, [&] {
      if (!(bundle.has_eaf ? read_eaf(input, bundle) : read_recording(input, bundle)))
        return bundle.file.clear();
      name_signers(bundle);
      if (is(Purpose::kRead)) return;
      choose_cameras(bundle, options_);
      if (annotates()) bundle.output_base = free_name(input.file, input.subfolder, bundle);
      for (Camera& camera : bundle.cameras) camera.output_base = base_of(camera, bundle);
    });
    return bundle;
  }

  bool read_recording(const Input& input, Bundle& bundle) {
    if (is(Purpose::kRead))
      throw FileError(input.file, "is not an EAF; name the EAF or the folder that annotate wrote");
    if (claimed_.contains(fs::canonical(input.file))) return false;
    if (!input.found_in_folder) require_recording(input.file);
    bundle.linked = bundle.cameras = {
        {input.file, valid_utf8(utf8(input.file.filename())), options_.time_origin}};
    if (is(Purpose::kShow)) runs_.find(bundle, false);
    return true;
  }

  bool read_eaf(const Input& input, Bundle& bundle) {
    const bool keeps_tiers = !annotates() && kept_events_ < kMostKeptEvents;
    const xml::Document eaf = annotates()   ? load_editable_eaf(input.file, kWithoutAnnotations)
                              : keeps_tiers ? load_eaf(input.file)
                                            : load_eaf(input.file, kWithoutAnnotations);
    bundle.media = read_media(eaf);
    if (options_.into.empty()) {
      finder_.find_linked(eaf, bundle, !is(Purpose::kRead));
    } else {
      std::ranges::for_each(named_, require_recording);
      finder_.take_named(eaf, bundle, named_);
    }
    if (bundle.cameras.empty() && !is(Purpose::kRead)) {
      if (!input.found_in_folder || !annotates())
        throw FileError(input.file, "links no video; {}",
                        annotates() ? "name one with: facetier annotate VIDEO --into EAF"
                                    : "put one of its name beside it, or into --media-dir");
      without_video_.push_back(input.file);
      return false;
    }
    for (const Camera& camera : bundle.cameras) claimed_.insert(fs::canonical(camera.file));

    const EafHeader header(eaf);
    for (const auto& [name, place] : header.properties(kSignerProperty))
      bundle.name_signer(place, composed(name));
    bundle.names_are_ids = header.property("facetier.profile").find("pooled") != std::string::npos;
    if (annotates()) return true;
    runs_.find(bundle, !header.property("facetier.version").empty());
    if (!keeps_tiers) return true;
    bundle.kept_tiers = std::make_shared<const std::vector<TierRef>>(read_tier_refs(eaf));
    for (const TierRef& tier : *bundle.kept_tiers) kept_events_ += 3 + tier.events.size();
    return true;
  }

  void name_signers(Bundle& bundle) const {
    for (const auto& [place, id] : bundle.signer_ids)
      bundle.names_are_ids = bundle.name_signer(place, id);
    for (const auto* names : {&request_.participants, &options_.participants}) {
      for (const auto& [who, name] : *names) {
        if (bundle.name_signer(who, checked_name(name))) bundle.names_are_ids = false;
        // A table of signals may know someone by a name that the EAF does not.
        else if (is(Purpose::kRead)) bundle.places.emplace(folded(name), who);
      }
    }
    const std::string& typed = options_.signer;
    bundle.signer = bundle.place_of(typed);
    if (bundle.signer.empty() && !bundle.places.contains(folded(typed))) bundle.signer = typed;
    bundle.chosen = !typed.empty() || !options_.videos.empty() || !options_.into.empty();
  }

  fs::path base_of(const Camera& camera, const Bundle& bundle) {
    if (annotates()) return camera_base(bundle.output_base, camera);
    if (is(Purpose::kShow)) return free_name(camera.file, {}, bundle);
    // The path's fingerprint keeps recordings of one name apart.
    const fs::path file = fs::canonical(camera.file);
    return request_.output_folder / "training" /
           with_suffix(file.stem(), "-" + fingerprint(utf8(file)).substr(0, 8));
  }

  /// A name in the output that no other input has, even in separate runs.
  fs::path free_name(const fs::path& file, const fs::path& subfolder, const Bundle& bundle) {
    Bundle named = bundle;
    if (is(Purpose::kShow))
      std::erase_if(named.cameras, [&](const Camera& camera) { return camera.file != file; });
    for (int attempt = 1;; ++attempt) {
      const fs::path name =
          with_suffix(recording_name(file), attempt > 1 ? fmt::format("-{}", attempt) : "");
      fs::path base = (request_.output_folder / subfolder / name).lexically_normal();
      // Some file systems ignore case, and how an accent is stored.
      if (belongs_to(Ledger(base), named, request_.purpose) &&
          taken_.insert(folded(utf8(base))).second)
        return base;
    }
  }

  std::span<const fs::path> named_;
  const BundleRequest& request_;
  const BundleOptions& options_;
  Inputs inputs_;
  CameraFinder finder_;
  RunFinder runs_;
  std::set<fs::path> claimed_;
  std::set<std::string> taken_;
  std::vector<fs::path> without_video_;
  size_t kept_events_ = 0;
};

}  // namespace

Corpus resolve(std::span<const fs::path> named, const BundleRequest& request) {
  const fs::path& media = request.options.media_folder;
  if (std::error_code ignored; !media.empty() && !fs::is_directory(media, ignored))
    throw UsageError("--media-dir {}: no such folder", utf8(media));
  return Resolver(named, request).resolve();
}

Bundle resolve_recording(const fs::path& file, const BundleRequest& request) {
  Bundle bundle = std::move(resolve({&file, 1}, request).bundles.at(0));
  bundle.require_sound();
  return bundle;
}

Bundle resolve_one(const fs::path& file, const BundleRequest& request) {
  require_file(file);
  if (is_table(file)) throw FileError(file, "is a table, and not a video or an EAF");
  return resolve_recording(file, request);
}

void require_own(const Ledger& ledger, const Bundle& bundle, Purpose purpose) {
  if (belongs_to(ledger, bundle, purpose)) return;
  throw FileError(bundle.file, "another run has just given the name {} to {}; run again",
                  utf8(ledger.base()), ledger.source.path);
}

void claim(Ledger& ledger, const Bundle& bundle, Purpose purpose, const Source& video) {
  require_own(ledger, bundle, purpose);
  // An EAF that facetier made there earlier still belongs to what it was made from.
  std::error_code ignored;
  const bool revisited = fs::equivalent(with_suffix(ledger.base(), ".eaf"), bundle.file, ignored);
  if (purpose == Purpose::kShow) {
    if (!is_eaf(utf8_path(ledger.source.path))) ledger.source = video;
  } else if (!bundle.has_eaf) {
    ledger.source = video;
  } else if (ledger.source.path.empty() || (purpose == Purpose::kAnnotate && !revisited)) {
    ledger.source = Source::of(bundle.file);
  }
}

}  // namespace facetier
