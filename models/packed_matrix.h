#pragma once

#include <Eigen/Core>
#include <nlohmann/json_fwd.hpp>

namespace facetier {

/// A large matrix as JSON that is quick to read, to three significant digits (see docs/formats.md).
nlohmann::json pack_matrix(const Eigen::MatrixXf& matrix);
/// Throws a std::exception unless it is a whole matrix of finite numbers.
Eigen::MatrixXf unpack_matrix(const nlohmann::json& json);

}  // namespace facetier
