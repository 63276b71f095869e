#pragma once

#include <Eigen/Core>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

/// A matrix is its shape and its values, column by column, to six significant digits.
template <int kRows, int kColumns, int kOptions, int kMostRows, int kMostColumns>
struct nlohmann::adl_serializer<
    Eigen::Matrix<float, kRows, kColumns, kOptions, kMostRows, kMostColumns>> {
  using Matrix = Eigen::Matrix<float, kRows, kColumns, kOptions, kMostRows, kMostColumns>;

  static void to_json(json& out, const Matrix& matrix) {
    json values = json::array();
    for (const double value : matrix.reshaped()) {
      const double scale =
          value == 0 ? 1 : std::pow(10.0, 5 - std::floor(std::log10(std::abs(value))));
      values.push_back(std::round(value * scale) / scale);
    }
    out = {{"rows", matrix.rows()}, {"columns", matrix.cols()}, {"values", std::move(values)}};
  }

  static void from_json(const json& in, Matrix& matrix) {
    const Eigen::Index rows = in.at("rows").get<int>();
    const Eigen::Index columns = in.at("columns").get<int>();
    const auto values = in.at("values").get<std::vector<float>>();
    if (rows < 0 || columns < 0 || rows * columns != std::ssize(values) ||
        (kRows != Eigen::Dynamic && rows != kRows) ||
        (kColumns != Eigen::Dynamic && columns != kColumns)) {
      throw std::runtime_error("a matrix has the wrong size");
    }
    matrix = Eigen::Map<const Eigen::MatrixXf>(values.data(), rows, columns);
    if (!matrix.allFinite()) throw std::runtime_error("a matrix holds what is not a number");
  }
};
