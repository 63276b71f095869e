#include "models/network/network.h"

#include <onnxruntime_cxx_api.h>

#include <array>
#include <mutex>
#include <string>

#include "models/network/fused_layer.h"

namespace facetier {
namespace {

enum LayerInput : size_t { kInput, kWeights, kBias, kSlope, kDepthwise, kShortcut, kInputCount };

class LayerKernel {
 public:
  LayerKernel(int window, int stride) : fixed_{.window = window, .stride = stride} {}

  void Compute(OrtKernelContext* raw) {  // NOLINT(readability-identifier-naming)
    const Ort::KernelContext context(raw);
    const auto values = [&](LayerInput input) {
      const auto tensor = context.GetInput(input);
      return tensor != nullptr ? tensor.GetTensorData<float>() : nullptr;
    };
    // Shapes and weights are fixed, and asking for them takes as long as a small layer does.
    std::call_once(fixed_read_, [&] {
      const auto shape = [&](LayerInput input) {
        return context.GetInput(input).GetTensorTypeAndShapeInfo().GetShape();
      };
      const auto feature_map = [&](LayerInput input) {
        const auto sizes = shape(input);
        return FeatureMap{nullptr, static_cast<int>(sizes[1]), static_cast<int>(sizes[3])};
      };
      fixed_.input = feature_map(kInput);
      if (values(kShortcut) != nullptr) fixed_.shortcut = feature_map(kShortcut);
      fixed_.output_channels = static_cast<int>(shape(kBias)[0]);
      fixed_.depthwise = values(kDepthwise);
      fixed_.weights = context.GetInput(kWeights).GetTensorData<std::uint16_t>();
      fixed_.bias = values(kBias);
      fixed_.slope = values(kSlope);
    });
    FusedLayer layer = fixed_;
    layer.input.values = values(kInput);
    layer.shortcut.values = values(kShortcut);
    const std::array<int64_t, 4> sizes{1, layer.output_side(), layer.output_side(),
                                       layer.output_channels};
    run_fused_layer(layer,
                    context.GetOutput(0, sizes.data(), sizes.size()).GetTensorMutableData<float>());
  }

 private:
  FusedLayer fixed_;
  std::once_flag fixed_read_;
};

// NOLINTBEGIN(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)
struct LayerOperator : Ort::CustomOpBase<LayerOperator, LayerKernel> {
  static void* CreateKernel(const OrtApi& /*api*/, const OrtKernelInfo* raw) {
    const Ort::ConstKernelInfo info(raw);
    return new LayerKernel{static_cast<int>(info.GetAttribute<int64_t>("window")),
                           static_cast<int>(info.GetAttribute<int64_t>("stride"))};
  }
  static const char* GetName() { return "Layer"; }
  static size_t GetInputTypeCount() { return kInputCount; }
  static size_t GetOutputTypeCount() { return 1; }
  static auto GetInputType(size_t index) {
    return index == kWeights ? ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT16
                             : ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT;
  }
  static auto GetOutputType(size_t /*index*/) { return ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT; }
  static auto GetInputCharacteristic(size_t index) {
    return index < kDepthwise ? INPUT_OUTPUT_REQUIRED : INPUT_OUTPUT_OPTIONAL;
  }
};
// NOLINTEND(readability-identifier-naming, bugprone-derived-method-shadowing-base-method)

/// What every session of the process shares.
struct Runtime {
  Ort::Env environment{ORT_LOGGING_LEVEL_ERROR, "facetier"};
  LayerOperator layer;
  Ort::CustomOpDomain domain{"facetier"};

  Runtime() {
    environment.DisableTelemetryEvents();
    domain.Add(&layer);
  }
};

Ort::Session open_session(const std::filesystem::path& file) {
  // Never destroyed: sessions in other static objects may outlive any order of destruction.
  static const Runtime* const runtime = new Runtime;
  Ort::SessionOptions options;
  options.SetIntraOpNumThreads(1);
  options.SetGraphOptimizationLevel(ORT_DISABLE_ALL);
  options.Add(runtime->domain);
  return {runtime->environment, file.c_str(), options};
}

std::vector<const char*> c_strings(const std::vector<std::string>& strings) {
  std::vector<const char*> pointers;
  pointers.reserve(strings.size());
  for (const auto& string : strings) pointers.push_back(string.c_str());
  return pointers;
}

}  // namespace

struct Network::Session {
  Ort::Session session;
  Ort::MemoryInfo memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
  std::vector<std::string> input_names = session.GetInputNames();
  std::vector<std::string> output_names = session.GetOutputNames();
  std::vector<std::vector<int64_t>> input_shapes;

  explicit Session(const std::filesystem::path& file) : session(open_session(file)) {
    for (size_t i = 0; i < input_names.size(); ++i) {
      input_shapes.push_back(session.GetInputTypeInfo(i).GetTensorTypeAndShapeInfo().GetShape());
    }
  }
};

Network::Network(const std::filesystem::path& file) : session_(std::make_shared<Session>(file)) {}

Network::Outputs Network::run(std::initializer_list<std::span<float>> inputs) const {
  std::vector<Ort::Value> tensors;
  for (const std::span<float> input : inputs) {
    const auto& shape = session_->input_shapes.at(tensors.size());
    tensors.push_back(Ort::Value::CreateTensor(session_->memory, input.data(), input.size(),
                                               shape.data(), shape.size()));
  }
  const auto results = std::make_shared<std::vector<Ort::Value>>(session_->session.Run(
      Ort::RunOptions{nullptr}, c_strings(session_->input_names).data(), tensors.data(),
      tensors.size(), c_strings(session_->output_names).data(), session_->output_names.size()));

  Outputs outputs{.tensors = {}, .owner = results};
  for (const Ort::Value& result : *results) {
    outputs.tensors.emplace_back(result.GetTensorData<float>(),
                                 result.GetTensorTypeAndShapeInfo().GetElementCount());
  }
  return outputs;
}

Network::Outputs Network::run(const cv::Mat3b& picture, double scale, double offset) const {
  // The input goes on after the picture, with the zeros that the first layer reads there.
  const auto side = static_cast<int>(session_->input_shapes.at(0).at(1));
  thread_local cv::Mat3f input;
  input.create(side, side);
  picture.convertTo(input(cv::Rect({}, picture.size())), CV_32F, scale, offset);
  input.rowRange(picture.rows, side) = cv::Vec3f::zeros();
  input.colRange(picture.cols, side) = cv::Vec3f::zeros();
  return run({{input.ptr<float>(), 3 * input.total()}});
}

}  // namespace facetier
