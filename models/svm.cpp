#include "models/svm.h"

#include <svm.h>

#include <memory>
#include <vector>

#include "models/eigen_json.h"

namespace facetier {
namespace {

Svm train(int type, const Eigen::MatrixXf& samples, const Eigen::VectorXf& targets,
          const SvmOptions& options) {
  static const bool silenced = (svm_set_print_string_function([](const char*) {}), true);
  static_cast<void>(silenced);

  std::vector<svm_node> nodes;
  nodes.reserve((samples.rows() + 1) * samples.cols());
  std::vector<svm_node*> rows;
  for (const auto sample : samples.colwise()) {
    rows.push_back(nodes.data() + nodes.size());
    for (int i = 0; i < sample.size(); ++i) nodes.push_back({i + 1, sample[i]});
    nodes.push_back({-1, 0});
  }
  std::vector<double> wanted(targets.begin(), targets.end());
  const svm_problem problem{static_cast<int>(rows.size()), wanted.data(), rows.data()};

  int positive = 1;
  double positive_weight = options.positive_weight;
  svm_parameter parameters{};
  parameters.svm_type = type;
  parameters.kernel_type = options.gamma > 0 ? RBF : LINEAR;
  parameters.gamma = options.gamma;
  parameters.cache_size = 64;
  parameters.eps = 1e-3;
  parameters.C = options.cost;
  parameters.p = options.tolerance;
  parameters.shrinking = 1;
  parameters.nr_weight = 1;
  parameters.weight_label = &positive;
  parameters.weight = &positive_weight;
  const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
  const std::unique_ptr<svm_model, decltype(destroy)> model(svm_train(&problem, &parameters));

  // For targets of 1 and -1, libsvm always makes 1 the positive side.
  Svm svm{.gamma = options.gamma,
          .support = Eigen::MatrixXf(samples.rows(), model->l),
          .weights = Eigen::Map<const Eigen::VectorXd>(model->sv_coef[0], model->l).cast<float>(),
          .bias = static_cast<float>(-model->rho[0])};
  for (int i = 0; i < model->l; ++i) svm.support.col(i) = samples.col(model->sv_indices[i] - 1);
  if (svm.gamma == 0) {
    svm.support = Eigen::MatrixXf(svm.support * svm.weights);
    svm.weights = Eigen::VectorXf::Ones(1);
  }
  return svm;
}

}  // namespace

Svm Svm::regression(const Eigen::MatrixXf& samples, const Eigen::VectorXf& targets,
                    const SvmOptions& options) {
  return train(EPSILON_SVR, samples, targets, options);
}

Svm Svm::classifier(const Eigen::MatrixXf& samples, const Eigen::VectorXf& targets,
                    const SvmOptions& options) {
  return train(C_SVC, samples, targets, options);
}

Eigen::VectorXf Svm::evaluate(const Eigen::MatrixXf& samples) const {
  Eigen::VectorXf results(samples.cols());
  Eigen::VectorXf kernel(weights.size());
  for (Eigen::Index i = 0; i < samples.cols(); ++i) {
    if (gamma > 0) {
      // Eigen does not vectorise the same thing written with colwise().
      for (Eigen::Index j = 0; j < kernel.size(); ++j)
        kernel[j] = (support.col(j) - samples.col(i)).squaredNorm();
      kernel = (-gamma * kernel).array().exp();
    } else {
      kernel = support.transpose().lazyProduct(samples.col(i));
    }
    results[i] = weights.dot(kernel) + bias;
  }
  return results;
}

void to_json(nlohmann::json& json, const Svm& svm) {
  json = {
      {"gamma", svm.gamma}, {"support", svm.support}, {"weights", svm.weights}, {"bias", svm.bias}};
}

void from_json(const nlohmann::json& json, Svm& svm) {
  svm = {json.at("gamma"), json.at("support").get<Eigen::MatrixXf>(),
         json.at("weights").get<Eigen::VectorXf>(), json.at("bias")};
  if (svm.support.cols() != svm.weights.size()) {
    throw std::runtime_error("its support vectors and weights do not fit together");
  }
}

}  // namespace facetier
