#include "models/network/fused_layer.h"

#include <algorithm>
#include <array>
#include <cstddef>

// Highway compiles this file once for each instruction set and picks one at run time. Vectors of
// unknown size cannot be kept in arrays, and wider ones than eight floats are not used.
#define HWY_DISABLED_TARGETS (HWY_ALL_SVE | HWY_RVV | HWY_SSSE3 | HWY_SSE4 | (HWY_AVX2 - 1))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/network/fused_layer.cpp"
#include <hwy/aligned_allocator.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace facetier::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kPanelChannels / 2>;
using Vector = hn::Vec<Floats>;
using Index = std::ptrdiff_t;

constexpr Floats kFloats;
constexpr Index kLanes = hn::MaxLanes(kFloats);
/// Six pixels by two vectors leave just enough of sixteen registers for the operands.
constexpr int kTilePixels = 6;
/// Rows are filtered in strips of about this many pixels, which stay in the first-level cache.
constexpr int kStripPixels = 48;

HWY_INLINE Vector load(const float* from) { return hn::LoadU(kFloats, from); }

HWY_INLINE Vector load(const std::uint16_t* halves) {
  const hn::Rebind<hwy::float16_t, Floats> narrow;
  return hn::PromoteTo(kFloats,
                       hn::BitCast(narrow, hn::LoadU(hn::Rebind<std::uint16_t, Floats>(), halves)));
}

/// Consecutive output pixels, and where their operands lie.
struct Strip {
  const float* source;
  Index source_step;
  const float* shortcut;
  float* output;
  int pixels;
};

void filter_row(const FusedLayer& layer, int y, float* HWY_RESTRICT output) {
  const Index channels = layer.input.channels;
  const int side = layer.input.side;
  const int stride = layer.stride;
  const int width = layer.output_side();
  // At stride 2, all the padding lies after the last pixel.
  const int padding = stride == 1 ? 1 : 0;

  for (Index channel = 0; channel < channels; channel += kLanes) {
    std::array<const float*, 3> rows{};
    Vector taps[3][3];  // NOLINT(*-avoid-c-arrays): std::array drops a vector type's alignment
    for (Index row = 0; row < 3; ++row) {
      const Index wanted = Index{y} * stride + row - padding;
      const Index nearest = std::clamp<Index>(wanted, 0, side - 1);
      rows[row] = layer.input.values + nearest * side * channels + channel;
      for (Index column = 0; column < 3; ++column) {
        const float* tap = layer.depthwise + (row * 3 + column) * channels + channel;
        taps[row][column] = wanted == nearest ? load(tap) : hn::Zero(kFloats);
      }
    }
    // NOLINTBEGIN(*-avoid-c-arrays): the capture of the taps
    const auto column_sum = [&](Index column, Index at) HWY_ATTR {
      Vector sum = hn::Mul(load(rows[0] + at), taps[0][column]);
      sum = hn::MulAdd(load(rows[1] + at), taps[1][column], sum);
      return hn::MulAdd(load(rows[2] + at), taps[2][column], sum);
    };
    // NOLINTEND(*-avoid-c-arrays)
    float* target = output + channel;
    if (stride == 1) {
      // Each input column is loaded once, and adds to three outputs.
      Vector nearly_done = column_sum(1, 0);
      Vector started = column_sum(0, 0);
      for (Index at = channels; at < side * channels; at += channels, target += channels) {
        const Vector done = hn::Add(nearly_done, column_sum(2, at));
        nearly_done = hn::Add(started, column_sum(1, at));
        started = column_sum(0, at);
        hn::StoreU(done, kFloats, target);
      }
      hn::StoreU(nearly_done, kFloats, target);
      continue;
    }
    for (Index x = 0; x < width; ++x, target += channels) {
      const Index at = 2 * x * channels;
      Vector sum = hn::Add(column_sum(0, at), column_sum(1, at + channels));
      if (2 * x + 2 < side) sum = hn::Add(sum, column_sum(2, at + 2 * channels));
      hn::StoreU(sum, kFloats, target);
    }
  }
}

void pool_row(const FeatureMap& map, int y, float* HWY_RESTRICT output) {
  const Index channels = map.channels;
  const float* upper = map.values + 2 * channels * y * map.side;
  const float* lower = upper + channels * map.side;
  for (Index x = 0; x < map.side / 2; ++x) {
    for (Index channel = 0; channel < channels; channel += kLanes) {
      const Index at = 2 * x * channels + channel;
      const Vector top = hn::Max(load(upper + at), load(upper + at + channels));
      const Vector bottom = hn::Max(load(lower + at), load(lower + at + channels));
      hn::StoreU(hn::Max(top, bottom), kFloats, output + x * channels + channel);
    }
  }
}

