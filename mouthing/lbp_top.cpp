#include "mouthing/lbp_top.h"

#include <array>
#include <bit>
#include <vector>

#include "mouthing/mouth_picture.h"

namespace facetier {
namespace {

constexpr int kMoments = 12;
constexpr float kPadding = 40;
/// A radius of one pixel goes with one of this many milliseconds.
constexpr float kTimeRadius = 30;
constexpr int kRadii = 3;
// The pixels that get a pattern.
constexpr int kTop = 7;
constexpr int kLeft = 5;
constexpr int kRows = 28;
constexpr int kColumns = kMouthColumns - 2 * kLeft;

constexpr std::array<std::array<int, 2>, 8> kRing{
    {{-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}, {1, 0}, {1, -1}, {0, -1}}};

constexpr auto kBinOfPattern = [] {
  std::array<std::uint8_t, 256> bins{};
  std::uint8_t next = 0;
  for (unsigned pattern = 0; pattern < bins.size(); ++pattern) {
    const unsigned changes = pattern ^ std::rotr(static_cast<std::uint8_t>(pattern), 1);
    bins[pattern] = std::popcount(changes) <= 2 ? next++ : kPatternBins - 1;
  }
  return bins;
}();

enum class Plane : std::uint8_t { kXy, kXt, kYt };

/// The bin of each pixel of one moment, in rows as long as the picture's.
using Bins = std::array<std::uint8_t, size_t{kRows} * kMouthColumns>;

/// From the pictures before, at and after a moment.
Bins patterns(const std::array<cv::Mat1b, 3>& pictures, Plane plane, int radius) {
  Bins bins{};
  const std::uint8_t* centre = pictures[1][kTop];
  for (const auto& [u, v] : kRing) {
    const int later = plane == Plane::kXy ? 0 : u;
    const int down = plane == Plane::kXy ? u : (plane == Plane::kYt ? v : 0);
    const int across = plane == Plane::kYt ? 0 : v;
    const std::uint8_t* neighbour = pictures[1 + later][kTop + radius * down] + radius * across;
    for (size_t i = 0; i < bins.size(); ++i)
      bins[i] = 2 * bins[i] + (neighbour[i] >= centre[i] ? 1 : 0);
  }
  for (std::uint8_t& bin : bins) bin = kBinOfPattern[bin];
  return bins;
}

/// `count` ranges that cover `size`, each overlapping the next by three tenths.
std::vector<cv::Range> blocks(int size, int count) {
  constexpr double kStride = 0.7;
  const double length = size / (1 + (count - 1) * kStride);
  std::vector<cv::Range> ranges(count);
  for (int i = 0; i < count; ++i)
    ranges[i] = {cvRound(i * kStride * length), cvRound((i * kStride + 1) * length)};
  return ranges;
}

Slices histogram(std::span<const Bins> moments, cv::Range rows, cv::Range columns) {
  Eigen::Array<int, kPatternBins, 1> counts = Eigen::Array<int, kPatternBins, 1>::Zero();
  for (const Bins& bins : moments) {
    for (int row = rows.start; row < rows.end; ++row) {
      for (int column = columns.start; column < columns.end; ++column)
        ++counts[bins[row * kMouthColumns + kLeft + column]];
    }
  }
  const auto total = static_cast<float>(counts.sum());
  return (255 * (counts.cast<float>() / total).sqrt() + 0.5F).cast<std::uint8_t>();
}

}  // namespace

Slices lbp_top(const std::function<cv::Mat1b(float)>& picture_at, Milliseconds duration) {
  static const std::vector<cv::Range> times = blocks(kMoments, 4);
  static const std::vector<cv::Range> rows = blocks(kRows, 3);
  static const std::vector<cv::Range> columns = blocks(kColumns, 3);
  const auto time_of = [&](int moment) {
    return (static_cast<float>(moment) + 0.5F) / kMoments *
               (static_cast<float>(duration) + 2 * kPadding) -
           kPadding;
  };
  std::array<std::array<cv::Mat1b, 3>, kMoments> pictures;
  for (int moment = 0; moment < kMoments; ++moment)
    pictures[moment][1] = picture_at(time_of(moment));

  Slices slices(kPatternBins, kPatternSlices);
  Eigen::Index slice = 0;
  std::vector<Bins> volume(kMoments);
  for (int radius = 1; radius <= kRadii; ++radius) {
    const float reach = kTimeRadius * static_cast<float>(radius);
    for (int moment = 0; moment < kMoments; ++moment) {
      pictures[moment][0] = picture_at(time_of(moment) - reach);
      pictures[moment][2] = picture_at(time_of(moment) + reach);
    }
    for (const Plane plane : {Plane::kXy, Plane::kXt, Plane::kYt}) {
      for (int moment = 0; moment < kMoments; ++moment)
        volume[moment] = patterns(pictures[moment], plane, radius);
      for (const cv::Range time : times) {
        const auto moments = std::span(volume).subspan(time.start, time.size());
        for (const cv::Range down : rows) {
          for (const cv::Range across : columns)
            slices.col(slice++) = histogram(moments, down, across);
        }
      }
    }
  }
  return slices;
}

}  // namespace facetier
