#pragma once

#include <gtest/gtest.h>

#include <Eigen/Core>
#include <opencv2/core.hpp>

namespace facetier {

/// Checks a property on `cases` random inputs. The seeds are fixed, and a failure names its own.
template <class Check>
void for_random_cases(int cases, Check check) {
  for (int seed = 1; seed <= cases && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    cv::RNG random(0x9E3779B97F4A7C15 * seed);
    check(random);
  }
}

inline Eigen::MatrixXf noise(cv::RNG& random, Eigen::Index rows, Eigen::Index columns = 1,
                             double size = 1) {
  return Eigen::MatrixXf::NullaryExpr(rows, columns,
                                      [&] { return static_cast<float>(random.gaussian(size)); });
}

}  // namespace facetier
