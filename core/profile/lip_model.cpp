#include "core/profile/lip_model.h"

#include "core/base/statistics.h"
#include "core/face/lip_mesh.h"
#include "core/face/streams.h"
#include "core/profile/population.h"
#include "models/eigen_json.h"

namespace facetier {
namespace {

constexpr int kFormatVersion = 1;
constexpr int kShapeValues = 2 * kLips.count;
constexpr int kTexels = kLipTextureWidth * kLipTextureHeight;
/// The texels of the upper lip, of the gap or of the lower lip.
constexpr int kBand = kTexels / 3;

PoseTerms pose_of(const LipReading& lips) {
  const HeadAngles angles = HeadAngles::of(lips.head.rotation);
  return pose_terms(angles.yaw, angles.pitch);
}

Eigen::MatrixXf shape_gauges() {
  enum Gauge : std::uint8_t { kOpening, kWidth, kThickness, kCorners };
  Eigen::MatrixXf gauges = Eigen::MatrixXf::Zero(kShapeValues, 4);
  const auto x = [](int point) { return 2 * point; };
  const auto y = [](int point) { return 2 * point + 1; };
  for (const int column : {4, 5, 6}) {
    for (const auto& [point, down] :
         {std::pair(lower_point(column), 1.F), {upper_point(column), -1.F}}) {
      gauges(y(kOutlinePoints + point), kOpening) = gauges(y(point), kThickness) = down;
      gauges(y(kOutlinePoints + point), kThickness) = -down;
    }
  }
  gauges(x(0), kWidth) = gauges(y(0), kCorners) = gauges(y(kLipColumns - 1), kCorners) = -1;
  gauges(x(kLipColumns - 1), kWidth) = 1;
  return gauges;
}

Eigen::MatrixXf appearance_gauges() {
  Eigen::MatrixXf gauges(kLipTextureValues, 4);
  for (int value = 0; value < kLipTextureValues; ++value) {
    const int band = value / 3 / kBand;
    const int column = value / 3 % kLipTextureWidth;
    const float gap = band == 1 ? 1 : 0;
    const bool middle = column >= kLipTextureWidth / 4 && column < 3 * kLipTextureWidth / 4;
    gauges.row(value) << gap, middle ? -1.F : 1.F, gap * (value % 3 == 0 ? 2.F : -1.F),
        static_cast<float>(1 - band);
  }
  return gauges;
}

Eigen::VectorXf texel_weights(const Eigen::VectorXf& mean_shape) {
  // A mouth that is nearly always shut still has something to show when it opens.
  constexpr float kLeastHeight = 0.02F;
  const Eigen::Matrix2Xf grid = lip_grid(mean_shape.reshaped(2, kLips.count));
  Eigen::VectorXf weights(kLipTextureValues);
  for (int texel = 0; texel < kTexels; ++texel) {
    const float x = static_cast<float>(texel % kLipTextureWidth) + 0.5F;
    int column = 0;
    while (lip_texture_grid()(0, column + 1) < x) ++column;
    const int corner = texel / kBand * kLipColumns + column;
    const float height =
        (grid.row(1).segment<2>(corner + kLipColumns) - grid.row(1).segment<2>(corner)).mean();
    weights.segment<3>(3 * texel).setConstant(std::sqrt(std::max(height, kLeastHeight)));
  }
  return weights;
}

}  // namespace

std::optional<LipReading> LipReading::of(const Face& face, const StreamLayout& layout) {
  LipReading lips{.head = fit_head(face.landmarks)};
  const Eigen::Matrix<float, 3, kLips.count> points = points_of(face.landmarks, kLips);
  const Eigen::Vector3f centre = points.rowwise().mean();
  const Eigen::Matrix<float, 2, kLips.count> upright =
      (lips.head.rotation.transpose().topRows<2>() / lips.head.scale)
          .lazyProduct(points.colwise() - centre);
  if (!upright.allFinite()) return std::nullopt;
  lips.shape = upright.reshaped();

  const auto bytes = layout.read(face, stream::kLipTexture);
  if (bytes.empty()) return lips;
  lips.appearance =
      Eigen::Map<const Eigen::Vector<std::uint8_t, kLipTextureValues>>(bytes.data()).cast<float>();
  Eigen::Map<Eigen::Array<float, 3, kTexels>> colours(lips.appearance.data());
  // In near darkness, noise would otherwise count as much as teeth.
  constexpr float kLeastLight = 16;
  lips.light = ((colours.leftCols<kBand>() + colours.rightCols<kBand>()).rowwise().mean() / 2)
                   .max(kLeastLight);
  colours.colwise() *= lips.light.array().inverse().eval();
  return lips;
}

LipModel LipModel::fit(std::span<const LipReading> readings) {
  const auto gather = [&](Eigen::Index rows,
                          const std::function<Eigen::VectorXf(const LipReading&)>& part) {
    Eigen::MatrixXf samples(rows, std::ssize(readings));
    for (Eigen::Index i = 0; i < samples.cols(); ++i) samples.col(i) = part(readings[i]);
    return samples;
  };
  const Eigen::MatrixXf poses = gather(PoseTerms::SizeAtCompileTime, pose_of);
  LipModel model;
  model.shape = Modes::fit(gather(kShapeValues, &LipReading::shape), poses, shape_gauges());
  model.weights = texel_weights(model.shape.pca.mean);
  if (std::ranges::all_of(readings,
                          [](const LipReading& lips) { return lips.appearance.size() > 0; })) {
    model.appearance =
        Modes::fit(model.weights.asDiagonal() * gather(kLipTextureValues, &LipReading::appearance),
                   poses, appearance_gauges());
  }
  return model;
}

Eigen::VectorXf LipModel::encode_shape(const LipReading& lips, Eigen::Index count) const {
  return shape.encode(lips.shape, pose_of(lips), count);
}

Eigen::VectorXf LipModel::encode_appearance(const LipReading& lips, Eigen::Index count) const {
  if (!appearance || lips.appearance.size() == 0) return Eigen::VectorXf::Constant(count, kUnknown);
  return appearance->encode(lips.appearance.cwiseProduct(weights), pose_of(lips), count);
}

Eigen::Matrix2Xf LipModel::outlines(const Eigen::VectorXf& parameters) const {
  const Eigen::VectorXf values = shape.pca.mean + shape.departure(parameters);
  return Eigen::Matrix2Xf::Map(values.data(), 2, kLips.count);
}

cv::Mat3f LipModel::texture(const Eigen::VectorXf& parameters, const Eigen::Vector3f& light) const {
  const Modes& modes = appearance.value();
  const Eigen::VectorXf values =
      (modes.pca.mean + modes.departure(parameters)).cwiseQuotient(weights);
  cv::Mat3f colours(kLipTextureHeight, kLipTextureWidth);
  Eigen::Matrix3Xf::Map(colours.ptr<float>(), 3, kTexels) =
      light.asDiagonal() * Eigen::Matrix3Xf::Map(values.data(), 3, kTexels);
  return colours;
}

void to_json(nlohmann::json& json, const LipModel& model) {
  json = {{"version", kFormatVersion}, {"shape", model.shape}};
  if (model.appearance) json["appearance"] = *model.appearance;
}

void from_json(const nlohmann::json& json, LipModel& model) {
  if (json.at("version") != kFormatVersion)
    throw std::runtime_error("its lip model is of another version");
  const auto read = [&](const char* name, Eigen::Index values) {
    Modes modes = json.at(name);
    if (modes.pca.mean.size() != values ||
        modes.usual_nuisance.size() != PoseTerms::SizeAtCompileTime)
      throw std::runtime_error("its lip model has the wrong size");
    return modes;
  };
  model.shape = read("shape", kShapeValues);
  model.weights = texel_weights(model.shape.pca.mean);
  if (json.contains("appearance")) model.appearance = read("appearance", kLipTextureValues);
}

}  // namespace facetier
