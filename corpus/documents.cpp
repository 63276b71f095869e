#include "corpus/documents.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/text.h"
#include "formats/eaf/eaf_editor.h"
#include "formats/eaf/eaf_reader.h"
#include "formats/openface/openface.h"
#include "formats/tables/recording_table.h"

namespace facetier {
namespace fs = std::filesystem;
namespace {

void choose_videos(Document& document, std::span<const std::string> chosen) {
  if (chosen.empty() || document.cameras.empty()) return;
  const auto is_called = [](const Camera& camera, const std::string& name) {
    return name == std::to_string(camera.number) || names_video(name, camera.input.file);
  };
  std::vector<std::string> known;
  known.reserve(document.cameras.size());
  for (const Camera& camera : document.cameras) known.push_back(utf8(camera.input.file.filename()));
  std::erase_if(document.cameras, [&](const Camera& camera) {
    return std::ranges::none_of(chosen,
                                [&](const std::string& name) { return is_called(camera, name); });
  });
  for (const std::string& name : chosen) {
    if (std::ranges::none_of(document.cameras,
                             [&](const Camera& camera) { return is_called(camera, name); }))
      throw FileError(document.file, "has no video '{}'{}", name, suggestion(name, known));
  }
}

bool lists_recordings(const fs::path& file) {
  return is_table(file) && !is_openface_table(file) && is_recording_table(file);
}

/// What is named, with each table of recordings replaced by its rows.
std::vector<Listed> with_rows_of_tables(std::span<const fs::path> named) {
  std::vector<Listed> all;
  for (const fs::path& path : named) {
    if (!lists_recordings(path)) {
      all.push_back({path});
      continue;
    }
    try {
      const fs::path folder = fs::absolute(path).lexically_normal().parent_path();
      for (const RecordingRow& row : read_recording_table(path)) {
        Listed& listed = all.emplace_back(Listed{row.file});
        if (!row.signer.empty()) listed.signers[row.position] = row.signer;
        fs::path below = fs::absolute(row.file).lexically_normal().lexically_relative(folder);
        if (std::error_code ignored; !fs::is_directory(row.file, ignored))
          below = below.parent_path();
        if (!below.empty() && *below.begin() != "..") listed.subfolder = below;
      }
    } catch (const FileError& error) {
      all.push_back({.file = path, .fault = error.what()});
    }
  }
  return all;
}

class Planner {
 public:
  Planner(std::span<const fs::path> named, const fs::path& output_folder,
          const DocumentOptions& options)
      : named_(named),
        output_folder_(output_folder),
        options_(options),
        namer_(output_folder),
        finder_(options.media_folder) {}

  std::vector<Document> plan() {
    if (!options_.into.empty()) return {of_eaf({options_.into})};
    const std::vector<Listed> files = list_files(with_rows_of_tables(named_), output_folder_);
    // The EAFs go first, since they claim their videos.
    std::vector<std::optional<Document>> slots(files.size());
    for (size_t i = 0; i < files.size(); ++i) {
      if (is_eaf(files[i].file)) slots[i] = of_eaf(files[i]);
    }
    std::vector<Document> documents;
    for (size_t i = 0; i < files.size(); ++i) {
      if (!slots[i] &&
          (!files[i].fault.empty() || !claimed_.contains(fs::canonical(files[i].file))))
        slots[i] = of_recording(files[i]);
      // An EAF of sound alone is passed over in a folder, as any other file without a video is.
      if (slots[i] && (!slots[i]->cameras.empty() || !slots[i]->fault.empty()))
        documents.push_back(*slots[i]);
    }
    if (documents.empty())
      documents.push_back(
          {.file = named_[0],
           .fault = utf8(named_[0]) + ": holds no video, and no EAF that links one"});
    return documents;
  }

 private:
  template <class Fill>
  static Document attempt(const Listed& listed, Fill fill) {
    Document document{.file = listed.file, .signers = listed.signers, .fault = listed.fault};
    try {
      if (document.fault.empty()) fill(document);
    } catch (const FileError& error) {
      document.fault = error.what();
    }
    return document;
  }

