#include "core/face/portrait.h"

#include <complex>

namespace facetier {

Transform image_from_portrait(const Landmarks& landmarks) {
  using Point = std::complex<float>;
  using Points = Eigen::Vector<Point, 5>;
  const auto at = [&](int point) { return Point(landmarks(0, point), landmarks(1, point)); };
  // The eyes' corners and the base of the nose, where the likeness network expects them.
  const Points wanted{Point(37.1F, 46.4F), Point(58.4F, 47.9F), Point(89.6F, 47.9F),
                      Point(111.F, 46.3F), Point(74.F, 87.8F)};
  const Points found{at(region::eye(kRight)[0]), at(region::eye(kRight)[8]),
                     at(region::eye(kLeft)[8]), at(region::eye(kLeft)[0]),
                     at(region::kNoseBase[2])};
  const Points centred = wanted.array() - wanted.mean();
  const Point turn = centred.dot(found) / centred.squaredNorm();
  const Point shift = found.mean() - turn * wanted.mean();
  Transform placement;
  placement.matrix() << turn.real(), -turn.imag(), shift.real(), turn.imag(), turn.real(),
      shift.imag();
  return placement;
}

}  // namespace facetier
