#pragma once

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

namespace facetier {

/// An ONNX network with float tensors of fixed shapes. Each run stays on the calling thread, and
/// any number of threads may run one network at once.
class Network {
 public:
  /// The tensors of one run, in the network's order.
  struct Outputs {
    std::vector<std::span<const float>> tensors;
    std::shared_ptr<void> owner;
  };

  explicit Network(const std::filesystem::path& file);

  [[nodiscard]] Outputs run(std::initializer_list<std::span<float>> inputs) const;

  /// For a network whose one input is a square picture: its values times `scale`, plus `offset`.
  [[nodiscard]] Outputs run(const cv::Mat3b& picture, double scale, double offset) const;

 private:
  struct Session;
  std::shared_ptr<Session> session_;
};

}  // namespace facetier
