#include "core/base/error.h"
#include "core/base/installation.h"
#include "python/bindings/bindings.h"

namespace facetier::python {
namespace {

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  const auto raise = [](const char* type, const std::exception& error) {
    PyErr_SetObject(nb::module_::import_("facetier._errors").attr(type).ptr(),
                    text_of(error.what()).ptr());
  };
  try {
    std::rethrow_exception(thrown);
  } catch (const FileError& error) {
    raise("FileError", error);
  } catch (const UsageError& error) {
    raise("UsageError", error);
  }
}

}  // namespace
}  // namespace facetier::python

NB_MODULE(_core, module) {
  using namespace facetier;
  using namespace facetier::python;
  nb::register_exception_translator(translate);
  module.attr("version") = text_of(version());
  module.def("program", installed_program);
  bind_commands(module);
  bind_corpus(module);
  bind_results(module);
}