  Document of_recording(const Listed& listed) {
    return attempt(listed, [&](Document& document) {
      if (!listed.found_in_folder) require_real_video(listed.file);
      document.output_base = namer_.base_for(listed);
      document.cameras = {
          {.input = {listed.file, document.output_base}, .origin = options_.time_origin}};
    });
  }

  Document of_eaf(const Listed& listed) {
    return attempt(listed, [&](Document& document) {
      document.has_eaf = true;
      const xml::Document eaf = load_editable_eaf(listed.file, kWithoutAnnotations);
      if (options_.into.empty()) {
        document.cameras = finder_.linked(eaf, listed.file, document.warnings);
      } else {
        std::ranges::for_each(named_, require_file);
        std::ranges::for_each(named_, require_real_video);
        document.cameras = CameraFinder::named(eaf, listed.file, named_, document.warnings);
      }
      if (document.cameras.empty()) {
        if (listed.found_in_folder) return;
        throw FileError(listed.file,
                        "links no video; name one with: facetier annotate VIDEO --into EAF");
      }
      std::vector<fs::path> videos;
      videos.reserve(document.cameras.size());
      for (const Camera& camera : document.cameras)
        videos.push_back(fs::canonical(camera.input.file));
      claimed_.insert(videos.begin(), videos.end());
      choose_videos(document, options_.videos);
      // In place, no EAF goes to the output, so the videos' own tracks there can be shared.
      if (!options_.in_place) videos.clear();
      document.output_base = namer_.base_for(listed, videos);
      for (Camera& camera : document.cameras) {
        camera.input.output_base = with_suffix(
            document.output_base, camera.number > 1 ? fmt::format(".video{}", camera.number) : "");
      }
    });
  }

  std::span<const fs::path> named_;
  const fs::path& output_folder_;
  const DocumentOptions& options_;
  Namer namer_;
  CameraFinder finder_;
  std::set<fs::path> claimed_;
};

}  // namespace

void DocumentOptions::check(std::span<const fs::path> inputs) const {
  const auto is_folder = [](const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
  };
  const bool only_recordings = std::ranges::none_of(inputs, is_eaf) &&
                               std::ranges::none_of(inputs, is_folder) &&
                               std::ranges::none_of(inputs, lists_recordings);
  if (!into.empty() && !only_recordings)
    throw UsageError("--into takes the videos of one EAF, and no folder or other EAF");
  if (into.empty() && only_recordings && (in_place || !videos.empty()))
    throw UsageError("{} needs an EAF: name it as the input, or with --into",
                     in_place ? "--in-place" : "--video");
  if (!media_folder.empty() && !is_folder(media_folder))
    throw UsageError("--media-dir {}: no such folder", utf8(media_folder));
}

std::vector<Document> find_documents(std::span<const fs::path> named, const fs::path& output_folder,
                                     const DocumentOptions& options) {
  return Planner(named, output_folder, options).plan();
}

std::optional<std::string> Document::signer_at(const std::string& place) const {
  const auto found = signers.find(signers.contains("") ? "" : place);
  return found == signers.end() ? std::nullopt : std::optional(found->second);
}

void name_signers_by_folder(std::span<Document> documents) {
  const auto folder_of = [](const Document& document) {
    return fs::absolute(document.file).lexically_normal().parent_path();
  };
  std::map<fs::path, std::set<fs::path>> namesakes;
  for (const Document& document : documents)
    namesakes[folder_of(document).filename()].insert(folder_of(document));
  // Folders of one name, as anna/videos and ben/videos, are told apart by those above them.
  const auto is_below = [](const fs::path& folder, const fs::path& top) {
    return std::ranges::mismatch(top, folder).in1 == top.end();
  };
  for (Document& document : documents) {
    const fs::path folder = folder_of(document);
    fs::path top = folder.parent_path();
    for (const fs::path& other : namesakes.at(folder.filename())) {
      while (top.has_relative_path() && !is_below(other, top)) top = top.parent_path();
    }
    if (document.signers.empty())
      document.signers[""] = valid_utf8(utf8(folder.lexically_proximate(top)));
  }
}

}  // namespace facetier
