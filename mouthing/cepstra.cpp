#include "mouthing/cepstra.h"

#include <numbers>
#include <opencv2/core.hpp>
#include <optional>

#include "core/media/sound_reader.h"
#include "mouthing/cosine_basis.h"

namespace facetier {
namespace {

constexpr Milliseconds kLongest = 6 * 3'600'000;
constexpr int kRate = 16'000;
constexpr int kHop = kRate * kStep / 1000;
constexpr int kWindow = 400;
constexpr int kTransform = 512;
constexpr int kBins = kTransform / 2 + 1;
constexpr int kBands = 26;
constexpr float kEmphasis = 0.97F;
constexpr float kLeastPower = 1e-8F;

/// Triangles at even steps of pitch, a row each.
Eigen::MatrixXf mel_bands() {
  const auto mel = [](float hertz) { return std::log1p(hertz / 700); };
  const float lowest = mel(60);
  const float step = (mel(7600) - lowest) / (kBands + 1);
  return Eigen::MatrixXf::NullaryExpr(kBands, kBins, [&](Eigen::Index band, Eigen::Index bin) {
    const float place = (mel(static_cast<float>(bin) * kRate / kTransform) - lowest) / step;
    return std::max(1 - std::abs(place - static_cast<float>(band + 1)), 0.F);
  });
}

/// Turns samples into cepstra as they come.
class CepstrumMaker {
 public:
  explicit CepstrumMaker(Eigen::Index steps) : cepstra_(kCepstrumSize, steps) {}

  [[nodiscard]] bool full() const { return done_ == cepstra_.cols(); }

  /// A gap before the samples is silent, and those that come too late are dropped.
  void add(std::int64_t first, std::span<const float> samples) {
    while (next_ < first && !full()) push(0);
    for (const float sample : samples) {
      if (first++ == next_ && !full())
        push(std::isfinite(sample) ? std::clamp(sample, -8.F, 8.F) : 0);
    }
  }

  Eigen::MatrixXf finish() && {
    while (!full()) push(0);
    return std::move(cepstra_);
  }

 private:
  void push(float sample) {
    ++next_;
    window_[filled_++] = sample - kEmphasis * std::exchange(previous_, sample);
    if (filled_ < kWindow) return;
    Eigen::ArrayXf::Map(padded_[0], kWindow) = window_ * taper_;
    cv::dft(padded_, spectrum_, cv::DFT_COMPLEX_OUTPUT);
    const Eigen::VectorXf power =
        Eigen::Matrix2Xf::Map(spectrum_.ptr<float>(), 2, kBins).colwise().squaredNorm();
    const Eigen::VectorXf decibels = 10 * ((bands_ * power).array() + kLeastPower).log10();
    cepstra_.col(done_++) = cosines_ * decibels;
    std::shift_left(window_.begin(), window_.end(), kHop);
    filled_ -= kHop;
  }

  Eigen::MatrixXf bands_ = mel_bands();
  Eigen::MatrixXf cosines_ = cosine_basis(kCepstrumSize, kBands);
  Eigen::ArrayXf taper_ =
      0.54F - 0.46F * Eigen::ArrayXf::LinSpaced(kWindow, 0, 2 * std::numbers::pi_v<float>).cos();

  Eigen::ArrayXf window_ = Eigen::ArrayXf::Zero(kWindow);
  /// Starts so that each window is centred on its step.
  int filled_ = (kWindow - kHop) / 2;
  std::int64_t next_ = 0;
  float previous_ = 0;
  cv::Mat1f padded_ = cv::Mat1f::zeros(1, kTransform);
  cv::Mat spectrum_;
  Eigen::MatrixXf cepstra_;
  Eigen::Index done_ = 0;
};

}  // namespace

Eigen::MatrixXf read_cepstra(const std::filesystem::path& file, Milliseconds duration,
                             const Progress& progress) {
  std::optional<CepstrumMaker> maker;
  read_sound(file, kRate, [&](std::int64_t first, std::span<const float> samples) {
    if (!maker) maker.emplace(std::min(duration, kLongest) / kStep + 1);
    maker->add(first, samples);
    progress(std::clamp(1000.0 * static_cast<double>(first) / kRate / (duration + 1.0), 0.0, 1.0));
    return !maker->full();
  });
  return maker ? std::move(*maker).finish() : Eigen::MatrixXf();
}

}  // namespace facetier