/// Two vectors of output channels, for kPixels pixels from `first` on.
template <int kPixels>
HWY_INLINE void convolve_tile(const FusedLayer& layer, const Strip& strip, Index first,
                              Index channel) {
  const Index run = Index{layer.window} * layer.input.channels;
  const Index in_panel = channel % kPanelChannels;
  const std::uint16_t* weights =
      layer.weights + (channel - in_panel) * run * layer.window + in_panel;

  Vector sums[kPixels][2];  // NOLINT(*-avoid-c-arrays): std::array drops a vector type's alignment
  HWY_UNROLL(6)
  for (auto& sum : sums) {
    sum[0] = load(layer.bias + channel);
    sum[1] = load(layer.bias + channel + kLanes);
  }
  for (Index row = 0; row < layer.window; ++row) {
    const float* source =
        strip.source + first * strip.source_step + row * layer.input.side * layer.input.channels;
    for (Index k = 0; k < run; ++k, weights += kPanelChannels) {
      const Vector low = load(weights);
      const Vector high = load(weights + kLanes);
      HWY_UNROLL(6)
      for (Index pixel = 0; pixel < kPixels; ++pixel) {
        const Vector value = hn::Set(kFloats, source[pixel * strip.source_step + k]);
        sums[pixel][0] = hn::MulAdd(value, low, sums[pixel][0]);
        sums[pixel][1] = hn::MulAdd(value, high, sums[pixel][1]);
      }
    }
  }

  const Index shortcut_step = layer.shortcut.channels;
  const Index output_step = layer.output_channels;
  HWY_UNROLL(2)
  for (Index half = 0; half < 2; ++half) {
    const Index at = channel + half * kLanes;
    const Vector slope = load(layer.slope + at);
    HWY_UNROLL(6)
    for (Index pixel = 0; pixel < kPixels; ++pixel) {
      Vector sum = sums[pixel][half];
      if (channel < shortcut_step) {
        sum = hn::Add(sum, load(strip.shortcut + (first + pixel) * shortcut_step + at));
      }
      hn::StoreU(hn::IfNegativeThenElse(sum, hn::Mul(sum, slope), sum), kFloats,
                 strip.output + (first + pixel) * output_step + at);
    }
  }
}

// Both are copies, so that the compiler knows that no store changes them.
void convolve(const FusedLayer layer, const Strip strip) {  // NOLINT(performance-*)
  for (Index channel = 0; channel < layer.output_channels; channel += 2 * kLanes) {
    Index done = 0;
    for (; done + kTilePixels <= strip.pixels; done += kTilePixels) {
      convolve_tile<kTilePixels>(layer, strip, done, channel);
    }
    switch (strip.pixels - done) {
      case 5: convolve_tile<5>(layer, strip, done, channel); break;
      case 4: convolve_tile<4>(layer, strip, done, channel); break;
      case 3: convolve_tile<3>(layer, strip, done, channel); break;
      case 2: convolve_tile<2>(layer, strip, done, channel); break;
      case 1: convolve_tile<1>(layer, strip, done, channel); break;
      default: break;
    }
  }
}

void run(const FusedLayer& layer, float* output) {
  const Index side = layer.output_side();
  const Index channels = layer.input.channels;
  const Index shortcut_row = side * layer.shortcut.channels;
  const bool pooled = layer.shortcut.side == 2 * side;
  // A plain convolution with a window or a stride reads its rows where they lie, one at a time.
  const bool row_by_row = layer.depthwise == nullptr && (layer.window > 1 || layer.stride > 1);
  const int strip_rows = row_by_row ? 1 : static_cast<int>((kStripPixels + side - 1) / side);

  thread_local hwy::AlignedVector<float> scratch;
  const Index filtered_size = strip_rows * side * channels;
  scratch.resize(std::max<size_t>(scratch.size(), filtered_size + strip_rows * shortcut_row));
  float* const filtered = scratch.data();
  float* const pool = filtered + filtered_size;

  for (int top = 0; top < side; top += strip_rows) {
    const int rows = std::min(strip_rows, static_cast<int>(side) - top);
    Strip strip{.source = layer.input.values + channels * top * layer.stride * layer.input.side,
                .source_step = channels * layer.stride,
                .shortcut = pooled ? pool : layer.shortcut.values + top * shortcut_row,
                .output = output + top * side * layer.output_channels,
                .pixels = static_cast<int>(rows * side)};
    if (layer.depthwise != nullptr) {
      for (int y = 0; y < rows; ++y) filter_row(layer, top + y, filtered + y * side * channels);
      strip.source = filtered;
      strip.source_step = channels;
    }
    if (pooled) {
      for (int y = 0; y < rows; ++y) pool_row(layer.shortcut, top + y, pool + y * shortcut_row);
    }
    convolve(layer, strip);
  }
}

}  // namespace
}  // namespace facetier::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace facetier {

HWY_EXPORT(run);

void run_fused_layer(const FusedLayer& layer, float* output) {
  HWY_DYNAMIC_DISPATCH(run)(layer, output);
}

}  // namespace facetier
#endif
