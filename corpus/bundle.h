#pragma once

#include <map>
#include <memory>

#include "corpus/ledger.h"
#include "corpus/tier_ref.h"
#include "formats/eaf/links.h"

namespace facetier {

/// One of a bundle's videos, or an OpenFace table in its place.
struct Camera {
  /// Empty if it was not found.
  std::filesystem::path file;
  /// As the EAF's link has it, or else the file's.
  std::string name;
  /// The time in the video at which annotation time starts.
  Milliseconds origin = 0;
  /// Which of the EAF's media links, from 0, stands for it; -1 if it is not linked.
  int link = -1;
  /// From 1. It stays the same from run to run, whichever videos are chosen or missing.
  int number = 1;
  bool one_of_several = false;
  /// The path, without endings, of what is made from this video alone.
  std::filesystem::path output_base;

  /// "S1", "S2"... from the left of an only video. Of several videos, each has its own number, with
  /// a letter if it shows several signers.
  [[nodiscard]] std::string place(size_t index, size_t count) const;
  /// Whether a signer's place would be in this video.
  [[nodiscard]] bool shows(std::string_view place) const;
  /// Whether a user means it by a name, with or without its ending and its folders.
  [[nodiscard]] bool is_called(const std::string& typed) const;
};

/// One recording event: its EAF if any, its cameras, and who is who in them.
struct Bundle {
  /// The linguist's EAF, or else the only recording.
  std::filesystem::path file;
  bool has_eaf = false;
  /// Its path within the folder that was named, without the ending. No other has the same.
  std::string name;
  /// Its outputs' path, without their endings.
  std::filesystem::path output_base;
  /// Of the tables that `annotate` wrote for it, where those were looked for and found.
  std::optional<Ledger> last_run;

  /// All that its EAF links, sound too.
  std::vector<MediaLink> media;
  /// All of its videos, and those of them that were found and chosen.
  std::vector<Camera> linked;
  std::vector<Camera> cameras;
  /// The place of the only signer to work on; may be empty.
  std::string signer;
  /// The user chose among the videos or the signers.
  bool chosen = false;

  /// By place, or "" for the only signer, the name that the tiers get.
  std::map<std::string, std::string> names;
  /// By each name that a signer has or had, folded, their place.
  std::map<std::string, std::string> places;
  /// The names are a corpus's ids, and so need not be what the tiers call their participants.
  bool names_are_ids = false;
  /// Those who share a profile with other recordings, by place as in `names`. An empty id leaves a
  /// signer unnamed.
  std::map<std::string, std::string> signer_ids;

  std::vector<std::string> warnings;
  /// Why it cannot be worked on; empty if it can.
  std::string fault;
  /// The EAF's, if the resolver read them and had room to keep them.
  std::shared_ptr<const std::vector<TierRef>> kept_tiers;

  /// `who` is a place, an earlier name, a video's name, or "" for the only signer. False if it is
  /// none of them.
  bool name_signer(const std::string& who, const std::string& new_name);
  /// The place that a name or a place stands for; empty if it is neither.
  [[nodiscard]] std::string place_of(const std::string& who) const;
  /// The place itself for someone without a name. `alone` is whether a video shows only them.
  [[nodiscard]] std::string name_at(const std::string& place, bool alone) const;
  /// None for someone whose profile is this recording's alone.
  [[nodiscard]] std::optional<std::string> id_at(const std::string& place) const;
  [[nodiscard]] bool has_all_cameras() const { return cameras.size() == linked.size(); }
  /// Throws a FileError with the fault, if there is one.
  void require_sound() const;
};

// The properties in which an EAF remembers each video's number, and each name's place.
inline constexpr std::string_view kVideoProperty = "facetier.video.";
inline constexpr std::string_view kSignerProperty = "facetier.signer.";

/// Whether a signer is only numbered, as S1 is, and so may be someone else in the next recording.
bool is_numbered_signer(std::string_view name);

/// How many names two paths share at their ends.
size_t common_tail(std::filesystem::path one, std::filesystem::path other);

}  // namespace facetier
