#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace facetier {

inline constexpr std::string_view kDefaultOutput = "facetier-out";

/// One recording to work on.
struct Input {
  std::filesystem::path file;
  /// Its outputs' path, without their endings.
  std::filesystem::path output_base;
};

// By name alone.
bool is_table(const std::filesystem::path& file);
bool is_eaf(const std::filesystem::path& file);
bool has_video_ending(const std::filesystem::path& file);
bool has_own_ending(const std::filesystem::path& file);

/// Whether facetier drew on or amplified a video, by its name or its metadata.
bool is_own_video(const std::filesystem::path& file);
/// Throws a FileError for such a video.
void require_real_video(const std::filesystem::path& file);

/// A file's name without its folder and its ending.
std::filesystem::path recording_name(const std::filesystem::path& file);

/// Every file in a folder and below it, in order, but for hidden ones, facetier's default output
/// folders and the folder `except`.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder,
                                            const std::filesystem::path& except = {});

/// A file that was named, or found in a folder that was.
struct Listed {
  std::filesystem::path file;
  /// Where in that folder it lies, or where below a table that lists it.
  std::filesystem::path subfolder;
  std::string fault;
  /// The ids that a table gives its signers, as in Document.
  std::map<std::string, std::string> signers;
  bool found_in_folder = false;
};

/// Each once. From folders come videos other than facetier's own, OpenFace tables and EAFs.
std::vector<Listed> list_files(std::span<const Listed> named,
                               const std::filesystem::path& output_folder);

/// Gives each input a name in the output that no other has, even in separate runs.
class Namer {
 public:
  explicit Namer(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Outputs that were made from one of `also_sources` count as this input's own.
  std::filesystem::path base_for(const Listed& listed,
                                 std::span<const std::filesystem::path> also_sources = {});

 private:
  std::filesystem::path folder_;
  std::set<std::string> taken_;
};

}  // namespace facetier
