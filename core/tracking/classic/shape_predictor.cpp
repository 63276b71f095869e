#include "core/tracking/classic/shape_predictor.h"

#include <dlib/image_processing/shape_predictor_trainer.h>

#include <sstream>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/tracking/classic/dlib_image.h"

namespace facetier {
namespace {

using Shape = dlib::matrix<float, 0, 1>;
using Tree = dlib::impl::regression_tree;
using Pixel = dlib::vector<float, 2>;

constexpr std::string_view kCompactHeader = "facetier shape predictor\n";
/// Of both formats.
constexpr int kVersion = 1;
constexpr int kMostMegabytes = 256;
constexpr long kMostPoints = 1000;

/// What a predictor's file holds, in order.
struct Parts {
  Shape mean;
  std::vector<std::vector<Tree>> forests;
  /// Each cascade's pixels: the point that each moves with, and where it lies from there.
  std::vector<std::vector<unsigned long>> anchors;
  std::vector<std::vector<Pixel>> offsets;
};

void require(bool sound, const char* fault) {
  if (!sound) throw dlib::serialization_error(fault);
}

/// dlib's own reader believes every size and index in a file, so a damaged one would crash it.
class PartsReader {
 public:
  explicit PartsReader(std::string bytes)
      : compact_(bytes.starts_with(kCompactHeader)), in_(std::move(bytes)) {
    if (compact_) in_.seekg(kCompactHeader.size());
  }

  Parts read() {
    require(value<int>() == kVersion, "it starts with no known version");
    Parts parts{.mean = shape()};
    size_ = parts.mean.size();
    parts.forests = list([&] { return list([&] { return tree(); }); });
    parts.anchors = list([&] { return list([&] { return value<unsigned long>(); }); });
    parts.offsets = list([&] { return list([&] { return Pixel{number(), number()}; }); });
    require(!parts.forests.empty() && parts.anchors.size() == parts.forests.size() &&
                parts.offsets.size() == parts.forests.size(),
            "its cascades do not fit together");
    for (size_t i = 0; i < parts.forests.size(); ++i) {
      const size_t pixels = parts.anchors[i].size();
      require(parts.offsets[i].size() == pixels, "its cascades do not fit together");
      for (const unsigned long anchor : parts.anchors[i])
        require(std::cmp_less(anchor, size_ / 2), "it names a point that it lacks");
      for (const Tree& tree : parts.forests[i]) {
        for (const auto& split : tree.splits)
          require(std::max(split.idx1, split.idx2) < pixels, "it names a pixel that it lacks");
      }
    }
    return parts;
  }

 private:
  template <class Value>
  Value value() {
    Value result{};
    try {
      using dlib::deserialize;
      deserialize(result, in_);
    } catch (const dlib::serialization_error&) {
      require(false, in_.rdbuf()->in_avail() > 0 ? "it holds something else" : "it is cut short");
    }
    return result;
  }

  /// A length, in sides of the starting square.
  float number() {
    const auto length = value<float>();
    require(std::abs(length) < 10, "it holds a length far beyond the face");
    return length;
  }

  /// Grows as items are read, so a wrong count costs no memory.
  template <class Read>
  std::vector<std::invoke_result_t<Read>> list(Read read_item) {
    std::vector<std::invoke_result_t<Read>> items;
    for (auto left = value<unsigned long>(); left > 0; --left) items.push_back(read_item());
    return items;
  }

  Shape shape() {
    const long rows = std::abs(long{value<int>()});
    require(std::abs(long{value<int>()}) == 1 && rows > 0 && rows % 2 == 0 &&
                rows <= 2 * kMostPoints && (size_ == 0 || rows == size_),
            "it holds something else");
    Shape result(rows);
    for (float& coordinate : result) coordinate = number();
    return result;
  }

  Shape compact_shape(float unit) {
    Shape result(size_);
    for (float& coordinate : result) coordinate = unit * static_cast<float>(value<signed char>());
    return result;
  }

  Tree tree() {
    Tree result{.splits = list([&] { return value<dlib::impl::split_feature>(); })};
    const float unit = compact_ ? number() : 0;
    result.leaf_values = list([&] { return compact_ ? compact_shape(unit) : shape(); });
    require(result.leaf_values.size() == result.splits.size() + 1, "a tree lacks leaves");
    return result;
  }

