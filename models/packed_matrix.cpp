#include "models/packed_matrix.h"

#include <charconv>
#include <nlohmann/json.hpp>

namespace facetier {
namespace {

constexpr int kDigits = 4;
/// The largest value is stored as this, which leaves most of a half float's range below it.
constexpr float kLargest = 1024;

}  // namespace

nlohmann::json pack_matrix(const Eigen::MatrixXf& matrix) {
  const float scale =
      matrix.size() == 0 ? 1 : std::max(matrix.cwiseAbs().maxCoeff(), 1e-20F) / kLargest;
  std::string halves;
  halves.reserve(kDigits * matrix.size());
  for (const float value : matrix.reshaped()) {
    const auto bits = Eigen::numext::bit_cast<std::uint16_t>(Eigen::half(value / scale));
    for (int digit = kDigits - 1; digit >= 0; --digit)
      halves += "0123456789abcdef"[(bits >> (4 * digit)) & 15];
  }
  return {{"rows", matrix.rows()},
          {"columns", matrix.cols()},
          {"scale", scale},
          {"halves", std::move(halves)}};
}

Eigen::MatrixXf unpack_matrix(const nlohmann::json& json) {
  const Eigen::Index rows = json.at("rows").get<int>();
  const Eigen::Index columns = json.at("columns").get<int>();
  const float scale = json.at("scale");
  const auto& halves = json.at("halves").get_ref<const std::string&>();
  if (rows < 0 || columns < 0 || rows * columns != std::ssize(halves) / kDigits) {
    throw std::runtime_error("a matrix has the wrong size");
  }
  Eigen::MatrixXf matrix(rows, columns);
  const char* next = halves.data();
  for (float& value : matrix.reshaped()) {
    std::uint16_t bits = 0;
    const bool whole = std::from_chars(next, next + kDigits, bits, 16).ptr == next + kDigits;
    value = scale * static_cast<float>(Eigen::numext::bit_cast<Eigen::half>(bits));
    if (!whole || !std::isfinite(value))
      throw std::runtime_error("a matrix holds what is not a number");
    next += kDigits;
  }
  return matrix;
}

}  // namespace facetier