  bool compact_;
  std::istringstream in_;
  long size_ = 0;
};

std::string compact_bytes(const Parts& parts) {
  std::ostringstream out;
  out << kCompactHeader;
  dlib::serialize(out) << kVersion << parts.mean << parts.forests.size();
  for (const std::vector<Tree>& forest : parts.forests) {
    dlib::serialize(forest.size(), out);
    for (const Tree& tree : forest) {
      float unit = 1e-9F;
      for (const Shape& leaf : tree.leaf_values)
        unit = std::max(unit, dlib::max(dlib::abs(leaf)) / 127);
      dlib::serialize(out) << tree.splits << unit << tree.leaf_values.size();
      for (const Shape& leaf : tree.leaf_values) {
        for (const float step : leaf)
          dlib::serialize(static_cast<signed char>(std::lround(step / unit)), out);
      }
    }
  }
  dlib::serialize(out) << parts.anchors << parts.offsets;
  return std::move(out).str();
}

/// dlib counts from the first pixel's centre, and takes both ends of a rectangle to lie within it.
dlib::rectangle rectangle_of(const cv::Rect& square) {
  return {square.x, square.y, square.br().x, square.br().y};
}

}  // namespace

struct ShapePredictor::Trees {
  dlib::shape_predictor predictor;
};

ShapePredictor::ShapePredictor(const std::filesystem::path& file) {
  std::string bytes = read_file(file, kMostMegabytes);
  if (bytes.starts_with("BZh")) throw FileError(file, "is packed with bzip2; unpack it first");
  fingerprint_ = fingerprint(bytes);
  Parts parts;
  try {
    parts = PartsReader(std::move(bytes)).read();
  } catch (const dlib::serialization_error& error) {
    throw FileError(file, "is not a dlib shape predictor, or is damaged ({})", error.what());
  }
  for (size_t i = 0; i < parts.offsets.size(); ++i) {
    for (size_t k = 0; k < parts.offsets[i].size(); ++k)
      parts.offsets[i][k] += dlib::impl::location(parts.mean, parts.anchors[i][k]);
  }
  mean_shape_ = Eigen::Matrix2Xf::Map(&parts.mean(0), 2, parts.mean.size() / 2);
  trees_ = std::make_shared<const Trees>(Trees{{parts.mean, parts.forests, parts.offsets}});
}

std::vector<Eigen::Matrix2Xf> ShapePredictor::predict(const cv::Mat1b& picture,
                                                      std::span<const cv::Rect> squares) const {
  const DlibImage image = dlib_image(picture);
  std::vector<Eigen::Matrix2Xf> shapes;
  for (const cv::Rect& square : squares) {
    const dlib::full_object_detection found = trees_->predictor(image, rectangle_of(square));
    Eigen::Matrix2Xf& shape = shapes.emplace_back(2, mean_shape_.cols());
    for (Eigen::Index i = 0; i < shape.cols(); ++i)
      shape.col(i) = Eigen::Vector2f(found.part(i).x() + 0.5, found.part(i).y() + 0.5);
  }
  return shapes;
}

std::string ShapePredictor::train(std::vector<ShapeExample> examples,
                                  const ShapeTrainingOptions& options, PredictorFormat format) {
  std::vector<DlibImage> images;
  std::vector<std::vector<dlib::full_object_detection>> truths;
  for (ShapeExample& example : examples) {
    images.push_back(dlib_image(std::exchange(example.picture, {})));
    std::vector<dlib::point> points;
    for (const auto& point : example.points.colwise())
      points.emplace_back(cvFloor(point.x()), cvFloor(point.y()));
    truths.push_back({{rectangle_of(example.square), points}});
  }
  dlib::shape_predictor_trainer trainer;
  trainer.set_cascade_depth(options.cascades);
  trainer.set_num_trees_per_cascade_level(options.trees_per_cascade);
  trainer.set_oversampling_amount(options.starts);
  trainer.set_nu(0.15);
  trainer.set_feature_pool_size(600);
  // Brows lie above the points.
  trainer.set_feature_pool_region_padding(0.08);
  std::ostringstream out;
  serialize(trainer.train(images, truths), out);
  std::string bytes = std::move(out).str();
  return format == PredictorFormat::kDlib ? bytes : compact_bytes(PartsReader(bytes).read());
}

}  // namespace facetier
